// Package delegate serves the provider and, when asked to, hands every type
// that it lacks to hashicorp/aws ("stock"), run as a child process.
//
// Calls are routed in gRPC interceptors, below terraform-plugin-go, so that
// what belongs to stock is passed on without its values being decoded.
package delegate

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"google.golang.org/grpc"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// maxMessageSize is terraform-plugin-go's limit. Stock's schema is far over gRPC's own.
const maxMessageSize = 256 << 20

// workers is Terraform's default parallelism. A goroutine that is kept need not grow its stack for each call,
// and gRPC starts another when all are busy.
const workers = 10

// handshake is fixed by version 5 of Terraform's plugin protocol.
var handshake = plugin.HandshakeConfig{
	ProtocolVersion:  5,
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// StartedByTerraform reports whether a CLI started this process, or the provider that a CLI started.
func StartedByTerraform() bool { return os.Getenv(handshake.MagicCookieKey) != "" }

// Provider is what Serve needs of this provider.
type Provider interface {
	tfprotov5.ProviderServer
	// Ownership says which of its types it serves under delegation.
	Ownership() ownership.Rules
	StockObserver
}

// StockObserver is told what stock does, because the checks before a deployment read every plan of the run.
type StockObserver interface {
	BeginCallToStock() (end func())
	// NotePlanByStock gets a function for the values, so that only those which are needed are decoded.
	NotePlanByStock(typeName string, creates, replaces bool, decode func() (prior, config, after block.Block))
}

// Serve runs the provider until Terraform is done with it.
func Serve(address string, own Provider, debug bool) error {
	path := os.Getenv(names.StockVariable)
	server := func() tfprotov5.ProviderServer { return own }
	switch alone := path == "" && len(names.ListIn(names.StockTypesVariable)) == 0; {
	case os.Getenv(watchdogVariable) != "":
		return runWatchdog(os.Stdin)
	case alone && debug:
		return tf5server.Serve(address, server, tf5server.WithManagedDebug())
	case alone:
		serve(address, server)
		return nil
	case debug:
		return fmt.Errorf("-debug serves only this provider's own types; unset %s and %s", names.StockVariable, names.StockTypesVariable)
	}

	schema, err1 := own.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
	identities, err2 := own.GetResourceIdentitySchemas(context.Background(), &tfprotov5.GetResourceIdentitySchemasRequest{})
	if err := errors.Join(err1, err2); err != nil {
		return fmt.Errorf("reading this provider's schema: %w", err)
	}
	r := newRouter(ownProvider{schema, identities.IdentitySchemas, own.Ownership(), own}, path, names.ListIn(names.StockOmitVariable))
	defer r.close()

	serve(address, server, grpc.UnaryInterceptor(r.unary), grpc.StreamInterceptor(r.stream))
	return nil
}

func serve(address string, server func() tfprotov5.ProviderServer, routing ...grpc.ServerOption) {
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         plugin.PluginSet{"provider": &tf5server.GRPCProviderPlugin{Name: address, GRPCProvider: server}},
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			options = append(options, grpc.MaxRecvMsgSize(maxMessageSize), grpc.MaxSendMsgSize(maxMessageSize), grpc.NumStreamWorkers(workers))
			return grpc.NewServer(append(options, routing...)...)
		},
	})
}
