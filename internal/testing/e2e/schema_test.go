package e2e

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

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
