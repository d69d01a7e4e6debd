package secretversion

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// longestValue is in bytes.
const longestValue = 65536

func adjust(ctx context.Context, p *resource.Planning) {
	if p.Creating() {
		return
	}
	if wanted, known := p.Desired[stages].([]any); known && !block.HasUnknown(wanted) {
		p.Keep(stages, plan.Known(settles(p.Desired.Strings(stages), p.Prior.Strings(stages))))
	}
	planValue(p)
	if !makesNewVersion(ctx, p) {
		return
	}
	for _, name := range valueArguments {
		if p.Changed(name) != plan.No {
			p.ForceNew(name)
		}
	}
}

// valueArguments are those in which a plan shows that the value is given anew.
var valueArguments = []string{text, binary, writeOnlyVersion, hasWriteOnly}

func isGiven(config block.Block, name string) bool { return config[name] != nil && config[name] != "" }

func planValue(p *resource.Planning) {
	switch {
	case isGiven(p.Config, writeOnly): // It wins over what ignore_changes copies from state into the other two.
		p.Set(hasWriteOnly, true)
	case isGiven(p.Config, text), isGiven(p.Config, binary):
		p.Set(hasWriteOnly, false)
	case isIgnoredAndUnread(p):
		p.Recompute(hasWriteOnly, plan.Yes) // The update reads the value into state.
	}
}

// isIgnoredAndUnread reports whether the value is under ignore_changes, is not write-only, and is not in state since an import.
func isIgnoredAndUnread(p *resource.Planning) bool {
	return !hasValue(p.Prior) && !p.Prior.Bool(hasWriteOnly) && !isGiven(p.Config, text) && !isGiven(p.Config, binary) && !isGiven(p.Config, writeOnly) &&
		p.IsAsWritten(func(config block.Block) any { return []any{config["secret_id"], config[writeOnly] == nil} })
}

// makesNewVersion is false where the value only moves to another argument, or is first given after an import, and the version holds it already.
func makesNewVersion(ctx context.Context, p *resource.Planning) bool {
	switch {
	case p.Changed(valueArguments...) == plan.No, isIgnoredAndUnread(p):
		return false
	case block.HasUnknown([]any{p.Config[text], p.Config[binary], p.Config[writeOnly]}), p.Prior.Bool(hasWriteOnly) && p.Changed(hasWriteOnly) == plan.No:
		return true
	}
	same, err := holdsValue(ctx, p)
	return !same && err == nil // confirmSameValue reports the error.
}

func holdsValue(ctx context.Context, p *resource.Planning) (bool, error) {
	held := &api.GetSecretValueOutput{SecretString: p.Prior.StringPointer(text), SecretBinary: decode(p.Prior[binary])}
	if !hasValue(p.Prior) {
		err := retry.Call(ctx, func() (err error) { held, err = valueOf(ctx, p.Client, p.Prior); return err })
		if err != nil {
			return false, err
		}
	}
	if isGiven(p.Config, writeOnly) {
		return aws.ToString(held.SecretString) == p.Config.String(writeOnly), nil
	}
	return aws.ToString(held.SecretString) == p.Config.String(text) && bytes.Equal(held.SecretBinary, decode(p.Config[binary])), nil
}

// confirmSameValue refuses an update that would record a value which the version is not seen to hold.
func confirmSameValue(ctx context.Context, p *resource.Planning) error {
	if p.Creating() || p.Changed(valueArguments...) == plan.No || isIgnoredAndUnread(p) {
		return nil
	}
	same, err := holdsValue(ctx, p)
	if same {
		return nil
	}
	return fmt.Errorf("comparing the configured value with that of version %q: %w\n\nCheck that the role may read the value, and plan again",
		p.Prior.String("version_id"), cmp.Or(err, retry.ErrIncomplete))
}

func check(p *resource.Planning) error {
	if !p.Creating() {
		return nil
	}
	sizes := map[string]int{text: len(p.Config.String(text)), binary: len(decode(p.Config[binary])), writeOnly: len(p.Config.String(writeOnly))}
	for name, size := range sizes {
		if size > longestValue {
			return block.Path{name}.Problem("Value too long", "%s is longer than the %d bytes that a secret can hold. Split it over several secrets.", name, longestValue)
		} else if isGiven(p.Config, name) {
			return nil
		}
	}
	return block.Path{text}.Problem("Blank required argument", "AWS stores no empty version. Set %s, %s or %s, or leave the resource out.", text, binary, writeOnly)
}
