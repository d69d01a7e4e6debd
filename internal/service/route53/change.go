package route53

import (
	"context"
	"fmt"
	"path"

	api "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

// Change is a request that Route 53 has accepted. All who shared the request share the wait for it.
type Change struct {
	zone *Zone
	id   string

	polls  int
	inSync bool
}

// Wait returns once all of Route 53's name servers have the change.
func (c *Change) Wait(ctx context.Context) error {
	checks := 0
	err := retry.Poll(ctx, func(ctx context.Context) (bool, error) {
		unlock, err := c.zone.lock(ctx, "polling a change", c.id)
		if err != nil {
			return false, err
		}
		defer unlock()
		if checks++; c.inSync || checks <= c.polls {
			return c.inSync, nil // Another caller has made this poll.
		}
		out, err := conns.Route53(c.zone.client).GetChange(ctx, &api.GetChangeInput{Id: &c.id})
		switch {
		case err != nil:
			return false, retry.NotFoundOn(err, "NoSuchChange")
		case out.ChangeInfo == nil || out.ChangeInfo.Status == "":
			return false, retry.ErrIncomplete
		}
		c.polls, c.inSync = checks, out.ChangeInfo.Status == types.ChangeStatusInsync
		return c.inSync, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for Route 53's name servers to have the change %s: %w", path.Base(c.id), err)
	}
	return nil
}
