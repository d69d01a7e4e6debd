package resource

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Notes are what a resource remembers outside its schema. Terraform keeps them in the private
// part of state. hashicorp/aws drops them when it applies, so a resource must work without them.
type Notes map[string]string

// handover is what one call about a change tells a later one, in the planned private data. It never goes into state.
// Terraform passes it to the second plan of a replacement, to a destroy, and to the delete that precedes a create.
// The apply plans everything else again, from the state.
type handover struct {
	// Counted says that the first plan of a replacement has counted the resource as an owner.
	Counted bool `json:"counted,omitempty"`
	// Checked says that the first plan of a replacement has found no error in the new object.
	Checked bool `json:"checked,omitempty"`
	// Keep says that the delete must leave the object in AWS.
	Keep bool `json:"keep,omitempty"`
	// KeptParts names those of Naming.Parts that it must leave.
	KeptParts  []string           `json:"kept_parts,omitempty"`
	Dependents []carriedDependent `json:"dependents,omitempty"`
	// Successors has the safeguards of what may replace the object. See Operation.Successors.
	Successors []block.Block `json:"successors,omitempty"`
}

// privateData is a JSON object, as in the plugin SDK. The keys that are not ours pass through.
type privateData map[string]json.RawMessage

const (
	notesKey    = "notes"
	handoverKey = "handover"
)

func (o *Operation) decodePrivate(data []byte) (err error) {
	if len(data) > 0 {
		err = json.Unmarshal(data, &o.private)
	}
	for key, target := range map[string]any{notesKey: &o.Notes, handoverKey: &o.handover} {
		if encoded, found := o.private[key]; found {
			err = errors.Join(err, json.Unmarshal(encoded, target))
			delete(o.private, key)
		}
	}
	if err != nil {
		return fmt.Errorf("decoding the private part of state: %w", err)
	}
	return nil
}

func (o *Operation) encodePrivate(h handover) ([]byte, error) {
	object := map[string]any{}
	for key, value := range o.private {
		object[key] = value
	}
	if len(o.Notes) > 0 {
		object[notesKey] = o.Notes
	}
	if h.Counted || h.Keep || len(h.KeptParts)+len(h.Dependents)+len(h.Successors) > 0 {
		object[handoverKey] = h
	}
	if len(object) == 0 {
		return []byte("null"), nil
	}
	return json.Marshal(object)
}
