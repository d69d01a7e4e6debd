package fakeaws

import (
	"cmp"
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var ssmHandlers = map[string]handler{
	"PutParameter":           putParameter,
	"GetParameter":           getParameter,
	"GetParameters":          getParameters,
	"DescribeParameters":     describeParameters,
	"DeleteParameter":        deleteParameter,
	"AddTagsToResource":      on((*call).taggedParameter, tagParameter),
	"RemoveTagsFromResource": on((*call).taggedParameter, untagParameter),
	"ListTagsForResource":    on((*call).taggedParameter, listParameterTags),
}

var (
	errNoParameter       = refuse("ParameterNotFound", "")
	errNoTaggedParameter = refuse("InvalidResourceId", "")

	parameterName     = regexp.MustCompile(`^([\w.-]+|(/[\w.-]+){1,15})$`)
	reservedParameter = regexp.MustCompile(`(?i)^/?(aws|ssm)`)
)

const standardValueSize, advancedValueSize = 4096, 8192

type parameter struct {
	// fields are what DescribeParameters returns.
	fields Object
	// values are those of every version, oldest first.
	values []string
	tags   map[string]string
}

func invalidSSM(format string, args ...any) error {
	return refuse("ValidationException", format, args...)
}

func ssmNotFound(c *call) (Object, error) {
	switch {
	case c.Operation == "DescribeParameters":
		return Object{"Parameters": []any{}}, nil
	case c.Operation == "GetParameters":
		return Object{"Parameters": []any{}, "InvalidParameters": c.in["Names"]}, nil
	case c.in["ResourceId"] != nil:
		return nil, errNoTaggedParameter
	}
	return nil, errNoParameter
}

func ssmContents(r *region, all Snapshot) {
	for _, p := range stored[parameter](r) {
		all.add("ssm/parameter", text(p.fields, "ARN"), withDefaults(Object{"Value": p.values[len(p.values)-1]}, tagged(p.fields, p.tags)))
	}
}

// parameter finds one by name or ARN. A name outside any hierarchy may be given with or without its slash.
func (r *region) parameter(reference string) *parameter {
	return stored[parameter](r)[strings.TrimPrefix(strings.TrimPrefix(reference, r.arn(SSM, "parameter")), "/")]
}

func (c *call) taggedParameter() (*parameter, error) {
	if p := c.region.parameter(text(c.in, "ResourceId")); p != nil && c.in["ResourceType"] == "Parameter" {
		return p, nil
	}
	return nil, errNoTaggedParameter
}

func putParameter(c *call) (Object, error) {
	name, value := strings.TrimSpace(text(c.in, "Name")), text(c.in, "Value")
	key, p := strings.TrimPrefix(name, "/"), c.region.parameter(name)
	switch {
	case !parameterName.MatchString(name):
		return nil, invalidSSM("Parameter name must be a fully qualified name of letters, numbers and the symbols .-_")
	case reservedParameter.MatchString(name):
		return nil, refuse("AccessDeniedException", "No access to reserved parameter name: %s.", key)
	case c.in["Overwrite"] == true && len(objects(c.in, "Tags")) > 0:
		return nil, invalidSSM("Invalid request: tags and overwrite can't be used together.")
	case p != nil && c.in["Overwrite"] != true:
		return nil, refuse("ParameterAlreadyExists", "The parameter already exists. To overwrite this value, set the overwrite option in the request to true.")
	case p == nil:
		p = &parameter{tags: map[string]string{}, fields: Object{"Name": name, "ARN": c.region.arn(SSM, "parameter/"+key), "DataType": "text", "Policies": []any{}}}
	}
	fields := withoutBlanks(withDefaults(pick(c.in, "Type", "Description", "AllowedPattern", "DataType"), p.fields))
	if delete(fields, "KeyId"); fields["Type"] == "SecureString" {
		fields["KeyId"] = cmp.Or(text(c.in, "KeyId"), "alias/aws/ssm")
	}
	fields["Tier"] = cmp.Or(text(c.in, "Tier"), text(p.fields, "Tier"), "Standard")
	if fields["Tier"] == "Intelligent-Tiering" {
		if fields["Tier"] = cmp.Or(text(p.fields, "Tier"), "Standard"); len(value) > standardValueSize {
			fields["Tier"] = "Advanced"
		}
	}
	if err := checkParameter(c.in, p.fields, fields); err != nil {
		return nil, err
	}
	if _, err := tagParameter(c, p); err != nil {
		return nil, err
	}
	p.fields, p.values = fields, append(p.values, value)
	maps.Copy(p.fields, Object{"Version": len(p.values), "LastModifiedDate": epoch(c.now())})
	stored[parameter](c.region)[key] = p
	return pick(p.fields, "Version", "Tier"), nil
}

func checkParameter(in, before, after Object) error {
	value := text(in, "Value")
	pattern, err := regexp.Compile(text(after, "AllowedPattern"))
	switch {
	case !slices.Contains([]string{"String", "StringList", "SecureString"}, text(after, "Type")):
		return invalidSSM("A parameter type is required when you create a parameter.")
	case in["KeyId"] != nil && after["Type"] != "SecureString":
		return invalidSSM("KeyId is required for SecureString type parameter only.")
	case before["Tier"] == "Advanced" && after["Tier"] == "Standard":
		return invalidSSM("This parameter uses the advanced-parameter tier. You can't downgrade a parameter from the advanced-parameter tier to the standard-parameter tier.")
	case value == "" || len(value) > advancedValueSize || len(value) > standardValueSize && after["Tier"] == "Standard":
		return invalidSSM("Value '%s' at 'value' failed to satisfy constraint: its length is not allowed in the tier %s.", value, after["Tier"])
	case err != nil:
		return refuse("InvalidAllowedPatternException", "The request doesn't meet the regular expression requirement.")
	case !pattern.MatchString(value):
		return refuse("ParameterPatternMismatchException", "Parameter value, %s, failed to satisfy constraint: %s", value, pattern)
	}
	return nil
}

// readParameter takes a name or an ARN, which may end in a colon and a version.
func (c *call) readParameter(reference string) (Object, error) {
	p, selector := c.region.parameter(reference), ""
	if colon := strings.LastIndexByte(reference, ':'); p == nil && colon >= 0 {
		p, selector = c.region.parameter(reference[:colon]), reference[colon:]
	}
	if p == nil {
		return nil, errNoParameter
	}
	out := pick(p.fields, "ARN", "DataType", "LastModifiedDate", "Name", "Type", "Version")
	if selector != "" {
		out["Selector"], out["Version"] = selector, number(Object{"version": selector[1:]}, "version")
	}
	version := number(out, "Version")
	if version < 1 || version > len(p.values) {
		return nil, refuse("ParameterVersionNotFound", "Systems Manager could not find version %s of %s.", selector[1:], out["Name"])
	}
	if out["Value"] = p.values[version-1]; out["Type"] == "SecureString" && c.in["WithDecryption"] != true {
		out["Value"] = "AQICAH" + base64.StdEncoding.EncodeToString([]byte(p.values[version-1]))
	}
	return out, nil
}

func getParameter(c *call) (Object, error) {
	found, err := c.readParameter(text(c.in, "Name"))
	return Object{"Parameter": found}, err
}

func getParameters(c *call) (Object, error) {
	names, found, invalid := texts(c.in, "Names"), []any{}, []any{}
	if len(names) < 1 || len(names) > 10 {
		return nil, invalidSSM("Value at 'names' failed to satisfy constraint: Member must have length between 1 and 10")
	}
	for _, name := range slices.Sorted(slices.Values(names)) {
		if p, err := c.readParameter(name); err == nil {
			found = append(found, p)
		} else {
			invalid = append(invalid, name)
		}
	}
	return Object{"Parameters": found, "InvalidParameters": invalid}, nil
}

func describeParameters(c *call) (Object, error) {
	all := maps.Clone(stored[parameter](c.region))
	for _, filter := range objects(c.in, "ParameterFilters") {
		values, option := texts(filter, "Values"), cmp.Or(text(filter, "Option"), "Equals")
		if filter["Key"] != "Name" || option != "Equals" && option != "BeginsWith" || len(values) < 1 || len(values) > 50 {
			return nil, refuse("InvalidFilterKey", "fakeaws filters by 1 to 50 names, with Equals or BeginsWith")
		}
		maps.DeleteFunc(all, func(key string, _ *parameter) bool {
			return !slices.ContainsFunc(values, func(value string) bool {
				value = strings.TrimPrefix(value, "/")
				return key == value || option == "BeginsWith" && strings.HasPrefix(key, value)
			})
		})
	}
	found := map[string]any{}
	for key, p := range all {
		found[key] = p.fields
	}
	return paging{"MaxResults", "NextToken", "NextToken", 10, 50, "ValidationException"}.list(c, "Parameters", found)
}

func deleteParameter(c *call) (Object, error) {
	key := strings.TrimPrefix(text(c.in, "Name"), "/")
	if stored[parameter](c.region)[key] == nil {
		return nil, errNoParameter
	}
	delete(stored[parameter](c.region), key)
	return nil, nil
}

func tagParameter(c *call, p *parameter) (Object, error) {
	if err := addTags(p.tags, objects(c.in, "Tags"), "Key", "Value"); err != nil {
		return nil, invalidSSM("%v", err)
	}
	return nil, nil
}

func untagParameter(c *call, p *parameter) (Object, error) {
	removeTags(p.tags, texts(c.in, "TagKeys"))
	return nil, nil
}

func listParameterTags(_ *call, p *parameter) (Object, error) {
	return Object{"TagList": pairs(p.tags, "Key", "Value")}, nil
}
