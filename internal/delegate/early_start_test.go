package delegate

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
)

func TestChildIsConfiguredWhileATokenIsGood(t *testing.T) {
	r := newRouted(t)
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", "token")
	r.noteConfigured().expectRecorded("configure", 1) // Nothing is known of this folder.

	r = r.next().noteConfigured()
	r.expectRecorded("start", 0) // The last run had no work for it.
	r.expect("from stock", "ReadDataSource", "aws_theirs", "answer")

	r = r.next().noteConfigured()
	r.expectRecorded("configure", 1)

	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", "")
	r.next().noteConfigured().expectRecorded("start", 0)
}

func TestTokenIsFoundInTheBlockOrTheProfile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "config")
	profiles := "[default]\n[profile ci]\nrole_arn = a\nweb_identity_token_file = t\n[profile chained]\nrole_arn = b\nsource_profile = ci\n"
	if err := os.WriteFile(file, []byte(profiles), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", "")
	files := cty.ListVal([]cty.Value{cty.StringVal(file)})
	for _, tt := range []struct {
		name  string
		value cty.Value
		want  bool
	}{
		{"assume_role_with_web_identity", cty.ListVal([]cty.Value{cty.EmptyObjectVal}), true},
		{"profile", cty.StringVal("chained"), true},
		{"profile", cty.StringVal("default"), false},
		{"profile", cty.UnknownVal(cty.String), false},
	} {
		t.Setenv("AWS_PROFILE", "")
		value := cty.ObjectVal(map[string]cty.Value{tt.name: tt.value, "shared_config_files": files, "shared_credentials_files": files})
		encoded, err := msgpack.Marshal(value, value.Type())
		if got := usesWebIdentity(t.Context(), encoded, value.Type()); err != nil || got != tt.want {
			t.Errorf("%s = %#v: got %v, %v", tt.name, tt.value, got, err)
		}
	}
}
