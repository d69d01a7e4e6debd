package fakeaws

import (
	"strings"
	"unicode/utf8"
)

var errNoLogStream = refuse("ResourceNotFoundException", "The specified log stream does not exist.")

func (g *logGroup) describeStream(name string) Object {
	return Object{
		"logStreamName": name, "arn": text(g.fields, "logGroupArn") + ":log-stream:" + name,
		"creationTime": g.fields["creationTime"], "storedBytes": 0,
	}
}

func createLogStream(c *call, g *logGroup) (Object, error) {
	name := text(c.in, "logStreamName")
	if name == "" || utf8.RuneCountInString(name) > 512 || strings.ContainsAny(name, ":*") {
		return nil, invalidLogs("Value '%s' at 'logStreamName' failed to satisfy constraint", name)
	}
	if _, exists := g.streams[name]; exists {
		return nil, refuse("ResourceAlreadyExistsException", "The specified log stream already exists")
	}
	g.streams[name] = nil
	return nil, nil
}

func describeLogStreams(c *call, g *logGroup) (Object, error) {
	found := map[string]any{}
	for name := range g.streams {
		if strings.HasPrefix(name, text(c.in, "logStreamNamePrefix")) {
			found[name] = g.describeStream(name)
		}
	}
	return paging{"limit", "nextToken", "nextToken", 50, 50, "InvalidParameterException"}.list(c, "logStreams", found)
}

func deleteLogStream(c *call, g *logGroup) (Object, error) {
	if _, exists := g.streams[text(c.in, "logStreamName")]; !exists {
		return nil, errNoLogStream
	}
	delete(g.streams, text(c.in, "logStreamName"))
	return nil, nil
}
