// recorder takes stock through the steps of the types that it is given, against the fake AWS, and
// writes what stock sent and stored beside each type's steps. With no type it records them all.
// It also keeps stock's schema of each type, for the conformance suite.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
)

// atOnce is limited by memory and not by cores, because stock mostly sleeps.
const atOnce = 4

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, addresses []string) error {
	parts, err := choose(addresses)
	if err != nil {
		return err
	}
	failures := make([]error, len(parts)+1)
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, p := range parts {
		group.Go(func() error {
			if err := record(ctx, p); err != nil {
				failures[i] = fmt.Errorf("recording %s: %w", p.Address, err)
			}
			return nil
		})
	}
	failures[len(parts)] = recordSchemas(ctx, parts)
	return errors.Join(append(failures, group.Wait())...)
}

func choose(addresses []string) (parts []*part.Part, err error) {
	if len(addresses) == 0 {
		return part.InStock()
	}
	for _, address := range addresses {
		p, err := part.Find(address)
		if err != nil {
			return nil, err
		}
		parts = append(parts, p)
	}
	return parts, nil
}

func writeJSON(path string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	log.Print("writing ", path)
	return os.WriteFile(path, append(content, '\n'), 0o644)
}
