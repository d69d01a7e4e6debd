// Package targetattachment holds aws_lb_target_group_attachment, which is also served as aws_alb_target_group_attachment.
package targetattachment

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Resource returns aws_lb_target_group_attachment.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "target group attachment",
		Description: "A target in a target group. `aws_lb_target_group_attachment` and `aws_alb_target_group_attachment` are the same.",
		Schema: arg.Fields{
			"availability_zone": arg.String("Zone of an IP address, or `all` for one outside the group's VPC.", arg.ForceNew),
			"id":                arg.ID("The group's ARN, the target, and the port and zone if they are set, joined by commas."),
			"port":              arg.Int("Port of the target. Defaults to the group's.", arg.ForceNew),
			"quic_server_id":    arg.String("Server ID of the target, for QUIC: `0x` and 16 hexadecimal digits.", arg.ForceNew),
			"region":            arg.Region(),
			"target_group_arn":  arg.String("ARN of the target group.", arg.Required, arg.ForceNew),
			"target_id":         arg.String("ID of an instance, an IP address, or the ARN of a Lambda function or an application load balancer.", arg.Required, arg.ForceNew),
		},
		Identity: []resource.IdentityPart{
			resource.Account, resource.Region,
			{Name: "target_group_arn", Description: "ARN of the target group."},
			{Name: "target_id", Description: "The target."},
			{Name: "port", Description: "Port of the target.", Number: true, Optional: true, Changes: true},
			{Name: "availability_zone", Description: "Zone of the target.", Optional: true, Changes: true},
			{Name: "quic_server_id", Description: "Server ID of the target.", Optional: true, Changes: true},
		},
		Naming: resource.Naming{Key: resource.KeyOf(member), Find: read, IfExists: resource.Overwrite},
		Recovery: resource.Recovery{
			NotFound:   []string{"TargetGroupNotFound", "InvalidTarget"},
			Transients: []retry.Transient{retry.OnCode(retry.TargetWindow, "InvalidTarget"), retry.OnCode(retry.ReplicaLagWindow, "TargetGroupNotFound")},
		},

		Create: create,
		Read:   read,
		Delete: remove,

		Import: resource.Import{ParseID: parseID, ID: idOf},
		List: resource.List{
			Schema: arg.Fields{"region": arg.ListRegion(), "target_group_arn": arg.String("ARN of the target group.", arg.Required, arg.ARN)},
			Each:   list,
		},
	}
}

var arguments = []string{"target_group_arn", "target_id", "port", "availability_zone", "quic_server_id"}

func idOf(b block.Block) string {
	port := ""
	if b.Int("port") != 0 {
		port = fmt.Sprint(b.Int("port"))
	}
	return strings.TrimRight(strings.Join([]string{b.String("target_group_arn"), b.String("target_id"), port, b.String("availability_zone")}, ","), ",")
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	errForm := errors.New("the id must be GROUP_ARN,TARGET[,PORT[,ZONE]], in which PORT may be empty")
	parts := strings.Split(id, ",")
	group, err := arn.Parse(parts[0])
	if err != nil || len(parts) < 2 || len(parts) > 4 || parts[1] == "" {
		return nil, errForm
	}
	parts = append(parts, "", "")
	seed := block.Block{"id": id, "target_group_arn": parts[0], "target_id": parts[1], "region": group.Region}
	if parts[2] != "" {
		port, err := strconv.ParseUint(parts[2], 10, 16)
		if err != nil {
			return nil, errForm
		}
		seed["port"] = int(port)
	}
	if parts[3] != "" {
		seed["availability_zone"] = parts[3]
	}
	return seed, nil
}

func targets(b block.Block) []types.TargetDescription {
	return []types.TargetDescription{{
		Id: b.StringPointer("target_id"), Port: b.Positive("port"),
		AvailabilityZone: b.StringPointer("availability_zone"), QuicServerId: b.StringPointer("quic_server_id"),
	}}
}

// member leaves out the zone, which does not make another target.
func member(b block.Block) string {
	return fmt.Sprintf("%s,%s,%d", b.String("target_group_arn"), b.String("target_id"), b.Int("port"))
}

// setCreated records a new attachment. An old one keeps its id, which older releases of hashicorp/aws made at random.
func setCreated(o *resource.Operation) {
	if o.Prior != nil {
		return
	}
	o.Set(block.Block{"id": idOf(o.Planned)})
	for _, name := range arguments {
		if o.Planned[name] != nil {
			o.Set(block.Block{name: o.Planned[name]})
		}
	}
}

func create(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ELBv2(o.Client).RegisterTargets(ctx, &api.RegisterTargetsInput{TargetGroupArn: o.Planned.StringPointer("target_group_arn"), Targets: targets(o.Planned)})
	if err == nil {
		setCreated(o)
		newPorts(o.Client, o.Planned).Store(o.Planned.Int("port"), true)
	}
	return err
}

// registered returns those of the given targets, or of all, that are in the group and not on their way out.
func registered(ctx context.Context, client *conns.Client, groupARN string, among []types.TargetDescription) (found []types.TargetDescription, _ error) {
	out, err := conns.ELBv2(client).DescribeTargetHealth(ctx, &api.DescribeTargetHealthInput{TargetGroupArn: &groupARN, Targets: among})
	if err != nil {
		return nil, err
	}
	if out.TargetHealthDescriptions == nil {
		return nil, retry.ErrIncomplete
	}
	for _, d := range out.TargetHealthDescriptions {
		if d.Target == nil || d.Target.Id == nil || d.TargetHealth == nil || d.TargetHealth.State == "" {
			return nil, retry.ErrIncomplete
		}
		if reason := d.TargetHealth.Reason; reason != types.TargetHealthReasonEnumNotRegistered && reason != types.TargetHealthReasonEnumDeregistrationInProgress {
			found = append(found, *d.Target)
		}
	}
	return found, nil
}

// read does not take the port or the zone from AWS, which reports them even if they were left out.
func read(ctx context.Context, o *resource.Operation) error {
	found, err := registered(ctx, o.Client, o.Written().String("target_group_arn"), targets(o.Written()))
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return retry.ErrNotFound
	}
	setCreated(o)
	if id := found[0].QuicServerId; id != nil && o.Written().String("quic_server_id") == "" {
		o.Set(block.Block{"quic_server_id": id}) // An import id has no place for it.
	}
	return nil
}

func remove(ctx context.Context, o *resource.Operation) error {
	if hasNewTwin(ctx, o.Client, o.Prior) {
		return resource.ErrKept
	}
	_, err := conns.ELBv2(o.Client).DeregisterTargets(ctx, &api.DeregisterTargetsInput{TargetGroupArn: o.Prior.StringPointer("target_group_arn"), Targets: targets(o.Prior)})
	return err
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	group := query.String("target_group_arn")
	all, err := registered(ctx, client, group, nil)
	return resource.Seeds(resource.Fetched(all, err), func(t types.TargetDescription) block.Block {
		seed := block.As[block.Block](block.Plain(block.Block{
			"target_group_arn": group, "target_id": t.Id, "port": t.Port, "availability_zone": t.AvailabilityZone, "quic_server_id": t.QuicServerId,
		}))
		seed["id"] = idOf(seed)
		return seed
	})
}
