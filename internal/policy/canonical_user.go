package policy

import (
	"fmt"
	"slices"
	"strings"
)

// StoresAs reports whether stored can be what S3 made of sent by turning each CanonicalUser into the ARN
// of its account or origin access identity. Only S3 knows which ARN that is, so this is no proof of
// equality: it is for the read that follows a write.
func StoresAs(sent, stored string) bool {
	sentRoot, errA := parse(sent)
	storedRoot, errB := parse(stored)
	if errA != nil || errB != nil {
		return false
	}
	named, users := map[string]bool{}, 0
	for _, principal := range principals(sentRoot) {
		for _, name := range listOf(principal["AWS"]) {
			named[accountOfRoot(fmt.Sprint(name))] = true
		}
		users += len(listOf(principal["CanonicalUser"]))
	}
	// On both sides, the users and the ARNs that may stand for them become one mark.
	for _, principal := range append(principals(sentRoot), principals(storedRoot)...) {
		names := listOf(principal["AWS"])
		kept := slices.DeleteFunc(slices.Clone(names), func(name any) bool {
			account := accountOfRoot(fmt.Sprint(name))
			return !named[account] && (account != name || strings.Contains(account, ":cloudfront:user/"))
		})
		if len(kept) < len(names) || principal["CanonicalUser"] != nil {
			principal["AWS"], principal["CanonicalUser"] = kept, "any"
		}
	}
	return users > 0 && canonical(sentRoot) == canonical(storedRoot)
}

func principals(root map[string]any) (all []map[string]any) {
	for _, value := range listOf(root["Statement"]) {
		statement, _ := value.(map[string]any)
		for _, key := range []string{"Principal", "NotPrincipal"} {
			if principal, ok := statement[key].(map[string]any); ok {
				all = append(all, principal)
			}
		}
	}
	return all
}

// listOf reads "one value or a list of them".
func listOf(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}
