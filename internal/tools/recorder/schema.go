package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// recordSchemas puts stock's schemas of the parts' types, and of their aliases, into the file that holds them all.
func recordSchemas(ctx context.Context, parts []*part.Part) error {
	kept, path, err := part.StockSchemas()
	if err != nil {
		return err
	}
	return withStock(func(cli *acctest.CLI) error {
		var reported struct {
			Providers map[string]part.Schemas `json:"provider_schemas"`
		}
		if err := os.WriteFile(filepath.Join(cli.Dir, "main.tf"), []byte(`provider "aws" {}`), 0o600); err != nil {
			return err
		}
		terraform, _, err := cli.Terraform()
		if err != nil {
			return err
		}
		var out bytes.Buffer // The text is kept, as terraform-json drops what it does not know.
		terraform.SetStdout(&out)
		_, err = terraform.ProvidersSchema(ctx)
		if err := errors.Join(err, json.Unmarshal(out.Bytes(), &reported)); err != nil {
			return err
		}
		for kind, schemas := range reported.Providers[names.Address] {
			for name, schema := range schemas {
				if kept[kind] != nil && slices.ContainsFunc(parts, func(p *part.Part) bool {
					return p.Type() == part.Canonical(name) && p.IsData() == (kind == "data_source_schemas")
				}) {
					kept[kind][name] = withoutProse(schema)
				}
			}
		}
		return writeJSON(path, kept)
	})
}

// withoutProse drops stock's descriptions, which are its authors' text. An argument called "description" is an object, and stays.
func withoutProse(node any) any {
	members, _ := node.(map[string]any)
	maps.DeleteFunc(members, func(key string, value any) bool {
		_, isText := withoutProse(value).(string)
		return isText && slices.Contains([]string{"description", "description_kind", "deprecation_message"}, key)
	})
	return node
}
