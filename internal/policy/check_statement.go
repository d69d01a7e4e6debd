package policy

import (
	"strings"
)

var principalTypes = []string{"AWS", "Service", "Federated", "CanonicalUser", "*"}

func (c *checker) statement(at path, value any) {
	statement, ok := value.(map[string]any)
	if !ok {
		c.refuse(at, "is %s, not a statement; %s", describe(value), statementCure(value))
		return
	}
	c.elements(at, statement, statementElements)
	c.sid(at, statement)
	c.effect(at, statement)

	if c.kind == Bucket {
		c.exactlyOne(at, statement, "Principal")
	}
	if c.kind != fragment {
		c.exactlyOne(at, statement, "Action")
		c.exactlyOne(at, statement, "Resource")
	}
	for name, value := range sorted(statement) {
		switch name {
		case "Principal", "NotPrincipal":
			c.principal(at.key(name), value)
		case "Action", "NotAction":
			c.values(at.key(name), value, c.action)
		case "Resource":
			c.values(at.key(name), value, func(at path, resource string) {
				c.resource(at, resource)
				c.ownBucket(at, resource)
			})
		case "NotResource":
			c.values(at.key(name), value, c.resource)
		case "Condition":
			c.condition(at.key(name), value)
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

func (c *checker) sid(at path, statement map[string]any) {
	sid, _ := c.text(at, statement, "Sid")
	if sid == "" || c.kind == Bucket {
		return
	}
	if c.kind == Role && !alphanumeric(sid) {
		c.refuse(at.key("Sid"), "%.80q has a character that IAM refuses; use only A-Z, a-z and 0-9", sid)
	}
	if first, seen := c.sids[sid]; seen {
		c.refuse(at.key("Sid"), "duplicate Sid %.80q, which %s has too; give each statement its own", sid, first)
		return
	}
	if c.sids == nil {
		c.sids = map[string]path{}
	}
	c.sids[sid] = at
}

func (c *checker) effect(at path, statement map[string]any) {
	value := statement["Effect"]
	effect, _ := value.(string)
	switch lower := lowerASCII(effect); {
	case effect == "Allow" || effect == "Deny":
	case value == nil && c.kind == fragment:
	case value == nil:
		c.refuse(at.key("Effect"), `missing; write "Allow" or "Deny"`)
	case lower != "allow" && lower != "deny":
		c.refuse(at.key("Effect"), `is %s; write "Allow" or "Deny"`, describe(value))
	case c.kind == Role:
		c.refuse(at.key("Effect"), `IAM is case-sensitive and refuses %q; write "Allow" or "Deny"`, effect)
	}
}

// exactlyOne requires the element called name or its negation.
func (c *checker) exactlyOne(at path, statement map[string]any, name string) {
	plain, hasPlain := statement[name]
	negated, hasNegated := statement["Not"+name]
	switch {
	case !hasPlain && !hasNegated:
		c.refuse(at.key(name), "missing; every statement of a %s needs %s or Not%[2]s", c.kind, name)
	case plain != nil && negated != nil:
		c.refuse(at, "has both %s and Not%[1]s; keep one, or split the statement", name)
	}
}

func (c *checker) principal(at path, value any) {
	types, isObject := value.(map[string]any)
	switch {
	case value == nil && c.kind != fragment:
		c.null(at)
	case c.kind == Role:
		c.refuse(at, "a role policy applies to its role and takes no principal; remove it, or put the statement in the role's assume_role_policy")
	case value == "*":
	case !isObject:
		c.refuse(at, `is %s; write "*", or name the type, as in {"AWS": "arn:aws:iam::111122223333:root"}`, describe(value))
	case len(types) == 0:
		c.warn(at, "names no principal, and AWS may refuse it; name one or remove the statement")
	default:
		if c.kind == Bucket {
			c.elements(at, types, principalTypes)
		}
		for principalType, identifiers := range sorted(types) {
			c.values(at.key(principalType), identifiers, nil)
		}
	}
}

func (c *checker) action(at path, action string) {
	if c.kind != fragment && action != "*" && !strings.Contains(action, ":") {
		c.refuse(at, `%.80q names no service; write "*" or service:action, as in "s3:GetObject"`, action)
	}
}

func (c *checker) resource(at path, resource string) {
	switch {
	case c.kind == fragment, resource == "*", strings.HasPrefix(resource, "arn:"):
	case c.kind == Role && strings.Contains(resource, "${"):
	default:
		c.refuse(at, `%.80q is not an ARN; write one, as in "arn:aws:s3:::bucket/*"`, resource)
	}
}

// ownBucket only warns: S3 is reported to refuse these, but documents no rule.
func (c *checker) ownBucket(at path, resource string) {
	if c.kind != Bucket {
		return
	}
	_, object, _ := strings.Cut(resource, ":s3:::")
	bucket, _, _ := strings.Cut(object, "/")
	switch {
	case resource == "*":
		c.warn(at, `S3 is reported to refuse "*" here; name the bucket's ARN`)
	case c.bucket != "" && bucket != "" && bucket != c.bucket && !strings.ContainsAny(bucket, "*?$"):
		c.warn(at, "names the bucket %.80q, and S3 is reported to refuse any but the policy's own; name %q", bucket, c.bucket)
	}
}

func (c *checker) condition(at path, value any) {
	for operator, keys := range sorted(c.object(at, value, `{"StringEquals": {"aws:SourceVpc": "vpc-1"}}`)) {
		at := at.key(operator)
		for key, values := range sorted(c.object(at, keys, `{"aws:SourceVpc": "vpc-1"}`)) {
			c.values(at.key(key), values, nil)
		}
	}
}

// object returns one level of a condition, or nil if there is nothing in it.
func (c *checker) object(at path, value any, example string) map[string]any {
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	switch {
	case isObject:
	case value == nil:
		c.null(at)
	case isList && len(list) == 0:
		c.warn(at, "is an empty list, and AWS may refuse it; remove it")
	default:
		c.refuse(at, "is %s; write an object, as in %s", describe(value), example)
	}
	return object
}

// values checks "one value or a list of them", and passes each to check, if any.
func (c *checker) values(at path, value any, check func(path, string)) {
	list, isList := value.([]any)
	if !isList {
		c.value(at, value, check)
		return
	}
	if len(list) == 0 {
		c.warn(at, "the list is empty, and AWS may refuse it; add a value or remove the statement")
	}
	for i, item := range list {
		c.value(at.index(i), item, check)
	}
}

func (c *checker) value(at path, value any, check func(path, string)) {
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
