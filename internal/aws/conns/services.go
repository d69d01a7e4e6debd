package conns

import (
	"cmp"
	"sync"
	"unsafe"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sts"
)

// A slot holds a service's client, which is made on first use. It hides the client's type from the linker,
// which keeps every operation of a client that a field or a method of Client names. EC2's alone would
// nearly double the size of the binary.
type slot struct {
	once   sync.Once
	client unsafe.Pointer
}

func (s *slot) get(build func() unsafe.Pointer) unsafe.Pointer {
	s.once.Do(func() { s.client = build() })
	return s.client
}

func (c *Client) configIn(region string) aws.Config {
	config := c.aws
	config.Region = region
	return config
}

// AutoScaling returns the client for Application Auto Scaling.
func AutoScaling(c *Client) *applicationautoscaling.Client {
	return (*applicationautoscaling.Client)(c.autoScaling.get(func() unsafe.Pointer {
		return unsafe.Pointer(applicationautoscaling.NewFromConfig(c.configIn(c.Region), func(o *applicationautoscaling.Options) {
			c.direct(AutoScalingKey, o.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
		}))
	}))
}

// EC2 returns the client for EC2.
func EC2(c *Client) *ec2.Client {
	return (*ec2.Client)(c.ec2.get(func() unsafe.Pointer {
		return unsafe.Pointer(ec2.NewFromConfig(c.configIn(c.Region), func(o *ec2.Options) {
			c.direct(EC2Key, o.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
		}))
	}))
}

// ECS returns the client for ECS.
func ECS(c *Client) *ecs.Client {
	return (*ecs.Client)(c.ecs.get(func() unsafe.Pointer {
		return unsafe.Pointer(ecs.NewFromConfig(c.configIn(c.Region), func(o *ecs.Options) {
			c.direct(ECSKey, o.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
		}))
	}))
}

// ELBv2 returns the client for Elastic Load Balancing.
func ELBv2(c *Client) *elb.Client {
	return (*elb.Client)(c.elbv2.get(func() unsafe.Pointer {
		return unsafe.Pointer(elb.NewFromConfig(c.configIn(c.Region), func(o *elb.Options) {
			c.direct(ELBv2Key, o.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
		}))
	}))
}

// IAM returns the client for IAM.
func IAM(c *Client) *iam.Client {
	return (*iam.Client)(c.iam.get(func() unsafe.Pointer {
		return unsafe.Pointer(iam.NewFromConfig(c.configIn(c.Region), func(o *iam.Options) {
			c.direct(IAMKey, o.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
		}))
	}))
}

// Logs returns the client for CloudWatch Logs.
func Logs(c *Client) *cloudwatchlogs.Client {
	return (*cloudwatchlogs.Client)(c.logs.get(func() unsafe.Pointer {
		return unsafe.Pointer(cloudwatchlogs.NewFromConfig(c.configIn(c.Region), func(o *cloudwatchlogs.Options) {
			c.direct(LogsKey, o.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
		}))
	}))
}

// S3 returns the client for S3.
func S3(c *Client) *s3.Client {
	return (*s3.Client)(c.s3.get(func() unsafe.Pointer {
		return unsafe.Pointer(s3.NewFromConfig(c.configIn(c.Region), func(o *s3.Options) {
			c.direct(S3Key, o.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
			o.UsePathStyle = c.config.S3PathStyle
			if c.Region == "us-east-1" && !c.config.S3RegionalInUSEast1 && o.BaseEndpoint == nil {
				o.Region = "aws-global"
			}
		}))
	}))
}

// STS returns the client for STS.
func STS(c *Client) *sts.Client {
	return (*sts.Client)(c.sts.get(func() unsafe.Pointer {
		return unsafe.Pointer(sts.NewFromConfig(c.configIn(cmp.Or(c.config.StsRegion, c.Region)), func(o *sts.Options) {
			c.direct(STSKey, o.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
		}))
	}))
}
