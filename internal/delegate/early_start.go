package delegate

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/mitchellh/go-homedir"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// noteConfigured starts the child at once if its credentials may expire before its first call, as a web identity
// token does within minutes. Terraform does not say which types a command will reach, so the early start
// is skipped only in a working folder where earlier runs finished without a call to stock.
func (s *stock) noteConfigured(shortLived bool) {
	s.isConfigured.Store(true)
	if !shortLived {
		return
	}
	_, known := s.cache.get(folderMark("ended"))
	if _, needed := s.cache.get(folderMark("needed")); needed || !known {
		_, _ = s.primary.ready() // The first call that needs the child meets the same error.
	}
}

func (s *stock) noteWork() {
	if s.isConfigured.Load() && !s.hadWork.Swap(true) {
		s.cache.put(folderMark("needed"), nil)
	}
}

func (s *stock) noteEnd() {
	if s.isConfigured.Load() && s.running.Err() == nil {
		s.cache.put(folderMark("ended"), nil)
	}
}

// folderMark names an empty cache entry about the working folder.
func folderMark(fact string) string {
	dir, _ := os.Getwd() // On an error the marks are shared with other folders, which only changes when stock starts.
	return fmt.Sprintf("%s%x-%s", runPrefix, sha256.Sum256([]byte(dir)), fact)
}

// usesWebIdentity reports whether the provider block, the environment or the profile names a token.
func usesWebIdentity(ctx context.Context, encoded []byte, t cty.Type) bool {
	value, err := msgpack.Unmarshal(encoded, t)
	if err != nil {
		return false
	}
	given := block.As[block.Block](block.FromCty(value))
	env, _ := config.NewEnvConfig() // This provider has accepted the environment.
	if len(block.As[[]any](given["assume_role_with_web_identity"])) > 0 || env.WebIdentityTokenFilePath != "" {
		return true
	}

	files := func(setting, fromEnv string, usual []string) []string {
		if listed := block.As[[]any](given[setting]); len(listed) > 0 {
			return block.Convert(listed, func(entry any) string {
				path, _ := homedir.Expand(os.ExpandEnv(block.As[string](entry)))
				return path
			})
		}
		if fromEnv != "" {
			return []string{fromEnv}
		}
		return usual
	}
	name := cmp.Or(block.As[string](given["profile"]), env.SharedConfigProfile, config.DefaultSharedConfigProfile)
	profile, err := config.LoadSharedConfigProfile(ctx, name, func(o *config.LoadSharedConfigOptions) {
		o.ConfigFiles = files("shared_config_files", env.SharedConfigFile, config.DefaultSharedConfigFiles)
		o.CredentialsFiles = files("shared_credentials_files", env.SharedCredentialsFile, config.DefaultSharedCredentialsFiles)
	})
	for link := &profile; err == nil && link != nil; link = link.Source {
		if link.WebIdentityTokenFile != "" {
			return true
		}
	}
	return false
}
