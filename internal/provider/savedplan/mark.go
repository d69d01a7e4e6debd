package savedplan

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/shirou/gopsutil/v4/process"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

const (
	markKey = "planned_by_slim"
	// markValue is JSON's true in base64. Stock is given a planned delete as it was saved, and the plugin framework accepts no other form.
	markValue = `"dHJ1ZQ=="`
)

// Mismatch is the summary of the message about a plan that another provider made.
const Mismatch = "The saved plan was made by another provider"

type server struct {
	guard.Protocol
	applying func() Plan
	warned   atomic.Bool
}

// Mark marks the changes that next plans, and warns when it applies a saved plan that stock made. The mark never reaches state.
//
// It does not refuse, because other resources have been changed by then. The command line refuses before Terraform starts.
func Mark(next guard.Protocol) guard.Protocol {
	return &server{Protocol: next, applying: sync.OnceValue(planBeingApplied)}
}

// planBeingApplied reads the file at the end of Terraform's command line. Without one the plan is empty.
func planBeingApplied() (plan Plan) {
	if arguments, _ := (&process.Process{Pid: int32(os.Getppid())}).CmdlineSlice(); slices.Contains(arguments, "apply") {
		plan, _ = Read(arguments[len(arguments)-1])
	}
	return plan
}

func (s *server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	unmarked := *req
	unmarked.PriorPrivate = withoutMark(req.PriorPrivate) // The second plan of a replacement is given the first one's.
	resp, err := s.Protocol.PlanResourceChange(ctx, &unmarked)
	if err == nil {
		resp.PlannedPrivate = withMark(resp.PlannedPrivate)
	}
	return resp, err
}

func (s *server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	unmarked := *req
	unmarked.PlannedPrivate = withoutMark(req.PlannedPrivate)
	resp, err := s.Protocol.ApplyResourceChange(ctx, &unmarked)

	// A plan has a type both with and without the mark when this provider runs beside stock, under an address of its own.
	plan := s.applying()
	byStock := slices.Contains(plan.Changes, Change{req.TypeName, Stock}) && !plan.Marked[req.TypeName]
	if err == nil && byStock && !s.warned.Swap(true) {
		resp.Diagnostics = append(resp.Diagnostics, &tfprotov5.Diagnostic{
			Severity: tfprotov5.DiagnosticSeverityWarning,
			Summary:  Mismatch,
			Detail: "hashicorp/aws planned this change, and the slim provider applied it, so the result may differ from what was reviewed. " +
				"Run both steps through `terraform-provider-aws run`, which refuses such a plan, or neither.",
		})
	}
	return resp, err
}

func withMark(private []byte) []byte {
	object := map[string]json.RawMessage{}
	if len(private) > 0 && string(private) != "null" && json.Unmarshal(private, &object) != nil {
		return private
	}
	object[markKey] = json.RawMessage(markValue)
	marked, _ := json.Marshal(object) // It came from JSON.
	return marked
}

func withoutMark(private []byte) []byte {
	var object map[string]json.RawMessage
	if !bytes.Contains(private, []byte(markKey)) || json.Unmarshal(private, &object) != nil {
		return private
	}
	if delete(object, markKey); len(object) == 0 {
		return nil
	}
	unmarked, _ := json.Marshal(object) // It came from JSON.
	return unmarked
}
