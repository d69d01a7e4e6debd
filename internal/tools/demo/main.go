// Command demo takes examples/demo, with the built provider and against the fake AWS, through a first
// deployment, a mistake, a new image, an image that fails, and a destroy. It reaches only loopback.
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
	fake.Configure(func(s *fakeaws.Settings) {
		s.Rollouts["shop:3"] = fakeaws.Rollout{Outcome: fakeaws.RollsBack, Polls: 2, Stopped: []fakeaws.TaskEnd{
			{Count: 3, ExitCode: 1, Logs: []string{"starting shop 3", "fatal: DATABASE_URL is not set"}},
		}}
	})
	server := httptest.NewServer(fake)
	defer server.Close()
	announce("Serving a fake AWS at " + server.URL)
	fixtures, err := acctest.CreateFixtures(ctx, acctest.Config(server.URL))
	if err != nil {
		return err
	}
	cli.Env, cli.Variables = acctest.LoopbackEnv(server.URL), fixtures.Variables()
	cli.Env["TF_AWS_FAILURE_LOG_LINES"] = "5"

	for _, step := range []struct {
		title, command string
		version, port  int
		fails          bool
	}{
		{"A first deployment", "apply -auto-approve", 1, 8080, false},
		{"The next plan is empty", "plan -detailed-exitcode", 1, 8080, false},
		{"The container moves to port 3000 and the service does not, which the plan catches", "plan", 2, 3000, true},
		{"A new image", "apply -auto-approve", 2, 8080, false},
		{"An image that the fake is set to crash, and the error that explains it", "apply -auto-approve", 3, 8080, true},
		{"The end", "destroy -auto-approve", 2, 8080, false},
	} {
		announce(step.title + ": terraform " + step.command)
		fake.ClearRequests()
		cli.Variables["image"] = fmt.Sprint("registry.example.com/shop:", step.version)
		cli.Variables["container_port"] = step.port
		if err := terraform(ctx, cli, strings.Fields(step.command)); (err != nil) != step.fails {
			return fmt.Errorf("terraform %s did not end as expected: %v", step.command, err)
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
	cmd, err := cli.Command(ctx, args...)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

func announce(message string) { fmt.Printf("\n==> %s\n", message) }
