package fakeaws

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var logsHandlers = map[string]handler{
	"CreateLogGroup":                createLogGroup,
	"DescribeLogGroups":             describeLogGroups,
	"DeleteLogGroup":                on((*call).logGroup, deleteLogGroup),
	"PutRetentionPolicy":            on((*call).logGroup, putRetentionPolicy),
	"DeleteRetentionPolicy":         on((*call).logGroup, clearLogSetting("retentionInDays")),
	"AssociateKmsKey":               on((*call).logGroup, associateKMSKey),
	"DisassociateKmsKey":            on((*call).logGroup, clearLogSetting("kmsKeyId")),
	"PutLogGroupDeletionProtection": on((*call).logGroup, protectLogGroup),
	"CreateLogStream":               on((*call).logGroup, createLogStream),
	"DescribeLogStreams":            on((*call).logGroup, describeLogStreams),
	"DeleteLogStream":               on((*call).logGroup, deleteLogStream),
	"GetLogEvents":                  on((*call).logGroup, getLogEvents),
	"TagResource":                   on((*call).taggedLogGroup, tagLogGroup),
	"UntagResource":                 on((*call).taggedLogGroup, untagLogGroup),
	"ListTagsForResource":           on((*call).taggedLogGroup, listLogGroupTags),
	"ListTagsLogGroup":              on((*call).logGroup, listLogGroupTags),
}

var (
	errNoLogGroup = refuse("ResourceNotFoundException", "The specified log group does not exist.")

	logGroupName  = regexp.MustCompile(`^[\w./#-]{1,512}$`)
	retentionDays = []int{1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653}
)

type logGroup struct {
	fields  Object
	tags    map[string]string
	streams map[string][]Object // events, oldest first
}

func invalidLogs(format string, args ...any) error {
	return refuse("InvalidParameterException", format, args...)
}

func logsNotFound(c *call) (Object, error) {
	if c.Operation == "DescribeLogGroups" {
		return Object{"logGroups": []any{}}, nil
	}
	return nil, errNoLogGroup
}

func logsContents(r *region, all Snapshot) {
	for _, g := range stored[logGroup](r) {
		all.add("logs/log-group", text(g.fields, "logGroupArn"), tagged(g.fields, g.tags))
		for name := range g.streams {
			all.add("logs/log-stream", text(g.describeStream(name), "arn"), g.describeStream(name))
		}
	}
}

// logGroup finds a group by its name, or by its ARN without the final ":*".
func (r *region) logGroup(reference string) (*logGroup, error) {
	if g := stored[logGroup](r)[strings.TrimPrefix(reference, r.arn(Logs, "log-group:"))]; g != nil {
		return g, nil
	}
	return nil, errNoLogGroup
}

func (c *call) logGroup() (*logGroup, error) {
	return c.region.logGroup(cmp.Or(text(c.in, "logGroupName"), text(c.in, "logGroupIdentifier")))
}

func (c *call) taggedLogGroup() (*logGroup, error) {
	arn := text(c.in, "resourceArn")
	if !strings.HasPrefix(arn, "arn:") || strings.HasSuffix(arn, "*") {
		return nil, refuse("ValidationException", "Invalid resourceArn")
	}
	return c.region.logGroup(arn)
}

func (c *call) newLogGroup(name string) *logGroup {
	arn := c.region.arn(Logs, "log-group:"+name)
	return &logGroup{tags: map[string]string{}, streams: map[string][]Object{}, fields: Object{
		"logGroupName": name, "logGroupArn": arn, "arn": arn + ":*", "creationTime": c.now().UnixMilli(),
		"logGroupClass": "STANDARD", "deletionProtectionEnabled": false, "metricFilterCount": 0, "storedBytes": 0,
	}}
}

func createLogGroup(c *call) (Object, error) {
	name := text(c.in, "logGroupName")
	switch {
	case !logGroupName.MatchString(name) || strings.HasPrefix(name, "aws/"):
		return nil, invalidLogs("Value '%s' at 'logGroupName' failed to satisfy constraint", name)
	case !slices.Contains([]string{"", "STANDARD", "INFREQUENT_ACCESS", "DELIVERY"}, text(c.in, "logGroupClass")):
		return nil, invalidLogs("Value at 'logGroupClass' failed to satisfy constraint")
	case stored[logGroup](c.region)[name] != nil:
		return nil, refuse("ResourceAlreadyExistsException", "The specified log group already exists")
	case c.in["tags"] != nil && c.settings.RefuseTaggedCreates:
		return nil, invalidLogs("Tagging on create is not supported in this partition.")
	}
	g := c.newLogGroup(name)
	maps.Copy(g.fields, pick(c.in, "logGroupClass", "deletionProtectionEnabled"))
	if g.fields["logGroupClass"] == "DELIVERY" {
		g.fields["retentionInDays"] = 2
	}
	if c.in["kmsKeyId"] != nil {
		if _, err := associateKMSKey(c, g); err != nil {
			return nil, err
		}
	}
	if c.in["tags"] != nil {
		if _, err := tagLogGroup(c, g); err != nil {
			return nil, err
		}
	}
	stored[logGroup](c.region)[name] = g
	return nil, nil
}

func describeLogGroups(c *call) (Object, error) {
	identifiers, pattern := texts(c.in, "logGroupIdentifiers"), text(c.in, "logGroupNamePattern")
	switch {
	case len(pick(c.in, "logGroupIdentifiers", "logGroupNamePrefix", "logGroupNamePattern")) > 1:
		return nil, invalidLogs("logGroupIdentifiers, logGroupNamePrefix and logGroupNamePattern are mutually exclusive.")
	case c.in["logGroupIdentifiers"] != nil && (len(identifiers) < 1 || len(identifiers) > 50):
		return nil, invalidLogs("logGroupIdentifiers must have between 1 and 50 items.")
	}
	found := map[string]any{}
	for name, g := range stored[logGroup](c.region) {
		switch {
		case !allows(identifiers, name) && !allows(identifiers, text(g.fields, "logGroupArn")):
		case !strings.HasPrefix(name, text(c.in, "logGroupNamePrefix")) || !matches(g.fields, c.in, "logGroupClass"):
		case pattern == "":
			found[name] = g.fields
		case strings.Contains(name, pattern):
			found[name] = pick(g.fields, "arn", "creationTime", "logGroupName")
		}
	}
	return paging{"limit", "nextToken", "nextToken", 50, 50, "InvalidParameterException"}.list(c, "logGroups", found)
}

func deleteLogGroup(c *call, g *logGroup) (Object, error) {
	if g.fields["deletionProtectionEnabled"] == true {
		return nil, refuse("ValidationException", "Cannot delete log group with deletion protection enabled. Disable deletion protection first.")
	}
	delete(stored[logGroup](c.region), text(g.fields, "logGroupName"))
	return nil, nil
}

func putRetentionPolicy(c *call, g *logGroup) (Object, error) {
	days := number(c.in, "retentionInDays")
	switch {
	case g.fields["logGroupClass"] == "DELIVERY":
		return nil, invalidLogs("The retention of a log group of the Delivery class cannot be changed.")
	case !slices.Contains(retentionDays, days):
		return nil, invalidLogs("Invalid retention value. Valid values are: %v", retentionDays)
	}
	g.fields["retentionInDays"] = days
	return nil, nil
}

func associateKMSKey(c *call, g *logGroup) (Object, error) {
	if !strings.HasPrefix(text(c.in, "kmsKeyId"), "arn:") {
		return nil, invalidLogs("Specified KMS Key Id is not a valid ARN.")
	}
	g.fields["kmsKeyId"] = c.in["kmsKeyId"]
	return nil, nil
}

func clearLogSetting(key string) func(*call, *logGroup) (Object, error) {
	return func(_ *call, g *logGroup) (Object, error) {
		delete(g.fields, key)
		return nil, nil
	}
}

func protectLogGroup(c *call, g *logGroup) (Object, error) {
	g.fields["deletionProtectionEnabled"] = c.in["deletionProtectionEnabled"] == true
	return nil, nil
}

func tagLogGroup(c *call, g *logGroup) (Object, error) {
	if len(object(c.in, "tags")) == 0 {
		return nil, invalidLogs("Value at 'tags' failed to satisfy constraint: Member must have length greater than or equal to 1")
	}
	if err := addTagMap(g.tags, object(c.in, "tags")); err != nil {
		return nil, invalidLogs("%v", err)
	}
	return nil, nil
}

func untagLogGroup(c *call, g *logGroup) (Object, error) {
	removeTags(g.tags, texts(c.in, "tagKeys"))
	return nil, nil
}

func listLogGroupTags(_ *call, g *logGroup) (Object, error) {
	return Object{"tags": tagMap(g.tags)}, nil
}

// getLogEvents reads from the end unless told otherwise. As in AWS, both tokens are always
// there, and the end of the stream shows in a token that is the same as the one sent.
func getLogEvents(c *call, g *logGroup) (Object, error) {
	events, exists := g.streams[text(c.in, "logStreamName")]
	if !exists {
		return nil, errNoLogStream
	}
	size, ok := pageSize(c.in, "limit", 10000, 10000)
	if !ok {
		return nil, invalidLogs("limit must be between 1 and 10000")
	}
	size = min(size, cmp.Or(c.settings.LongestPage, size))

	forward, at := c.in["startFromHead"] == true, len(events)
	if direction, position, given := strings.Cut(text(c.in, "nextToken"), "/"); given {
		n, _ := strconv.Atoi(position)
		forward, at = direction == "f", min(max(n, 0), len(events))
	} else if forward {
		at = 0
	}
	start, end := max(0, at-size), at
	if forward {
		start, end = at, min(len(events), at+size)
	}
	return Object{
		"events":            listOf(events[start:end], itself),
		"nextBackwardToken": fmt.Sprint("b/", start), "nextForwardToken": fmt.Sprint("f/", end),
	}, nil
}
