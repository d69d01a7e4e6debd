package policy

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

// maxFindings keeps the report on a generated document readable.
const maxFindings = 10

var (
	documentElements  = []string{"Version", "Id", "Statement"}
	statementElements = []string{"Sid", "Effect", "Principal", "NotPrincipal", "Action", "NotAction", "Resource", "NotResource", "Condition"}

	// wrappers are the keys under which the AWS CLI prints a document.
	wrappers = []string{"Policy", "PolicyDocument", "PolicyVersion", "Document"}
)

// Check finds what AWS would refuse in a document that is about to be sent. Each
// line of the error gives a place and its cure. Warnings are for what looks
// wrong but is not known to be refused. bucket may be empty.
func (k Kind) Check(document, bucket string) (warnings []string, err error) {
	root, err := parse(document)
	if err != nil {
		return nil, err
	}
	c := checker{kind: k, bucket: bucket}
	c.characters(jsondoc.Trim(document), root)
	c.size(root)
	c.document(root)
	return abridge(c.warnings), c.err()
}

// checker walks a document and collects its faults. On the way it corrects the
// case of element names and makes Statement a list, in place.
type checker struct {
	kind     Kind
	bucket   string
	sids     map[string]jsondoc.Path
	faults   []string
	warnings []string
}

func (c *checker) refuse(at jsondoc.Path, format string, args ...any) {
	c.faults = append(c.faults, finding(at, format, args...))
}

func (c *checker) warn(at jsondoc.Path, format string, args ...any) {
	c.warnings = append(c.warnings, finding(at, format, args...))
}

func (c *checker) err() error {
	if len(c.faults) == 0 {
		return nil
	}
	return errors.New(strings.Join(abridge(c.faults), "\n"))
}

func finding(at jsondoc.Path, format string, args ...any) string {
	if at == "" {
		return fmt.Sprintf(format, args...)
	}
	return string(at) + ": " + fmt.Sprintf(format, args...)
}

func abridge(findings []string) []string {
	if more := len(findings) - maxFindings; more > 0 {
		return append(findings[:maxFindings], fmt.Sprintf("and %d more", more))
	}
	return findings
}

func (c *checker) document(root map[string]any) {
	for _, key := range wrappers {
		if root[key] != nil && root["Statement"] == nil {
			c.refuse(jsondoc.Path(key), "this is the AWS CLI's wrapper around a policy, not the policy; pass only what is under %q, which the CLI prints with --query %[1]s", key)
			return
		}
	}
	c.elements("", root, documentElements)

	if version, ok := c.text("", root, "Version"); ok && c.kind != fragment && version != currentVersion && version != defaultVersion {
		c.refuse("Version", "is not a version of the policy language; use %q", currentVersion)
	}
	if _, ok := c.text("", root, "Id"); ok && (c.kind == Role || c.kind == Managed) {
		c.warn("Id", "IAM's grammar has no Id in a %s; remove it", c.kind)
	}

	switch statements := root["Statement"].(type) {
	case map[string]any:
		c.statement("Statement", statements)
		root["Statement"] = []any{statements}
	case []any:
		if len(statements) == 0 && c.kind != fragment {
			c.refuse("Statement", "the list is empty; add a statement, or leave the resource out with count or for_each")
		}
		for i, statement := range statements {
			c.statement(jsondoc.Path("Statement").Index(i), statement)
		}
	case nil:
		if c.kind != fragment {
			c.refuse("Statement", "missing, so the document is empty; add a statement, or leave the resource out with count or for_each")
		}
	default:
		c.statement("Statement", statements)
	}
}

// elements refuses the keys of object that are not among names. Only IAM is
// known to insist on their case.
func (c *checker) elements(at jsondoc.Path, object map[string]any, names []string) {
	for key, value := range sorted(object) {
		if slices.Contains(names, key) {
			continue
		}
		i := slices.IndexFunc(names, func(name string) bool { return lowerASCII(name) == lowerASCII(key) })
		if i < 0 {
			c.refuse(at.Key(key), "unknown key; %s", suggest(key, names))
			continue
		}
		name := names[i]
		if _, taken := object[name]; taken {
			c.refuse(at.Key(key), "duplicate key, as %s is there in another case; merge them under %[1]q", name)
			continue
		}
		if c.kind.isIAM() {
			c.refuse(at.Key(key), "IAM's keys are case-sensitive; write %q", name)
		} else {
			c.warn(at.Key(key), "AWS spells this key %q; write it so, or every plan may show a change", name)
		}
		object[name] = value
		delete(object, key)
	}
}

func suggest(key string, names []string) string {
	for _, name := range names {
		if strings.EqualFold(strings.TrimSuffix(strings.TrimSpace(key), "s"), name) {
			return fmt.Sprintf("did you mean %q?", name)
		}
	}
	return "use one of " + strings.Join(names, ", ")
}

// text returns the element called name, if it is there and holds one value.
func (c *checker) text(at jsondoc.Path, object map[string]any, name string) (string, bool) {
	value, present := object[name]
	text, ok := scalar(value)
	switch {
	case present && value == nil:
		c.null(at.Key(name))
	case present && !ok:
		c.refuse(at.Key(name), "is %s; write one string", jsondoc.Describe(value))
	}
	return text, ok
}

func (c *checker) null(at jsondoc.Path) {
	c.warn(at, "null is not in the policy grammar, and AWS may refuse it; remove it")
}

// characters looks at the text as written, because IAM's limit is on raw
// characters and an escape meets it.
func (c *checker) characters(text string, root map[string]any) {
	i := strings.IndexFunc(text, beyondLatin1)
	if !c.kind.isIAM() || i < 0 {
		return
	}
	r, _ := utf8.DecodeRuneInString(text[i:])
	c.refuse(locate("", root, r), "IAM takes only characters up to U+00FF, and %q is %[1]U; remove it, or match it with a wildcard", r)
}

// locate returns the first place under value whose key or text holds r.
func locate(at jsondoc.Path, value any, r rune) jsondoc.Path {
	switch value := value.(type) {
	case string:
		if strings.ContainsRune(value, r) {
			return at
		}
	case []any:
		for i, item := range value {
			if found := locate(at.Index(i), item, r); found != "" {
				return found
			}
		}
	case map[string]any:
		for key, item := range sorted(value) {
			if strings.ContainsRune(key, r) {
				return at.Key(key)
			}
			if found := locate(at.Key(key), item, r); found != "" {
				return found
			}
		}
	}
	return ""
}

func (c *checker) size(root map[string]any) {
	switch n := size(encode(root, false)); {
	case c.kind == Trust && n > usualTrustQuota && n <= c.kind.quota():
		c.warn("", "the document has %d characters without white space, and IAM allows %d unless the account's quota was raised", n, usualTrustQuota)
	case n <= c.kind.quota():
	case c.kind == Managed, c.kind == Trust:
		c.refuse("", "the document has %d characters without white space, and IAM allows at most %d in a %s; shorten it with wildcards, or split it", n, c.kind.quota(), c.kind)
	case c.kind == Role:
		c.refuse("", "the document has %d characters without white space, and IAM allows %d for all of a role's inline policies together; shorten it with wildcards, or move statements to managed policies", n, c.kind.quota())
	default:
		// S3 measures its own rewriting of the document, which may be shorter.
		c.warn("", "the document has %d characters without white space, and S3 allows about %d; shorten it if S3 refuses it", n, c.kind.quota())
	}
}

// sorted gives findings a stable order. The object may be changed meanwhile.
func sorted(object map[string]any) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if !yield(key, object[key]) {
				return
			}
		}
	}
}
