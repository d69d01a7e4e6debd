package policy

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

var alphanumeric = regexp.MustCompile(`^[0-9A-Za-z]*$`)

var principalTypes = []string{"AWS", "Service", "Federated", "CanonicalUser", "*"}

func (c *checker) statement(at jsondoc.Path, value any) {
	statement, ok := value.(map[string]any)
	if !ok {
		c.refuse(at, "is %s, not a statement; %s", jsondoc.Describe(value), statementCure(value))
		return
	}
	c.elements(at, statement, statementElements)
	c.sid(at, statement)
	c.effect(at, statement)

	if c.kind.namesPrincipals() {
		c.exactlyOne(at, statement, "Principal")
	}
	if c.kind != fragment {
		c.exactlyOne(at, statement, "Action")
	}
	if c.kind != fragment && c.kind != Trust {
		c.exactlyOne(at, statement, "Resource")
	} else if c.kind == Trust && (statement["Resource"] != nil || statement["NotResource"] != nil) {
		c.refuse(at, "has a resource, and a trust policy is about its own role; remove it, or put the statement in a role policy")
	}
	for name, value := range sorted(statement) {
		switch name {
		case "Principal", "NotPrincipal":
			c.principal(at.Key(name), value)
		case "Action", "NotAction":
			c.values(at.Key(name), value, c.action)
		case "Resource":
			c.values(at.Key(name), value, func(at jsondoc.Path, resource string) {
				c.resource(at, resource)
				c.ownBucket(at, resource)
			})
		case "NotResource":
			c.values(at.Key(name), value, c.resource)
		case "Condition":
			c.condition(at.Key(name), value)
		}
	}
}

func statementCure(value any) string {
	switch value.(type) {
	case nil:
		return "leave it out, for example with [for s in statements : s if s != null]"
	case []any:
		return "join lists of statements with concat() or flatten()"
	default:
		return "write an object, with no jsonencode of its own"
	}
}

func (c *checker) sid(at jsondoc.Path, statement map[string]any) {
	sid, _ := c.text(at, statement, "Sid")
	if sid == "" || c.kind.namesPrincipals() {
		return
	}
	if c.kind.isIAM() && !alphanumeric.MatchString(sid) {
		c.refuse(at.Key("Sid"), "has a character that IAM refuses; use only A-Z, a-z and 0-9")
	}
	if first, seen := c.sids[sid]; seen {
		c.refuse(at.Key("Sid"), "duplicate Sid, which %s has too; give each statement its own", first)
		return
	}
	if c.sids == nil {
		c.sids = map[string]jsondoc.Path{}
	}
	c.sids[sid] = at
}

func (c *checker) effect(at jsondoc.Path, statement map[string]any) {
	value := statement["Effect"]
	effect, _ := value.(string)
	switch lower := lowerASCII(effect); {
	case effect == "Allow" || effect == "Deny":
	case value == nil && c.kind == fragment:
	case value == nil:
		c.refuse(at.Key("Effect"), `missing; write "Allow" or "Deny"`)
	case lower != "allow" && lower != "deny":
		c.refuse(at.Key("Effect"), `is not an effect; write "Allow" or "Deny"`)
	case c.kind.isIAM():
		c.refuse(at.Key("Effect"), `IAM is case-sensitive and refuses %q; write "Allow" or "Deny"`, effect)
	}
}

// exactlyOne requires the element called name or its negation.
func (c *checker) exactlyOne(at jsondoc.Path, statement map[string]any, name string) {
	plain, hasPlain := statement[name]
	negated, hasNegated := statement["Not"+name]
	switch {
	case !hasPlain && !hasNegated:
		c.refuse(at.Key(name), "missing; every statement of a %s needs %s or Not%[2]s", c.kind, name)
	case plain != nil && negated != nil:
		c.refuse(at, "has both %s and Not%[1]s; keep one, or split the statement", name)
	}
}

func (c *checker) principal(at jsondoc.Path, value any) {
	types, isObject := value.(map[string]any)
	switch {
	case value == nil && c.kind != fragment:
		c.null(at)
	case c.kind == Role, c.kind == Managed:
		c.refuse(at, "a %s applies to its holder and takes no principal; remove it, or put the statement in the role's assume_role_policy", c.kind)
	case value == "*":
	case !isObject:
		c.refuse(at, `is %s; write "*", or name the type, as in {"AWS": "arn:aws:iam::111122223333:root"}`, jsondoc.Describe(value))
	case len(types) == 0:
		c.warn(at, "names no principal, and AWS may refuse it; name one or remove the statement")
	default:
		if c.kind.namesPrincipals() {
			c.elements(at, types, principalTypes)
		}
		for principalType, identifiers := range sorted(types) {
			if !isEmptyList(identifiers) || len(withoutEmptyLists(types)) == 0 {
				c.values(at.Key(principalType), identifiers, nil)
			}
		}
	}
}

func (c *checker) action(at jsondoc.Path, action string) {
	if c.kind != fragment && action != "*" && !strings.Contains(action, ":") {
		c.refuse(at, `names no service; write "*" or service:action, as in "s3:GetObject"`)
	}
	if i := strings.IndexFunc(action, isInvisible); i >= 0 {
		r, _ := utf8.DecodeRuneInString(action[i:])
		c.warn(at, "holds a no-break space or another invisible character (%U), so it matches no action; type it again", r)
	}
}

func isInvisible(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }

func (c *checker) resource(at jsondoc.Path, resource string) {
	switch {
	case c.kind == fragment, resource == "*", strings.HasPrefix(resource, "arn:"):
	case c.kind.isIAM() && strings.Contains(resource, "${"):
	default:
		c.refuse(at, `is not an ARN; write one, as in "arn:aws:s3:::bucket/*"`)
	}
}

// ownBucket only warns: S3 is reported to refuse these, but documents no rule.
func (c *checker) ownBucket(at jsondoc.Path, resource string) {
	if c.kind != Bucket {
		return
	}
	_, object, _ := strings.Cut(resource, ":s3:::")
	bucket, _, _ := strings.Cut(object, "/")
	switch {
	case resource == "*":
		c.warn(at, `S3 is reported to refuse "*" here; name the bucket's ARN`)
	case c.bucket != "" && bucket != "" && bucket != c.bucket && !strings.ContainsAny(bucket, "*?$"):
		c.warn(at, "names another bucket, and S3 is reported to refuse any but the policy's own; name that one")
	}
}

func (c *checker) condition(at jsondoc.Path, value any) {
	for operator, keys := range sorted(c.object(at, value, `{"StringEquals": {"aws:SourceVpc": "vpc-1"}}`)) {
		at := at.Key(operator)
		for key, values := range sorted(c.object(at, keys, `{"aws:SourceVpc": "vpc-1"}`)) {
			c.values(at.Key(key), values, nil)
		}
	}
}

// object returns one level of a condition, or nil if there is nothing in it.
func (c *checker) object(at jsondoc.Path, value any, example string) map[string]any {
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	switch {
	case isObject:
	case value == nil:
		c.null(at)
	case isList && len(list) == 0:
		c.warn(at, "is an empty list, and AWS may refuse it; remove it")
	default:
		c.refuse(at, "is %s; write an object, as in %s", jsondoc.Describe(value), example)
	}
	return object
}

// values checks "one value or a list of them", and passes each to check, if any.
func (c *checker) values(at jsondoc.Path, value any, check func(jsondoc.Path, string)) {
	list, isList := value.([]any)
	if !isList {
		c.value(at, value, check)
		return
	}
	if len(list) == 0 {
		c.warn(at, "the list is empty, and AWS may refuse it; add a value or remove the statement")
	}
	for i, item := range list {
		c.value(at.Index(i), item, check)
	}
}

func (c *checker) value(at jsondoc.Path, value any, check func(jsondoc.Path, string)) {
	switch value.(type) {
	case nil:
		c.null(at)
	case []any:
		c.refuse(at, "is a list inside a list; join them with concat() or flatten()")
	case map[string]any:
		c.refuse(at, "is an object; write a string or a list of strings")
	default:
		if text, _ := scalar(value); check != nil {
			check(at, text)
		}
	}
}
