// Package savedplan tells which provider planned the changes in a file that `terraform plan -out` saved.
//
// Terraform records neither an override nor the binary that it ran. It does save the private data of each planned
// change, so this provider marks that. The mark never comes back over the protocol, because an apply plans
// each change anew, so it is read from the file.
package savedplan

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"os"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"google.golang.org/protobuf/encoding/protowire"
)

// A Plan is what a saved plan says about hashicorp/aws.
type Plan struct {
	Changes []Change
	// State is the state that the plan was made from, as a state file holds it.
	State []byte
	// Provider is the address of hashicorp/aws, whose host tells Terraform from OpenTofu. It is empty without Changes.
	Provider string
	// Marked has the types of which this provider planned an instance, under any address.
	Marked map[string]bool
}

// A Change is the plan for one resource instance of hashicorp/aws.
type Change struct {
	Type    string
	Planner Planner
}

// A Planner is the provider that planned a change.
type Planner int

const (
	// Unknown is for a change that writes nothing to AWS, or that Terraform planned without asking a provider.
	Unknown Planner = iota
	// Ours is this provider's own half.
	Ours
	// Stock is hashicorp/aws, alone or under delegation.
	Stock
)

// The numbers of the fields and actions in planfile.proto, which Terraform and OpenTofu share.
const (
	planResourceChanges, planCLIVersion            = 3, 14
	resourceProvider, resourceChange               = 8, 9
	resourcePrivate, resourceAddress               = 10, 13
	changeAction                                   = 1
	actionCreate, actionUpdate, actionDelete       = 1, 3, 5
	actionDeleteThenCreate, actionCreateThenDelete = 6, 7
)

// firstToPlanDeletes is the release from which Terraform asks the provider to plan a delete.
const firstToPlanDeletes = "1.3.0"

// Read fails for a file that is no saved plan, and for one that OpenTofu has encrypted.
func Read(path string) (Plan, error) {
	// A pipe would lose what was read from it.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return Plan{}, cmp.Or(err, fs.ErrInvalid)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return Plan{}, err
	}
	return Parse(content)
}

// Parse is Read for a file's content.
func Parse(content []byte) (Plan, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return Plan{}, err
	}
	encoded, err1 := fs.ReadFile(archive, "tfplan")
	state, err2 := fs.ReadFile(archive, "tfstate")
	if err := errors.Join(err1, err2); err != nil {
		return Plan{}, err
	}
	release, err := version.NewVersion(string(field(encoded, planCLIVersion)))
	asksAboutDeletes := err == nil && !release.LessThan(version.Must(version.NewVersion(firstToPlanDeletes)))

	plan := Plan{State: state, Marked: map[string]bool{}}
	for resource := range fields(encoded, planResourceChanges) {
		typeName := managedType(field(resource, resourceAddress))
		isMarked := bytes.Contains(field(resource, resourcePrivate), []byte(markKey))
		if isMarked {
			plan.Marked[typeName] = true
		}
		provider := string(field(resource, resourceProvider))
		if typeName == "" || !strings.Contains(provider, `/hashicorp/aws"]`) {
			continue
		}
		plan.Provider = provider
		change := Change{Type: typeName}
		switch action, _ := protowire.ConsumeVarint(field(field(resource, resourceChange), changeAction)); action {
		case actionCreate, actionUpdate, actionDelete, actionDeleteThenCreate, actionCreateThenDelete:
			if isMarked {
				change.Planner = Ours
			} else if action != actionDelete || asksAboutDeletes {
				change.Planner = Stock
			}
		}
		plan.Changes = append(plan.Changes, change)
	}
	return plan, nil
}

// managedType returns the type in a resource's address, or "" in that of a data source.
func managedType(address []byte) string {
	steps, _ := hclsyntax.ParseTraversalAbs(address, "", hcl.InitialPos) // A malformed address has no type.
	var names []string
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		}
	}
	// Each module adds two names, and a data source one.
	if len(names) == 0 || len(names)%2 == 1 {
		return ""
	}
	return names[len(names)-2]
}

// fields yields the values of one field of a protobuf message, up to any damage.
func fields(message []byte, wanted protowire.Number) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for {
			number, kind, length := protowire.ConsumeField(message)
			if length < 0 {
				return
			}
			_, _, tagLength := protowire.ConsumeTag(message)
			value := message[tagLength:length]
			if kind == protowire.BytesType {
				value, _ = protowire.ConsumeBytes(value)
			}
			if message = message[length:]; number == wanted && !yield(value) {
				return
			}
		}
	}
}

func field(message []byte, wanted protowire.Number) []byte {
	for value := range fields(message, wanted) {
		return value
	}
	return nil
}
