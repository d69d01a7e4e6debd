// terraform-provider-aws is a slim, defensive Terraform provider for a few AWS resource types.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	runtimedebug "runtime/debug"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/delegate"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// version is set by the linker in a release.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "start without Terraform, for a debugger, and print how to attach")
	showVersion := flag.Bool("version", false, "print the version and exit")
	flag.Parse()
	if *showVersion {
		fmt.Println(version)
		return
	}

	// Little memory stays alive between calls, so at the default setting the collector hardly rests.
	runtimedebug.SetGCPercent(250)
	if !*debug {
		provider.QuietUnlessLogging()
	}
	server, err := provider.New(context.Background(), provider.Options{Version: version})
	if err == nil {
		err = delegate.Serve(names.Address, func() tfprotov5.ProviderServer { return server }, *debug)
	}
	if err != nil {
		log.Fatal(err)
	}
}
