package policy

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// withStatement returns a document of one statement with the given members.
func withStatement(members string) string {
	return `{"Version":"2012-10-17","Statement":[{` + members + `}]}`
}

const (
	grant       = `"Effect":"Allow","Action":"s3:GetObject","Resource":"arn:aws:s3:::b/*"`
	publicGrant = grant + `,"Principal":"*"`
)

type pair struct {
	Name, A, B, Why string
	Equivalent      bool
}

func readPairs(t testing.TB) []pair {
	t.Helper()
	data, err := os.ReadFile("testdata/pairs.json")
	if err != nil {
		t.Fatal(err)
	}
	var pairs []pair
	if err := json.Unmarshal(data, &pairs); err != nil || len(pairs) == 0 {
		t.Fatalf("read %d pairs: %v", len(pairs), err)
	}
	return pairs
}

func TestEqual(t *testing.T) {
	condition := func(keys string) string {
		return withStatement(grant + `,"Condition":{"StringEquals":{` + keys + `}}`)
	}
	pairs := append(readPairs(t),
		pair{Name: "byte-order-mark", A: withStatement(grant), B: "\ufeff" + withStatement(grant), Equivalent: true},
		pair{Name: "same-broken-text", A: "{", B: "{", Equivalent: true},
		pair{Name: "different-broken-text", A: "{", B: "{ "},
		pair{Name: "empty-or-empty-object", A: "", B: "{}"},
		pair{Name: "null-or-its-name", A: condition(`"k":null`), B: condition(`"k":"null"`)},
		pair{Name: "tag-case", A: condition(`"s3:ExistingObjectTag/a":"x"`), B: condition(`"s3:ExistingObjectTag/A":"x"`)},
		pair{Name: "name-case-before-tag", A: condition(`"aws:resourcetag/a":"x"`), B: condition(`"aws:ResourceTag/a":"x"`), Equivalent: true},
		pair{Name: "key-in-two-cases", A: condition(`"k":"a","K":"b"`), B: condition(`"k":"b","K":"a"`)},
		pair{Name: "kelvin-sign", A: condition(`"k":"a"`), B: condition(`"\u212a":"a"`)},
		pair{Name: "half-surrogates", A: condition(`"k":"\ud800"`), B: condition(`"k":"\ud801"`)},
		pair{Name: "root-arn-as-a-value", A: condition(`"k":"111122223333"`), B: condition(`"k":"arn:aws:iam::111122223333:root"`)},
		pair{Name: "comma-in-a-value", A: condition(`"k":["a","b"]`), B: condition(`"k":"a\",\"b"`)},
	)
	for _, p := range pairs {
		t.Run(p.Name, func(t *testing.T) {
			if Equal(p.A, p.B) != p.Equivalent || Equal(p.B, p.A) != p.Equivalent {
				t.Errorf("want Equal = %t both ways. %s\n%s\n%s", p.Equivalent, p.Why, p.A, p.B)
			}
		})
	}
}

func TestBlank(t *testing.T) {
	for document, want := range map[string]bool{
		"": true, " \r\n": true, "\ufeff": true, "null": true, "\ufeff{ }\n": true,
		"{": false, "[]": false, `""`: false, `{"Statement":[]}`: false,
	} {
		if got := Blank(document); got != want {
			t.Errorf("Blank(%q) = %t, want %t", document, got, want)
		}
	}
}

func TestNormalize(t *testing.T) {
	ampersands := strings.Repeat("&", 4000)
	for _, tt := range []struct {
		name           string
		kind           Kind
		document, want string
	}{
		{"role has Version first", Role, `{"Statement":{"b":1,"a":2},"Id":"x","Version":"v"}`, `{"Version":"v","Id":"x","Statement":{"a":2,"b":1}}`},
		{"bucket is sorted", Bucket, `{"Version":"v","Statement":[]}`, `{"Statement":[],"Version":"v"}`},
		{"only Version", Role, `{"Version":"v"}`, `{"Version":"v"}`},
		{"padding", Role, "\ufeff \r\n{\r\n \"a\" : \"b c\"\r\n}\r\n", `{"a":"b c"}`},
		{"digits", Bucket, `{"a":[9007199254740993,1.10,1e3]}`, `{"a":[9007199254740993,1.10,1e3]}`},
		{"HTML is escaped", Role, `{"a":"&<"}`, `{"a":"\u0026\u003c"}`},
		{"unless that breaks the role quota", Role, `{"a":"` + ampersands + `"}`, `{"a":"` + ampersands + `"}`},
		{"or the bucket quota", Bucket, `{"a":"` + ampersands + `"}`, `{"a":"` + ampersands + `"}`},
		{"role keeps the escapes IAM needs", Role, `{"a":"\u00e9\u4e2d\ud83d\ude00"}`, `{"a":"é\u4e2d\ud83d\ude00"}`},
		{"bucket needs none", Bucket, `{"a":"\u4e2d\ufffd"}`, "{\"a\":\"中\ufffd\"}"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got, err := tt.kind.Normalize(tt.document); got != tt.want || err != nil {
				t.Errorf("got %s, %v\nwant %s", got, err, tt.want)
			}
		})
	}
}

func BenchmarkEqual(b *testing.B) {
	for _, n := range []int{60, 600, 6000} {
		principals := make([]string, n)
		for i := range principals {
			principals[i] = fmt.Sprintf(`"arn:aws:iam::%012d:root"`, i)
		}
		document := func() string {
			return withStatement(grant + `,"Principal":{"AWS":[` + strings.Join(principals, ",") + `]}`)
		}
		forward := document()
		slices.Reverse(principals)
		backward := document()
		b.Run(fmt.Sprintf("principals=%d", n), func(b *testing.B) {
			for b.Loop() {
				if !Equal(forward, backward) {
					b.Fatal("the order of principals made a difference")
				}
			}
		})
	}
}
