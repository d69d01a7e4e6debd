package conformance

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// A published is an object that another project recorded from a real account.
type published struct {
	Type, Name, ID, Key string
	Object              any
	Attributes, Tags    list
}

// TestPublishedReplies serves real AWS's replies through each type's read. The import must work,
// the generated configuration must be valid, and its plan must be empty.
func TestPublishedReplies(t *testing.T) {
	folder := os.Getenv("RECORDINGS_DIR")
	if folder == "" {
		t.Skip("RECORDINGS_DIR is not set")
	}
	if files, err := filepath.Glob(filepath.Join(folder, "*.jsonl")); err != nil || len(files) == 0 {
		t.Fatalf("no recordings in %s: %v", folder, err)
	}
	eachResource(t, func(t *testing.T, p *part.Part) {
		content, err := os.ReadFile(filepath.Join(folder, p.Type()+".jsonl"))
		if errors.Is(err, fs.ErrNotExist) {
			return
		}
		tfsim.OK(t, err)
		for line := range strings.Lines(string(content)) {
			var o published
			decoder := json.NewDecoder(strings.NewReader(line))
			decoder.UseNumber()
			tfsim.OK(t, decoder.Decode(&o))
			t.Run(o.Name, func(t *testing.T) {
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					err := o.importAndPlan(t, w)
					if reason := p.Unimportable[o.Name]; reason == "" {
						tfsim.OK(t, err)
					} else if err == nil || strings.Contains(err.Error(), "panicked") {
						t.Errorf("want a refusal (%s), got %v", reason, err)
					}
				})
			})
		}
	})
}

func (o published) importAndPlan(t *testing.T, w *tfsim.World) error {
	p := w.Provider(t, nil)
	for operation, result := range o.replies() {
		for _, service := range []string{fakeaws.EC2, fakeaws.ELB, fakeaws.IAM, fakeaws.S3, fakeaws.ECS, "logs", "application-autoscaling"} {
			w.Fake.Inject(fakeaws.Fault{
				Operation: operation, Times: fakeaws.Lasting, Match: func(r fakeaws.Request) bool { return r.Service == service },
				Effect: fakeaws.Reply(http.StatusOK, encodeReply(service, operation, result)),
			})
		}
	}
	r, err := p.Import(o.Type, o.ID)
	if err != nil || r.State == nil {
		return errors.Join(errors.New("the import found nothing"), err)
	}
	config, err := p.GenerateConfig(r)
	if err == nil {
		err = p.Settled(r, config)
	}
	if err != nil {
		return fmt.Errorf("%w\ngenerated: %s", err, compact(withoutBlanks(asDecoded(t, config))))
	}
	return nil
}

// replies returns the results of the calls that a read makes, by operation. The fake answers any other.
func (o published) replies() map[string]node {
	one, attributes := list{o.Object}, node{"Attributes": o.Attributes}
	replies := map[string]node{
		"DescribeTags":        {"TagDescriptions": list{node{"ResourceArn": o.ID, "Tags": o.Tags}}},
		"ListTagsForResource": {}, "ListRoleTags": {"Tags": list{}}, "ListPolicyTags": {"Tags": list{}},
		"ListRolePolicies": {"PolicyNames": list{}}, "ListAttachedRolePolicies": {"AttachedPolicies": list{}},
		"DescribeLoadBalancerAttributes": attributes, "DescribeTargetGroupAttributes": attributes, "DescribeListenerAttributes": attributes,
		"DescribeCapacityReservation": {},
	}
	rules := map[string]node{"DescribeSecurityGroupRules": {"securityGroupRuleSet": one}}
	members, _ := o.Object.(node)
	document, _ := o.Object.(string)
	maps.Copy(replies, map[string]map[string]node{
		"aws_appautoscaling_policy": {"DescribeScalingPolicies": {"ScalingPolicies": one}},
		"aws_appautoscaling_target": {"DescribeScalableTargets": {"ScalableTargets": one}},
		"aws_cloudwatch_log_group":  {"DescribeLogGroups": {"logGroups": one}},
		"aws_ecs_cluster":           {"DescribeClusters": {"clusters": one}},
		"aws_ecs_service":           {"DescribeServices": {"services": one}},
		"aws_ecs_task_definition":   {"DescribeTaskDefinition": {"taskDefinition": o.Object, "tags": o.Tags}},
		"aws_iam_policy": {
			"GetPolicyVersion": {"PolicyVersion": o.Object},
			"GetPolicy": {"Policy": node{
				"Arn": o.ID, "PolicyName": path.Base(o.ID), "Path": "/", "PolicyId": "ANPAEXAMPLEPOLICYID01", "DefaultVersionId": members["VersionId"],
			}},
		},
		"aws_iam_role":                        {"GetRole": {"Role": o.Object}},
		"aws_iam_role_policy":                 {"GetRolePolicy": {"RoleName": o.Key, "PolicyName": strings.TrimPrefix(o.ID, o.Key+":"), "PolicyDocument": percentEncoded(document)}},
		"aws_lb":                              {"DescribeLoadBalancers": {"LoadBalancers": one}},
		"aws_lb_listener":                     {"DescribeListeners": {"Listeners": one}},
		"aws_lb_listener_rule":                {"DescribeRules": {"Rules": one}},
		"aws_lb_target_group":                 {"DescribeTargetGroups": {"TargetGroups": one}},
		"aws_s3_bucket_policy":                {"GetBucketPolicy": {"Policy": document}},
		"aws_security_group":                  {"DescribeSecurityGroups": {"securityGroupInfo": one}},
		"aws_vpc_security_group_egress_rule":  rules,
		"aws_vpc_security_group_ingress_rule": rules,
	}[o.Type])
	return replies
}

// percentEncoded undoes the decoding that some of the recording tools did.
func percentEncoded(document string) string {
	if strings.HasPrefix(document, "%") {
		return document
	}
	return url.PathEscape(document)
}

func encodeReply(service, operation string, result node) string {
	switch service {
	case fakeaws.S3:
		document, _ := result["Policy"].(string)
		return document
	case fakeaws.EC2:
		return element(operation+"Response", result, true)
	case fakeaws.ELB, fakeaws.IAM:
		return element(operation+"Response", node{operation + "Result": result}, false)
	}
	return compact(result)
}

// ec2Names has the members whose name in EC2's XML is another word. The SDK ignores the case of the rest.
var ec2Names = map[string]string{"Tags": "tagSet", "UserIdGroupPairs": "groups"}

func element(name string, value any, ec2 bool) string {
	var content strings.Builder
	switch v := value.(type) {
	case nil:
		return ""
	case node:
		for key, member := range v {
			if ec2 && key == "Description" && v["IpPermissions"] != nil {
				key = "groupDescription"
			} else if ec2 && ec2Names[key] != "" {
				key = ec2Names[key]
			}
			content.WriteString(element(key, member, ec2))
		}
	case list:
		for _, item := range v {
			content.WriteString(element(map[bool]string{true: "item", false: "member"}[ec2], item, ec2))
		}
	default:
		text := fmt.Sprint(v)
		if seconds, err := json.Number(text).Float64(); err == nil && (strings.HasSuffix(name, "Time") || strings.HasSuffix(name, "Date")) {
			text = time.Unix(int64(seconds), 0).UTC().Format(time.RFC3339)
		}
		_ = xml.EscapeText(&content, []byte(text)) // A Builder never fails.
	}
	return "<" + name + ">" + content.String() + "</" + name + ">"
}
