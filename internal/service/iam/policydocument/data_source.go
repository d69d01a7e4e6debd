// Package policydocument holds the data source aws_iam_policy_document.
package policydocument

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

func read(_ context.Context, q *resource.Query) error {
	config := q.Config
	sources, sourceWarnings, sourceErr := parseDocuments(config, "source_policy_documents")
	overrides, overrideWarnings, overrideErr := parseDocuments(config, "override_policy_documents")
	own, ownErr := expandDocument(config)
	q.Warnings = append(sourceWarnings, overrideWarnings...)
	if err := errors.Join(sourceErr, overrideErr, ownErr, checkSourceSids(sources)); err != nil {
		return err
	}

	var merged document
	merged.merge(sources...)
	merged.merge(own)
	merged.merge(overrides...)
	attributes, err := render(merged)
	q.Set(attributes)
	return err
}

// parseDocuments returns one document for each member of the list called key.
func parseDocuments(config block.Block, key string) (documents []document, warnings []*block.Problem, err error) {
	texts := config.Strings(key)
	documents = make([]document, len(texts))
	for i, text := range texts {
		// Modules write "{}" for "nothing to add". Other blanks are more often an accident.
		if policy.Blank(text) {
			if !strings.Contains(text, "{") {
				warnings = append(warnings, documentProblem("Empty policy document", key, i,
					`the document is empty or null, so it adds nothing; check the file or variable that it comes from, or write "{}" if that is meant`))
			}
			continue
		}
		fragment, problem := policy.ParseFragment(text)
		if problem != nil {
			err = errors.Join(err, invalidDocument(key, i, problem.Error()))
			continue
		}
		documents[i] = documentFromFragment(fragment)
	}
	return documents, warnings, err
}

// checkSourceSids refuses a Sid that two sources share, as neither has the
// right to replace the other's statement.
func checkSourceSids(sources []document) (err error) {
	owners := map[string]int{}
	for i, source := range sources {
		for j, s := range source.Statements {
			if first, seen := owners[s.Sid]; seen && s.Sid != "" {
				err = errors.Join(err, invalidDocument("source_policy_documents", i, fmt.Sprintf(
					"Statement[%d].Sid: duplicate Sid, which source_policy_documents[%d] has too; rename one, or move this document to override_policy_documents", j, first)))
				continue
			}
			owners[s.Sid] = i
		}
	}
	return err
}

func render(merged document) (block.Block, error) {
	minified, err := json.Marshal(merged)
	if err != nil {
		return nil, fmt.Errorf("encoding the policy: %w", err)
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, minified, "", "  "); err != nil {
		return nil, fmt.Errorf("indenting the policy: %w", err)
	}
	checksum := strconv.FormatUint(uint64(crc32.ChecksumIEEE(indented.Bytes())), 10)
	return block.Block{"id": checksum, "json": indented.String(), "minified_json": string(minified)}, nil
}

func invalidDocument(key string, index int, detail string) error {
	return documentProblem("Invalid policy document", key, index, detail)
}

func documentProblem(summary, key string, index int, detail string) *block.Problem {
	path := block.Path{key, index}
	return path.Problem(summary, "In %s: %s", path, detail)
}
