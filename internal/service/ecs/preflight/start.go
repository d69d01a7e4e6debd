package preflight

import (
	"context"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// start is what tasks need in order to start. Each part is looked up once, and judged whenever the other plans have changed.
type start struct {
	*resource.Planning
	definition
	// at is the argument that findings are shown at.
	at block.Path
}

// requirement is one thing that tasks need.
type requirement interface {
	// lookUp asks AWS. After an error, judge finds nothing that depends on the answer.
	lookUp(ctx context.Context, s start) error
	judge(s start) []finding
}

// checkStart warns of what would keep the tasks of a revision from starting.
func checkStart(ctx context.Context, p *resource.Planning, d definition, at block.Path) []finding {
	s := start{p, d, at}
	needs := slices.Concat(s.images(), s.logGroups(), s.secrets(), s.trust(), s.permissions())
	lookUp(ctx, s.lookUps(needs...)...)
	return afterOtherPlans(ctx, p, func() []finding {
		return slices.Concat(block.Convert(needs, func(r requirement) []finding { return r.judge(s) })...)
	})
}

func (s start) lookUps(needs ...requirement) []func(context.Context) error {
	return block.Convert(needs, func(r requirement) func(context.Context) error {
		return func(ctx context.Context) error { return r.lookUp(ctx, s) }
	})
}

// existence is what AWS has said about an object.
type existence int

const (
	notAnswered existence = iota
	exists
	missing
)

// willBeMissing takes the run's plans into account. A resource whose name is not known yet may supply any object.
func (s start) willBeMissing(now existence, typeName string, isIt func(name string) bool) bool {
	removed := false
	for _, c := range s.Others(typeName) {
		if name := text(c.After, "name"); c.After != nil && (name == "" || isIt(name)) && (c.Prior == nil || c.Replaces || now != missing) {
			return false
		}
		removed = removed || c.Prior != nil && isIt(text(c.Prior, "name")) && c.Prior["skip_destroy"] != true && c.After["skip_destroy"] != true
	}
	return now == missing || removed
}
