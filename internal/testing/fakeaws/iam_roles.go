package fakeaws

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The default quotas of a role: characters in its trust policy, white space aside, and managed policies.
const (
	trustQuota      = 2048
	attachmentQuota = 10
)

type role struct {
	entity
	trustPolicy, description, boundary string
	sessionSeconds                     int
	policies                           map[string]string // inline, by name
	attached                           map[string]bool   // by ARN
}

func (c *call) role() (*role, error) {
	name, err := c.iamName("RoleName", 64)
	if err != nil {
		return nil, err
	}
	if r := c.server.roles[strings.ToLower(name)]; r != nil {
		return r, nil
	}
	return nil, noSuchEntity("role with name " + name)
}

func (c *call) roleTags() (map[string]string, error) {
	r, err := c.role()
	if err != nil {
		return nil, err
	}
	return r.tags, nil
}

func createRole(c *call) (Object, error) {
	e, err := c.newEntity("role", "AROA", "RoleName", 64)
	if err != nil {
		return nil, err
	}
	if c.server.roles[strings.ToLower(e.name)] != nil {
		return nil, conflict("EntityAlreadyExists", "Role with name %s already exists.", e.name)
	}
	r := &role{entity: e, sessionSeconds: 3600, policies: map[string]string{}, attached: map[string]bool{}}
	if r.trustPolicy, err = c.storedTrustPolicy(text(c.in, "AssumeRolePolicyDocument")); err != nil {
		return nil, err
	}
	for _, set := range []func(*call, *role) (Object, error){updateRole, setBoundary} {
		if _, err := set(c, r); err != nil {
			return nil, err
		}
	}
	c.server.roles[strings.ToLower(r.name)] = r
	return Object{"Role": without(r.describe(), "Description", "MaxSessionDuration", "RoleLastUsed")}, nil
}

func getRole(_ *call, r *role) (Object, error) { return Object{"Role": r.describe()}, nil }

// listed is a role as lists show it: without its tags and its boundary.
func (r *role) listed() Object {
	return withoutBlanks(withDefaults(r.summary("Role"), Object{
		"AssumeRolePolicyDocument": percentEncode(r.trustPolicy), "Description": r.description, "MaxSessionDuration": r.sessionSeconds,
	}))
}

func (r *role) describe() Object {
	out := r.withTags(r.listed())
	out["RoleLastUsed"] = Object{}
	if r.boundary != "" {
		out["PermissionsBoundary"] = Object{"PermissionsBoundaryType": "Policy", "PermissionsBoundaryArn": r.boundary}
	}
	return out
}

func updateRole(c *call, r *role) (Object, error) {
	if c.in["MaxSessionDuration"] != nil && !between(3600, 43200)(text(c.in, "MaxSessionDuration")) {
		return nil, refuse("ValidationError", "Value at 'maxSessionDuration' failed to satisfy constraint: Member must be between 3600 and 43200")
	}
	if description, given := c.in["Description"].(string); given {
		if utf8.RuneCountInString(description) > 1000 || checkCharacters(description) != nil {
			return nil, refuse("ValidationError", "Value at 'description' failed to satisfy constraint")
		}
		r.description = description
	}
	r.sessionSeconds = cmp.Or(number(c.in, "MaxSessionDuration"), r.sessionSeconds)
	return Object{"Role": r.listed()}, nil
}

// setBoundary removes the boundary when the request names none.
func setBoundary(c *call, r *role) (Object, error) {
	arn, given := c.in["PermissionsBoundary"].(string)
	if given {
		if _, err := c.managedPolicy(arn); err != nil {
			return nil, err
		}
	}
	r.boundary = arn
	return nil, nil
}

func updateTrustPolicy(c *call, r *role) (Object, error) {
	document, err := c.storedTrustPolicy(text(c.in, "PolicyDocument"))
	if err == nil {
		r.trustPolicy = document
	}
	return nil, err
}

// storedTrustPolicy checks a trust policy, and returns it as IAM rewrites it.
func (c *call) storedTrustPolicy(source string) (string, error) {
	if err := checkCharacters(source); err != nil {
		return "", err
	}
	document, statements, err := parseDocument(source)
	for _, statement := range statements {
		err = cmp.Or(err, c.checkTrustStatement(statement))
		rewriteLists(statement)
	}
	if err != nil {
		return "", refuse("MalformedPolicyDocument", "%v", err)
	}
	if policySize(source) > trustQuota {
		return "", conflict("LimitExceeded", "Cannot exceed quota for ACLSizePerRole: %d", trustQuota)
	}
	document["Statement"] = listOf(statements, func(statement Object) json.RawMessage { return encodeInOrder(statement, statementKeys) })
	return string(encodeInOrder(withDefaults(document, Object{"Version": "2008-10-17"}), documentKeys)), nil
}

func (c *call) checkTrustStatement(statement Object) error {
	switch {
	case statement["Effect"] != "Allow" && statement["Effect"] != "Deny":
		return errSyntax
	case len(pick(statement, "Resource", "NotResource", "NotPrincipal")) > 0:
		return malformed("Has prohibited field Resource or NotPrincipal")
	case statement["Principal"] == "*":
		return malformed(`AssumeRolepolicy contained an invalid principal: "STAR":"*".`)
	}
	if err := rewritePrincipal(statement, c.region); err != nil {
		return err
	}
	for _, arn := range texts(statement, "Principal", "AWS") {
		if strings.HasPrefix(arn, c.region.iamARN(Account, "role/")) && c.server.roles[strings.ToLower(lastSegment(arn))] == nil {
			return malformed(fmt.Sprintf(`%v: "AWS":%q`, errInvalidPrincipal, arn))
		}
	}
	return nil
}

func deleteRole(c *call, r *role) (Object, error) {
	switch {
	case len(c.profilesOf(r)) > 0:
		return nil, conflict("DeleteConflict", "Cannot delete entity, must remove roles from instance profile first.")
	case len(r.attached) > 0:
		return nil, conflict("DeleteConflict", "Cannot delete entity, must detach all policies first.")
	case len(r.policies) > 0:
		return nil, conflict("DeleteConflict", "Cannot delete entity, must delete policies first.")
	}
	delete(c.server.roles, strings.ToLower(r.name))
	return nil, nil
}

func listRoles(c *call) (Object, error) {
	names := where(sortedKeys(c.server.roles), func(name string) bool {
		return strings.HasPrefix(c.server.roles[name].path, text(c.in, "PathPrefix"))
	})
	return c.iamPage("Roles", names, func(name string) any { return c.server.roles[name].listed() })
}

// attachRolePolicy keeps no count: a pair that was attached twice is gone after one detach.
func attachRolePolicy(c *call, r *role) (Object, error) {
	p, err := c.policy()
	if err != nil {
		return nil, err
	}
	if !r.attached[p.arn] && len(r.attached) >= attachmentQuota {
		return nil, conflict("LimitExceeded", "Cannot exceed quota for PoliciesPerRole: %d", attachmentQuota)
	}
	r.attached[p.arn] = true
	return nil, nil
}

func detachRolePolicy(c *call, r *role) (Object, error) {
	arn := text(c.in, "PolicyArn")
	if !r.attached[arn] {
		return nil, noSuchPolicy(arn)
	}
	delete(r.attached, arn)
	return nil, nil
}

func listAttachedRolePolicies(c *call, r *role) (Object, error) {
	return c.iamPage("AttachedPolicies", sortedKeys(r.attached), func(arn string) any {
		return Object{"PolicyArn": arn, "PolicyName": lastSegment(arn)}
	})
}
