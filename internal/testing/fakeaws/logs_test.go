package fakeaws_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func TestLogGroups(t *testing.T) {
	w := newWorld(t)
	logs := func(operation, body string) (fakeaws.Object, error) {
		return w.post(fakeaws.Logs, operation, "%s", body)
	}
	must(logs("CreateLogGroup", `{"logGroupName":"web","deletionProtectionEnabled":true}`))
	must(logs("CreateLogGroup", `{"logGroupName":"web-2"}`))

	const arn = "arn:aws:logs:us-east-1:123456789012:log-group:web"
	for want, request := range map[string][2]string{
		"ResourceAlreadyExists": {"CreateLogGroup", `{"logGroupName":"web"}`},
		"Invalid retention":     {"PutRetentionPolicy", `{"logGroupName":"web","retentionInDays":2}`},
		"deletion protection":   {"DeleteLogGroup", `{"logGroupName":"web"}`},
		"Invalid resourceArn":   {"ListTagsForResource", `{"resourceArn":"` + arn + `:*"}`},
		"mutually exclusive":    {"DescribeLogGroups", `{"logGroupNamePrefix":"w","logGroupIdentifiers":["web"]}`},
		"stream does not exist": {"GetLogEvents", `{"logGroupName":"web","logStreamName":"none"}`},
	} {
		wantRefusal(t, errorOf(logs(request[0], request[1])), want)
	}
	wantJSON(t, must(logs("DescribeLogGroups", `{"logGroupNamePrefix":"web","limit":1}`)), `"nextToken":"web-2"`)
	wantJSON(t, must(logs("DescribeLogGroups", `{"logGroupIdentifiers":["none","web-2"]}`)), `{"logGroups":[{"arn":"`+arn+`-2:*"`)
}
