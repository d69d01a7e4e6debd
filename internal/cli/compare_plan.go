package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/sync/errgroup"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/plandiff"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/declared"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// twoPlans makes and reads compare's plans.
type twoPlans struct {
	session
	args  []string
	child workdir.Stock
	// types are those of hashicorp/aws in the configuration and the state.
	types []string
	// inTurn keeps the plans from running at once. Otherwise they do, which leaves AWS the least time to change between them.
	inTurn      bool
	delegated   bool
	stock, ours planning
}

func (t *twoPlans) make(ctx context.Context) error {
	given := parseArguments(append([]string{"plan"}, t.args...))
	quickReader := withSchemasOfStock(delegating(t.ours.cli, t.child), t.types)
	both, running := errgroup.WithContext(ctx)
	if t.inTurn {
		both.SetLimit(1)
	}
	both.Go(func() error { return t.stock.plan(running, t.args) })
	both.Go(func() error {
		if err := t.planOurs(running); err != nil {
			return err
		}
		if err := t.ours.read(running, given, t.ours.cli); err != nil {
			return err
		}
		return t.cacheSchemas(running, quickReader)
	})
	if err := both.Wait(); err != nil {
		return err
	}
	return t.stock.read(ctx, given, quickReader, t.stock.cli)
}

// planOurs plans again with delegation if a type that is only declared turns out to have an instance.
func (t *twoPlans) planOurs(ctx context.Context) error {
	if !t.delegated {
		err := t.ours.plan(ctx, t.args)
		if err != nil || !slices.ContainsFunc(t.ours.Diagnostics, func(d tfjson.Diagnostic) bool { return strings.HasSuffix(d.Summary, declared.Refusal) }) {
			return err
		}
		t.say("  A count or for_each calls for hashicorp/aws, so delegation is turned on.")
	}
	t.delegated, t.ours.cli = true, delegating(t.ours.cli, t.child)
	return t.ours.plan(ctx, t.args)
}

// withSchemasOfStock makes a delegating CLI see stock's schemas of some types, and nothing else. It then reads
// a plan of stock's in a fraction of the seconds that it takes to start stock and decode them all.
func withSchemasOfStock(cli launch.CLI, types []string) launch.CLI {
	omitted := "*"
	for _, address := range slices.Compact(slices.Sorted(slices.Values(types))) { // The same list finds the same entry in the cache.
		omitted += ",!" + address[strings.Index(address, ".")+1:]
	}
	return cli.With(names.StockTypesVariable+"=all", names.StockOmitVariable+"="+omitted)
}

// cacheSchemas has a reader fetch its schemas while stock, the slower, is still planning. A failure costs only time.
func (t *twoPlans) cacheSchemas(ctx context.Context, reader launch.CLI) error {
	reader.Chdir = t.scratch.Path()
	_ = os.WriteFile(t.scratch.Path("main.tf"), []byte(`provider "aws" {}`), 0o600)
	if _, err := reader.With("TF_DATA_DIR=", "TF_WORKSPACE=").Output(ctx, "providers", "schema", "-json"); isInterrupt(err) {
		return err
	}
	return nil
}

// A planning is one of compare's two plans.
type planning struct {
	Program
	name, file string
	cli        launch.CLI

	plandiff.Side
	took time.Duration
	// cliVersion is as in "Terraform 1.15.5".
	cliVersion string
}

// progressInterval is the least time between two lines of progress.
const progressInterval = 3 * time.Second

// plan saves a plan. One that fails with diagnostics is a result, and no error.
func (p *planning) plan(ctx context.Context, args []string) error {
	p.say("Planning with %s...", p.name)
	p.Side = plandiff.Side{}
	log, logWriter := io.Pipe()
	followed := make(chan int)
	go func() { followed <- p.follow(log) }()

	var stderr bytes.Buffer
	start := time.Now()
	// The last value of a flag counts, so these overrule TF_CLI_ARGS. A provider may ask for an MFA code on standard input.
	err := p.cli.Run(ctx, p.Stdin, logWriter, &stderr, slices.Concat([]string{"plan"}, args,
		[]string{"-json", "-no-color", "-input=false", "-lock=false", "-detailed-exitcode=false", "-out=" + p.file})...)
	p.took = time.Since(start)
	_ = logWriter.Close() // A pipe always closes.
	objects := <-followed

	_, exited := errors.AsType[*exec.ExitError](err)
	p.Failed = err != nil
	switch explained := slices.ContainsFunc(p.Diagnostics, func(d tfjson.Diagnostic) bool { return d.Severity == tfjson.DiagnosticSeverityError }); {
	case isInterrupt(err):
		return err
	case p.Failed && (!exited || !explained):
		return fmt.Errorf("the plan with %s ended with %w. See that `terraform plan` runs with the same arguments.\n%s", p.name, err, bytes.TrimSpace(stderr.Bytes()))
	case p.Failed:
		p.say("  %s: failed after %.1f s", p.name, p.took.Seconds())
	default:
		p.say("  %s: read %s in %.1f s", p.name, count(objects, "object"), p.took.Seconds())
	}
	return nil
}

// follow takes the diagnostics from a plan's log, shows its progress, and returns how many objects it read.
func (p *planning) follow(log io.Reader) (objects int) {
	lines, shown := bufio.NewReader(log), time.Now()
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return objects
		}
		var message struct {
			Type, Terraform, Tofu string
			Diagnostic            tfjson.Diagnostic
		}
		_ = json.Unmarshal(line, &message) // A version manager may print lines of its own.
		switch message.Type {
		case "version":
			if p.cliVersion = "Terraform " + message.Terraform; message.Tofu != "" {
				p.cliVersion = "OpenTofu " + message.Tofu
			}
		case "diagnostic":
			if !strings.HasPrefix(message.Diagnostic.Summary, "Provider development overrides") {
				p.Diagnostics = append(p.Diagnostics, message.Diagnostic)
			}
		case "refresh_complete", "apply_complete":
			if objects++; time.Since(shown) > progressInterval {
				p.say("  %s: read %s so far", p.name, count(objects, "object"))
				shown = time.Now()
			}
		}
	}
}

// read loads the saved plan, with the first of the readers that can.
// What a failed plan has saved, if anything, still tells which values are sensitive.
func (p *planning) read(ctx context.Context, given arguments, readers ...launch.CLI) (err error) {
	if _, err := os.Stat(p.file); err != nil && p.Failed {
		return nil
	}
	var content []byte
	for _, cli := range readers {
		if content, err = read(ctx, cli, []string{"show", "-json", "-no-color"}, given, p.file); err == nil || isInterrupt(err) {
			break
		}
	}
	if err == nil {
		p.Plan, err = plandiff.Parse(content)
	}
	switch {
	case isInterrupt(err):
		return err
	case err != nil && !p.Failed:
		return fmt.Errorf("reading the plan of %s: %w", p.name, err)
	default:
		return nil
	}
}
