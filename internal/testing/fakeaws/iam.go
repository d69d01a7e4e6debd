package fakeaws

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
)

var iamHandlers = map[string]handler{
	"GetUser": getUser,

	"CreateRole":                    createRole,
	"ListRoles":                     listRoles,
	"GetRole":                       on((*call).role, getRole),
	"DeleteRole":                    on((*call).role, deleteRole),
	"UpdateRole":                    on((*call).role, updateRole),
	"UpdateRoleDescription":         on((*call).role, updateRole),
	"UpdateAssumeRolePolicy":        on((*call).role, updateTrustPolicy),
	"PutRolePermissionsBoundary":    on((*call).role, setBoundary),
	"DeleteRolePermissionsBoundary": on((*call).role, setBoundary),
	"TagRole":                       on((*call).roleTags, tagIAM),
	"UntagRole":                     on((*call).roleTags, untagIAM),
	"ListRoleTags":                  on((*call).roleTags, listIAMTags),

	"SimulatePrincipalPolicy": simulatePrincipalPolicy,

	"PutRolePolicy":    on((*call).role, putRolePolicy),
	"GetRolePolicy":    on((*call).role, getRolePolicy),
	"DeleteRolePolicy": on((*call).role, deleteRolePolicy),
	"ListRolePolicies": on((*call).role, listRolePolicies),

	"AttachRolePolicy":         on((*call).role, attachRolePolicy),
	"DetachRolePolicy":         on((*call).role, detachRolePolicy),
	"ListAttachedRolePolicies": on((*call).role, listAttachedRolePolicies),
	"ListEntitiesForPolicy":    on((*call).policy, listEntitiesForPolicy),

	"CreatePolicy": createPolicy,
	"ListAccountAliases": func(*call) (Object, error) {
		return Object{"AccountAliases": []any{AccountAlias}, "IsTruncated": false}, nil
	},
	"ListPolicies":            listPolicies,
	"GetPolicy":               on((*call).policy, getPolicy),
	"GetPolicyVersion":        on((*call).policy, getPolicyVersion),
	"ListPolicyVersions":      on((*call).policy, listPolicyVersions),
	"DeletePolicy":            on((*call).ownPolicy, deletePolicy),
	"CreatePolicyVersion":     on((*call).ownPolicy, createPolicyVersion),
	"SetDefaultPolicyVersion": on((*call).ownPolicy, setDefaultPolicyVersion),
	"DeletePolicyVersion":     on((*call).ownPolicy, deletePolicyVersion),
	"TagPolicy":               on((*call).policyTags, tagIAM),
	"UntagPolicy":             on((*call).policyTags, untagIAM),
	"ListPolicyTags":          on((*call).policyTags, listIAMTags),

	"CreateInstanceProfile":         createInstanceProfile,
	"GetInstanceProfile":            on((*call).instanceProfile, getInstanceProfile),
	"DeleteInstanceProfile":         on((*call).instanceProfile, deleteInstanceProfile),
	"AddRoleToInstanceProfile":      on((*call).instanceProfile, addRoleToInstanceProfile),
	"RemoveRoleFromInstanceProfile": on((*call).instanceProfile, removeRoleFromInstanceProfile),
	"ListInstanceProfilesForRole":   on((*call).role, listInstanceProfilesForRole),
	"TagInstanceProfile":            on((*call).instanceProfileTags, tagIAM),
	"UntagInstanceProfile":          on((*call).instanceProfileTags, untagIAM),
	"ListInstanceProfileTags":       on((*call).instanceProfileTags, listIAMTags),
}

var (
	iamName = regexp.MustCompile(`^[\w+=,.@-]+$`)
	iamPath = regexp.MustCompile(`^/([!-~]{1,510}/)?$`)
)

// An entity is what roles, managed policies and instance profiles have in common.
type entity struct {
	name, path, arn, id string
	created             time.Time
	tags                map[string]string
}

// newEntity reads the name, path and tags of a create.
func (c *call) newEntity(kind, idPrefix, nameKey string, longest int) (entity, error) {
	name, err := c.iamName(nameKey, longest)
	path := cmp.Or(text(c.in, "Path"), "/")
	switch {
	case err != nil:
		return entity{}, err
	case !iamPath.MatchString(path):
		return entity{}, refuse("ValidationError", "The specified value for path is invalid. It must begin and end with / and contain only alphanumeric characters and/or / characters.")
	case c.in["Tags"] != nil && c.settings.RefuseTaggedCreates:
		return entity{}, refuse("InvalidInput", "Tagging on create is not supported in this partition.")
	}
	e := entity{name, path, c.region.iamARN(Account, kind+path+name), idPrefix + strings.ToUpper(c.newID(17)), c.now(), map[string]string{}}
	_, err = tagIAM(c, e.tags)
	return e, err
}

// summary is the entity as a list shows it. The kind starts the names of two members.
func (e entity) summary(kind string) Object {
	return Object{kind + "Name": e.name, kind + "Id": e.id, "Path": e.path, "Arn": e.arn, "CreateDate": e.created}
}

// withTags adds the tags, if there are any.
func (e entity) withTags(out Object) Object {
	if len(e.tags) > 0 {
		out["Tags"] = pairs(e.tags, "Key", "Value")
	}
	return out
}

// global is where IAM keeps what belongs to no region.
func (c *call) global() *region { return c.server.region("") }

func conflict(code, format string, args ...any) error {
	return refuseWith(http.StatusConflict, code, format, args...)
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

func getUser(c *call) (Object, error) {
	if _, assumed := c.server.sessions[c.AccessKey]; assumed {
		return nil, refuse("ValidationError", "Must specify userName when calling with non-User credentials")
	}
	user := c.caller()
	return Object{"User": Object{"Arn": user.arn, "UserId": user.id, "UserName": lastSegment(user.arn), "Path": "/", "CreateDate": c.now()}}, nil
}

func (c *call) iamPage(key string, names []string, describe func(string) any) (Object, error) {
	size, ok := pageSize(c.in, "MaxItems", 100, 1000)
	if !ok {
		return nil, refuse("ValidationError", "MaxItems must be between 1 and 1000")
	}
	names, next := c.page(names, text(c.in, "Marker"), size)
	return withoutBlanks(Object{key: listOf(names, describe), "IsTruncated": next != "", "Marker": next}), nil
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

// percentEncode follows RFC 3986, in which a space is never a plus.
func percentEncode(document string) string {
	return strings.ReplaceAll(url.QueryEscape(document), "+", "%20")
}

func iamNotFound(c *call) (Object, error) {
	switch {
	case c.in["RoleName"] != nil:
		return nil, noSuchEntity("role with name " + text(c.in, "RoleName"))
	case c.in["PolicyArn"] != nil:
		return nil, noSuchPolicy(text(c.in, "PolicyArn"))
	}
	return nil, noSuchEntity("entity")
}

func iamContents(in *region, all Snapshot) {
	for _, r := range in.server.roles {
		all.add("iam/role", r.name, r.describe())
		for name, document := range r.policies {
			all.add("iam/role-policy", r.name+":"+name, document)
		}
		for arn := range r.attached {
			all.add("iam/role-policy-attachment", r.name+"/"+arn, true)
		}
	}
	for arn, p := range stored[managedPolicy](in) {
		all.add("iam/policy", arn, withDefaults(p.withTags(p.summary("Policy")), Object{
			"Description": p.description, "Document": p.version(p.defaultVersion).document,
		}))
	}
	for _, p := range stored[instanceProfile](in) {
		all.add("iam/instance-profile", p.name, p.describe())
	}
}

func tagIAM(c *call, tags map[string]string) (Object, error) {
	switch err := addTags(tags, objects(c.in, "Tags"), "Key", "Value"); {
	case errors.Is(err, errTooManyTags):
		return nil, conflict("LimitExceeded", "%v", err)
	case err != nil:
		return nil, refuse("InvalidInput", "%v", err)
	}
	return nil, nil
}

func untagIAM(c *call, tags map[string]string) (Object, error) {
	removeTags(tags, texts(c.in, "TagKeys"))
	return nil, nil
}

func listIAMTags(c *call, tags map[string]string) (Object, error) {
	return c.iamPage("Tags", sortedKeys(tags), func(key string) any { return Object{"Key": key, "Value": tags[key]} })
}

func checkCharacters(document string) error {
	if strings.ContainsFunc(document, func(ch rune) bool { return ch > 0xFF || ch < ' ' && !isSpace(ch) }) {
		return refuse("ValidationError", "The specified value for policyDocument is invalid. It must contain only printable ASCII characters.")
	}
	return nil
}

// checkIdentityPolicy checks an inline or a managed policy.
func checkIdentityPolicy(document string) error {
	if err := checkCharacters(document); err != nil {
		return err
	}
	if err := checkRolePolicy(document); err != nil {
		return refuse("MalformedPolicyDocument", "%v", err)
	}
	return nil
}

// AccountAlias is the alias of Account.
const AccountAlias = "fake-account"
