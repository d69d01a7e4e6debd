package policy

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

func TestCheckRefusesInBothKinds(t *testing.T) {
	const rest = `"Action":"s3:*","Resource":"arn:aws:s3:::b"`
	for _, tt := range []struct{ document, want string }{
		{"", "the document is empty"},
		{"\ufeff\r\n", "the document is empty"},
		{"null", "the document is null"},
		{"{}", "Statement: missing, so the document is empty"},
		{"[{}]", "remove the outer [ ]"},
		{"5", "is a number, not an object"},
		{`"{\"Statement\":[]}"`, "encoded twice"},
		{`{"Policy":"{}"}`, "Policy: this is the AWS CLI's wrapper"},
		{`{"RoleName":"r","PolicyDocument":{}}`, "PolicyDocument: this is the AWS CLI's wrapper"},
		{"policies/app.json", "is a file name"},
		{"%7B%22Version%22", "URL-encoded"},
		{"```json\n{}\n```", "Markdown code fence"},
		{"Version: 2012-10-17", "YAML"},
		{"\ufeff\r\n{\r\n  \"Id\": \"é\",\r\n}", "line 3, column 12: JSON allows no trailing comma"},
		{`{"Statement":[1,]}`, "line 1, column 16: JSON allows no trailing comma"},
		{"{\n // why\n}", "line 2, column 2: JSON allows no comments"},
		{"# why\n{}", "line 1, column 1: JSON allows no comments"},
		{"{} /* why */", "line 1, column 4: JSON allows no comments"},
		{`{“Id”:1}`, "line 1, column 2: curly quotes"},
		{`{"Id”: "x"}`, "curly quotes"},
		{`{'Id':1}`, "single quotes"},
		{"{\u00a0}", "no-break space"},
		{"{\u200b}", "U+200B"},
		{"{\"Id\":\"x\n}", "line 1, column 9: a value runs past the end of its line"},
		{"{}\n{}", "line 2, column 1: more text follows"},
		{"{}}", "line 1, column 3: more text follows"},
		{`{"Statement":[`, "line 1, column 15: the document ends too soon"},
		{`{"Id":x}`, "line 1, column 7: invalid character 'x'"},
		{"{\"Id\":\"\xff\"}", "not UTF-8"},
		{`{"Id":"\\ufffd\ud800"}`, "half of a surrogate pair"},
		{strings.Repeat("[", 100_000), "nested more than 32 levels"},
		{strings.Repeat(" ", jsondoc.MaxBytes) + "{}", "over the limit of 1 MB"},
		{withStatement(`"Effect":"Deny","\u0045ffect":"Allow"`), "Statement[0].Effect: duplicate key (line 1"},
		{withStatement(grant + `,"effect":"Deny"`), "Statement[0].effect: duplicate key"},
		{`{"Statements":[]}`, `Statements: unknown key; did you mean "Statement"?`},
		{`{"Version":"2012-10-18"}`, `Version: is not a version`},
		{`{"Id":[]}`, "Id: is a list"},
		{`{"Statement":[]}`, "Statement: the list is empty"},
		{`{"Statement":"x"}`, `Statement: is a string, not a statement`},
		{`{"Statement":[{},null]}`, "Statement[1]: is null"},
		{`{"Statement":[[]]}`, "Statement[0]: is a list, not a statement"},
		{`{"Statement":{"Note":1}}`, "Statement.Note: unknown key; use one of Sid,"},
		{withStatement(rest), "Statement[0].Effect: missing"},
		{withStatement(rest + `,"Effect":"Permit"`), `Statement[0].Effect: is not an effect`},
		{withStatement(rest + `,"Effect":["Deny"]`), "Statement[0].Effect: is not an effect"},
		{withStatement(`"Resource":"*"`), "Statement[0].Action: missing"},
		{withStatement(`"Action":"*"`), "Statement[0].Resource: missing"},
		{withStatement(grant + `,"NotAction":"s3:*"`), "has both Action and NotAction"},
		{withStatement(grant + `,"NotResource":"*"`), "has both Resource and NotResource"},
		{withStatement(`"NotAction":{}`), "Statement[0].NotAction: is an object"},
		{withStatement(`"Resource":["*",["*"]]`), "Statement[0].Resource[1]: is a list inside a list"},
		{withStatement(`"Action":"GetObject"`), `Statement[0].Action: names no service`},
		{withStatement(`"NotResource":[""]`), `Statement[0].NotResource[0]: is not an ARN`},
		{withStatement(grant + `,"Sid":{}`), "Statement[0].Sid: is an object"},
		{withStatement(grant + `,"Condition":"x"`), "Statement[0].Condition: is a string"},
		{withStatement(grant + `,"Condition":{"Bool":["x"]}`), "Statement[0].Condition.Bool: is a list"},
		{withStatement(grant + `,"Condition":{"Bool":{"a:b":[{}]}}`), `Statement[0].Condition.Bool["a:b"][0]: is an object`},
		{`{"Statement":[` + strings.Repeat("1,", 24) + `1]}`, "\nand 15 more"},
	} {
		for _, kind := range []Kind{Role, Bucket} {
			if _, err := kind.Check(tt.document, "b"); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("%s %.100q:\n got %v\nwant %s", kind, tt.document, err, tt.want)
			}
		}
	}
}

func TestCheckByKind(t *testing.T) {
	principal := func(p string) string { return withStatement(grant + `,"Principal":` + p) }
	twice := func(s string) string { return `{"Statement":[{` + s + `},{` + s + `}]}` }
	sized := func(members string, n int, filler string) string {
		document := withStatement(members + `,"Condition":{"A":{"b":"%s"}}`)
		return fmt.Sprintf(document, strings.Repeat(filler, n-len(document)+2))
	}
	for _, tt := range []struct {
		kind                       Kind
		document, refusal, warning string
	}{
		{kind: Role, document: withStatement(grant)},
		{kind: Role, document: withStatement(publicGrant), refusal: "Statement[0].Principal: a role policy applies to its holder"},
		{kind: Role, document: withStatement(`"Effect":"allow","Action":"*","Resource":"*"`), refusal: "Statement[0].Effect: IAM is case-sensitive"},
		{kind: Role, document: withStatement(`"effect":"Allow","Action":"*","Resource":"*"`), refusal: `Statement[0].effect: IAM's keys are case-sensitive; write "Effect"`},
		{kind: Role, document: withStatement(grant + `,"Sid":"a-b"`), refusal: `Statement[0].Sid: has a character`},
		{kind: Role, document: twice(grant + `,"Sid":"A"`), refusal: `Statement[1].Sid: duplicate Sid, which Statement[0] has too`},
		{kind: Role, document: twice(grant + `,"Sid":""`)},
		{kind: Role, document: withStatement(`"Effect":"Allow","Action":"*","Resource":"${aws:username}"`)},
		{kind: Role, document: withStatement(`"Effect":"Allow","Action":"*","Resource":["arn:中"]`), refusal: "Statement[0].Resource[0]: IAM takes only characters up to U+00FF, and '中' is U+4E2D"},
		{kind: Role, document: "\ufeff" + withStatement(`"Effect":"Allow","Action":"*","Resource":"arn:é\u4e2d"`)},
		{kind: Role, document: sized(grant, 10_240, "& ")},
		{kind: Role, document: sized(grant, 10_241, "x"), refusal: "has 10241 characters without white space, and IAM allows 10240"},
		{kind: Role, document: `{"Id":"x","Statement":{` + grant + `}}`, warning: "Id: "},
		{kind: Role, document: withStatement(`"Effect":"Allow","Action":[],"Resource":"*"`), warning: "Statement[0].Action: the list is empty"},
		{kind: Role, document: withStatement(`"Effect":"Allow","Action":"*","Resource":["*",null]`), warning: "Statement[0].Resource[1]: null"},
		{kind: Role, document: withStatement(grant + `,"NotAction":null`), warning: "Statement[0].NotAction: null"},
		{kind: Role, document: withStatement(grant + `,"Condition":[]`), warning: "Statement[0].Condition: is an empty list"},
		{kind: Role, document: withStatement(grant + `,"Sid":7,"Condition":{"New":{"x:y":[1.5,true,""]},"Bool":{}}`)},

		{kind: Bucket, document: withStatement(grant), refusal: "Statement[0].Principal: missing"},
		{kind: Bucket, document: withStatement(publicGrant + `,"NotPrincipal":"*"`), refusal: "has both Principal and NotPrincipal"},
		{kind: Bucket, document: principal(`"arn:aws:iam::111122223333:root"`), refusal: "Statement[0].Principal: is a string"},
		{kind: Bucket, document: principal(`["*"]`), refusal: "Statement[0].Principal: is a list"},
		{kind: Bucket, document: principal(`{"AWS":[["*"]]}`), refusal: "Statement[0].Principal.AWS[0]: is a list inside a list"},
		{kind: Bucket, document: principal(`{"User":"x"}`), refusal: "Statement[0].Principal.User: unknown key"},
		{kind: Bucket, document: withStatement(`"Effect":"Allow","Principal":"*","Action":"*","Resource":"${x}"`), refusal: "is not an ARN"},
		{kind: Bucket, document: principal(`{"*":"*"}`)},
		{kind: Bucket, document: principal(`{}`), warning: "names no principal"},
		{kind: Bucket, document: principal(`{"aws":"*"}`), warning: `AWS spells this key "AWS"`},
		{kind: Bucket, document: twice(`"Sid":"a b, 中","Effect":"deny","Principal":"*","Action":"*","Resource":"arn:aws:s3:::b*"`)},
		{kind: Bucket, document: `{"statement":{` + publicGrant + `}}`, warning: `AWS spells this key "Statement"`},
		{kind: Bucket, document: withStatement(`"Effect":"Deny","Principal":"*","Action":"*","Resource":"*"`), warning: `refuse "*"`},
		{kind: Bucket, document: withStatement(`"Effect":"Deny","Principal":"*","Action":"*","Resource":"arn:aws:s3:::c/*"`), warning: `names another bucket`},
		{kind: Bucket, document: sized(publicGrant, 20_481, "x"), warning: "has 20481 characters"},
	} {
		warnings, err := tt.kind.Check(tt.document, "b")
		refusal := ""
		if err != nil {
			refusal = err.Error()
		}
		if warning := strings.Join(warnings, "\n"); !matches(refusal, tt.refusal) || !matches(warning, tt.warning) {
			t.Errorf("%s %.200s:\n got %q, warning %q\nwant %q, warning %q", tt.kind, tt.document, refusal, warning, tt.refusal, tt.warning)
		}
	}
}

// matches reports whether got holds want, or both are empty.
func matches(got, want string) bool {
	return strings.Contains(got, want) && (got == "") == (want == "")
}
