// Package delegate serves the provider.
package delegate

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
)

// Serve runs the provider until Terraform is done with it.
func Serve(address string, own func() tfprotov5.ProviderServer, debug bool) error {
	var options []tf5server.ServeOpt
	if debug {
		options = append(options, tf5server.WithManagedDebug())
	}
	return tf5server.Serve(address, own, options...)
}
