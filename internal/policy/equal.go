package policy

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Equal reports whether two documents provably mean the same. Text that does
// not parse equals only itself.
func Equal(a, b string) bool {
	if a == b {
		return true
	}
	rootA, errA := parse(a)
	rootB, errB := parse(b)
	return errA == nil && errB == nil && canonical(rootA) == canonical(rootB)
}

// Meaning returns a text that documents share only if Equal holds for them.
func Meaning(document string) string {
	root, err := parse(document)
	if err != nil {
		return document
	}
	return canonical(root)
}

// canonical returns a text that documents share only if they mean the same.
// Each function below rewrites the shapes it knows and leaves the rest to
// verbatim, so a malformed part can never pass for a well-formed one.
func canonical(root map[string]any) string {
	if _, ok := root["Version"]; !ok {
		root["Version"] = defaultVersion
	}
	return canonicalObject(root, func(key string, value any) string {
		if key != "Statement" {
			return verbatim(value)
		}
		switch value := value.(type) {
		case []any:
			return canonicalSet(value, canonicalStatement)
		case map[string]any:
			return canonicalSet([]any{value}, canonicalStatement)
		default:
			return verbatim(value)
		}
	})
}

func canonicalStatement(value any) string {
	statement, ok := value.(map[string]any)
	if !ok {
		return verbatim(value)
	}
	if statement["Sid"] == "" {
		delete(statement, "Sid")
	}
	if condition, ok := statement["Condition"].(map[string]any); ok && len(condition) == 0 {
		delete(statement, "Condition")
	}
	return canonicalObject(statement, func(key string, value any) string {
		switch key {
		case "Effect":
			if effect, ok := value.(string); ok {
				return verbatim(lowerASCII(effect))
			}
		case "Action", "NotAction":
			return canonicalValues(value, lowerASCII)
		case "Resource", "NotResource":
			return canonicalValues(value, unchanged)
		case "Principal", "NotPrincipal":
			return canonicalPrincipal(value)
		case "Condition":
			return canonicalObject(value, canonicalOperator)
		}
		return verbatim(value)
	})
}

func canonicalPrincipal(value any) string {
	if value == "*" {
		value = map[string]any{"*": "*"}
	}
	// What AWS makes of a principal that has only empty lists is unknown, so that one stays as it is.
	if types, _ := value.(map[string]any); len(withoutEmptyLists(types)) > 0 {
		value = withoutEmptyLists(types)
	}
	return canonicalObject(value, func(principalType string, identifiers any) string {
		if principalType == "AWS" {
			return canonicalValues(identifiers, accountOfRoot)
		}
		return canonicalValues(identifiers, unchanged)
	})
}

// withoutEmptyLists drops the types of principal that name no one, as IAM does.
func withoutEmptyLists(types map[string]any) map[string]any {
	named := maps.Clone(types)
	maps.DeleteFunc(named, func(_ string, identifiers any) bool { return isEmptyList(identifiers) })
	return named
}

func isEmptyList(value any) bool {
	list, isList := value.([]any)
	return isList && len(list) == 0
}

func canonicalOperator(_ string, value any) string {
	if keys, ok := value.(map[string]any); ok {
		folded := make(map[string]any, len(keys))
		for key, values := range keys {
			folded[foldConditionKey(key)] = values
		}
		// What AWS makes of two spellings of one key is unknown, so both stay.
		if len(folded) == len(keys) {
			value = folded
		}
	}
	return canonicalObject(value, func(_ string, values any) string {
		return canonicalValues(values, unchanged)
	})
}

// canonicalValues handles "one value or a list of them".
func canonicalValues(value any, rewrite func(string) string) string {
	if _, ok := scalar(value); ok {
		value = []any{value}
	}
	list, ok := value.([]any)
	if !ok {
		return verbatim(value)
	}
	return canonicalSet(list, func(item any) string {
		if text, ok := scalar(item); ok {
			return strconv.Quote(rewrite(text))
		}
		return verbatim(item)
	})
}

func canonicalSet(list []any, encode func(any) string) string {
	members := make([]string, len(list))
	for i, item := range list {
		members[i] = encode(item)
	}
	slices.Sort(members)
	return "(" + strings.Join(slices.Compact(members), ",") + ")"
}

func canonicalObject(value any, encode func(key string, value any) string) string {
	object, ok := value.(map[string]any)
	if !ok {
		return verbatim(value)
	}
	members := slices.Sorted(maps.Keys(object))
	for i, key := range members {
		members[i] = strconv.Quote(key) + ":" + encode(key, object[key])
	}
	return "{" + strings.Join(members, ",") + "}"
}

// verbatim ignores only layout, the order of keys and optional quotes.
func verbatim(value any) string {
	if text, ok := scalar(value); ok {
		return strconv.Quote(text)
	}
	return encode(value, false)
}

var rootARN = regexp.MustCompile(`^arn:aws(?:-[a-z]+)*:iam::(\d{12}):root$`)

// accountOfRoot undoes S3's rewriting of an account id as its root ARN.
func accountOfRoot(principal string) string {
	if match := rootARN.FindStringSubmatch(principal); match != nil {
		return match[1]
	}
	if strings.HasPrefix(principal, "arn:aws:iam::cloudfront:user/") {
		return strings.ReplaceAll(principal, "_", " ") // S3 has spelt an origin access identity both ways.
	}
	return principal
}

// foldConditionKey ignores case in a key's name, but not in the part that its
// user chose, such as the tag in s3:ExistingObjectTag/Team: services differ there.
func foldConditionKey(key string) string {
	name := strings.IndexByte(key, ':') + 1
	if end := strings.IndexAny(key[name:], "/:"); end >= 0 {
		return lowerASCII(key[:name+end]) + key[name+end:]
	}
	return lowerASCII(key)
}

// lowerASCII leaves other scripts alone: Unicode folds the Kelvin sign to "k",
// and nothing says that AWS does.
func lowerASCII(s string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, s)
}

func unchanged(s string) string { return s }
