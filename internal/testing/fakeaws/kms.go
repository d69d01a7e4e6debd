package fakeaws

import (
	"strings"
)

// The fake has only the keys that AWS manages. With a fallback, all of KMS is moto's.
var kmsHandlers = map[string]handler{"DescribeKey": describeKey, "ListAliases": listAliases}

// managedKeys has the id of the key behind each alias.
var managedKeys = map[string]string{
	"alias/aws/ecr":            "0ec40000-0000-4000-8000-000000000001",
	"alias/aws/secretsmanager": "5ec40000-0000-4000-8000-000000000002",
	"alias/aws/ssm":            "55a00000-0000-4000-8000-000000000003",
}

// managedKeysDate is when they were made, in seconds.
const managedKeysDate = 1700000000

func kmsNotFound(c *call) (Object, error) {
	if c.Operation == "ListAliases" {
		return Object{"Aliases": []any{}, "Truncated": false}, nil
	}
	return nil, refuse("NotFoundException", "Key '%s' does not exist", text(c.in, "KeyId"))
}

// keyARN turns a key's id or alias into its ARN.
func (r *region) keyARN(reference string) string {
	if id := managedKeys[reference]; id != "" {
		reference = id
	}
	return r.arn(KMS, "key/"+lastSegment(reference))
}

func describeKey(c *call) (Object, error) {
	reference := strings.TrimPrefix(text(c.in, "KeyId"), c.region.arn(KMS, ""))
	for alias, id := range managedKeys {
		if reference == alias || reference == id || reference == "key/"+id {
			return Object{"KeyMetadata": Object{
				"AWSAccountId": Account, "KeyId": id, "Arn": c.region.keyARN(id), "CreationDate": managedKeysDate, "Enabled": true,
				"Description": "Default key for " + lastSegment(alias), "KeyUsage": "ENCRYPT_DECRYPT", "KeyState": "Enabled", "Origin": "AWS_KMS",
				"KeyManager": "AWS", "CustomerMasterKeySpec": "SYMMETRIC_DEFAULT", "KeySpec": "SYMMETRIC_DEFAULT", "MultiRegion": false,
			}}, nil
		}
	}
	return kmsNotFound(c)
}

func listAliases(c *call) (Object, error) {
	found := map[string]any{}
	for alias, id := range managedKeys {
		if key := text(c.in, "KeyId"); key == "" || lastSegment(key) == id {
			found[alias] = Object{"AliasName": alias, "AliasArn": c.region.arn(KMS, alias), "TargetKeyId": id}
		}
	}
	out, err := paging{"Limit", "Marker", "NextMarker", 50, 100, "ValidationException"}.list(c, "Aliases", found)
	return withDefaults(Object{"Truncated": out["NextMarker"] != nil}, out), err
}
