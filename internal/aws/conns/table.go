package conns

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	tagging "github.com/aws/aws-sdk-go-v2/service/resourcegroupstaggingapi"
	"github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/servicediscovery"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/sts"
)

// Services has a row for each AWS service that the provider calls: its keys in the endpoints block, first the
// one that wins, and its constructor. The function of the same service below gives the client its type back.
var Services = []Service{
	service("acm", func(c aws.Config, o func(*acm.Options)) hidden { return hidden(acm.NewFromConfig(c, o)) }),
	service("appautoscaling applicationautoscaling", func(c aws.Config, o func(*applicationautoscaling.Options)) hidden {
		return hidden(applicationautoscaling.NewFromConfig(c, o))
	}),
	service("cloudwatch", func(c aws.Config, o func(*cloudwatch.Options)) hidden { return hidden(cloudwatch.NewFromConfig(c, o)) }),
	service("logs cloudwatchlog cloudwatchlogs", func(c aws.Config, o func(*cloudwatchlogs.Options)) hidden {
		return hidden(cloudwatchlogs.NewFromConfig(c, o))
	}),
	service("ec2", func(c aws.Config, o func(*ec2.Options)) hidden { return hidden(ec2.NewFromConfig(c, o)) }),
	service("ecr", func(c aws.Config, o func(*ecr.Options)) hidden { return hidden(ecr.NewFromConfig(c, o)) }),
	service("ecs", func(c aws.Config, o func(*ecs.Options)) hidden { return hidden(ecs.NewFromConfig(c, o)) }),
	service("elbv2 elasticloadbalancingv2", func(c aws.Config, o func(*elb.Options)) hidden { return hidden(elb.NewFromConfig(c, o)) }),
	service("iam", func(c aws.Config, o func(*iam.Options)) hidden { return hidden(iam.NewFromConfig(c, o)) }).
		withVariables("AWS_ENDPOINT_URL_IAM", "TF_AWS_IAM_ENDPOINT", "AWS_IAM_ENDPOINT"),
	service("kms", func(c aws.Config, o func(*kms.Options)) hidden { return hidden(kms.NewFromConfig(c, o)) }),
	service("resourcegroupstaggingapi resourcegroupstagging", func(c aws.Config, o func(*tagging.Options)) hidden { return hidden(tagging.NewFromConfig(c, o)) }),
	service("route53", func(c aws.Config, o func(*route53.Options)) hidden { return hidden(route53.NewFromConfig(c, o)) }, placeRoute53),
	service("s3 s3api", func(c aws.Config, o func(*s3.Options)) hidden { return hidden(s3.NewFromConfig(c, o)) }, addressS3).
		withVariables("AWS_ENDPOINT_URL_S3", "TF_AWS_S3_ENDPOINT", "AWS_S3_ENDPOINT"),
	service("secretsmanager", func(c aws.Config, o func(*secretsmanager.Options)) hidden {
		return hidden(secretsmanager.NewFromConfig(c, o))
	}),
	service("servicediscovery", func(c aws.Config, o func(*servicediscovery.Options)) hidden {
		return hidden(servicediscovery.NewFromConfig(c, o))
	}),
	service("ssm", func(c aws.Config, o func(*ssm.Options)) hidden { return hidden(ssm.NewFromConfig(c, o)) }),
	service("sts", func(c aws.Config, o func(*sts.Options)) hidden { return hidden(sts.NewFromConfig(c, o)) }, placeSTS).
		withVariables("AWS_ENDPOINT_URL_STS", "TF_AWS_STS_ENDPOINT", "AWS_STS_ENDPOINT"),
}

// ACM returns the client for Certificate Manager.
func ACM(c *Client) *acm.Client { return (*acm.Client)(clientOf[acm.Options](c)) }

// AutoScaling returns the client for Application Auto Scaling.
func AutoScaling(c *Client) *applicationautoscaling.Client {
	return (*applicationautoscaling.Client)(clientOf[applicationautoscaling.Options](c))
}

// CloudWatch returns the client for CloudWatch.
func CloudWatch(c *Client) *cloudwatch.Client {
	return (*cloudwatch.Client)(clientOf[cloudwatch.Options](c))
}

// Logs returns the client for CloudWatch Logs.
func Logs(c *Client) *cloudwatchlogs.Client {
	return (*cloudwatchlogs.Client)(clientOf[cloudwatchlogs.Options](c))
}

// EC2 returns the client for EC2.
func EC2(c *Client) *ec2.Client { return (*ec2.Client)(clientOf[ec2.Options](c)) }

// ECR returns the client for ECR.
func ECR(c *Client) *ecr.Client { return (*ecr.Client)(clientOf[ecr.Options](c)) }

// ECS returns the client for ECS.
func ECS(c *Client) *ecs.Client { return (*ecs.Client)(clientOf[ecs.Options](c)) }

// ELBv2 returns the client for Elastic Load Balancing.
func ELBv2(c *Client) *elb.Client { return (*elb.Client)(clientOf[elb.Options](c)) }

// IAM returns the client for IAM.
func IAM(c *Client) *iam.Client { return (*iam.Client)(clientOf[iam.Options](c)) }

// KMS returns the client for KMS.
func KMS(c *Client) *kms.Client { return (*kms.Client)(clientOf[kms.Options](c)) }

// Route53 returns the client for Route 53.
func Route53(c *Client) *route53.Client { return (*route53.Client)(clientOf[route53.Options](c)) }

// S3 returns the client for S3.
func S3(c *Client) *s3.Client { return (*s3.Client)(clientOf[s3.Options](c)) }

// SecretsManager returns the client for Secrets Manager.
func SecretsManager(c *Client) *secretsmanager.Client {
	return (*secretsmanager.Client)(clientOf[secretsmanager.Options](c))
}

// CloudMap returns the client for Cloud Map.
func CloudMap(c *Client) *servicediscovery.Client {
	return (*servicediscovery.Client)(clientOf[servicediscovery.Options](c))
}

// SSM returns the client for Systems Manager.
func SSM(c *Client) *ssm.Client { return (*ssm.Client)(clientOf[ssm.Options](c)) }

// STS returns the client for STS.
func STS(c *Client) *sts.Client { return (*sts.Client)(clientOf[sts.Options](c)) }

func taggingClient(c *Client) *tagging.Client { return (*tagging.Client)(clientOf[tagging.Options](c)) }

func addressS3(c *Client, o *s3.Options) {
	o.UsePathStyle = c.config.S3PathStyle
	if c.Region == "us-east-1" && !c.config.S3RegionalInUSEast1 && o.BaseEndpoint == nil {
		o.Region = "aws-global"
	}
}

// placeRoute53 signs for the one region in which a partition has Route 53. The AWS SDK does that only for AWS's own endpoints.
func placeRoute53(c *Client, o *route53.Options) {
	if o.BaseEndpoint != nil {
		o.Region = cmp.Or(map[string]string{"aws": "us-east-1", "aws-cn": "cn-northwest-1", "aws-us-gov": "us-gov-west-1"}[c.Partition], c.Region)
	}
}

func placeSTS(c *Client, o *sts.Options) { o.Region = cmp.Or(c.config.StsRegion, c.Region) }
