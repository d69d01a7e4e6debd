// terraform-provider-aws is a slim, defensive Terraform provider for ECS services and what they are made of.
package main

import (
	"context"
	"flag"
	"fmt"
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
	debug := flag.Bool("debug", false, "start without Terraform, for a debugger, and print how to attach")
	showVersion := flag.Bool("version", false, "print the version and exit")
	flag.Usage = func() { fmt.Print(cli.Usage) }
	flag.Parse()
	if *showVersion {
		fmt.Println(version)
		return
	}
	if flag.NArg() > 0 {
		os.Exit(cli.Run(context.Background(), flag.Args(), os.Stdout, os.Stderr))
	}
	if !*debug && !delegate.StartedByTerraform() {
		fmt.Fprint(os.Stderr, cli.Usage)
		os.Exit(1)
	}

	if !*debug {
		provider.QuietUnlessLogging()
	}
	delegating := os.Getenv(names.StockVariable) != ""
	if !delegating {
		provider.CollectGarbageLessOften()
	}
	server, err := provider.New(context.Background(), provider.Options{Version: version, Delegating: delegating})
	if err == nil {
		err = delegate.Serve(names.Address, server, *debug)
	}
	if err != nil {
		log.Fatal(err)
	}
}
