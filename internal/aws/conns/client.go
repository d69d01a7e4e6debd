package conns

import (
	"fmt"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"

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

	config  Config
	aws     aws.Config
	mutex   sync.Mutex
	clients map[string]*Client
}

// Client reaches one region, through functions such as ECS.
type Client struct {
	*Account
	Region string

	slots []slot // one for each row of Services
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
		a.clients[region] = &Client{Account: a, Region: region, slots: make([]slot, len(Services))}
	}
	return a.clients[region]
}

// RegionIsFinal is false during a plan in which the provider's region is not known yet.
func (a *Account) RegionIsFinal() bool { return !a.config.RegionUnknown }

// MaxAttempts is how often a call may be sent, as max_retries says.
func (a *Account) MaxAttempts() int { return a.config.MaxRetries }
