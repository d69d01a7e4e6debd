package fakeaws

import (
	"net/http"
	"reflect"
)

// The services, by the names that requests are signed with.
const (
	AutoScaling    = "application-autoscaling"
	CloudWatch     = "monitoring"
	ACM            = "acm"
	CloudMap       = "servicediscovery"
	EC2            = "ec2"
	ECR            = "ecr"
	ECS            = "ecs"
	ELB            = "elasticloadbalancing"
	IAM            = "iam"
	KMS            = "kms"
	Logs           = "logs"
	Route53        = "route53"
	S3             = "s3"
	SecretsManager = "secretsmanager"
	SSM            = "ssm"
	STS            = "sts"
	Tagging        = "tagging"
)

// An api is one AWS service, as the rest of the fake sees it.
type api struct {
	protocol protocol
	// throttled is the answer to a call that is over the rate.
	throttled error
	handlers  map[string]handler
	// notFound answers, in the operation's own form, that its subject does not exist.
	notFound handler
	// contents adds what the service holds in a region to a snapshot.
	contents func(*region, Snapshot)
	// identifiers are the members, beside names and ARNs, that a Partial reply keeps.
	identifiers []string
}

var apis = map[string]api{
	ACM:            {jsonProtocol{}, errThrottlingException, acmHandlers, acmNotFound, nil, nil},
	CloudMap:       {jsonProtocol{}, errThrottlingException, cloudMapHandlers, cloudMapNotFound, cloudMapContents, []string{"Id", "OperationId"}},
	AutoScaling:    {jsonProtocol{}, errThrottlingException, scalingHandlers, scalingNotFound, scalingContents, scalingIdentifiers},
	Logs:           {jsonProtocol{}, errThrottlingException, logsHandlers, logsNotFound, logsContents, nil},
	CloudWatch:     {cborProtocol{}, errThrottling, cloudWatchHandlers, cloudWatchNotFound, cloudWatchContents, nil},
	EC2:            {ec2Protocol{}, errRequestLimit, ec2Handlers, ec2NotFound, ec2Contents, ec2Identifiers},
	ECR:            {jsonProtocol{}, errThrottlingException, ecrHandlers, ecrNotFound, ecrContents, []string{"registryId", "imageDigest"}},
	ECS:            {jsonProtocol{}, errThrottlingException, ecsHandlers, ecsNotFound, ecsContents, []string{"family"}},
	ELB:            {queryProtocol{}, errThrottling, elbHandlers, elbNotFound, elbContents, nil},
	IAM:            {queryProtocol{}, errThrottling, iamHandlers, iamNotFound, iamContents, []string{"VersionId"}},
	KMS:            {jsonProtocol{}, errThrottlingException, kmsHandlers, kmsNotFound, nil, []string{"KeyId"}},
	Route53:        {route53Protocol{}, errThrottling, route53Handlers, route53NotFound, route53Contents, []string{"Id"}},
	S3:             {s3Protocol{}, errSlowDown, s3Handlers, s3NotFound, s3Contents, nil},
	SecretsManager: {jsonProtocol{}, errThrottlingException, secretsHandlers, secretsNotFound, secretsContents, secretsIdentifiers},
	SSM:            {jsonProtocol{}, errThrottlingException, ssmHandlers, ssmNotFound, ssmContents, nil},
	STS:            {queryProtocol{}, errThrottling, stsHandlers, iamNotFound, nil, nil},
	Tagging:        {cborProtocol{}, errThrottlingException, taggingHandlers, cloudWatchNotFound, nil, nil},

	"s3express": {s3Protocol{}, errSlowDown, s3Handlers, s3NotFound, nil, nil},
}

var (
	errThrottling          = refuse("Throttling", "Rate exceeded")
	errThrottlingException = refuse("ThrottlingException", "Rate exceeded")
	errRequestLimit        = refuseWith(http.StatusServiceUnavailable, "RequestLimitExceeded", "Request limit exceeded.")
	errSlowDown            = refuseWith(http.StatusServiceUnavailable, "SlowDown", "Please reduce your request rate.")
)

// A handler carries out one operation while the server is locked.
type handler func(*call) (Object, error)

// on makes a handler of an operation whose subject must be found first.
func on[T any](find func(*call) (T, error), handle func(*call, T) (Object, error)) handler {
	return func(c *call) (Object, error) {
		subject, err := find(c)
		if err != nil {
			return nil, err
		}
		return handle(c, subject)
	}
}

// stored returns a region's objects of one type, so that a new service needs no field in region.
func stored[T any](r *region) map[string]*T {
	objects, ok := r.stores[reflect.TypeFor[T]()].(map[string]*T)
	if !ok {
		objects = map[string]*T{}
		r.stores[reflect.TypeFor[T]()] = objects
	}
	return objects
}

// inOrder returns a map's values in the order of their keys.
func inOrder[T any](m map[string]T) []T {
	values := make([]T, 0, len(m))
	for _, key := range sortedKeys(m) {
		values = append(values, m[key])
	}
	return values
}
