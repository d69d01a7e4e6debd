package fakeaws

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// executionRolePolicy is what AWS's AmazonECSTaskExecutionRolePolicy allows.
const executionRolePolicy = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Resource":"*","Action":[
	"ecr:GetAuthorizationToken","ecr:BatchCheckLayerAvailability","ecr:GetDownloadUrlForLayer","ecr:BatchGetImage","logs:CreateLogStream","logs:PutLogEvents"]}]}`

// simulatePrincipalPolicy weighs a role's own policies. It knows no boundary, and has no value for any condition.
func simulatePrincipalPolicy(c *call) (Object, error) {
	r := c.server.roles[strings.ToLower(lastSegment(text(c.in, "PolicySourceArn")))]
	if r == nil {
		return nil, noSuchEntity("role " + text(c.in, "PolicySourceArn"))
	}
	documents := map[string]string{}
	for name, document := range r.policies {
		documents["role_"+r.name+"_"+name] = document
	}
	for arn := range r.attached {
		if p, err := c.managedPolicy(arn); err == nil {
			documents[p.name] = p.version(p.defaultVersion).document
		}
	}
	resources := texts(c.in, "ResourceArns")
	if len(resources) == 0 {
		resources = []string{"*"}
	}
	results := map[string]Object{}
	for _, action := range texts(c.in, "ActionNames") {
		for _, resource := range resources {
			results[action+" "+resource] = evaluate(documents, action, resource)
		}
	}
	return c.iamPage("EvaluationResults", sortedKeys(results), func(key string) any { return results[key] })
}

func evaluate(documents map[string]string, action, resource string) Object {
	matched, missingKeys := map[string][]any{}, []any{}
	for _, source := range sortedKeys(documents) {
		var root Object
		_ = json.Unmarshal([]byte(documents[source]), &root) // It was checked when it was stored.
		statements := objects(root, "Statement")
		if only := object(root, "Statement"); only != nil {
			statements = []Object{only}
		}
		for _, s := range statements {
			if !covers(s, "Action", "(?i)", action) || !covers(s, "Resource", "", resource) {
				continue
			}
			for operator := range object(s, "Condition") {
				missingKeys = append(missingKeys, listOf(sortedKeys(object(s, "Condition", operator)), itself)...)
			}
			if len(object(s, "Condition")) == 0 {
				matched[text(s, "Effect")] = append(matched[text(s, "Effect")], Object{"SourcePolicyId": source})
			}
		}
	}
	result := Object{"EvalActionName": action, "EvalResourceName": resource, "MissingContextValues": missingKeys, "EvalDecision": "implicitDeny", "MatchedStatements": []any{}}
	switch {
	case matched["Deny"] != nil:
		result["EvalDecision"], result["MatchedStatements"] = "explicitDeny", matched["Deny"]
	case matched["Allow"] != nil:
		result["EvalDecision"], result["MatchedStatements"] = "allowed", matched["Allow"]
	}
	return result
}

func covers(statement Object, element, flags, wanted string) bool {
	listed, negated := statement[element], statement[element] == nil
	if negated {
		listed = statement["Not"+element]
	}
	patterns, _ := stringList(listed)
	return negated != slices.ContainsFunc(patterns, func(pattern string) bool {
		return regexp.MustCompile(flags + "^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)) + "$").MatchString(wanted)
	})
}
