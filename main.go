// terraform-provider-aws is a slim, defensive Terraform provider for ECS services and what they are made of.
package main

import (
	"context"
	"log"
	"os"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/delegate"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// version is set by the linker in a release.
var version = "dev"

func main() {
	// Terraform gives a provider no arguments.
	if len(os.Args) > 1 || !delegate.StartedByTerraform() {
		os.Exit(cli.Program{Version: version, Serve: serve, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}.Main(context.Background(), os.Args))
	}
	if err := serve(false); err != nil {
		log.Fatal(err)
	}
}

func serve(debug bool) error {
	if !debug {
		provider.QuietUnlessLogging()
	}
	delegating := os.Getenv(names.StockVariable) != ""
	if !delegating {
		provider.CollectGarbageLessOften()
	}
	server, err := provider.New(context.Background(), provider.Options{Version: version, Delegating: delegating})
	if err != nil {
		return err
	}
	return delegate.Serve(names.Address, server, debug)
}
