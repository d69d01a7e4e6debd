package policy

import (
	"fmt"
	"testing"
)

func TestCanonicalUsersAreMatchedInEachStatement(t *testing.T) {
	const (
		identity = `"AWS": "arn:aws:iam::cloudfront:user/CloudFront Origin Access Identity E1"`
		account  = `"AWS": "arn:aws:iam::123456789012:root"`
		role     = `"AWS": "arn:aws:iam::123456789012:role/a"`
		user     = `"CanonicalUser": "abc"`
	)
	document := func(principals [2]string) string {
		return fmt.Sprintf(`{"Statement": [{"Action": "s3:GetObject", "Principal": {%s}}, {"Action": "s3:ListBucket", "Principal": {%s}}]}`, principals[0], principals[1])
	}
	for name, c := range map[string]struct {
		sent, stored [2]string
		want         bool
	}{
		"the same identity in another statement": {[2]string{user, identity}, [2]string{identity, identity}, true},
		"the same account in another statement":  {[2]string{user, account}, [2]string{account, account}, true},
		"the same account beside it":             {[2]string{user + "," + account, role}, [2]string{account, role}, true},
		"a role in its place":                    {[2]string{user, role}, [2]string{role, role}, false},
		"a principal beside it is gone":          {[2]string{user + "," + role, role}, [2]string{identity, role}, false},
		"another statement differs":              {[2]string{user, account}, [2]string{identity, identity}, false},
	} {
		if got := StoresAs(document(c.sent), document(c.stored)); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
