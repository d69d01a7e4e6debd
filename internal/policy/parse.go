package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

var errNull = errors.New("the document is null; check the value given to jsonencode")

// parse reads a document, which must be one JSON object.
func parse(document string) (map[string]any, error) {
	value, err := jsondoc.Parse(document)
	root, isObject := value.(map[string]any)
	switch _, isList := value.([]any); {
	case err != nil || isObject:
		return root, err
	case value == nil:
		return nil, errNull
	case isList:
		return nil, errors.New(`the document is a list, not an object; remove the outer [ ], or put a list of statements under "Statement"`)
	case jsondoc.IsEncodedTwice(value):
		return nil, jsondoc.ErrEncodedTwice
	default:
		return nil, fmt.Errorf(`the document is %s, not an object; write {"Version": %q, "Statement": [...]}`, jsondoc.Describe(value), currentVersion)
	}
}

// CheckSyntax refuses only what AWS can never have stored: text that is not one JSON object.
// A blank document passes.
func CheckSyntax(document string) error {
	if Blank(document) || json.Unmarshal([]byte(jsondoc.Trim(document)), new(map[string]json.RawMessage)) == nil {
		return nil
	}
	_, err := parse(document)
	return err
}

// IsPlaceholder reports whether a document is an object with no statement, such as {}.
func IsPlaceholder(document string) bool {
	root, err := parse(document)
	statements, isList := root["Statement"].([]any)
	return err == nil && (root["Statement"] == nil || isList && len(statements) == 0)
}

// scalar returns the text of a string, number or boolean. The policy grammar
// makes the quotes optional, so the three are one type.
func scalar(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case json.Number:
		return value.String(), true
	case bool:
		return strconv.FormatBool(value), true
	default:
		return "", false
	}
}
