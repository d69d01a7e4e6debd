package policy

// Fragment is a document that is to be merged into another. It may end up in
// any kind of policy, so only its shape has been checked.
type Fragment struct {
	Version, ID string
	Statements  []Statement
}

// Statement is one statement of a [Fragment]. Each value of type any is as it
// was written: nil, a string, a json.Number, a bool or a []any of those.
type Statement struct {
	Sid, Effect           string
	Action, NotAction     any
	Resource, NotResource any
	// A principal maps types to values; "*" is {"*": "*"}.
	Principal, NotPrincipal map[string]any
	// Condition maps operators to keys to values.
	Condition map[string]map[string]any
}

// ParseFragment reads a document for merging. It refuses whatever a merge would
// lose or widen: unknown keys, repeated keys, a repeated Sid and wrong shapes.
func ParseFragment(document string) (Fragment, error) {
	root, err := parse(document)
	if err != nil {
		return Fragment{}, err
	}
	c := checker{kind: fragment}
	c.document(root)
	if err := c.err(); err != nil {
		return Fragment{}, err
	}

	var f Fragment
	f.Version, _ = scalar(root["Version"])
	f.ID, _ = scalar(root["Id"])
	statements, _ := root["Statement"].([]any)
	for _, value := range statements {
		if statement, ok := value.(map[string]any); ok {
			f.Statements = append(f.Statements, newStatement(statement))
		}
	}
	return f, nil
}

func newStatement(checked map[string]any) Statement {
	s := Statement{
		Action:       checked["Action"],
		NotAction:    checked["NotAction"],
		Resource:     checked["Resource"],
		NotResource:  checked["NotResource"],
		Principal:    newPrincipal(checked["Principal"]),
		NotPrincipal: newPrincipal(checked["NotPrincipal"]),
		Condition:    map[string]map[string]any{},
	}
	s.Sid, _ = scalar(checked["Sid"])
	s.Effect, _ = scalar(checked["Effect"])
	operators, _ := checked["Condition"].(map[string]any)
	for operator, value := range operators {
		if keys, ok := value.(map[string]any); ok && len(keys) > 0 {
			s.Condition[operator] = keys
		}
	}
	return s
}

func newPrincipal(checked any) map[string]any {
	if checked == "*" {
		return map[string]any{"*": "*"}
	}
	types, _ := checked.(map[string]any)
	return types
}
