package intercept

import (
	"encoding/json"
	"fmt"
)

// Notes are what a resource remembers outside its schema. Terraform keeps them in the private
// part of state. hashicorp/aws drops them when it applies, so a resource must work without them.
type Notes map[string]string

const notesKey = "notes"

// private is a JSON object, as in the plugin SDK, whose other keys are passed through.
type private struct {
	notes  Notes
	others map[string]json.RawMessage
}

func decodePrivate(data []byte) (private, error) {
	p := private{notes: Notes{}}
	if len(data) == 0 {
		return p, nil
	}
	err := json.Unmarshal(data, &p.others)
	if notes, found := p.others[notesKey]; found {
		err = json.Unmarshal(notes, &p.notes)
		delete(p.others, notesKey)
	}
	if err != nil {
		return p, fmt.Errorf("decoding the private part of state: %w", err)
	}
	return p, nil
}

func (p private) encode() ([]byte, error) {
	object := map[string]any{}
	for key, value := range p.others {
		object[key] = value
	}
	if len(p.notes) > 0 {
		object[notesKey] = p.notes
	}
	if len(object) == 0 {
		return []byte("null"), nil
	}
	return json.Marshal(object)
}
