// Package lifecyclepolicy holds aws_ecr_lifecycle_policy.
package lifecyclepolicy

import (
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/ecr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecr"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
)

// Resource returns aws_ecr_lifecycle_policy.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "ECR lifecycle policy",
		Description: "The rules by which ECR expires or archives a repository's images.",
		Schema: arg.Fields{
			"id":          arg.ID("Name of the repository."),
			"repository":  arg.String("Name of the repository.", arg.Required, arg.ForceNew),
			"policy":      arg.String("The rules, as JSON. They are checked at plan and compared by meaning.", arg.Required, arg.ForceNew, arg.JSON),
			"registry_id": arg.String("Account that owns the repository.", arg.ReadOnly),
			"region":      arg.Region(),
		},
		Rules:     plan.Rules{"policy": {KeepSpelling: true, Same: func(prior, next any) bool { return equal(block.As[string](prior), block.As[string](next)) }}},
		Identity:  []resource.IdentityPart{{Name: "repository", Description: "Name of the repository."}, resource.Account, resource.Region},
		Naming:    resource.Naming{Key: resource.KeyOf(resource.Attribute("repository")), Find: read, IfExists: resource.Overwrite},
		Relations: resource.Relations{Parents: func(b block.Block) []ledger.Key { return []ledger.Key{ecr.RepositoryKey(b.String("repository"))} }},
		Recovery: resource.Recovery{
			NotFound: []string{ecr.NoRepository, "LifecyclePolicyNotFoundException"},
			// The repository may have been made a moment ago.
			Transients: []retry.Transient{retry.OnCode(retry.ReplicaLagWindow, ecr.NoRepository)},
		},
		Adjust: func(_ context.Context, p *resource.Planning) {
			if document, known := p.Config["policy"].(string); known && p.Creating() {
				p.Set("policy", normal(document))
			}
		},
		Check: check,

		Create: create,
		Read:   read,
		Delete: remove,

		Import: resource.Import{ParseID: parseID, ID: resource.Attribute("repository")},
	}
}

func check(p *resource.Planning) error {
	document, known := p.Config["policy"].(string)
	if !known || p.Changed("policy") != plan.Yes {
		return nil
	}
	err := validate(document)
	if err != nil && policy.Blank(document) && policydoc.IsTestPlaceholder(p, document) {
		p.Warn("policy", "Invalid policy", "%s\n\nThe plan goes on, but AWS will refuse the document.", err)
		return nil
	}
	warnings, err := policydoc.Refuse(block.Path{"policy"}, err)
	p.Warnings = append(p.Warnings, warnings...)
	return err
}

func create(ctx context.Context, o *resource.Operation) error {
	in := &api.PutLifecyclePolicyInput{RepositoryName: o.Planned.StringPointer("repository"), LifecyclePolicyText: new(normal(o.Planned.String("policy")))}
	_, err := conns.ECR(o.Client).PutLifecyclePolicy(ctx, in)
	if err == nil {
		o.Set(block.Block{"id": in.RepositoryName, "repository": in.RepositoryName})
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	repository := o.State.StringPointer("repository")
	out, err := conns.ECR(o.Client).GetLifecyclePolicy(ctx, &api.GetLifecyclePolicyInput{RepositoryName: repository})
	if err != nil {
		return err
	}
	if out.LifecyclePolicyText == nil {
		return retry.ErrIncomplete
	}
	o.Set(block.Block{"id": repository, "repository": repository, "registry_id": out.RegistryId, "policy": normal(*out.LifecyclePolicyText)})
	return nil
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ECR(o.Client).DeleteLifecyclePolicy(ctx, &api.DeleteLifecyclePolicyInput{RepositoryName: new(o.ID())})
	return err
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	if id == "" || arn.IsARN(id) {
		return nil, errors.New("the id must be the repository's name")
	}
	return block.Block{"id": id, "repository": id}, nil
}
