//go:build stock

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

func TestStockPolicyDocumentsAreIdentical(t *testing.T) {
	t.Parallel()
	const count = 400
	g := documentGenerator{rand.New(rand.NewPCG(1, 0))}
	documents := map[string]any{}
	for i := range count {
		documents[fmt.Sprint("d", i)] = g.dataSource()
	}
	w := acctest.StartFake(t).Workspace(t, "")
	w.Write("documents.tf.json", g.encode(jsonObject{"data": jsonObject{"aws_iam_policy_document": documents}}))

	w.Apply()
	ours := w.State()
	w.Provider = acctest.Stock(t, acctest.StockRelease)
	w.Apply()
	theirs := w.State()

	if len(ours) != count || len(theirs) != count {
		t.Fatalf("read %d documents and stock read %d, want %d", len(ours), len(theirs), count)
	}
	for address, want := range theirs {
		// Every attribute, so json, minified_json and id among them.
		if got, want := g.encode(ours[address].Attributes), g.encode(want.Attributes); got != want {
			t.Errorf("%s differs:\n ours %s\nstock %s", address, got, want)
		}
	}
}

type jsonObject = map[string]any

// documentGenerator draws on few values, so that Sids, principal types and
// condition keys often meet.
type documentGenerator struct{ *rand.Rand }

func (g documentGenerator) encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func (g documentGenerator) pick(values ...any) any { return values[g.IntN(len(values))] }

func (g documentGenerator) times(most int, one func() any) []any {
	list := make([]any, g.IntN(most+1))
	for i := range list {
		list[i] = one()
	}
	return list
}

// part returns a random half of an object.
func (g documentGenerator) part(keysAndValues ...any) jsonObject {
	object := jsonObject{}
	for i := 0; i < len(keysAndValues); i += 2 {
		if g.IntN(2) == 0 {
			object[fmt.Sprint(keysAndValues[i])] = keysAndValues[i+1]
		}
	}
	return object
}

func (g documentGenerator) value(variables bool) any {
	if variables && g.IntN(4) == 0 {
		return g.pick("&{aws:username}", "a/&{x}/&{y}", "%x", "$${literal}")
	}
	return g.pick("*", "*", "a", "B", "s3:Get*", "10", "9", "arn:aws:s3:::b/<é中>&", `q"\`, "")
}

// sids returns a source of Sids that are empty or not yet given out.
func (g documentGenerator) sids() func() string {
	unused := g.Perm(6)
	return func() string {
		if len(unused) == 0 || g.IntN(3) == 0 {
			return ""
		}
		sid := fmt.Sprint("S", unused[0])
		unused = unused[1:]
		return sid
	}
}

func (g documentGenerator) dataSource() jsonObject {
	sourceSid, ownSid := g.sids(), g.sids()
	version := g.pick("2012-10-17", "2012-10-17", "2008-10-17")
	return g.part(
		"version", version,
		"policy_id", g.pick("own", ""),
		"source_policy_documents", g.times(2, func() any { return g.fragment(sourceSid) }),
		"override_policy_documents", g.times(2, func() any { return g.fragment(g.sids()) }),
		"statement", g.times(2, func() any { return g.block(ownSid(), version == "2012-10-17") }),
		"statement", g.times(4, func() any { return g.block(ownSid(), version == "2012-10-17") }),
	)
}

func (g documentGenerator) block(sid string, variables bool) jsonObject {
	values := func() []any { return g.times(3, func() any { return g.value(variables) }) }
	principal := func() any { return jsonObject{"type": g.pick("AWS", "Service", "*"), "identifiers": values()} }
	condition := func() any {
		return jsonObject{"test": g.pick("StringLike", "Bool"), "variable": g.pick("aws:a", "aws:B"), "values": values()}
	}
	return g.part(
		"sid", sid, "effect", g.pick("Allow", "Deny"),
		"actions", values(), "not_actions", values(), "resources", values(), "not_resources", values(),
		"principals", g.times(4, principal), "not_principals", g.times(1, principal), "condition", g.times(5, condition),
	)
}

func (g documentGenerator) fragment(sid func() string) string {
	if g.IntN(10) == 0 {
		return fmt.Sprint(g.pick("", "{}"))
	}
	values := func() any { return g.pick(g.value(true), g.times(3, func() any { return g.value(true) })) }
	principal := func() any {
		types := g.part("AWS", values(), "Service", values())
		types[fmt.Sprint(g.pick("AWS", "Federated", "*"))] = values()
		return g.pick("*", jsonObject{"*": "*"}, jsonObject{"*": []any{"*"}}, types, types, types)
	}
	keys := func() any { return g.part("aws:a", values(), "aws:B", g.pick(true, false, values())) }
	return g.encode(g.part(
		"Version", g.pick("2012-10-17", "2008-10-17"), "Id", g.pick("one", "two", ""),
		g.pick("Statement", "statement"), g.times(4, func() any {
			return g.part(
				"Sid", sid(), g.pick("Effect", "effect"), g.pick("Allow", "Deny", "deny"),
				"Action", values(), "NotAction", values(), "Resource", g.pick(values(), values(), nil), "NotResource", values(),
				"Principal", principal(), "NotPrincipal", principal(), "Condition", g.part("StringLike", keys(), "Bool", keys()),
			)
		}),
	))
}
