// Package role holds aws_iam_role.
package role

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
)

var trust = policydoc.Argument{Name: "assume_role_policy", Kind: policy.Trust}

// Resource returns aws_iam_role.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:          "IAM role",
		Description:   "An IAM role. Give it permissions with `aws_iam_role_policy` and `aws_iam_role_policy_attachment`.",
		Schema:        arguments(),
		Rules:         plan.Rules{trust.Name: policydoc.Rule, inline: {Key: "name"}, inline + ".policy": policydoc.Rule, "path": {Same: plan.SameOrDefault("/")}},
		Local:         []string{"force_detach_policies"},
		Identity:      []resource.IdentityPart{{Name: "name", Description: "Name of the role."}, resource.Account},
		TagPolicyType: "iam:role",
		Tags:          tagger,
		Naming: resource.Naming{
			Key:             func(b block.Block) ledger.Key { return iam.RoleKey(b.String("name")) },
			GeneratedPrefix: "terraform-",
			Find:            resource.FindByName,
		},
		Relations: resource.Relations{Inline: []resource.Inline{{Argument: inline, Parts: inlineParts}, {Argument: managed, Parts: managedParts}}},
		Recovery: resource.Recovery{
			NotFound: iam.NotFound,
			Transients: []retry.Transient{
				iam.ConcurrentChange,
				// A principal that was made a moment ago, or a policy that was just detached, has yet to reach all of IAM.
				retry.OnMessage(retry.PropagationWindow, "MalformedPolicyDocument", "Invalid principal in policy"),
				retry.OnCode(retry.PropagationWindow, "DeleteConflict"),
			},
			EventuallyConsistent: true,
		},
		Adjust: func(ctx context.Context, p *resource.Planning) {
			trust.Adjust(ctx, p)
			adjustInline(p)
			warnOfDeletedPolicies(p)
		},
		Check: func(p *resource.Planning) error { return errors.Join(trust.Check(p), checkInline(p)) },

		Create:      create,
		AfterCreate: []resource.Change{{Of: []string{inline}, Send: syncInline}, {Of: []string{managed}, Send: syncManaged}},
		Read:        read,
		Changes: []resource.Change{
			{Of: []string{trust.Name}, Send: updateTrust},
			{Of: []string{"description"}, Send: updateDescription},
			{Of: []string{"max_session_duration"}, Send: updateDuration},
			{Of: []string{"permissions_boundary"}, Send: updateBoundary},
			{Of: []string{inline}, Send: syncInline},
			{Of: []string{managed}, Send: syncManaged},
		},
		Delete: remove,

		Import: resource.Import{ParseID: resource.ParseName, ID: resource.Attribute("name"), TrimConfig: func(state block.Block) { state[inline] = []any{} }},
		List:   resource.List{Each: list},
	}
}

var tagger = &resource.Tagger{
	Add: func(ctx context.Context, o *resource.Operation, values map[string]string) error {
		_, err := conns.IAM(o.Client).TagRole(ctx, &api.TagRoleInput{RoleName: new(o.ID()), Tags: iam.ExpandTags(values)})
		return err
	},
	Remove: func(ctx context.Context, o *resource.Operation, keys []string) error {
		_, err := conns.IAM(o.Client).UntagRole(ctx, &api.UntagRoleInput{RoleName: new(o.ID()), TagKeys: keys})
		return err
	},
}

func create(ctx context.Context, o *resource.Operation) error {
	document, err := trust.Document(o)
	if err != nil {
		return err
	}
	b := o.Planned
	_, err = conns.IAM(o.Client).CreateRole(ctx, &api.CreateRoleInput{
		AssumeRolePolicyDocument: document,
		Description:              b.StringPointer("description"),
		MaxSessionDuration:       b.Int32("max_session_duration"),
		Path:                     b.StringPointer("path"),
		PermissionsBoundary:      b.StringPointer("permissions_boundary"),
		RoleName:                 b.StringPointer("name"),
		Tags:                     iam.ExpandTags(o.Tags),
	})
	if err == nil {
		o.Set(block.Block{"id": b["name"], "name": b["name"]})
	}
	return err
}

var errNoARNYet = errors.New("IAM still gives the role's unique id in place of its ARN")

// get waits out the reply in which a new role's ARN is not yet an ARN.
func get(ctx context.Context, client *conns.Client, name string) (found types.Role, err error) {
	err = retry.Call(ctx, func() error {
		out, err := conns.IAM(client).GetRole(ctx, &api.GetRoleInput{RoleName: &name})
		switch {
		case err != nil:
			return retry.NotFoundOn(err, iam.NotFound...)
		case out.Role == nil || out.Role.Arn == nil || out.Role.AssumeRolePolicyDocument == nil:
			return retry.ErrIncomplete
		case !arn.IsARN(*out.Role.Arn):
			return errNoARNYet
		}
		found = *out.Role
		return nil
	}, retry.On(errNoARNYet, retry.PropagationWindow))
	return found, err
}

func flatten(r types.Role) block.Block {
	return block.Block{
		"arn":                  r.Arn,
		"create_date":          block.Time(r.CreateDate),
		"description":          r.Description,
		"id":                   r.RoleName,
		"max_session_duration": cmp.Or(aws.ToInt32(r.MaxSessionDuration), shortestSession),
		"name":                 r.RoleName,
		"path":                 r.Path,
		"permissions_boundary": cmp.Or(r.PermissionsBoundary, &types.AttachedPermissionsBoundary{}).PermissionsBoundaryArn,
		"unique_id":            r.RoleId,
	}
}

func read(ctx context.Context, o *resource.Operation) error {
	r, err := get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	document, err := iam.Decode(r.AssumeRolePolicyDocument)
	if err != nil {
		return err
	}
	o.Set(flatten(r))
	o.SetTags(iam.FlattenTags(r.Tags))
	if err := trust.Set(o, document); err != nil {
		return err
	}
	return readPolicies(ctx, o)
}

func updateTrust(ctx context.Context, o *resource.Operation) error {
	document, err := trust.Document(o)
	if err == nil {
		_, err = conns.IAM(o.Client).UpdateAssumeRolePolicy(ctx, &api.UpdateAssumeRolePolicyInput{RoleName: new(o.ID()), PolicyDocument: document})
	}
	return err
}

func updateDescription(ctx context.Context, o *resource.Operation) error {
	_, err := conns.IAM(o.Client).UpdateRoleDescription(ctx, &api.UpdateRoleDescriptionInput{RoleName: new(o.ID()), Description: new(o.Planned.String("description"))})
	return err
}

func updateDuration(ctx context.Context, o *resource.Operation) error {
	_, err := conns.IAM(o.Client).UpdateRole(ctx, &api.UpdateRoleInput{RoleName: new(o.ID()), MaxSessionDuration: o.Planned.Int32("max_session_duration")})
	return err
}

func updateBoundary(ctx context.Context, o *resource.Operation) (err error) {
	if boundary := o.Planned.StringPointer("permissions_boundary"); boundary != nil {
		_, err = conns.IAM(o.Client).PutRolePermissionsBoundary(ctx, &api.PutRolePermissionsBoundaryInput{RoleName: new(o.ID()), PermissionsBoundary: boundary})
		return err
	}
	return takeAway(ctx, func() error {
		_, err := conns.IAM(o.Client).DeleteRolePermissionsBoundary(ctx, &api.DeleteRolePermissionsBoundaryInput{RoleName: new(o.ID())})
		return err
	})
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return func(yield func(block.Block, error) bool) {
		for name, err := range iam.Roles(ctx, client) {
			if !yield(block.Block{"id": name, "name": name}, err) {
				return
			}
		}
	}
}
