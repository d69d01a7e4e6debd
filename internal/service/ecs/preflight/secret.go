package preflight

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	ssmtypes "github.com/aws/aws-sdk-go-v2/service/ssm/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// secret is what a valueFrom names: a parameter, or a secret in Secrets Manager. Only its metadata is ever asked for.
type secret struct {
	container, variable string
	// id is the ARN without a key or a version. A bare name is made into one.
	id arn.ARN
	// written says that the valueFrom is an ARN. Anything else may be the secret value itself, and is never quoted.
	written bool
	exists  existence
}

func (s start) valuesFrom() (secrets []*secret) {
	for _, c := range s.containers {
		for _, from := range secretsOf(c) {
			id, err := arn.Parse(aws.ToString(from.ValueFrom))
			if err != nil {
				name := strings.TrimPrefix(aws.ToString(from.ValueFrom), "/")
				id = arn.ARN{Partition: s.Client.Partition, Service: "ssm", Region: s.Client.Region, AccountID: s.Client.AccountID, Resource: "parameter/" + name}
			}
			parts := strings.Split(id.Resource, ":")
			if id.Resource = parts[0]; id.Service == "secretsmanager" && len(parts) > 1 {
				id.Resource += ":" + parts[1]
			}
			known := id.Service == "secretsmanager" || id.Service == "ssm"
			if known && !slices.ContainsFunc(secrets, func(other *secret) bool { return other.id == id }) {
				secrets = append(secrets, &secret{container: aws.ToString(c.Name), variable: aws.ToString(from.Name), id: id, written: err == nil})
			}
		}
	}
	return secrets
}

// name leaves out a parameter's first slash, which its ARN does not show.
func (v *secret) name() string {
	return strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(v.id.Resource, "secret:"), "parameter/"), "/")
}

// mostParameters keeps a filter within its 50 values. Each name is asked for with and without its first slash.
const mostParameters = 25

func (s start) secrets() (needs []requirement) {
	byRegion := map[string]parameters{}
	for _, v := range s.valuesFrom() {
		switch {
		case v.id.Service == "secretsmanager":
			needs = append(needs, v)
		// AWS lists neither its own parameters nor those that another account shares.
		case v.id.AccountID == s.Client.AccountID && !strings.HasPrefix(v.name(), "aws/"):
			byRegion[v.id.Region] = append(byRegion[v.id.Region], v)
		}
	}
	for _, region := range slices.Sorted(maps.Keys(byRegion)) {
		for chunk := range slices.Chunk(byRegion[region], mostParameters) {
			needs = append(needs, chunk)
		}
	}
	return needs
}

func (v *secret) lookUp(ctx context.Context, s start) error {
	client, err := s.Client.In(v.id.Region)
	if err != nil {
		return err
	}
	out, err := conns.SecretsManager(client).DescribeSecret(ctx, &secretsmanager.DescribeSecretInput{SecretId: new(v.id.String())})
	switch {
	case tfawserr.ErrCodeEquals(err, "ResourceNotFoundException"), err == nil && out.DeletedDate != nil:
		v.exists = missing
	case err != nil:
		return err
	default:
		v.exists = exists
	}
	return nil
}

// secretSuffix is what Secrets Manager adds to a name in its ARN.
var secretSuffix = regexp.MustCompile(`-[0-9A-Za-z]{6}$`)

func (v *secret) judge(s start) []finding {
	noun, typeName := "parameter", "aws_ssm_parameter"
	isIt := func(name string) bool { return strings.TrimPrefix(name, "/") == v.name() }
	if v.id.Service == "secretsmanager" {
		noun, typeName = "secret", "aws_secretsmanager_secret"
		isIt = func(name string) bool {
			name = strings.TrimPrefix(name, "/")
			return name == v.name() || name == secretSuffix.ReplaceAllString(v.name(), "")
		}
	}
	if !s.willBeMissing(v.exists, typeName, isIt) {
		return nil
	}
	return []finding{likely(s.at, "Secret not found", "In %s, the valueFrom of %q in the container %q names %s, which will not exist. Correct it, or create the %s. %s",
		s.at, v.variable, v.container, v.described(noun), noun, dependsOn)}
}

func (v *secret) described(noun string) string {
	if v.written {
		return "the " + noun + " " + v.id.String()
	}
	return "a " + noun + " in " + v.id.Region
}

// parameters are those of one region.
type parameters []*secret

var parameterName = regexp.MustCompile(`^[\w./-]+$`)

func (all parameters) lookUp(ctx context.Context, s start) error {
	client, err := s.Client.In(all[0].id.Region)
	if err != nil {
		return err
	}
	var names []string
	for _, v := range all {
		if !parameterName.MatchString(v.name()) {
			v.exists = missing // AWS would refuse the whole call.
		} else if names = append(names, "/"+v.name()); !strings.Contains(v.name(), "/") {
			names = append(names, v.name())
		}
	}
	if len(names) == 0 {
		return nil
	}
	ctx = redact.WithSecrets(ctx, func() []string { return names })
	found, err := resource.AllPages(func(token *string) ([]ssmtypes.ParameterMetadata, *string, error) {
		out, err := conns.SSM(client).DescribeParameters(ctx, &ssm.DescribeParametersInput{
			ParameterFilters: []ssmtypes.ParameterStringFilter{{Key: new("Name"), Option: new("Equals"), Values: names}}, MaxResults: new(int32(50)), NextToken: token,
		})
		if err != nil || out.Parameters == nil {
			return nil, nil, cmp.Or(err, retry.ErrIncomplete)
		}
		return out.Parameters, out.NextToken, nil
	})
	if err != nil {
		return err
	}
	for _, v := range all {
		if v.exists = missing; slices.ContainsFunc(found, func(p ssmtypes.ParameterMetadata) bool {
			return strings.TrimPrefix(aws.ToString(p.Name), "/") == v.name()
		}) {
			v.exists = exists
		}
	}
	return nil
}

func (all parameters) judge(s start) []finding {
	return slices.Concat(block.Convert(all, func(v *secret) []finding { return v.judge(s) })...)
}
