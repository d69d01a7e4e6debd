// Package listener holds aws_lb_listener, which is also served as aws_alb_listener.
package listener

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// Resource returns aws_lb_listener.
func Resource() *resource.Type {
	const noun, timeout = "listener", 5 * time.Minute
	attributes := resource.Change{If: func(o *resource.Operation) bool { return len(changedAttributes(o)) > 0 }, Send: modifyAttributes}
	return &resource.Type{
		Noun:          noun,
		Description:   "A port on which a load balancer takes connections. `aws_lb_listener` and `aws_alb_listener` are the same.",
		Schema:        listenerSchema(),
		Rules:         listenerRules(),
		Timeouts:      resource.Timeouts{Create: timeout, Update: timeout},
		Identity:      elbv2.Identity(noun),
		Tags:          elbv2.Tagger,
		TagPolicyType: "elasticloadbalancing:listener",
		Naming: resource.Naming{
			Key:      resource.KeyOf(func(l block.Block) string { return fmt.Sprintf("%s:%d", l.String("load_balancer_arn"), l.Int("port")) }),
			Find:     findPlanned,
			IfExists: resource.CheckFirst,
		},
		Recovery: resource.Recovery{
			NotFound:   []string{"ListenerNotFound"},
			Transients: []retry.Transient{retry.OnCode(retry.UntilTimeout, "CertificateNotFound"), retry.OnCode(retry.ReplicaLagWindow, "LoadBalancerNotFound", "TargetGroupNotFound")},
		},
		Adjust: adjust,
		Check:  check,

		Create:      create,
		AfterCreate: []resource.Change{attributes},
		Read:        read,
		Changes: []resource.Change{
			{Of: []string{"alpn_policy", "certificate_arn", actions, mutualTLS, "port", "protocol", "ssl_policy"}, Send: modify},
			attributes,
		},
		Delete: remove,
		Exists: exists,

		Import: resource.Import{ParseID: elbv2.ParseARN("listener", noun), ID: resource.Attribute("arn"), Hint: importHint, TrimConfig: trimConfig},
		List: resource.List{
			Schema: arg.Fields{"load_balancer_arn": arg.String("ARN of the load balancer.", arg.Required, arg.ARN), "region": arg.ListRegion()},
			Each:   list,
		},
	}
}

var listeners = elbv2.NewFinder(func(ctx context.Context, client *conns.Client, ids []string) ([]types.Listener, error) {
	out, err := conns.ELBv2(client).DescribeListeners(ctx, &api.DescribeListenersInput{ListenerArns: ids})
	if err != nil {
		return nil, err
	}
	return out.Listeners, nil
}, wholeARN)

func wholeARN(l types.Listener) *string {
	if l.LoadBalancerArn == nil || len(l.DefaultActions) == 0 {
		return nil
	}
	return l.ListenerArn
}

func create(ctx context.Context, o *resource.Operation) error {
	out, err := conns.ELBv2(o.Client).CreateListener(ctx, createInput(o))
	if err != nil {
		return err
	}
	l, err := elbv2.FirstWhole(out.Listeners, wholeARN)
	if err == nil {
		o.Set(flattenListener(l, o.Planned))
	}
	return err
}

// onPort returns the listeners of a load balancer that have a port, or all of them for the port 0.
func onPort(ctx context.Context, client *conns.Client, wanted block.Block) ([]types.Listener, error) {
	all, err := elbv2.Listeners(ctx, client, wanted.String("load_balancer_arn"))
	if slices.ContainsFunc(all, func(l types.Listener) bool { return wholeARN(l) == nil }) {
		return nil, retry.ErrIncomplete
	}
	port := wanted.Int("port")
	return slices.DeleteFunc(all, func(l types.Listener) bool { return port != 0 && aws.ToInt32(l.Port) != port }), retry.NotFoundOn(err, "LoadBalancerNotFound")
}

func findPlanned(ctx context.Context, o *resource.Operation) error {
	found, err := onPort(ctx, o.Client, o.Planned)
	if err != nil {
		return err
	}
	if len(found) == 0 || aws.ToInt32(found[0].Port) != o.Planned.Int("port") {
		return retry.ErrNotFound
	}
	o.Set(flattenListener(found[0], o.Planned))
	return nil
}

func read(ctx context.Context, o *resource.Operation) error {
	if err := readSettings(ctx, o); err != nil {
		return err
	}
	return readAttributes(ctx, o)
}

func readSettings(ctx context.Context, o *resource.Operation) error {
	l, err := listeners.Get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	o.Set(flattenListener(l, o.Written()))
	return elbv2.ReadTags(ctx, o)
}

func modify(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ELBv2(o.Client).ModifyListener(ctx, modifyInput(o))
	return err
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ELBv2(o.Client).DeleteListener(ctx, &api.DeleteListenerInput{ListenerArn: new(o.ID())})
	return err
}

func exists(ctx context.Context, o *resource.Operation) error {
	_, err := listeners.One(ctx, o.Client, o.ID())
	return err
}

func importHint(o *resource.Operation) string {
	filter := "*"
	if port := o.Planned.Int("port"); port != 0 {
		filter = fmt.Sprintf("?Port==`%d`", port)
	}
	return fmt.Sprintf(`"$(aws elbv2 describe-listeners --region %s --load-balancer-arn %s --query 'Listeners[%s].ListenerArn' --output text)"`,
		o.Client.Region, o.Planned.String("load_balancer_arn"), filter)
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	all, err := elbv2.Listeners(ctx, client, query.String("load_balancer_arn"))
	return resource.Seeds(resource.Fetched(all, err), func(l types.Listener) block.Block { return elbv2.Seed(l.ListenerArn) })
}
