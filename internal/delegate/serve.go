// Package delegate serves the provider and, when asked to, hands every type
// that it lacks to hashicorp/aws ("stock"), run as a child process.
//
// Calls are routed in gRPC interceptors, below terraform-plugin-go, so that
// what belongs to stock is passed on without its values being decoded.
package delegate

import (
	"context"
	"fmt"
	"os"

	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"google.golang.org/grpc"
)

// StockVariable names the environment variable that turns delegation on. It
// holds the path of a stock binary, or of a folder with one somewhere below it.
const StockVariable = "TF_AWS_STOCK_PROVIDER"

// maxMessageSize is terraform-plugin-go's limit. Stock's schema is far over gRPC's own.
const maxMessageSize = 256 << 20

// handshake is fixed by version 5 of Terraform's plugin protocol.
var handshake = plugin.HandshakeConfig{
	ProtocolVersion:  5,
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// StartedByTerraform reports whether a CLI started this process, or the provider that a CLI started.
func StartedByTerraform() bool { return os.Getenv(handshake.MagicCookieKey) != "" }

// Serve runs the provider until Terraform is done with it.
func Serve(address string, own func() tfprotov5.ProviderServer, debug bool) error {
	switch path := os.Getenv(StockVariable); {
	case os.Getenv(watchdogVariable) != "":
		return runWatchdog(os.Stdin)
	case path == "" && debug:
		return tf5server.Serve(address, own, tf5server.WithManagedDebug())
	case path == "":
		return tf5server.Serve(address, own)
	case debug:
		return fmt.Errorf("-debug serves only this provider's own types; unset %s", StockVariable)
	default:
		return serveWithStock(address, own(), path)
	}
}

func serveWithStock(address string, own tfprotov5.ProviderServer, path string) error {
	schema, err := own.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		return fmt.Errorf("reading this provider's schema: %w", err)
	}
	r := newRouter(schema, path)
	defer r.close()

	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins: plugin.PluginSet{"provider": &tf5server.GRPCProviderPlugin{
			Name:         address,
			GRPCProvider: func() tfprotov5.ProviderServer { return own },
		}},
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options,
				grpc.MaxRecvMsgSize(maxMessageSize),
				grpc.MaxSendMsgSize(maxMessageSize),
				grpc.UnaryInterceptor(r.unary),
				grpc.StreamInterceptor(r.stream),
			)...)
		},
	})
	return nil
}
