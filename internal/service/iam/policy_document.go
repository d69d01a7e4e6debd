package iam

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

func readPolicyDocument(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	// The SDK's own reader keeps only one of two set members whose checksums
	// collide, which could take a resource out of a Deny.
	config := d.GetRawConfig()
	sources, diags := parseDocuments(config, "source_policy_documents")
	overrides, overrideDiags := parseDocuments(config, "override_policy_documents")
	own, ownDiags := expandDocument(config)
	diags = append(diags, overrideDiags...)
	diags = append(diags, ownDiags...)
	diags = append(diags, checkSourceSids(sources)...)
	if diags.HasError() {
		return diags
	}

	var merged document
	merged.merge(sources...)
	merged.merge(own)
	merged.merge(overrides...)
	return append(diags, diag.FromErr(storeDocument(d, merged))...)
}

// parseDocuments returns one document for each member of the list called key.
func parseDocuments(config cty.Value, key string) ([]document, diag.Diagnostics) {
	texts := stringsOf(config.GetAttr(key))
	documents := make([]document, len(texts))
	var diags diag.Diagnostics
	for i, text := range texts {
		// Modules write "{}" for "nothing to add". Other blanks are more often an accident.
		if policy.Blank(text) {
			if !strings.Contains(text, "{") {
				diags = append(diags, documentDiagnostic(diag.Warning, "Empty policy document", key, i,
					`the document is empty or null, so it adds nothing; check the file or variable that it comes from, or write "{}" if that is meant`))
			}
			continue
		}
		fragment, err := policy.ParseFragment(text)
		if err != nil {
			diags = append(diags, invalidDocument(key, i, err.Error()))
			continue
		}
		documents[i] = documentFromFragment(fragment)
	}
	return documents, diags
}

// checkSourceSids refuses a Sid that two sources share, as neither has the
// right to replace the other's statement.
func checkSourceSids(sources []document) diag.Diagnostics {
	var diags diag.Diagnostics
	owners := map[string]int{}
	for i, source := range sources {
		for j, s := range source.Statements {
			if first, seen := owners[s.Sid]; seen && s.Sid != "" {
				diags = append(diags, invalidDocument("source_policy_documents", i, fmt.Sprintf(
					"Statement[%d].Sid: duplicate Sid %q, which source_policy_documents[%d] has too; rename one, or move this document to override_policy_documents", j, s.Sid, first)))
				continue
			}
			owners[s.Sid] = i
		}
	}
	return diags
}

func storeDocument(d *schema.ResourceData, merged document) error {
	minified, err := json.Marshal(merged)
	if err != nil {
		return fmt.Errorf("encoding the policy: %w", err)
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, minified, "", "  "); err != nil {
		return fmt.Errorf("indenting the policy: %w", err)
	}
	d.SetId(strconv.FormatUint(uint64(crc32.ChecksumIEEE(indented.Bytes())), 10))
	if err := d.Set("json", indented.String()); err != nil {
		return err
	}
	return d.Set("minified_json", string(minified))
}

func invalidDocument(key string, index int, detail string) diag.Diagnostic {
	return documentDiagnostic(diag.Error, "Invalid policy document", key, index, detail)
}

func documentDiagnostic(severity diag.Severity, summary, key string, index int, detail string) diag.Diagnostic {
	return diag.Diagnostic{
		Severity:      severity,
		Summary:       summary,
		Detail:        fmt.Sprintf("In %s[%d]: %s", key, index, detail),
		AttributePath: cty.GetAttrPath(key).IndexInt(index),
	}
}
