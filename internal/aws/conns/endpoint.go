package conns

import (
	"context"
	"errors"
	"log"
	"net"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	smithyendpoints "github.com/aws/smithy-go/endpoints"
)

// direct applies the endpoints block over the environment. A custom endpoint wins over FIPS and
// dual stack, which the AWS SDK would refuse beside it.
func (a *Account) direct(service, region string, endpoint **string, fips *aws.FIPSEndpointState, dualStack *aws.DualStackEndpointState) {
	if custom := a.config.Endpoints[service]; custom != "" {
		*endpoint = &custom
	}
	if *endpoint != nil {
		*fips, *dualStack = aws.FIPSEndpointStateDisabled, aws.DualStackEndpointStateDisabled
	}
	if *fips == aws.FIPSEndpointStateEnabled && a.lacksFIPS(service, region, *dualStack == aws.DualStackEndpointStateEnabled) {
		*fips = aws.FIPSEndpointStateDisabled
	}
}

// lacksFIPS reports whether DNS knows a service's ordinary host and not its FIPS one, as in most regions
// outside the US. hashicorp/aws then uses the ordinary one too. Behind a proxy DNS may know neither, and FIPS stays on.
func (a *Account) lacksFIPS(service, region string, dualStack bool) bool {
	key := [2]string{service, region}
	if known, found := a.lackingFIPS.Load(key); found {
		return known == true
	}
	lookUp := func(fips bool) error {
		endpoint, err := resolve(service, &region, &fips, &dualStack)
		if err == nil {
			_, err = a.config.LookupHost(endpoint.URI.Hostname())
		}
		return err
	}
	failure, failed := errors.AsType[*net.DNSError](lookUp(true))
	lacks := failed && failure.IsNotFound && lookUp(false) == nil
	if a.lackingFIPS.Store(key, lacks); lacks {
		log.Printf("[WARN] %s has no FIPS endpoint in %s, so its ordinary one is used", service, region)
	}
	return lacks
}

// resolve returns the endpoint that the AWS SDK would call.
func resolve(service string, region *string, fips, dualStack *bool) (smithyendpoints.Endpoint, error) {
	ctx := context.Background() // It makes no call.
	switch service {
	case AutoScalingKey:
		return applicationautoscaling.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, applicationautoscaling.EndpointParameters{Region: region, UseFIPS: fips, UseDualStack: dualStack})
	case EC2Key:
		return ec2.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, ec2.EndpointParameters{Region: region, UseFIPS: fips, UseDualStack: dualStack})
	case ECSKey:
		return ecs.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, ecs.EndpointParameters{Region: region, UseFIPS: fips, UseDualStack: dualStack})
	case ELBv2Key:
		return elb.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, elb.EndpointParameters{Region: region, UseFIPS: fips, UseDualStack: dualStack})
	case IAMKey:
		return iam.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, iam.EndpointParameters{Region: region, UseFIPS: fips, UseDualStack: dualStack})
	case LogsKey:
		return cloudwatchlogs.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, cloudwatchlogs.EndpointParameters{Region: region, UseFIPS: fips, UseDualStack: dualStack})
	case S3Key:
		return s3.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, s3.EndpointParameters{Region: region, UseFIPS: fips, UseDualStack: dualStack})
	default:
		return sts.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, sts.EndpointParameters{Region: region, UseFIPS: fips, UseDualStack: dualStack})
	}
}
