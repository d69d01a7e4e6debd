// Package namespace holds aws_service_discovery_http_namespace, aws_service_discovery_private_dns_namespace and the data sources of namespaces.
package namespace

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/servicediscovery"
	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/cloudmap"
)

// HTTP returns aws_service_discovery_http_namespace.
func HTTP() *resource.Type {
	t := common(types.NamespaceTypeHttp, createHTTP)
	t.Noun = "Cloud Map HTTP namespace"
	t.Description = "A Cloud Map namespace whose services are found by API calls and not by DNS, as Service Connect needs."
	t.Schema["description"] = arg.String("Description of the namespace.", arg.ForceNew)
	t.Schema["http_name"] = arg.String("Name by which API calls find the namespace.", arg.ReadOnly)
	t.Import.ID = resource.Attribute("id")
	t.Import.ParseID = func(_ *conns.Client, id string) (block.Block, error) {
		if id == "" || strings.Contains(id, ":") {
			return nil, errors.New("the id must be the namespace's, such as ns-1234567890abcdef")
		}
		return block.Block{"id": id}, nil
	}
	return t
}

// PrivateDNS returns aws_service_discovery_private_dns_namespace.
func PrivateDNS() *resource.Type {
	t := common(types.NamespaceTypeDnsPrivate, createPrivate)
	t.Noun = "Cloud Map private DNS namespace"
	t.Description = "A Cloud Map namespace whose services are found by DNS within a VPC. Cloud Map makes a private hosted zone for it."
	t.Schema["description"] = arg.String("Description of the namespace.")
	t.Schema["vpc"] = arg.String("ID of the VPC in which the names resolve.", arg.Required, arg.ForceNew)
	t.Schema["hosted_zone"] = arg.String("ID of the namespace's hosted zone in Route 53.", arg.ReadOnly)
	t.Changes = []resource.Change{{Of: []string{"description"}, Send: updatePrivate}}
	t.Import.ID = func(state block.Block) string {
		if state.String("id") == "" {
			return ""
		}
		return state.String("id") + ":" + state.String("vpc")
	}
	t.Import.ParseID = func(_ *conns.Client, importID string) (block.Block, error) {
		id, vpc, _ := strings.Cut(importID, ":")
		if id == "" || vpc == "" || arn.IsARN(importID) {
			return nil, errors.New("the id must be NAMESPACE_ID:VPC_ID, because Cloud Map does not report the VPC")
		}
		return block.Block{"id": id, "vpc": vpc}, nil
	}
	return t
}

// A creator sends the create call of one type of namespace, and returns its operation.
type creator func(ctx context.Context, o *resource.Operation, token *string) (*string, error)

func common(kind types.NamespaceType, send creator) *resource.Type {
	return &resource.Type{
		Schema: arg.Fields{
			"id":  arg.ID("ID of the namespace."),
			"arn": arg.String("ARN of the namespace.", arg.ReadOnly),
			"name": arg.String("Name of the namespace.", arg.Required, arg.ForceNew, arg.Check("at most 1024 printable ASCII characters, with no space", func(name string) bool {
				return len(name) <= 1024 && !strings.ContainsFunc(name, func(r rune) bool { return r < '!' || r > '~' })
			})),
			"region": arg.Region(), "tags": arg.Tags(), "tags_all": arg.TagsAll(),
		},
		Tags:     cloudmap.Tagger,
		Naming:   resource.Naming{Find: func(ctx context.Context, o *resource.Operation) error { return findCreated(ctx, o, kind) }},
		Recovery: resource.Recovery{NotFound: []string{cloudmap.NoNamespace, cloudmap.NoResource}},

		Create:      func(ctx context.Context, o *resource.Operation) error { return create(ctx, o, send) },
		AfterCreate: []resource.Change{{Send: awaitCreation}},
		Read:        func(ctx context.Context, o *resource.Operation) error { return read(ctx, o, kind) },
		Delete:      remove,

		Import: resource.Import{Hint: importHint},
	}
}

func importHint(o *resource.Operation) string {
	hint := fmt.Sprintf(`"$(aws servicediscovery list-namespaces --filters Name=NAME,Values=%s --query 'Namespaces[].Id' --output text)"`, o.Planned.String("name"))
	if vpc := block.As[string](o.Planned["vpc"]); vpc != "" {
		return hint + ":" + vpc
	}
	return hint
}

func createHTTP(ctx context.Context, o *resource.Operation, token *string) (*string, error) {
	out, err := conns.CloudMap(o.Client).CreateHttpNamespace(ctx, &api.CreateHttpNamespaceInput{
		Name: o.Planned.StringPointer("name"), Description: o.Planned.StringPointer("description"), Tags: cloudmap.Tags(o.Tags), CreatorRequestId: token,
	})
	return cloudmap.Started(func() *string { return out.OperationId }, err)
}

func createPrivate(ctx context.Context, o *resource.Operation, token *string) (*string, error) {
	o.Set(block.Block{"vpc": o.Planned["vpc"]})
	out, err := conns.CloudMap(o.Client).CreatePrivateDnsNamespace(ctx, &api.CreatePrivateDnsNamespaceInput{
		Name: o.Planned.StringPointer("name"), Description: o.Planned.StringPointer("description"), Tags: cloudmap.Tags(o.Tags), CreatorRequestId: token,
		Vpc: o.Planned.StringPointer("vpc"),
	})
	return cloudmap.Started(func() *string { return out.OperationId }, err)
}

// create ends as soon as the operation names the namespace, so that an interrupted wait leaves it in state.
func create(ctx context.Context, o *resource.Operation, send creator) (err error) {
	progress := cloudmap.ProgressOf(o)
	progress.Operation, err = send(ctx, o, &progress.Token)
	if tfawserr.ErrCodeEquals(err, "NamespaceAlreadyExists") {
		return fmt.Errorf("%w\n\nChoose another name, or adopt the namespace that exists with:\n  terraform import ADDRESS %s", err, importHint(o))
	} else if err != nil {
		return err
	}
	return cloudmap.Watch(ctx, o.Client, progress.Operation, func(operation types.Operation) bool {
		if id := operation.Targets[string(types.OperationTargetTypeNamespace)]; id != "" {
			o.Set(block.Block{"id": id, "name": o.Planned["name"]})
		}
		return o.ID() != ""
	})
}

// awaitCreation leaves the wait to the read that follows, if the reply that named the operation was lost.
func awaitCreation(ctx context.Context, o *resource.Operation) error {
	if operation := cloudmap.ProgressOf(o).Operation; operation != nil {
		return cloudmap.Await(ctx, o.Client, operation)
	}
	return nil
}

// findCreated finds only what this create has made. A name proves nothing, because private namespaces in different VPCs can share one.
func findCreated(ctx context.Context, o *resource.Operation, kind types.NamespaceType) error {
	if o.Memo == nil {
		return retry.ErrNotFound
	}
	namesakes, err := listNamed(retry.Optional(ctx), o.Client, kind, o.Planned.String("name"))
	if err != nil {
		return err
	}
	for _, namesake := range namesakes {
		found, err := cloudmap.GetNamespace(ctx, o.Client, *namesake.Id)
		if err != nil {
			return err
		}
		if aws.ToString(found.CreatorRequestId) == cloudmap.ProgressOf(o).Token {
			o.Set(block.Block{"id": found.Id, "name": found.Name, "description": found.Description})
			return nil
		}
	}
	return retry.ErrNotFound
}

func read(ctx context.Context, o *resource.Operation, kind types.NamespaceType) error {
	found, err := cloudmap.GetNamespace(ctx, o.Client, o.ID())
	switch {
	case err != nil:
		return err
	case found.Type != kind:
		return fmt.Errorf("its type is %s, and this resource type is for %s", found.Type, kind)
	case kind == types.NamespaceTypeHttp:
		o.Set(block.Block{"http_name": cloudmap.HTTPName(found.Properties)})
	case hostedZone(found.Properties) == "" && o.Prior == nil:
		return retry.ErrNotFound // Cloud Map is still making it.
	default:
		o.Set(block.Block{"hosted_zone": hostedZone(found.Properties)})
	}
	o.Set(block.Block{"arn": found.Arn, "name": found.Name, "description": found.Description})
	return o.SetListedTags(cloudmap.ListTags(ctx, o.Client, found.Arn))
}

func hostedZone(properties *types.NamespaceProperties) string {
	if properties == nil || properties.DnsProperties == nil {
		return ""
	}
	return aws.ToString(properties.DnsProperties.HostedZoneId)
}

func updatePrivate(ctx context.Context, o *resource.Operation) error {
	out, err := conns.CloudMap(o.Client).UpdatePrivateDnsNamespace(ctx, &api.UpdatePrivateDnsNamespaceInput{
		Id: new(o.ID()), Namespace: &types.PrivateDnsNamespaceChange{Description: new(o.Planned.String("description"))},
	})
	operation, err := cloudmap.Started(func() *string { return out.OperationId }, err)
	if err != nil {
		return err
	}
	return cloudmap.Await(ctx, o.Client, operation)
}

// remove waits for ECS to delete the services that it has made for Service Connect, and names those that stay.
func remove(ctx context.Context, o *resource.Operation) error {
	var operation *string
	err := retry.Call(ctx, func() error {
		out, err := conns.CloudMap(o.Client).DeleteNamespace(ctx, &api.DeleteNamespaceInput{Id: new(o.ID())})
		operation, err = cloudmap.Started(func() *string { return out.OperationId }, err)
		return err
	}, retry.OnCode(retry.PropagationWindow, "ResourceInUse"))
	if tfawserr.ErrCodeEquals(err, "ResourceInUse") {
		if services, _ := cloudmap.ListServices(retry.Optional(ctx), o.Client, o.ID()); len(services) > 0 { // Without them, AWS's own words must do.
			names := block.Convert(services, func(s types.ServiceSummary) string { return aws.ToString(s.Name) + " (" + aws.ToString(s.Id) + ")" })
			return fmt.Errorf("%w\n\nIt holds the services %s. Delete them first. One that Service Connect has made goes with its ECS service", err, cloudmap.Some(names))
		}
	}
	if err != nil {
		return err
	}
	return cloudmap.Await(ctx, o.Client, operation)
}
