package policy

import (
	"regexp"
	"slices"
	"strings"
)

// These answer in doubt with "it may", so that a caller who warns on a no is never wrong. They read no condition and no Deny.

// MayAllow reports whether a document has a statement that could allow the action on the resource.
func MayAllow(document, action, resource string) bool {
	return anyAllow(document, func(statement map[string]any) bool {
		return mayCover(statement, "Action", lowerASCII(action), lowerASCII) && mayCover(statement, "Resource", resource, unchanged)
	})
}

// MayTrust reports whether a trust policy could let an AWS service assume the role.
func MayTrust(document, service string) bool {
	return anyAllow(document, func(statement map[string]any) bool {
		principal, isObject := statement["Principal"].(map[string]any)
		named := !isObject || slices.Contains(listOf(principal["AWS"]), "*") || principal["*"] != nil ||
			slices.ContainsFunc(listOf(principal["Service"]), func(name any) bool {
				text, _ := name.(string)
				return strings.HasPrefix(lowerASCII(text), service+".") // The rest is the partition's domain.
			})
		return named && mayCover(statement, "Action", "sts:assumerole", lowerASCII)
	})
}

func anyAllow(document string, covers func(statement map[string]any) bool) bool {
	root, err := parse(document)
	return err != nil || slices.ContainsFunc(listOf(root["Statement"]), func(element any) bool {
		statement, _ := element.(map[string]any)
		effect, _ := statement["Effect"].(string)
		return lowerASCII(effect) == "allow" && covers(statement)
	})
}

func mayCover(statement map[string]any, element, wanted string, fold func(string) string) bool {
	return statement["Not"+element] != nil || slices.ContainsFunc(listOf(statement[element]), func(value any) bool {
		pattern, _ := value.(string)
		wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(fold(pattern)))
		matches, err := regexp.MatchString("^"+wildcards+"$", wanted)
		return matches || err != nil || strings.Contains(pattern, "${")
	})
}
