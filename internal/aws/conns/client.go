package conns

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
)

// Account is what one provider configuration shares across regions.
type Account struct {
	// AccountID is empty when the provider was told not to ask for it.
	AccountID string
	Partition string
	Tags      tags.Config
	Ledger    ledger.Ledger

	config      Config
	aws         aws.Config
	mutex       sync.Mutex
	clients     map[string]*Client
	lackingFIPS sync.Map // by service and region
}

// Client reaches one region. Each service's client is made on first use.
type Client struct {
	*Account
	Region string

	AutoScaling func() *applicationautoscaling.Client
	Logs        func() *cloudwatchlogs.Client
	ECS         func() *ecs.Client
	ELBv2       func() *elasticloadbalancingv2.Client
	IAM         func() *iam.Client
	S3          func() *s3.Client
	STS         func() *sts.Client
}

// In returns the client for a region, or c itself for "".
func (c *Client) In(region string) (*Client, error) {
	if region == "" || region == c.Region {
		return c, nil
	}
	if own, other := PartitionOf(c.Region).ID, PartitionOf(region).ID; own != other && !c.config.SkipRegionValidation {
		return nil, fmt.Errorf("region %s is in the partition %s, and the provider's is in %s. Use a second provider block for it", region, other, own)
	}
	return c.client(region), nil
}

func (a *Account) client(region string) *Client {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.clients[region] == nil {
		a.clients[region] = a.newClient(region)
	}
	return a.clients[region]
}

func (a *Account) newClient(region string) *Client {
	config := a.aws
	config.Region = region
	return &Client{
		Account: a,
		Region:  region,
		AutoScaling: sync.OnceValue(func() *applicationautoscaling.Client {
			return applicationautoscaling.NewFromConfig(config, func(o *applicationautoscaling.Options) {
				a.direct(AutoScaling, region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
			})
		}),
		Logs: sync.OnceValue(func() *cloudwatchlogs.Client {
			return cloudwatchlogs.NewFromConfig(config, func(o *cloudwatchlogs.Options) {
				a.direct(Logs, region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
			})
		}),
		ECS: sync.OnceValue(func() *ecs.Client {
			return ecs.NewFromConfig(config, func(o *ecs.Options) {
				a.direct(ECS, region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
			})
		}),
		ELBv2: sync.OnceValue(func() *elasticloadbalancingv2.Client {
			return elasticloadbalancingv2.NewFromConfig(config, func(o *elasticloadbalancingv2.Options) {
				a.direct(ELBv2, region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
			})
		}),
		IAM: sync.OnceValue(func() *iam.Client {
			return iam.NewFromConfig(config, func(o *iam.Options) {
				a.direct(IAM, region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
			})
		}),
		S3: sync.OnceValue(func() *s3.Client {
			return s3.NewFromConfig(config, func(o *s3.Options) {
				a.direct(S3, region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
				o.UsePathStyle = a.config.S3PathStyle
				if region == "us-east-1" && !a.config.S3RegionalInUSEast1 && o.BaseEndpoint == nil {
					o.Region = "aws-global"
				}
			})
		}),
		STS: sync.OnceValue(func() *sts.Client {
			return sts.NewFromConfig(config, func(o *sts.Options) {
				a.direct(STS, cmp.Or(a.config.StsRegion, region), &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
				o.Region = cmp.Or(a.config.StsRegion, region)
			})
		}),
	}
}

// NewEC2 is neither a field nor a method of Client: as either, the linker would keep all of
// EC2's operations, which would nearly double the size of the binary.
func NewEC2(c *Client) *ec2.Client {
	return ec2.NewFromConfig(c.aws, func(o *ec2.Options) {
		c.direct(EC2, c.Region, &o.BaseEndpoint, &o.EndpointOptions.UseFIPSEndpoint, &o.EndpointOptions.UseDualStackEndpoint)
		o.Region = c.Region
	})
}

// RegionIsFinal is false during a plan in which the provider's region is not known yet.
func (a *Account) RegionIsFinal() bool { return !a.config.RegionUnknown }
