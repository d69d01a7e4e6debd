package delegate

import (
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// notePlannedRevision does for a task definition that stock plans what our own type does: it tells
// a service that names only the family to deploy the new revision in the same apply.
func notePlannedRevision(client *conns.Client, plan message) {
	if client == nil || plan.text("type_name") != "aws_ecs_task_definition" || !plan.part("prior_state").isNull() {
		return
	}
	config := plan.part("config").members()
	text := func(name string) string {
		if value, ok := config[name]; ok {
			return block.As[string](block.FromCty(value))
		}
		return ""
	}
	if regional, err := client.In(text("region")); err == nil {
		ecs.Revisions(regional, text("family")).CreatePlanned.Store(true)
	}
}
