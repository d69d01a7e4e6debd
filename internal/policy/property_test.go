package policy

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

// generator makes and rewrites documents. Its seed is in the name of each
// subtest, so a failure can be run alone.
type generator struct{ *rand.Rand }

func forSeeds(t *testing.T, property func(*testing.T, generator)) {
	for seed := range uint64(100) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			property(t, generator{rand.New(rand.NewPCG(seed, 0))})
		})
	}
}

func (g generator) pick(values ...any) any { return values[g.IntN(len(values))] }

func (g generator) some(values ...any) []any {
	g.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	return values[:1+g.IntN(len(values))]
}

func (g generator) document() map[string]any {
	statements := make([]any, 1+g.IntN(3))
	for i := range statements {
		not := func(name string) string { return fmt.Sprint(g.pick("", "Not"), name) }
		statements[i] = map[string]any{
			"Sid":            fmt.Sprint("S", i),
			"Effect":         g.pick("Allow", "Deny"),
			not("Action"):    g.some("s3:GetObject", "s3:PutObject", "s3:*"),
			not("Resource"):  g.some("arn:aws:s3:::b", "arn:aws:s3:::b/a&b", "arn:aws:s3:::b/中"),
			not("Principal"): g.pick("*", map[string]any{"AWS": g.some("111122223333", "444455556666", "*")}),
			"Condition": map[string]any{"StringEquals": map[string]any{
				"aws:SourceVpc": g.some("a", true, json.Number("9007199254740993"), json.Number("1.10")),
			}},
		}
	}
	return map[string]any{"Version": g.pick(currentVersion, defaultVersion), "Statement": statements}
}

// respell writes value another way with the same meaning: it shuffles keys and
// lists, repeats members, unwraps lists of one and names accounts by their root.
func (g generator) respell(key string, value any) string {
	join := func(open string, members []string, end string) string {
		g.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return open + strings.Join(members, fmt.Sprint(g.pick(",", " ,\r\n\t"))) + end
	}
	var members []string
	switch value := value.(type) {
	case map[string]any:
		for key, item := range sorted(value) {
			members = append(members, encode(key, false)+":"+g.respell(key, item))
		}
		return join("{", members, "}")
	case []any:
		for _, item := range value {
			members = append(members, g.respell(key, item))
		}
		if len(members) == 1 && g.IntN(2) == 0 {
			return members[0]
		}
		if len(members) > 0 && key != "Statement" && g.IntN(4) == 0 {
			members = append(members, members[0])
		}
		return join("[", members, "]")
	case string:
		if key == "AWS" && len(value) == 12 && strings.Trim(value, "0123456789") == "" && g.IntN(2) == 0 {
			value = "arn:aws:iam::" + value + ":root"
		}
		return encode(value, g.IntN(2) == 0)
	default:
		text, _ := scalar(value)
		return encode(g.pick(value, text), false)
	}
}

// eachChange calls visit once for every single edit of value: a scalar
// replaced, a key renamed, removed or added, a list member removed or added.
func eachChange(value any, set func(any), visit func()) {
	try := func(changed any) {
		set(changed)
		visit()
		set(value)
	}
	switch value := value.(type) {
	case map[string]any:
		for key, item := range sorted(value) {
			eachChange(item, func(v any) { value[key] = v }, visit)
			value["Other"] = item
			visit()
			delete(value, key)
			visit()
			delete(value, "Other")
			if item != defaultVersion {
				visit()
			}
			value[key] = item
		}
	case []any:
		try(append(slices.Clone(value), "other"))
		for i, item := range value {
			eachChange(item, func(v any) { value[i] = v }, visit)
			try(slices.Delete(slices.Clone(value), i, i+1))
		}
	default:
		text, _ := scalar(value)
		try(text + "0")
		try(nil)
		try([]any{[]any{value}})
	}
}

func TestEqualIsAnEquivalence(t *testing.T) {
	forSeeds(t, func(t *testing.T, g generator) {
		first, second := g.document(), g.document()
		// No document of the generator's has the Id, so the two families differ.
		second["Id"] = "second"
		var texts []string
		for range 3 {
			texts = append(texts, g.respell("", first), g.respell("", second))
		}
		// Agreeing with a partition is being reflexive, symmetric and transitive.
		for i, a := range texts {
			for j, b := range texts {
				if want := i%2 == j%2; Equal(a, " "+b) != want {
					t.Fatalf("want Equal = %t:\n%s\n%s", want, a, b)
				}
			}
		}
	})
}

func TestEveryChangeIsSeen(t *testing.T) {
	forSeeds(t, func(t *testing.T, g generator) {
		document := g.document()
		before := g.respell("", document)
		eachChange(document, func(any) {}, func() {
			if after := encode(document, false); Equal(before, after) {
				t.Fatalf("missed the change from\n%s\nto\n%s", before, after)
			}
		})
	})
}

func TestNormalizeIsStableAndKeepsMeaning(t *testing.T) {
	forSeeds(t, func(t *testing.T, g generator) {
		document := g.respell("", g.document())
		checkNormalize(t, Role, document)
		checkNormalize(t, Bucket, document)
	})
}

func checkNormalize(t *testing.T, kind Kind, document string) {
	t.Helper()
	once, err := kind.Normalize(document)
	if err != nil || !Equal(document, once) {
		t.Fatalf("%s %q became %q, %v", kind, document, once, err)
	}
	if twice, err := kind.Normalize(once); twice != once {
		t.Fatalf("%s %q became %q, then %q, %v", kind, document, once, twice, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, p := range readPairs(f) {
		f.Add(p.B)
	}
	for _, seed := range []string{"", "\ufeff{}", `{"a":1,}`, `{"a":"\ud83d\ude00\ufffd"}`, "{“a”", "{}{}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, document string) {
		_, parseErr := parse(document)
		_, fragmentErr := ParseFragment(document)
		_, roleErr := Role.Check(document, "")
		_, bucketErr := Bucket.Check(document, "b")
		if parseErr != nil {
			if fragmentErr == nil || roleErr == nil || bucketErr == nil || Equal(document, document+" ") {
				t.Fatalf("%q does not parse, yet passed a check or equals other text", document)
			}
			return
		}
		if !json.Valid([]byte(jsondoc.Trim(document))) {
			t.Fatalf("%q parsed, and is not JSON", document)
		}
		// Escapes can take a huge document past the limit on input.
		if len(document) < jsondoc.MaxBytes/6 {
			checkNormalize(t, Role, document)
			checkNormalize(t, Bucket, document)
		}
	})
}
