package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// StoresAs reports whether stored can be what S3 made of sent by turning each CanonicalUser into the ARN
// of its account or origin access identity. Only S3 knows which ARN that is, so this is no proof of
// equality: it is for the read that follows a write.
func StoresAs(sent, stored string) bool {
	if !strings.Contains(sent, canonicalUser) {
		return false
	}
	sentRoot, errA := parse(sent)
	storedRoot, errB := parse(stored)
	if errA != nil || errB != nil {
		return false
	}
	// Each stored statement is turned back into those that it can have come from.
	var origins []any
	for _, statement := range listOf(storedRoot["Statement"]) {
		found := slices.DeleteFunc(slices.Clone(listOf(sentRoot["Statement"])), func(origin any) bool { return !statementStoresAs(origin, statement) })
		if len(found) == 0 {
			return false
		}
		origins = append(origins, found...)
	}
	storedRoot["Statement"] = origins
	return canonical(sentRoot) == canonical(storedRoot)
}

const canonicalUser = "CanonicalUser"

func statementStoresAs(sentValue, storedValue any) bool {
	sent, _ := sentValue.(map[string]any)
	stored, _ := storedValue.(map[string]any)
	sent, stored = maps.Clone(sent), maps.Clone(stored)
	for _, key := range []string{"Principal", "NotPrincipal"} {
		from, _ := sent[key].(map[string]any)
		to, _ := stored[key].(map[string]any)
		if from[canonicalUser] != nil && (to[canonicalUser] != nil || slices.ContainsFunc(listOf(to["AWS"]), mayStandForUser)) {
			sent[key], stored[key] = withoutUsers(from, from), withoutUsers(to, from)
		}
	}
	return canonicalStatement(sent) == canonicalStatement(stored)
}

// mayStandForUser reports whether a principal is the ARN of an account or of an origin access identity.
func mayStandForUser(name any) bool {
	text := fmt.Sprint(name)
	return rootARN.MatchString(text) || strings.Contains(text, ":cloudfront:user/")
}

// withoutUsers takes out of a principal its canonical users, and the ARNs that may stand for them and were not sent.
func withoutUsers(principal, sent map[string]any) map[string]any {
	rest := maps.Clone(principal)
	delete(rest, canonicalUser)
	rest["AWS"] = slices.DeleteFunc(slices.Clone(listOf(principal["AWS"])), func(name any) bool {
		return mayStandForUser(name) && !slices.ContainsFunc(listOf(sent["AWS"]), func(named any) bool {
			return accountOfRoot(fmt.Sprint(named)) == accountOfRoot(fmt.Sprint(name))
		})
	})
	return rest
}

// listOf reads "one value or a list of them".
func listOf(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}
