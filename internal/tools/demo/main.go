// Command demo applies examples/demo with the built provider against the fake AWS,
// shows that the next plan is empty, and destroys it. It reaches only loopback.
package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	dir, err := os.MkdirTemp("", "demo")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	announce("Building the provider")
	cli, err := prepare(dir)
	if err != nil {
		return err
	}

	fake := fakeaws.New()
	fake.Configure(func(s *fakeaws.Settings) { s.LogBucketNeedsPolicy = true })
	server := httptest.NewServer(fake)
	defer server.Close()
	announce("Serving a fake AWS at " + server.URL)
	fixtures, err := acctest.CreateFixtures(ctx, acctest.Config(server.URL))
	if err != nil {
		return err
	}
	cli.Env, cli.Variables = acctest.LoopbackEnv(server.URL), fixtures.Variables()

	for _, args := range [][]string{
		{"apply", "-auto-approve"},
		{"plan", "-detailed-exitcode"}, // which fails unless the plan is empty
		{"destroy", "-auto-approve"},
	} {
		fake.ClearRequests()
		if err := terraform(ctx, cli, args); err != nil {
			return fmt.Errorf("terraform %s: %w", args[0], err)
		}
		var writes []string
		for _, request := range fake.Writes() {
			writes = append(writes, request.Operation)
		}
		announce(fmt.Sprintf("AWS saw %d calls, and these writes: %v", len(fake.Requests()), writes))
	}
	return nil
}

// prepare copies the example to dir, and returns a CLI that runs there with the built provider.
func prepare(dir string) (cli acctest.CLI, err error) {
	root, err := acctest.Root()
	if err != nil {
		return cli, err
	}
	if cli.Path, err = acctest.FindTerraform(); err != nil {
		return cli, err
	}
	if cli.Provider, err = acctest.BuildProvider(); err != nil {
		return cli, err
	}
	cli.Dir = dir
	return cli, os.CopyFS(dir, os.DirFS(filepath.Join(root, "examples", "demo")))
}

func terraform(ctx context.Context, cli acctest.CLI, args []string) error {
	announce("terraform " + strings.Join(args, " "))
	cmd, err := cli.Command(ctx, args...)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

func announce(message string) { fmt.Printf("\n==> %s\n", message) }
