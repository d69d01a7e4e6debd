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

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/plandiff"
)

// A planning is one of compare's two plans.
type planning struct {
	Program
	name, file string
	cli        launch.CLI

	plandiff.Side
	took time.Duration
	// cliVersion is as in "Terraform 1.15.5".
	cliVersion string
	// plannedTypes are those that the plan changes, of any provider.
	plannedTypes []string
}

// progressInterval is the least time between two lines of progress.
const progressInterval = 3 * time.Second

// plan saves a plan. One that fails with diagnostics is a result, and no error.
func (p *planning) plan(ctx context.Context, args []string) error {
	p.say("Planning with %s...", p.name)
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
		p.say("  failed after %.1f s", p.took.Seconds())
	default:
		p.say("  read %s in %.1f s", count(objects, "object"), p.took.Seconds())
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
			Change                struct {
				Resource struct {
					Type string `json:"resource_type"`
				}
			}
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
		case "planned_change":
			p.plannedTypes = append(p.plannedTypes, message.Change.Resource.Type)
		case "refresh_complete", "apply_complete":
			if objects++; time.Since(shown) > progressInterval {
				p.say("  read %s so far", count(objects, "object"))
				shown = time.Now()
			}
		}
	}
}

// read loads the saved plan. What a failed plan has saved, if anything, still tells which values are sensitive.
func (p *planning) read(ctx context.Context, given arguments) error {
	if _, err := os.Stat(p.file); err != nil && p.Failed {
		return nil
	}
	content, err := read(ctx, p.cli, []string{"show", "-json", "-no-color"}, given, p.file)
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
