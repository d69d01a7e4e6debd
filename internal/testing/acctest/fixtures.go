package acctest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	ecstypes "github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
)

// Fixtures are what a configuration needs and the provider cannot make.
type Fixtures struct {
	VPCID            string
	SubnetIDs        []string // three, in three zones
	SecurityGroupIDs []string // two
	// Cluster is an ARN. Its default Service Connect namespace is "internal".
	Cluster string
	// TaskDefinition is an ARN. It names no network mode. Its container "web" has the
	// ports "http" 8080, "admin" 9090 and, with no application protocol, "tcp" 7070.
	TaskDefinition string
	// Role and Bucket are names.
	Role, Bucket string
	// ZoneID is that of the public hosted zone. A real account has none.
	ZoneID string
}

// Variables returns the fixtures under the names that configurations declare.
func (f Fixtures) Variables() map[string]any {
	return map[string]any{
		"subnet_ids": f.SubnetIDs, "security_group_ids": f.SecurityGroupIDs,
		"cluster": f.Cluster, "task_definition": f.TaskDefinition, "role": f.Role, "bucket": f.Bucket,
	}
}

// LogBuckets are the fixtures that a load balancer may log to.
var LogBuckets = []string{"contract-logs-one", "contract-logs-two"}

// CreateFixtures fills an empty account. The cluster, task definition, role and bucket
// that it returns are all called "case". It also makes what configurations name outright:
//   - the cluster "contract" and the role "contract-service"
//   - revisions 1 and 2 of "contract-awsvpc" and "contract-bridge", and "bad-fast:1"
//   - the bucket "contract-policy", and the LogBuckets
//   - a public and a private hosted zone, and a certificate, all named Domain
func CreateFixtures(ctx context.Context, cfg aws.Config) (Fixtures, error) {
	b := newBuilder(cfg)
	fixtures, err := b.caseFixtures(ctx, "case")
	if err != nil {
		return fixtures, err
	}
	b.cluster(ctx, "contract")
	b.role(ctx, "contract-service")
	b.taskDefinition(ctx, "bad-fast", "")
	for range 2 {
		b.taskDefinition(ctx, "contract-awsvpc", ecstypes.NetworkModeAwsvpc)
		b.taskDefinition(ctx, "contract-bridge", ecstypes.NetworkModeBridge)
	}
	b.bucket(ctx, "contract-policy")
	fixtures.ZoneID, err = createDomain(ctx, cfg, fixtures.VPCID)
	b.err = errors.Join(b.err, err)
	for _, name := range LogBuckets {
		b.bucket(ctx, name)
		b.err = errors.Join(b.err, b.allowLogs(ctx, name))
	}
	return fixtures, b.err
}

// A builder makes fixtures, and remembers how to remove them and what went wrong.
type builder struct {
	region string
	ec2    *ec2.Client
	ecs    *ecs.Client
	iam    *iam.Client
	s3     *s3.Client

	removals []func(context.Context) error
	err      error
}

func newBuilder(cfg aws.Config) *builder {
	return &builder{
		region: cfg.Region,
		ec2:    ec2.NewFromConfig(cfg),
		ecs:    ecs.NewFromConfig(cfg),
		iam:    iam.NewFromConfig(cfg),
		s3:     s3.NewFromConfig(cfg, func(o *s3.Options) { o.UsePathStyle = true }),
	}
}

// made records the outcome of a create, and reports whether it succeeded.
func (b *builder) made(err error, remove func(context.Context) error) bool {
	if err != nil {
		b.err = errors.Join(b.err, fmt.Errorf("creating a fixture: %w", err))
		return false
	}
	b.removals = append(b.removals, remove)
	return true
}

func (b *builder) remove(ctx context.Context) (err error) {
	for _, remove := range slices.Backward(b.removals) {
		err = errors.Join(err, remove(ctx))
	}
	return err
}

func errorOf[T any](_ T, err error) error { return err }

func (b *builder) caseFixtures(ctx context.Context, name string) (Fixtures, error) {
	f := Fixtures{VPCID: b.vpc(ctx), Role: name, Bucket: name}
	if b.err != nil {
		return f, b.err
	}
	b.internetGateway(ctx, f.VPCID)
	for i, zone := range []string{"a", "b", "c"} {
		f.SubnetIDs = append(f.SubnetIDs, b.subnet(ctx, f.VPCID, b.region+zone, fmt.Sprintf("10.0.%d.0/24", i)))
	}
	f.SecurityGroupIDs = []string{b.securityGroup(ctx, f.VPCID, "one"), b.securityGroup(ctx, f.VPCID, "two")}
	f.Cluster, f.TaskDefinition = b.cluster(ctx, name), b.taskDefinition(ctx, name, "")
	b.role(ctx, name)
	b.bucket(ctx, name)
	return f, b.err
}

func (b *builder) vpc(ctx context.Context) string {
	out, err := b.ec2.CreateVpc(ctx, &ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16")})
	if !b.made(err, func(ctx context.Context) error {
		return errorOf(b.ec2.DeleteVpc(ctx, &ec2.DeleteVpcInput{VpcId: out.Vpc.VpcId}))
	}) {
		return ""
	}
	return *out.Vpc.VpcId
}

// internetGateway lets the VPC hold an internet-facing load balancer.
func (b *builder) internetGateway(ctx context.Context, vpc string) {
	out, err := b.ec2.CreateInternetGateway(ctx, &ec2.CreateInternetGatewayInput{})
	if !b.made(err, func(ctx context.Context) error {
		return errorOf(b.ec2.DeleteInternetGateway(ctx, &ec2.DeleteInternetGatewayInput{InternetGatewayId: out.InternetGateway.InternetGatewayId}))
	}) {
		return
	}
	id := out.InternetGateway.InternetGatewayId
	_, err = b.ec2.AttachInternetGateway(ctx, &ec2.AttachInternetGatewayInput{InternetGatewayId: id, VpcId: &vpc})
	b.made(err, func(ctx context.Context) error {
		return errorOf(b.ec2.DetachInternetGateway(ctx, &ec2.DetachInternetGatewayInput{InternetGatewayId: id, VpcId: &vpc}))
	})
}

func (b *builder) subnet(ctx context.Context, vpc, zone, block string) string {
	out, err := b.ec2.CreateSubnet(ctx, &ec2.CreateSubnetInput{VpcId: &vpc, AvailabilityZone: &zone, CidrBlock: &block})
	if !b.made(err, func(ctx context.Context) error {
		return errorOf(b.ec2.DeleteSubnet(ctx, &ec2.DeleteSubnetInput{SubnetId: out.Subnet.SubnetId}))
	}) {
		return ""
	}
	return *out.Subnet.SubnetId
}

func (b *builder) securityGroup(ctx context.Context, vpc, name string) string {
	out, err := b.ec2.CreateSecurityGroup(ctx, &ec2.CreateSecurityGroupInput{VpcId: &vpc, GroupName: &name, Description: &name})
	if !b.made(err, func(ctx context.Context) error {
		return errorOf(b.ec2.DeleteSecurityGroup(ctx, &ec2.DeleteSecurityGroupInput{GroupId: out.GroupId}))
	}) {
		return ""
	}
	return *out.GroupId
}

func (b *builder) cluster(ctx context.Context, name string) string {
	out, err := b.ecs.CreateCluster(ctx, &ecs.CreateClusterInput{
		ClusterName:            &name,
		ServiceConnectDefaults: &ecstypes.ClusterServiceConnectDefaultsRequest{Namespace: new("internal")},
	})
	if !b.made(err, func(ctx context.Context) error {
		return errorOf(b.ecs.DeleteCluster(ctx, &ecs.DeleteClusterInput{Cluster: &name}))
	}) {
		return ""
	}
	return *out.Cluster.ClusterArn
}

func (b *builder) taskDefinition(ctx context.Context, family string, mode ecstypes.NetworkMode) string {
	out, err := b.ecs.RegisterTaskDefinition(ctx, &ecs.RegisterTaskDefinitionInput{
		Family:      &family,
		NetworkMode: mode,
		ContainerDefinitions: []ecstypes.ContainerDefinition{{
			Name:   new("web"),
			Image:  new("registry.example.com/web"),
			Memory: aws.Int32(512),
			PortMappings: []ecstypes.PortMapping{
				{Name: new("http"), ContainerPort: aws.Int32(8080), AppProtocol: ecstypes.ApplicationProtocolHttp},
				{Name: new("admin"), ContainerPort: aws.Int32(9090), AppProtocol: ecstypes.ApplicationProtocolHttp},
				{Name: new("tcp"), ContainerPort: aws.Int32(7070)},
			},
		}},
	})
	if !b.made(err, func(ctx context.Context) error {
		return errorOf(b.ecs.DeregisterTaskDefinition(ctx, &ecs.DeregisterTaskDefinitionInput{TaskDefinition: out.TaskDefinition.TaskDefinitionArn}))
	}) {
		return ""
	}
	return *out.TaskDefinition.TaskDefinitionArn
}

const trustECS = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sts:AssumeRole","Principal":{"Service":"ecs.amazonaws.com"}}]}`

func (b *builder) role(ctx context.Context, name string) {
	_, err := b.iam.CreateRole(ctx, &iam.CreateRoleInput{RoleName: &name, AssumeRolePolicyDocument: new(trustECS)})
	b.made(err, func(ctx context.Context) error {
		return errorOf(b.iam.DeleteRole(ctx, &iam.DeleteRoleInput{RoleName: &name}))
	})
}

func (b *builder) bucket(ctx context.Context, name string) {
	input := &s3.CreateBucketInput{Bucket: &name}
	if b.region != "us-east-1" { // which S3 refuses as a constraint
		input.CreateBucketConfiguration = &s3types.CreateBucketConfiguration{LocationConstraint: s3types.BucketLocationConstraint(b.region)}
	}
	_, err := b.s3.CreateBucket(ctx, input)
	b.made(err, func(ctx context.Context) error {
		return errorOf(b.s3.DeleteBucket(ctx, &s3.DeleteBucketInput{Bucket: &name}))
	})
}

// allowLogs gives a bucket the policy without which AWS refuses to turn a load balancer's log on.
func (b *builder) allowLogs(ctx context.Context, bucket string) error {
	return errorOf(b.s3.PutBucketPolicy(ctx, &s3.PutBucketPolicyInput{Bucket: &bucket, Policy: new(`{
		"Version": "2012-10-17",
		"Statement": [{
			"Effect": "Allow", "Principal": {"Service": "logdelivery.elasticloadbalancing.amazonaws.com"},
			"Action": "s3:PutObject", "Resource": "arn:` + conns.PartitionOf(b.region).ID + `:s3:::` + bucket + `/*"
		}]
	}`)}))
}
