//go:build stock && unix

package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// BenchmarkCompare fails if compare adds a tenth to its two plans, each run by itself with the same arguments.
func BenchmarkCompare(b *testing.B) {
	t := policies(b, 500)
	// This is the folder as `terraform init` leaves it.
	installed := filepath.Join(t.Dir, ".terraform/providers", names.Address, names.StockRelease)
	t.Write(".terraform.lock.hcl", fmt.Sprintf("provider %q {\n  version = %q\n}\n", names.Address, names.StockRelease))
	if err := errors.Join(os.MkdirAll(installed, 0o700), os.Symlink(filepath.Dir(stock(b).binary), filepath.Join(installed, runtime.GOOS+"_"+runtime.GOARCH))); err != nil {
		b.Fatal(err)
	}
	timed := func(w acctest.Workspace, args ...string) sample {
		start := time.Now()
		w.Run(args...)
		return sample{wall: time.Since(start)}
	}
	withOurs, withStock, command := *t.Workspace, *t.Workspace, *t.Workspace
	withOurs.Provider, withStock.Provider, command.Path = ours(b).binary, stock(b).binary, ours(b).binary

	var plans, comparisons []sample
	for range *runs {
		plan := []string{"plan", "-json", "-lock=false", "-out=" + filepath.Join(b.TempDir(), "tfplan")}
		plans = append(plans, sample{wall: timed(withStock, plan...).wall + timed(withOurs, plan...).wall})
		// Each is a user's first, with nothing in the cache.
		t.Env["XDG_CACHE_HOME"] = b.TempDir()
		comparisons = append(comparisons, timed(command, "compare", "-cli="+t.Path))
	}
	wall := func(s sample) time.Duration { return s.wall }
	apart, together := median(plans, wall).Seconds(), median(comparisons, wall).Seconds()
	fmt.Printf("\ncompare on 500 role policies with their documents (median of %d)\nthe two plans: %.2f s\ncompare: %.2f s, %+.0f%%\n", *runs, apart, together, 100*(together/apart-1))
	if together > 1.1*apart {
		b.Error("compare adds more than a tenth to its two plans")
	}
}
