package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
)

// outsideTagPolicies has the types with tags that hashicorp/aws holds against no tag policy, each with its name in an ARN.
var outsideTagPolicies = map[string]string{
	"aws_appautoscaling_target":                   "application-autoscaling:scalable-target",
	"aws_iam_policy":                              "iam:policy",
	"aws_service_discovery_http_namespace":        "servicediscovery:namespace",
	"aws_service_discovery_private_dns_namespace": "servicediscovery:namespace",
	"aws_vpc_security_group_egress_rule":          "ec2:security-group-rule",
	"aws_vpc_security_group_ingress_rule":         "ec2:security-group-rule",
}

// untaggedScenario has a tag policy that requires a key of its own for each kind of object. It returns that key for each type.
func untaggedScenario(t *testing.T) (scenario, map[string]string) {
	t.Helper()
	s, keys, required := newScenario(t, acctest.Read(t, "testdata/untagged.tf")), map[string]string{}, map[string][]string{}
	for name, declared := range provider.Resources() {
		if kind := outsideTagPolicies[name]; kind != "" {
			required[kind] = []string{"<" + kind + ">"}
		} else if declared.Schema["tags"] != nil && part.Canonical(name) == name {
			keys[name] = "<" + declared.TagPolicyType + ">"
			required[declared.TagPolicyType] = []string{keys[name]}
		}
	}
	s.fake.Configure(func(s *fakeaws.Settings) { s.RequiredTags, s.LongestPage = required, 10 })
	s.Env["TF_AWS_TAG_POLICY_COMPLIANCE"] = "error"
	return s, keys
}

// missingTags returns the key that the plan's errors ask of each type.
func (s scenario) missingTags() map[string]string {
	output, _ := s.Try("plan")
	found := map[string]string{}
	for _, message := range strings.Split(output, "Error: Missing Required Tags")[1:] {
		if subject := regexp.MustCompile(`with (\w+)\.it`).FindStringSubmatch(message); subject != nil {
			found[subject[1]] = regexp.MustCompile(`<.*?>`).FindString(message)
		}
	}
	return found
}

func TestAccTagPolicyCoversEveryTypeWithTags(t *testing.T) {
	t.Parallel()
	s, want := untaggedScenario(t)
	s.expectAt(s.missingTags(), "", want)
}
