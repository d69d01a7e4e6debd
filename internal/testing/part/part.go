// Package part reads a type's part: the files that it brings to the shared tests. They are in the testdata
// folder beside its code, named after its address ("aws_lb", "data.aws_vpc"):
//
//	ADDRESS.tf          the configuration at each step
//	ADDRESS.hcl         its permissions, and its exceptions with their reasons
//	ADDRESS.stock.json  what stock did with those steps, written by `make record`
package part

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclparse"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// Reasons holds exceptions, each with why it is made.
type Reasons = map[string]string

// A Part is one type's part. The fields with an hcl tag come from ADDRESS.hcl.
type Part struct {
	// Address is the type's name, after "data." for a data source.
	Address string
	// Folder is the testdata folder that holds the files.
	Folder string
	Steps

	// Read has the IAM actions of a plan or an import, Write those that an apply adds, and List those that a query adds.
	Read  []string `hcl:"read,optional"`
	Write []string `hcl:"write,optional"`
	List  []string `hcl:"list,optional"`
	// Optional has the actions that stock does not need, each with what the user loses when it is denied.
	Optional Reasons `hcl:"optional,optional"`

	// Own says that stock does not have the type, so there is nothing to compare it with.
	Own bool `hcl:"own,optional"`
	// Newer has the paths of the arguments that a later release of stock added or changed.
	Newer []string `hcl:"newer,optional"`
	// Unread has the paths of the arguments that AWS never returns, so that an import lacks them.
	Unread []string `hcl:"unread,optional"`
	// Respelt has the arguments that an import spells otherwise than the first step, with the same meaning.
	Respelt []string `hcl:"respelt,optional"`
	// Varies has the members of the fake's objects that depend on the object's history, such as a revision.
	Varies []string `hcl:"varies,optional"`

	// Stays is the reason why the resource stays in state, with empty settings, after it is deleted elsewhere.
	Stays string `hcl:"stays,optional"`

	// Unsent has the paths of the arguments that no step can show in a request. Each reason names what tests it instead.
	Unsent Reasons `hcl:"unsent,optional"`
	// Differs has where our calls depart from stock's, as "Operation" or "Operation.member.member".
	Differs Reasons `hcl:"differs,optional"`
	// GivesUp has the passing faults that may fail an operation, as "Operation/fault".
	GivesUp Reasons `hcl:"gives_up,optional"`
	// StockReplans has the steps, as "step 2", on whose state stock plans a change.
	StockReplans Reasons `hcl:"stock_replans,optional"`
	// MotoLacks has the first step that moto cannot play, as "step 2".
	MotoLacks Reasons `hcl:"moto_lacks,optional"`
	// AccountLacks has the first step that needs more of a real account than the fixtures give, as "step 2".
	AccountLacks Reasons `hcl:"account_lacks,optional"`
	// Unimportable has the published replies that rightly cannot be imported, by name.
	Unimportable Reasons `hcl:"unimportable,optional"`
}

// All returns every part, in the order of the folders.
var All = sync.OnceValues(func() (all []*Part, err error) {
	root, err := acctest.Root()
	if err != nil {
		return nil, err
	}
	err = filepath.WalkDir(filepath.Join(root, "internal", "service"), func(path string, _ fs.DirEntry, err error) error {
		address, isPart := strings.CutSuffix(filepath.Base(path), ".hcl")
		if err != nil || !isPart || !strings.Contains(address, "aws_") {
			return err
		}
		p := &Part{Address: address, Folder: filepath.Dir(path)}
		all = append(all, p)
		return p.load()
	})
	return all, err
})

// InStock returns the parts of the types that stock has too.
func InStock() ([]*Part, error) {
	all, err := All()
	return slices.DeleteFunc(slices.Clone(all), func(p *Part) bool { return p.Own }), err
}

// Find returns the part of a type. An aws_alb name has the part of its aws_lb name.
func Find(address string) (*Part, error) {
	all, err := All()
	if err != nil {
		return nil, err
	}
	address = Canonical(address)
	if i := slices.IndexFunc(all, func(p *Part) bool { return p.Address == address }); i >= 0 {
		return all[i], nil
	}
	return nil, fmt.Errorf("%s has no test steps: add %[1]s.tf and %[1]s.hcl to the testdata folder beside its code, "+
		"as `go doc -all ./internal/testing/part` describes, and run `make record TYPES=%[1]s`", address)
}

// Canonical returns the name that an alias stands for, and any other name as it is.
func Canonical(address string) string { return strings.Replace(address, "aws_alb", "aws_lb", 1) }

func (p *Part) path(extension string) string { return filepath.Join(p.Folder, p.Address+extension) }

func (p *Part) load() error {
	file, diags := hclparse.NewParser().ParseHCLFile(p.path(".hcl"))
	if !diags.HasErrors() {
		diags = gohcl.DecodeBody(file.Body, nil, p)
	}
	if diags.HasErrors() {
		return diags
	}
	if p.IsAction() {
		return nil
	}
	source, err := os.ReadFile(p.path(".tf"))
	if err == nil {
		p.Steps, err = parseSteps(source, p.path(".tf"), p.Subject())
	}
	return err
}

// Type returns the type's name.
func (p *Part) Type() string { return p.Address[strings.Index(p.Address, ".")+1:] }

// IsData reports whether the type is a data source.
func (p *Part) IsData() bool { return strings.HasPrefix(p.Address, "data.") }

// IsAction reports whether the type is an action, whose part has only permissions.
func (p *Part) IsAction() bool { return strings.HasPrefix(p.Address, "action.") }

// Subject returns the address of the block under test.
func (p *Part) Subject() string { return p.Address + ".test" }

// Declares reports whether the part names an IAM action, as needed or as optional.
func (p *Part) Declares(action string) bool { return slices.Contains(p.Actions(), action) }

// Actions returns every IAM action that the part names.
func (p *Part) Actions() []string {
	return slices.Concat(p.Read, p.Write, p.List, slices.Collect(maps.Keys(p.Optional)))
}

// Action returns the IAM action that allows a call.
func Action(service, operation string) string {
	if operation == "ListBuckets" {
		operation = "ListAllMyBuckets"
	}
	return cmp.Or(map[string]string{"monitoring": "cloudwatch", "tagging": "tag"}[service], service) + ":" + operation
}

// StepsBefore returns how many steps come before the first that lacks names.
func (p *Part) StepsBefore(lacks Reasons) int {
	for i := range p.Versions {
		if lacks[fmt.Sprint("step ", i+1)] != "" {
			return i
		}
	}
	return len(p.Versions)
}
