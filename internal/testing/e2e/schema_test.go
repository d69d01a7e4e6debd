package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func providerSchemaIn(t *testing.T, text string) map[string]any {
	t.Helper()
	return memberOf(memberOf(fromJSON[map[string]any](t, text), "provider_schemas"), names.Address)
}

func endpointKeysIn(schema map[string]any) map[string]any {
	parent, key := memberAt(schema, "provider.block.block_types.endpoints.block.attributes")
	return memberOf(parent, key)
}

// TestAccSchema holds all that Terraform reports of the schema against stock's, which is stored without descriptions.
func TestAccSchema(t *testing.T) {
	t.Parallel()
	ours := providerSchemaIn(t, newScenario(t, stackConfig(t)).Run("providers", "schema", "-json"))
	theirs := providerSchemaIn(t, acctest.Read(t, "testdata/schema.json"))

	for _, path := range removeDescriptions("", ours) {
		t.Errorf("%s has no description", path)
	}
	maps.DeleteFunc(endpointKeysIn(ours), func(key string, _ any) bool { return endpointKeysIn(theirs)[key] == nil })
	if diff := cmp.Diff(theirs, ours); diff != "" {
		t.Errorf("schema (-stock +ours):\n%s", diff)
	}
}

// removeDescriptions returns the attributes that had none.
func removeDescriptions(path string, node map[string]any) (undescribed []string) {
	for name := range memberOf(node, "attributes") {
		// The plugin SDK declares the timeouts block itself.
		if memberOf(memberOf(node, "attributes"), name)["description"] == nil && !strings.HasSuffix(path, ".timeouts.block") {
			undescribed = append(undescribed, path+"."+name)
		}
	}
	maps.DeleteFunc(node, func(key string, value any) bool {
		_, isText := value.(string)
		return isText && slices.Contains([]string{"description", "description_kind", "deprecation_message"}, key)
	})
	for key := range node {
		undescribed = append(undescribed, removeDescriptions(path+"."+key, memberOf(node, key))...)
	}
	return undescribed
}

func TestAccServiceStateOfVersion0(t *testing.T) {
	t.Parallel()
	for stored, written := range map[string]string{"250": "250", "": "null"} {
		t.Run(written, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, `
resource "aws_ecs_service" "this" {
  name            = "old"
  cluster         = "case"
  task_definition = "case:1"

  volume_configuration {
    name = "data"
    managed_ebs_volume {
      role_arn   = "arn:aws:iam::`+fakeaws.Account+`:role/ecs"
      size_in_gb = 10
      throughput = `+written+`
    }
  }
}`)
			s.Apply()
			storeThroughput := func(text string) {
				s.editState(func(_ string, instance map[string]any) {
					volume, key := memberAt(instance, "attributes.volume_configuration.0.managed_ebs_volume.0.throughput")
					volume[key], instance["schema_version"] = text, 0
					delete(instance, "identity")
				})
			}
			storeThroughput("fast")
			s.ExpectPlanError(`throughput is "fast"`)

			storeThroughput(stored)
			s.expectText(s.Apply("-refresh=false"), "No changes.")
			s.expectAt(s.Instance(theService), "schema_version", 1)
			s.expectAt(s.Instance(theService), "attributes.volume_configuration.0.managed_ebs_volume.0.throughput", map[string]int{"250": 250}[stored])
		})
	}
}
