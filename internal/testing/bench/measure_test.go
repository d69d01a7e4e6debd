//go:build stock && unix

package bench

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

var runs = flag.Int("runs", 5, "runs of each command, of which the median is shown")

// sample is one run of one command.
type sample struct {
	wall, cpu, allCPU time.Duration // allCPU counts the CLI too
	memory            int64
	calls             int
}

// contestant is a provider, with the environment that it needs.
type contestant struct {
	name, binary string
	env          map[string]string
}

// track runs commands in a workspace, with the meter between the CLI and each contestant.
type track struct {
	*testing.B
	*acctest.Workspace
	account *acctest.AWS
}

func build(b *testing.B, pkg string) string {
	binary := filepath.Join(b.TempDir(), "terraform-provider-aws")
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, pkg).CombinedOutput(); err != nil {
		b.Fatalf("building %s: %v\n%s", pkg, err, out)
	}
	return binary
}

func newTrack(b *testing.B, account *acctest.AWS, config string) *track {
	t := &track{B: b, Workspace: account.Workspace(b, config), account: account}
	t.Provider = build(b, "./meter")
	t.Env["METER_LOG"], t.Env["METER_PROVIDER"] = filepath.Join(b.TempDir(), "meter.log"), acctest.Provider(b)
	return t
}

func (t *track) measure(c contestant, args ...string) sample {
	env := maps.Clone(t.Env)
	defer func() { t.Env = env }()
	maps.Copy(t.Env, c.env)
	t.Env["METER_PROVIDER"] = c.binary
	if err := os.WriteFile(t.Env["METER_LOG"], nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.account.Fake.ClearRequests()

	start, spent := time.Now(), t.childrenCPU()
	t.Workspace.Run(args...)
	s := sample{wall: time.Since(start), allCPU: t.childrenCPU() - spent, calls: len(t.account.Fake.Requests())}
	for line := range strings.Lines(acctest.Read(t, t.Env["METER_LOG"])) {
		var cpu, memory int64
		if _, err := fmt.Sscan(line, &cpu, &memory); err != nil {
			t.Fatal(err)
		}
		s.cpu, s.memory = s.cpu+time.Duration(cpu), max(s.memory, memory)
	}
	return s
}

// childrenCPU is the CPU time of every command that has ended, with the providers that it started.
func (t *track) childrenCPU() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage); err != nil {
		t.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// race runs the contestants in turn, so that a busy moment hits them alike, and prints their medians.
func (t *track) race(title string, count int, contestants []contestant, args ...string) []sample {
	samples := make([][]sample, len(contestants))
	for range count {
		for i, c := range contestants {
			samples[i] = append(samples[i], t.measure(c, args...))
		}
	}
	medians := block.Convert(samples, func(all []sample) sample {
		return sample{
			wall:   median(all, func(s sample) time.Duration { return s.wall }),
			cpu:    median(all, func(s sample) time.Duration { return s.cpu }),
			allCPU: median(all, func(s sample) time.Duration { return s.allCPU }),
			memory: median(all, func(s sample) int64 { return s.memory }),
			calls:  median(all, func(s sample) int { return s.calls }),
		}
	})
	report(fmt.Sprintf("%s (median of %d)", title, count), contestants, medians)
	return medians
}

func median[T cmp.Ordered](samples []sample, of func(sample) T) T {
	return slices.Sorted(slices.Values(block.Convert(samples, of)))[len(samples)/2]
}

// report gives the ratios of the second contestant to the first, which is ours.
func report(title string, contestants []contestant, samples []sample) {
	var table strings.Builder
	table.WriteString("\twall\tprovider CPU\tCPU with the CLI\tpeak memory\tAWS calls\t\n")
	for i, s := range samples {
		fmt.Fprintf(&table, "%s\t%.2f s\t%.2f s\t%.2f s\t%d MB\t%d\t\n",
			contestants[i].name, s.wall.Seconds(), s.cpu.Seconds(), s.allCPU.Seconds(), s.memory/1e6, s.calls)
	}
	if len(samples) > 1 {
		ours, other := samples[0], samples[1]
		fmt.Fprintf(&table, "%s / ours\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t\n", contestants[1].name,
			other.wall.Seconds()/ours.wall.Seconds(), other.cpu.Seconds()/ours.cpu.Seconds(), other.allCPU.Seconds()/ours.allCPU.Seconds(),
			float64(other.memory)/float64(ours.memory), float64(max(1, other.calls))/float64(max(1, ours.calls)))
	}
	fmt.Printf("\n%s\n", title)
	aligned := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', tabwriter.AlignRight)
	_, _ = io.WriteString(aligned, table.String()) // There is nowhere to report that stdout failed.
	_ = aligned.Flush()
}
