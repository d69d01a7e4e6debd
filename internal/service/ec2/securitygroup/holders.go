package securitygroup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

var interfaces = ec2.Finder[types.NetworkInterface]{
	Page: func(ctx context.Context, client *conns.Client, r ec2.Request) ([]types.NetworkInterface, *string, error) {
		out, err := conns.EC2(client).DescribeNetworkInterfaces(ctx, &api.DescribeNetworkInterfacesInput{Filters: r.Filters, NextToken: r.Token})
		if err != nil {
			return nil, nil, err
		}
		return out.NetworkInterfaces, out.NextToken, nil
	},
	ID:      func(n types.NetworkInterface) *string { return n.NetworkInterfaceId },
	IsWhole: func(n types.NetworkInterface) bool { return n.Status != "" },
}

// holders is what keeps a group from being deleted.
type holders struct {
	interfaces []types.NetworkInterface
	groups     []types.SecurityGroup
	// failures are the look-ups and releases that did not work. They are reported, and never end the wait.
	failures []string
}

func findHolders(ctx context.Context, client *conns.Client, id string) (h holders) {
	ctx = retry.Optional(ctx)
	var err error
	h.interfaces, err = interfaces.All(ctx, client, ec2.Where("group-id", id))
	h.note("list network interfaces", err)
	for _, filter := range []string{"ip-permission.group-id", "egress.ip-permission.group-id"} {
		found, err := groups.All(ctx, client, ec2.Where(filter, id))
		h.note("list security groups by "+filter, err)
		for _, g := range found {
			if *g.GroupId != id && !slices.ContainsFunc(h.groups, func(seen types.SecurityGroup) bool { return *seen.GroupId == *g.GroupId }) {
				h.groups = append(h.groups, g)
			}
		}
	}
	return h
}

func (h *holders) note(attempt string, err error) {
	if err != nil {
		h.failures = append(h.failures, fmt.Sprintf("(could not %s: %s)", attempt, err))
	}
}

// mostNamed keeps the list short for a group that a large service uses.
const mostNamed = 10

func (h holders) String() string {
	lines := block.Convert(h.interfaces[:min(len(h.interfaces), mostNamed)], describeInterface)
	if more := len(h.interfaces) - mostNamed; more > 0 {
		lines = append(lines, fmt.Sprintf("%d more network interfaces", more))
	}
	for _, g := range h.groups {
		lines = append(lines, fmt.Sprintf("a rule of security group %s (%s). Remove the rule, or apply %s = true first", *g.GroupId, *g.GroupName, revokeOnDelete))
	}
	if lines = append(lines, h.failures...); len(lines) == 0 {
		lines = []string{"nothing that this account can see. Look for a rule in a peered VPC, or an interface of an account that shares the group"}
	}
	return "  - " + strings.Join(lines, "\n  - ")
}

func describeInterface(n types.NetworkInterface) string {
	description, attachment := aws.ToString(n.Description), cmp.Or(n.Attachment, &types.NetworkInterfaceAttachment{})
	var owner string
	switch {
	case attachment.InstanceId != nil:
		owner = "instance " + *attachment.InstanceId
	case strings.Contains(description, ":ecs:"):
		owner = "an ECS task"
	case strings.HasPrefix(description, "ELB "):
		owner = "a load balancer"
	case belongsToLambda(n):
		owner = "a Lambda function"
	default:
		owner = aws.ToString(cmp.Or(n.RequesterId, attachment.InstanceOwnerId, n.OwnerId))
	}
	return fmt.Sprintf("network interface %s of %s (%s, %q)", *n.NetworkInterfaceId, owner, n.Status, description)
}

func belongsToLambda(n types.NetworkInterface) bool {
	return strings.HasPrefix(aws.ToString(n.Description), "AWS Lambda VPC ENI")
}

// isLeftBehind recognises the interfaces of the services that do not always remove their own. They are those that hashicorp/aws removes.
func isLeftBehind(n types.NetworkInterface) bool {
	description := aws.ToString(n.Description)
	return belongsToLambda(n) || description == "DMSNetworkInterface" || description == "RDSNetworkInterface" ||
		strings.HasPrefix(description, "QuickSightarn:") || strings.HasSuffix(aws.ToString(n.RequesterId), ":Comprehend")
}

// releaseInterfaces takes each interface that was left behind one step further: detached, then deleted.
// Only AWS can undo its own attachments.
func (h *holders) releaseInterfaces(ctx context.Context, client *conns.Client) {
	ctx = retry.Optional(ctx)
	for _, n := range h.interfaces {
		switch attachment := n.Attachment; {
		case !isLeftBehind(n):
		case n.Status == types.NetworkInterfaceStatusAvailable:
			_, err := conns.EC2(client).DeleteNetworkInterface(ctx, &api.DeleteNetworkInterfaceInput{NetworkInterfaceId: n.NetworkInterfaceId})
			h.note("delete "+*n.NetworkInterfaceId, err)
		case attachment != nil && attachment.Status == types.AttachmentStatusAttached && aws.ToString(attachment.InstanceOwnerId) != "amazon-aws":
			_, err := conns.EC2(client).DetachNetworkInterface(ctx, &api.DetachNetworkInterfaceInput{AttachmentId: attachment.AttachmentId, Force: new(true)})
			h.note("detach "+*n.NetworkInterfaceId, err)
		}
	}
}
