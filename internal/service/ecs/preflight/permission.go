package preflight

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	iamapi "github.com/aws/aws-sdk-go-v2/service/iam"
	iamtypes "github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// permission is one action that the execution role needs, on some resources. IAM's simulator decides for the role as it is,
// and the policies that this run changes are weighed beside that.
type permission struct {
	action string
	// purposes says for each resource what it is needed for.
	purposes map[string]string
	verdicts []verdict
}

type verdict struct {
	resource string
	allowed  bool
	// sources are the policies that have decided, by IAM's ids.
	sources []string
}

// canSimulate is false of a role that this run creates. It gets its policies afterwards, so what it has now says nothing.
func (s start) canSimulate() bool {
	return s.roleName() != "" && !slices.ContainsFunc(s.Others("aws_iam_role"), func(c resource.PlannedChange) bool {
		mayBeGenerated := resource.LeavesNameOut(c.Config) && strings.HasPrefix(s.roleName(), cmp.Or(text(c.Config, "name_prefix"), "terraform-"))
		return c.Prior == nil && (s.isRole(text(c.After, "name")) || mayBeGenerated)
	})
}

func (s start) permissions() []requirement {
	if !s.canSimulate() {
		return nil
	}
	byAction := map[string]*permission{}
	need := func(purpose, resource string, actions ...string) {
		for _, action := range actions {
			if byAction[action] == nil {
				byAction[action] = &permission{action: action, purposes: map[string]string{}}
			}
			byAction[action].purposes[resource] = purpose
		}
	}
	for _, v := range s.valuesFrom() {
		switch purpose := fmt.Sprintf("read %q for the container %q", v.variable, v.container); {
		case v.id.Service == "ssm":
			need(purpose, v.id.String(), "ssm:GetParameters")
		case secretSuffix.MatchString(v.id.Resource): // A policy names the whole ARN, which a partial one would not match.
			need(purpose, v.id.String(), "secretsmanager:GetSecretValue")
		}
	}
	if s.requiresFargate { // On an instance, the agent may use the instance's role instead.
		for _, c := range s.containers {
			s.needImageAndLog(c, need)
		}
	}
	return block.Convert(slices.Sorted(maps.Keys(byAction)), func(action string) requirement { return byAction[action] })
}

func (s start) needImageAndLog(c types.ContainerDefinition, need func(purpose, resource string, actions ...string)) {
	name := aws.ToString(c.Name)
	if i, inECR := parseImage(aws.ToString(c.Image)); inECR {
		purpose := fmt.Sprintf("pull from the repository %q for the container %q", i.repository, name)
		need(purpose, "*", "ecr:GetAuthorizationToken")
		need(purpose, arn.ARN{Partition: s.Client.Partition, Service: "ecr", Region: i.region, AccountID: i.account, Resource: "repository/" + i.repository}.String(),
			"ecr:BatchGetImage", "ecr:GetDownloadUrlForLayer")
	}
	if options := logOptions(c); options["awslogs-group"] != "" {
		stream := s.streamARN(options, options["awslogs-stream-prefix"]+"/"+name+"/task")
		need(fmt.Sprintf("write to the log group %q for the container %q", options["awslogs-group"], name), stream, "logs:CreateLogStream", "logs:PutLogEvents")
	}
}

func (s start) streamARN(options map[string]string, stream string) string {
	return arn.ARN{
		Partition: s.Client.Partition, Service: "logs", Region: cmp.Or(options["awslogs-region"], s.Client.Region), AccountID: s.Client.AccountID,
		Resource: fmt.Sprintf("log-group:%s:log-stream:%s", options["awslogs-group"], stream),
	}.String()
}

func (p *permission) lookUp(ctx context.Context, s start) error {
	resources := slices.Sorted(maps.Keys(p.purposes))
	ctx = redact.WithSecrets(ctx, func() []string { return resources })
	results, err := resource.AllPages(func(marker *string) ([]iamtypes.EvaluationResult, *string, error) {
		out, err := conns.IAM(s.Client).SimulatePrincipalPolicy(ctx, &iamapi.SimulatePrincipalPolicyInput{
			PolicySourceArn: &s.executionRole, ActionNames: []string{p.action}, ResourceArns: resources, Marker: marker,
		})
		if err != nil {
			return nil, nil, err
		}
		return out.EvaluationResults, out.Marker, nil
	})
	for _, r := range results {
		perResource := r.ResourceSpecificResults
		if len(perResource) == 0 {
			perResource = []iamtypes.ResourceSpecificResult{{EvalResourceName: r.EvalResourceName, EvalResourceDecision: r.EvalDecision, MatchedStatements: r.MatchedStatements}}
		}
		// The simulator has no values for conditions, and is known to misjudge an organization's policies that have them.
		inDoubt := len(r.MissingContextValues) > 0 || r.OrganizationsDecisionDetail != nil && !r.OrganizationsDecisionDetail.AllowedByOrganizations
		for _, one := range perResource {
			if resource := aws.ToString(one.EvalResourceName); p.purposes[resource] != "" && one.EvalResourceDecision != "" && !inDoubt && len(one.MissingContextValues) == 0 {
				sources := block.Convert(one.MatchedStatements, func(m iamtypes.Statement) string { return aws.ToString(m.SourcePolicyId) })
				p.verdicts = append(p.verdicts, verdict{resource, one.EvalResourceDecision == iamtypes.PolicyEvaluationDecisionTypeAllowed, sources})
			}
		}
	}
	return err
}

func (p *permission) judge(s start) []finding {
	changes := s.policyChanges()
	var purposes []string
	for _, v := range p.verdicts {
		mayGrant := slices.ContainsFunc(changes, func(c policyChange) bool { return c.mayAllow(p.action, v.resource) })
		changesSource := func(source string) bool {
			return slices.ContainsFunc(changes, func(c policyChange) bool {
				return c.name != "" && (source == c.name || strings.HasSuffix(source, "_"+c.name))
			})
		}
		// The policies that have decided are all changing, so their verdict will not hold.
		overturned := len(v.sources) > 0 && !slices.ContainsFunc(v.sources, func(source string) bool { return !changesSource(source) })
		if !mayGrant && v.allowed == overturned {
			purposes = append(purposes, p.purposes[v.resource])
		}
	}
	if len(purposes) == 0 {
		return nil
	}
	return []finding{likely(s.roleAt(), "The execution role lacks a permission",
		"The execution_role_arn of %s names the role %q, which will not have %s to %s. Allow that in one of its policies, unless the resource's own policy does. %s",
		s.name, s.roleName(), p.action, strings.Join(purposes, ", or to "), dependsOn)}
}

// policyChange is a policy of the execution role that this run adds, changes or removes.
type policyChange struct {
	// name is the one that it has now, or "" for a new one.
	name string
	// document is what it will say. It is "" if that is unknown, and has no statement if the policy goes.
	document string
}

func (c policyChange) mayAllow(action, resource string) bool {
	return c.document == "" || policy.MayAllow(c.document, action, resource)
}

func (s start) policyChanges() (changes []policyChange) {
	const gone = "{}"
	mayBeOurs := func(b block.Block) bool { return b != nil && (text(b, "role") == "" || s.isRole(text(b, "role"))) }
	for _, c := range s.Others("aws_iam_role_policy", "aws_iam_policy", "aws_iam_role_policy_attachment", "aws_iam_policy_attachment") {
		name := cmp.Or(text(c.Prior, "name"), ecs.ShortName(text(c.Prior, "policy_arn")))
		switch {
		case !c.Changes():
		case mayBeOurs(c.After):
			changes = append(changes, policyChange{name, text(c.After, "policy")})
		case mayBeOurs(c.Prior):
			changes = append(changes, policyChange{name, gone})
		}
	}
	for _, c := range s.Others("aws_iam_role") {
		differs := func(name string) bool { return !reflect.DeepEqual(c.Prior[name], c.After[name]) }
		if s.isRole(text(c.After, "name")) && slices.ContainsFunc([]string{"inline_policy", "managed_policy_arns", "permissions_boundary"}, differs) {
			changes = append(changes, policyChange{})
		}
	}
	return changes
}
