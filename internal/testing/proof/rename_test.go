package proof

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// TestARenamedResourceHasItsObjectAfterTheApply renames a resource with no moved block, so that
// Terraform runs the delete and the create of one name side by side.
func TestARenamedResourceHasItsObjectAfterTheApply(t *testing.T) {
	slow := func(fakeaws.Request) { time.Sleep(2 * time.Second) }
	for typeName, c := range map[string]struct {
		remove string
		config block.Block
	}{
		"aws_ssm_parameter":  {"DeleteParameter", block.Block{"name": "web", "type": "String", "value": "on"}},
		"aws_ecr_repository": {"DeleteRepository", block.Block{"name": "web"}},
		"aws_cloudwatch_metric_alarm": {"DeleteAlarms", block.Block{
			"alarm_name": "web", "metric_name": "Errors", "statistic": "Sum", "period": 60, "comparison_operator": "GreaterThanThreshold", "evaluation_periods": 1,
		}},
	} {
		for name, fault := range map[string]fakeaws.Fault{"request": {Operation: c.remove, Before: slow}, "reply": {Operation: c.remove, After: slow}} {
			t.Run(typeName+" with a slow "+name, func(t *testing.T) {
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					old, renamed := w.Made(t, typeName, c.config), &tfsim.Resource{Type: typeName}
					w.Fake.Inject(fault)
					sideBySide(t, w, old, tfsim.Change{Resource: renamed, Config: c.config})
				})
			})
		}
	}
}

func TestARecordWaitsForTheDeleteThatMakesRoomForIt(t *testing.T) {
	for _, kind := range []string{"CNAME", "TXT"} {
		t.Run(kind, func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				config := block.Block{"zone_id": w.ZoneID, "name": "www", "type": "CNAME", "ttl": 60, "records": []string{"example.net"}}
				old := w.Made(t, "aws_route53_record", config)
				// The delete cannot read the record for a while, so the create is sent first.
				tfsim.FailFor(w, "ListResourceRecordSets", time.Second, fakeaws.Empty)
				sideBySide(t, w, old, tfsim.Change{Resource: &tfsim.Resource{Type: old.Type}, Config: tfsim.With(config, block.Block{
					"name": "www.example.com", "type": kind, "allow_overwrite": kind == "TXT",
				})})
			})
		})
	}
}

// sideBySide starts the create a moment after the delete, and checks that the new resource settles.
func sideBySide(t *testing.T, w *tfsim.World, old *tfsim.Resource, renamed tfsim.Change) {
	t.Helper()
	var running sync.WaitGroup
	var deleteErr error
	p := w.Provider(t, nil)
	running.Go(func() { deleteErr = p.Destroy(old) })
	time.Sleep(time.Millisecond)
	createErr := p.Apply(renamed.Resource, renamed.Config)
	running.Wait()
	tfsim.OK(t, errors.Join(deleteErr, createErr))
	tfsim.AllSettled(t, w, renamed)
}
