package resource

import (
	"encoding/json"
	"fmt"
)

// Notes are what a resource remembers outside its schema. Terraform keeps them in the private
// part of state. hashicorp/aws drops them when it applies, so a resource must work without them.
type Notes map[string]string

const notesKey = "notes"

// passedThrough holds the other keys of the private part, which is a JSON object as in the plugin SDK.
type passedThrough map[string]json.RawMessage

func decodePrivate(data []byte) (notes Notes, others passedThrough, err error) {
	notes = Notes{}
	if len(data) == 0 {
		return notes, nil, nil
	}
	err = json.Unmarshal(data, &others)
	if encoded, found := others[notesKey]; found {
		err = json.Unmarshal(encoded, &notes)
		delete(others, notesKey)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("decoding the private part of state: %w", err)
	}
	return notes, others, nil
}

func encodePrivate(notes Notes, others passedThrough) ([]byte, error) {
	object := map[string]any{}
	for key, value := range others {
		object[key] = value
	}
	if len(notes) > 0 {
		object[notesKey] = notes
	}
	if len(object) == 0 {
		return []byte("null"), nil
	}
	return json.Marshal(object)
}
