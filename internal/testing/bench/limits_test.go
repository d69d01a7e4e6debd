//go:build stock && unix

package bench

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// The benchmarks of this file fail when a figure is past its limit.
const (
	leastSpeedUp    = 9
	mostSlowDown    = 1.05
	leastCallSaving = 5
	mostBytes       = 60e6
)

var baseline = flag.String("baseline", "", "another build of this provider, than which the service stack must plan at most 5% slower")

func (t *track) expectSpeedUp(title string) {
	medians := t.race(title, *runs, []contestant{ours(t.B), stock(t.B)}, noChanges...)
	if speedUp := medians[1].wall.Seconds() / medians[0].wall.Seconds(); speedUp < leastSpeedUp {
		t.Errorf("the plan is %.1f times as fast as stock's, want %d", speedUp, leastSpeedUp)
	}
}

func BenchmarkServiceStack(b *testing.B) {
	t := stacks(b, 1)
	report("First apply of one service stack (one run)", []contestant{ours(b)}, []sample{t.measure(ours(b), "apply", "-auto-approve")})
	t.expectSpeedUp("No-change plan of one service stack")
	if *baseline == "" {
		return
	}
	// Five runs cannot tell a difference of 5% from noise.
	medians := t.race("The same beside the baseline", 10**runs, []contestant{ours(b), {name: "baseline", binary: *baseline}}, noChanges...)
	if slowDown := medians[0].wall.Seconds() / medians[1].wall.Seconds(); slowDown > mostSlowDown {
		b.Errorf("the plan takes %.2f times as long as the baseline's, want at most %.2f", slowDown, mostSlowDown)
	}
}

func BenchmarkWholeFolder(b *testing.B) {
	t := stacks(b, 1)
	t.Write("stack/rest.tf", acctest.Read(b, "testdata/folder/rest.tf"))
	t.Apply()
	t.expectSpeedUp("No-change plan of a service stack with its repository, settings, alarms and names")
}

func BenchmarkJoinedReads(b *testing.B) {
	for _, kind := range []string{"records", "rules"} {
		account := acctest.StartFake(b)
		t := newTrack(b, account, acctest.Read(b, "testdata/many/"+kind+".tf"))
		t.Set("zone_id", account.ZoneID).Set("vpc_id", account.VPCID).Apply("-parallelism=50")
		medians := t.race("No-change plan of 200 "+kind, *runs, []contestant{ours(b), stock(b)}, noChanges...)
		if medians[0].calls*leastCallSaving > medians[1].calls {
			b.Errorf("the %s take %d calls, which is more than a fifth of stock's %d", kind, medians[0].calls, medians[1].calls)
		}
	}
}

func BenchmarkSize(b *testing.B) {
	size := func(c contestant) float64 {
		info, err := os.Stat(c.binary)
		if err != nil {
			b.Fatal(err)
		}
		return float64(info.Size())
	}
	fmt.Printf("\nBinary\nours: %.1f MB\nstock: %.1f MB\n", size(ours(b))/1e6, size(stock(b))/1e6)
	if size(ours(b)) > mostBytes {
		b.Errorf("the binary is over %.0f MB", mostBytes/1e6)
	}
}
