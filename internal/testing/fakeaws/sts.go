package fakeaws

import (
	"cmp"
	"strings"
	"time"
)

var stsHandlers = map[string]handler{
	"GetCallerIdentity":         getCallerIdentity,
	"AssumeRole":                assumeRole,
	"AssumeRoleWithWebIdentity": assumeRole,
}

// A session is whoever an access key belongs to.
type session struct{ account, arn, id string }

// caller takes every key that STS did not issue for that of one user.
func (c *call) caller() session {
	if assumed, ok := c.server.sessions[c.AccessKey]; ok {
		return assumed
	}
	return session{Account, c.region.iamARN(Account, "user/terraform"), "AIDAFAKEUSER000000000"}
}

func getCallerIdentity(c *call) (Object, error) {
	who := c.caller()
	return Object{"Account": who.account, "Arn": who.arn, "UserId": who.id}, nil
}

// assumeRole lets anyone assume any role. Only the caller changes: what the new
// credentials see is still the server's one account.
func assumeRole(c *call) (Object, error) {
	arn, name := strings.SplitN(text(c.in, "RoleArn"), ":", 6), text(c.in, "RoleSessionName")
	if len(arn) != 6 || !strings.HasPrefix(arn[5], "role/") {
		return nil, refuse("ValidationError", "%s is not the ARN of a role", text(c.in, "RoleArn"))
	}
	seconds := cmp.Or(number(c.in, "DurationSeconds"), 3600)
	if seconds < 900 || seconds > 43200 {
		return nil, refuse("ValidationError", "DurationSeconds must be between 900 and 43200")
	}
	partition, account, id := arn[1], arn[4], strings.ToUpper(c.newID(16))
	assumed := session{
		account: account,
		arn:     "arn:" + partition + ":sts::" + account + ":assumed-role/" + lastSegment(arn[5]) + "/" + name,
		id:      "AROA" + id + ":" + name,
	}
	c.server.sessions["ASIA"+id] = assumed
	return Object{
		"AssumedRoleUser": Object{"Arn": assumed.arn, "AssumedRoleId": assumed.id},
		"Credentials": Object{
			"AccessKeyId": "ASIA" + id, "SecretAccessKey": "fake-secret-" + id, "SessionToken": "fake-token-" + id,
			"Expiration": c.now().Add(time.Duration(seconds) * time.Second),
		},
	}, nil
}
