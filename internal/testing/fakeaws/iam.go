package fakeaws

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

var iamHandlers = map[string]handler{
	"GetUser":          getUser,
	"CreateRole":       createRole,
	"ListRoles":        listRoles,
	"GetRole":          onRole(func(_ *call, r *role) (Object, error) { return Object{"Role": r.describe()}, nil }),
	"DeleteRole":       onRole(deleteRole),
	"PutRolePolicy":    onRole(putRolePolicy),
	"GetRolePolicy":    onRole(getRolePolicy),
	"DeleteRolePolicy": onRole(deleteRolePolicy),
	"ListRolePolicies": onRole(listRolePolicies),
}

// inlineQuota is the number of characters, white space aside, in all of a role's inline policies.
const inlineQuota = 10240

var iamName = regexp.MustCompile(`^[\w+=,.@-]+$`)

type role struct {
	name, path, arn, id string
	trustPolicy         string
	created             time.Time
	policies            map[string]string
}

func noSuchEntity(what string) error {
	return refuseWith(http.StatusNotFound, "NoSuchEntity", "The %s cannot be found.", what)
}

func (c *call) iamName(key string, longest int) (string, error) {
	name := text(c.in, key)
	if len(name) > longest || !iamName.MatchString(name) {
		return "", refuse("ValidationError", "The specified value for %s is invalid. It must have at most %d alphanumeric characters and/or the following: +=,.@_-", key, longest)
	}
	return name, nil
}

func onRole(handle func(*call, *role) (Object, error)) handler {
	return func(c *call) (Object, error) {
		name, err := c.iamName("RoleName", 64)
		if err != nil {
			return nil, err
		}
		r := c.server.roles[strings.ToLower(name)]
		if r == nil {
			return nil, noSuchEntity("role with name " + name)
		}
		return handle(c, r)
	}
}

func getUser(c *call) (Object, error) {
	if _, assumed := c.server.sessions[c.AccessKey]; assumed {
		return nil, refuse("ValidationError", "Must specify userName when calling with non-User credentials")
	}
	user := c.caller()
	return Object{"User": Object{"Arn": user.arn, "UserId": user.id, "UserName": lastSegment(user.arn), "Path": "/", "CreateDate": c.now()}}, nil
}

func createRole(c *call) (Object, error) {
	name, err := c.iamName("RoleName", 64)
	if err != nil {
		return nil, err
	}
	if c.server.roles[strings.ToLower(name)] != nil {
		return nil, refuseWith(http.StatusConflict, "EntityAlreadyExists", "Role with name %s already exists.", name)
	}
	path := cmp.Or(text(c.in, "Path"), "/")
	r := &role{
		name:        name,
		path:        path,
		arn:         c.region.iamARN(Account, "role"+path+name),
		id:          "AROA" + strings.ToUpper(c.newID(17)),
		trustPolicy: text(c.in, "AssumeRolePolicyDocument"),
		created:     c.now(),
		policies:    map[string]string{},
	}
	c.server.roles[strings.ToLower(name)] = r
	return Object{"Role": r.describe()}, nil
}

func (r *role) describe() Object {
	return Object{
		"RoleName": r.name, "Path": r.path, "Arn": r.arn, "RoleId": r.id,
		"CreateDate": r.created, "AssumeRolePolicyDocument": percentEncode(r.trustPolicy),
	}
}

func deleteRole(c *call, r *role) (Object, error) {
	if len(r.policies) > 0 {
		return nil, refuseWith(http.StatusConflict, "DeleteConflict", "Cannot delete entity, must delete policies first.")
	}
	delete(c.server.roles, strings.ToLower(r.name))
	return nil, nil
}

func listRoles(c *call) (Object, error) {
	names := slices.DeleteFunc(sortedKeys(c.server.roles), func(name string) bool {
		return !strings.HasPrefix(c.server.roles[name].path, text(c.in, "PathPrefix"))
	})
	return c.iamPage("Roles", names, func(name string) any { return c.server.roles[name].describe() })
}

func listRolePolicies(c *call, r *role) (Object, error) {
	return c.iamPage("PolicyNames", sortedKeys(r.policies), func(name string) any { return name })
}

func (c *call) iamPage(key string, names []string, describe func(string) any) (Object, error) {
	size, ok := pageSize(c.in, "MaxItems", 100, 1000)
	if !ok {
		return nil, refuse("ValidationError", "MaxItems must be between 1 and 1000")
	}
	names, next := c.page(names, text(c.in, "Marker"), size)
	return withoutBlanks(Object{key: listOf(names, describe), "IsTruncated": next != "", "Marker": next}), nil
}

func putRolePolicy(c *call, r *role) (Object, error) {
	name, err := c.iamName("PolicyName", 128)
	if err != nil {
		return nil, err
	}
	document := text(c.in, "PolicyDocument")
	if strings.ContainsFunc(document, func(ch rune) bool { return ch > 0xFF || ch < ' ' && !isSpace(ch) }) {
		return nil, refuse("ValidationError", "The specified value for policyDocument is invalid. It must contain only printable ASCII characters.")
	}
	if err := checkRolePolicy(document); err != nil {
		return nil, refuse("MalformedPolicyDocument", "%v", err)
	}
	used := policySize(document)
	for other, policy := range r.policies {
		if other != name {
			used += policySize(policy)
		}
	}
	if used > inlineQuota {
		return nil, refuseWith(http.StatusConflict, "LimitExceeded", "Maximum policy size of %d bytes exceeded for role %s", inlineQuota, r.name)
	}
	r.policies[name] = document
	return nil, nil
}

func isSpace(ch rune) bool { return ch == ' ' || ch == '\t' || ch == '\n' || ch == '\r' }

func policySize(document string) (size int) {
	for _, ch := range document {
		if !isSpace(ch) {
			size++
		}
	}
	return size
}

func (c *call) policyOf(r *role) (name string, err error) {
	name = text(c.in, "PolicyName")
	if _, ok := r.policies[name]; !ok {
		return "", noSuchEntity("role policy with name " + name)
	}
	return name, nil
}

func getRolePolicy(c *call, r *role) (Object, error) {
	name, err := c.policyOf(r)
	return Object{"RoleName": r.name, "PolicyName": name, "PolicyDocument": percentEncode(r.policies[name])}, err
}

func deleteRolePolicy(c *call, r *role) (Object, error) {
	name, err := c.policyOf(r)
	delete(r.policies, name)
	return nil, err
}

// percentEncode follows RFC 3986, in which a space is never a plus.
func percentEncode(document string) string {
	return strings.ReplaceAll(url.QueryEscape(document), "+", "%20")
}

func iamNotFound(c *call) (Object, error) {
	return nil, noSuchEntity("role with name " + text(c.in, "RoleName"))
}

func iamContents(in *region, all Snapshot) {
	for _, r := range in.server.roles {
		all.add("iam/role", r.name, r.describe())
		for name, document := range r.policies {
			all.add("iam/role-policy", r.name+":"+name, document)
		}
	}
}
