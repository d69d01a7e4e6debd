package main

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
)

// subjectKey signs the calls of the block under test, which tells them from those of its prerequisites.
const subjectKey = "AKIAFAKEFAKESUBJECT0"

const subjectProvider = `
provider "aws" {
  alias      = "subject"
  access_key = "` + subjectKey + `"
  secret_key = "fake-secret-key"
}
`

// withStock gives use a CLI that runs stock in a folder of its own.
func withStock(use func(*acctest.CLI) error) (err error) {
	var cli acctest.CLI
	if cli.Path, err = acctest.FindTerraform(); err != nil {
		return err
	}
	if cli.Provider, err = acctest.FindStock(acctest.StockRelease); err != nil {
		return err
	}
	if cli.Dir, err = os.MkdirTemp("", "recorder"); err != nil {
		return err
	}
	return errors.Join(use(&cli), os.RemoveAll(cli.Dir))
}

func record(ctx context.Context, p *part.Part) error {
	fake := fakeaws.New()
	server := httptest.NewServer(fake)
	defer server.Close()
	fixtures, err := acctest.CreateFixtures(ctx, acctest.Config(server.URL))
	if err != nil {
		return err
	}
	return withStock(func(cli *acctest.CLI) error {
		cli.Env, cli.Variables = acctest.LoopbackEnv(server.URL), part.Variables(fixtures, part.Name)
		r := recording{part: p, cli: cli, fake: fake, ids: part.NewPlaceholders(cli.Variables)}
		for step := range p.Versions {
			if err := r.step(ctx, step, false); err != nil {
				return err
			}
		}
		if err := r.step(ctx, len(p.Versions)-1, true); err != nil {
			return err
		}
		slices.Sort(r.actions)
		return writeJSON(p.StockPath(), part.Stock{Release: acctest.StockRelease, Digest: p.Digest(), Actions: slices.Compact(r.actions), Steps: r.steps})
	})
}

type recording struct {
	part *part.Part
	cli  *acctest.CLI
	fake *fakeaws.Server
	ids  part.Placeholders

	actions []string
	steps   []part.StockStep
}

func (r *recording) step(ctx context.Context, step int, destroy bool) error {
	subject := r.part.Versions[step]
	override := fmt.Sprintf("%s %q \"test\" { provider = aws.subject }\n", subject.Type, r.part.Type())
	if err := errors.Join(
		os.WriteFile(filepath.Join(r.cli.Dir, "main.tf"), []byte(r.part.Config(step)+subjectProvider), 0o600),
		os.WriteFile(filepath.Join(r.cli.Dir, "override.tf"), []byte(override), 0o600),
	); err != nil {
		return err
	}
	terraform, variables, err := r.cli.Terraform()
	if err != nil {
		return err
	}
	r.fake.ClearRequests()
	if err := terraform.Apply(ctx, variables, tfexec.Destroy(destroy)); err != nil {
		return fmt.Errorf("step %d: %w", step+1, err)
	}
	state, err := r.cli.Instances()
	if err != nil {
		return err
	}
	for _, b := range append(slices.Clone(r.part.Prerequisites), subject) {
		r.ids.Learn(b, state[part.Address(b)].Attributes)
	}

	requests := slices.DeleteFunc(r.fake.Requests(), func(request fakeaws.Request) bool { return request.AccessKey != subjectKey })
	for _, request := range requests {
		r.actions = append(r.actions, part.Action(request.Service, request.Operation))
	}
	done := part.StockStep{Writes: part.Writes(requests)}
	if instance, stored := state[r.part.Subject()]; stored {
		done.State = &instance
	}
	done, err = part.Hide(r.ids, done)
	r.steps = append(r.steps, done)
	return err
}
