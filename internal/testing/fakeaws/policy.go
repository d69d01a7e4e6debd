package fakeaws

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A malformed error gives AWS's reason for refusing a policy, as the sentence that it is.
type malformed string

func (m malformed) Error() string { return string(m) }

const (
	errNotJSON          = malformed("Policies must be valid JSON and the first byte must be '{'")
	errSyntax           = malformed("Syntax errors in policy.")
	errInvalidPrincipal = malformed("Invalid principal in policy")
)

var (
	documentKeys  = []string{"Version", "Id", "Statement"}
	statementKeys = []string{"Sid", "Effect", "Principal", "NotPrincipal", "Action", "NotAction", "Resource", "NotResource", "Condition"}
	principalKeys = []string{"AWS", "Service", "Federated", "CanonicalUser"}

	accountID = regexp.MustCompile(`^\d{12}$`)
)

// parsePolicy is parseDocument for a policy whose statements name resources, as all but a trust policy do.
func parsePolicy(source string) (document Object, statements []Object, err error) {
	document, statements, err = parseDocument(source)
	for _, statement := range statements {
		if err := checkEither(statement, "Resource"); err != nil {
			return nil, nil, err
		}
	}
	return document, statements, err
}

// parseDocument checks the grammar that IAM and S3 share.
func parseDocument(source string) (document Object, statements []Object, err error) {
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	value, err := decodeUnique(decoder)
	document, isObject := value.(Object)
	if _, end := decoder.Token(); err != nil || !isObject || end != io.EOF {
		return nil, nil, errNotJSON
	}
	if err := onlyKeys(document, documentKeys); err != nil {
		return nil, nil, err
	}
	if version, ok := document["Version"]; ok && version != "2012-10-17" && version != "2008-10-17" {
		return nil, nil, malformed("The policy must contain a valid version string")
	}
	listed := asList(document["Statement"])
	if statements = elements[Object](listed); len(statements) == 0 || len(statements) != len(listed) {
		return nil, nil, malformed("Missing required field Statement")
	}
	sids := map[string]bool{}
	for _, statement := range statements {
		sid := text(statement, "Sid")
		if sid != "" && sids[sid] {
			return nil, nil, malformed("Statement IDs (SID) in a single policy must be unique.")
		}
		sids[sid] = true
		if err := cmp.Or(onlyKeys(statement, statementKeys), checkEither(statement, "Action"), checkCondition(statement)); err != nil {
			return nil, nil, err
		}
	}
	return document, statements, nil
}

// decodeUnique decodes a value in which no object repeats a key.
func decodeUnique(d *json.Decoder) (any, error) {
	opening, err := d.Token()
	if err != nil || opening != json.Delim('{') && opening != json.Delim('[') {
		return opening, err
	}
	members, list := Object{}, []any{}
	for d.More() {
		value, err := decodeUnique(d)
		if key, isKey := value.(string); isKey && opening == json.Delim('{') {
			if _, repeated := members[key]; repeated {
				return nil, errSyntax
			}
			members[key], err = decodeUnique(d)
		} else {
			list = append(list, value)
		}
		if err != nil {
			return nil, err
		}
	}
	if _, err = d.Token(); opening == json.Delim('{') {
		return members, err
	}
	return list, err
}

func asList(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func onlyKeys(o Object, known []string) error {
	for _, key := range sortedKeys(o) {
		if !slices.Contains(known, key) {
			return malformed("Unknown field " + key)
		}
	}
	return nil
}

// either returns the value of a key or of its negation, of which a statement has exactly one.
func either(statement Object, key string) (any, error) {
	plain, negated := statement[key], statement["Not"+key]
	switch {
	case plain == nil && negated == nil:
		return nil, malformed("Missing required field " + key)
	case plain == nil:
		return negated, nil
	case negated == nil:
		return plain, nil
	}
	return nil, errSyntax
}

// stringList reads a string, or a list of one or more.
func stringList(value any) (list []string, ok bool) {
	list = elements[string](asList(value))
	return list, len(list) > 0 && len(list) == len(asList(value))
}

func checkEither(statement Object, key string) error {
	value, err := either(statement, key)
	list, ok := stringList(value)
	if err != nil || !ok {
		return cmp.Or(err, error(errSyntax))
	}
	for _, name := range list {
		if name != "*" && !strings.Contains(name, ":") {
			return malformed("Policy has invalid " + strings.ToLower(key))
		}
	}
	return nil
}

func checkCondition(statement Object) error {
	if value, present := statement["Condition"]; present && object(statement, "Condition") == nil {
		return malformed(fmt.Sprintf("Invalid Condition: %v", value))
	}
	for operator := range object(statement, "Condition") {
		tests := object(statement, "Condition", operator)
		if tests == nil {
			return malformed("Invalid Condition type : " + operator)
		}
		for _, values := range tests {
			for _, value := range asList(values) {
				switch value.(type) {
				case string, bool, json.Number:
				default:
					return errSyntax
				}
			}
		}
	}
	return nil
}

// checkRolePolicy adds IAM's own rules.
func checkRolePolicy(source string) error {
	_, statements, err := parsePolicy(source)
	for _, statement := range statements {
		if effect := statement["Effect"]; effect != "Allow" && effect != "Deny" {
			return errSyntax
		}
		if len(pick(statement, "Principal", "NotPrincipal")) > 0 {
			return malformed("Policy document should not specify a principal.")
		}
	}
	return err
}

// storedBucketPolicy adds S3's own rules, and returns the document as S3 rewrites it.
func storedBucketPolicy(source, bucket string, r *region) (string, error) {
	document, statements, err := parsePolicy(source)
	if err != nil || source[0] != '{' {
		return "", cmp.Or(err, error(errNotJSON))
	}
	if len(encodeJSON(document)) > 20*1024 {
		return "", malformed("Normalized policy document exceeds the maximum allowed size of 20480 bytes")
	}
	rewritten := make([]json.RawMessage, len(statements))
	for i, statement := range statements {
		if err := cmp.Or(rewriteEffect(statement), rewritePrincipal(statement, r), checkInBucket(statement, bucket)); err != nil {
			return "", err
		}
		rewriteLists(statement)
		rewritten[i] = encodeInOrder(statement, statementKeys)
	}
	document["Statement"] = rewritten
	return string(encodeInOrder(withDefaults(document, Object{"Version": "2008-10-17"}), documentKeys)), nil
}

func rewriteEffect(statement Object) error {
	for _, effect := range []string{"Allow", "Deny"} {
		if strings.EqualFold(text(statement, "Effect"), effect) {
			statement["Effect"] = effect
			return nil
		}
	}
	return malformed("Invalid effect: " + text(statement, "Effect"))
}

func rewritePrincipal(statement Object, r *region) error {
	value, err := either(statement, "Principal")
	if err != nil || value == "*" {
		return err
	}
	principals, _ := value.(Object)
	if len(principals) == 1 && principals["*"] == "*" {
		for key := range pick(statement, "Principal", "NotPrincipal") {
			statement[key] = "*"
		}
		return nil
	}
	// IAM drops a type that has an empty list, as the plan in binbashar/le-tf-infra-aws issue 880 shows.
	maps.DeleteFunc(principals, func(_ string, listed any) bool {
		list, isList := listed.([]any)
		return isList && len(list) == 0
	})
	if len(principals) == 0 || onlyKeys(principals, principalKeys) != nil {
		return errInvalidPrincipal
	}
	for kind, listed := range principals {
		names, ok := stringList(listed)
		if !ok {
			return errInvalidPrincipal
		}
		for i, name := range names {
			switch {
			case kind != "AWS" || name == "*" || strings.HasPrefix(name, "arn:"):
			case accountID.MatchString(name):
				names[i] = r.iamARN(name, "root")
			default:
				return errInvalidPrincipal
			}
		}
		principals[kind] = listOf(names, itself)
	}
	// S3 stores a canonical user as the ARN of its account or of its origin access identity.
	if users, ok := stringList(principals["CanonicalUser"]); ok {
		names, _ := stringList(principals["AWS"])
		for _, user := range users {
			names = append(names, fmt.Sprintf("arn:aws:iam::cloudfront:user/CloudFront Origin Access Identity E%X", crc32.ChecksumIEEE([]byte(user))))
		}
		principals["AWS"] = listOf(names, itself)
		delete(principals, "CanonicalUser")
	}
	return nil
}

func checkInBucket(statement Object, bucket string) error {
	value, _ := either(statement, "Resource")
	resources, _ := stringList(value)
	for _, resource := range resources {
		_, name, _ := strings.Cut(resource, ":s3:::")
		if strings.HasSuffix(bucket, "--x-s3") {
			_, name, _ = strings.Cut(resource, ":bucket/")
		}
		if name != bucket && !strings.HasPrefix(name, bucket+"/") {
			return malformed("Policy has invalid resource")
		}
	}
	return nil
}

// rewriteLists unwraps lists of one. S3 promises no order, so it reverses the others.
func rewriteLists(o Object) {
	for key, value := range o {
		switch v := value.(type) {
		case Object:
			rewriteLists(v)
		case []any:
			if slices.Reverse(v); len(v) == 1 {
				o[key] = v[0]
			}
		}
	}
}

func encodeInOrder(o Object, keys []string) json.RawMessage {
	var members []string
	for _, key := range keys {
		if o[key] != nil {
			members = append(members, `"`+key+`":`+string(encodeJSON(o[key])))
		}
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}")
}
