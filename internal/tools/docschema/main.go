// docschema prints the provider's schema, as Terraform reports it, for tfplugindocs.
// With -permissions it prints the tables of the permissions guide instead.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/declared"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func main() {
	log.SetFlags(0)
	wantPermissions := flag.Bool("permissions", false, "print the tables of the permissions guide")
	if flag.Parse(); *wantPermissions {
		tables, err := permissions()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(tables)
		return
	}
	schemas, err := askTerraform()
	if err == nil {
		// A type that is only declared gets no page.
		maps.DeleteFunc(schemas.Schemas[names.Address].ResourceSchemas, func(name string, _ *tfjson.Schema) bool { return declared.Has(name) })
		err = dropUnusedEndpoints(schemas.Schemas[names.Address])
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(schemas)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func askTerraform() (schemas *tfjson.ProviderSchemas, err error) {
	var cli acctest.CLI
	if cli.Path, err = acctest.FindTerraform(); err != nil {
		return nil, err
	}
	if cli.Provider, err = acctest.BuildProvider(); err != nil {
		return nil, err
	}
	if cli.Dir, err = os.MkdirTemp("", "docschema"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(cli.Dir)) }()
	if err := os.WriteFile(filepath.Join(cli.Dir, "main.tf"), []byte(`provider "aws" {}`), 0o600); err != nil {
		return nil, err
	}

	terraform, _, err := cli.Terraform()
	if err != nil {
		return nil, err
	}
	return terraform.ProvidersSchema(context.Background())
}

// dropUnusedEndpoints keeps the keys that the block's description names. The other 300 are only accepted.
func dropUnusedEndpoints(provider *tfjson.ProviderSchema) error {
	if provider == nil || provider.ConfigSchema.Block.NestedBlocks["endpoints"] == nil {
		return fmt.Errorf("the schema has no endpoints block for %s", names.Address)
	}
	endpoints := provider.ConfigSchema.Block.NestedBlocks["endpoints"].Block
	maps.DeleteFunc(endpoints.Attributes, func(key string, _ *tfjson.SchemaAttribute) bool {
		return !strings.Contains(endpoints.Description, "`"+key+"`")
	})
	return nil
}
