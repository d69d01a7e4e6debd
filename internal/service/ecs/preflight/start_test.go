package preflight_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// webWith is a run that plans some changes, and then a revision whose container has other settings.
func webWith(settings object, before ...tfsim.Change) func(*shop) []tfsim.Change {
	return func(s *shop) []tfsim.Change { return append(before, s.running(s.web(settings))) }
}

func (s *shop) newRevision() tfsim.Change { return changed(s.revision, object{"memory": "1024"}) }

func TestTheImageExists(t *testing.T) {
	builtFor := func(platform list, processors ...string) func(*shop) []tfsim.Change {
		return func(s *shop) []tfsim.Change {
			s.push("shop", "2", processors...)
			return all(changed(s.running(s.web(object{"image": registry + "shop:2"})), object{"runtime_platform": platform}))
		}
	}
	besideACache := func(image string) func(*shop) []tfsim.Change {
		return func(s *shop) []tfsim.Change {
			_, err := ecr.NewFromConfig(s.Config).CreatePullThroughCacheRule(s.t.Context(), &ecr.CreatePullThroughCacheRuleInput{
				EcrRepositoryPrefix: new("public"), UpstreamRegistryUrl: new("public.ecr.aws"),
			})
			tfsim.OK(s.t, err)
			s.push("public/nginx", "1")
			return all(s.running(s.web(object{"image": registry + image})))
		}
	}
	arm := list{object{"cpu_architecture": "ARM64"}}
	runCases(t, map[string]planCase{
		"tag":              {webWith(object{"image": registry + "shop:typo"}), `warning…"web" is shop:typo`},
		"no tag":           {webWith(object{"image": registry + "shop"}), "warning…shop:latest"},
		"digest":           {webWith(object{"image": registry + "shop:1@sha256:00"}), "warning…shop@sha256:00"},
		"repository":       {webWith(object{"image": registry + "shpo:1"}), `warning…"shpo"…depends_on`},
		"a new repository": {webWith(object{"image": registry + "next:1"}, added("aws_ecr_repository", object{"name": "next"})), ""},
		"another registry": {webWith(object{"image": "registry.example.com/shop:typo"}), ""},
		"not cached yet":   {besideACache("public/redis:1"), ""},
		"tag not cached":   {besideACache("public/nginx:2"), ""},
		"outside a cache":  {besideACache("publicity/web:1"), "warning…Image not found"},
		"only for ARM":     {builtFor(nil, "arm64", "unknown"), "warning…built for arm64, and the task runs on amd64"},
		"not for ARM":      {builtFor(arm, "amd64"), "warning…runs on arm64"},
		"for both":         {builtFor(arm, "amd64", "arm64"), ""},
	})
}

func TestTheLogGroupExists(t *testing.T) {
	logging := func(options object) object { return object{"logConfiguration": awslogs(options)} }
	next := object{"awslogs-group": "/ecs/next"}
	runCases(t, map[string]planCase{
		"missing":             {webWith(logging(next)), `warning…"/ecs/next"…depends_on`},
		"the start of a name": {webWith(logging(object{"awslogs-group": "/ecs/sho"})), "warning…Log group not found"},
		"another region":      {webWith(logging(object{"awslogs-region": "eu-west-1"})), "warning…eu-west-1"},
		"made by the driver":  {webWith(logging(tfsim.With(next, object{"awslogs-create-group": "true"}))), ""},
		"made by this run":    {webWith(logging(next), added("aws_cloudwatch_log_group", object{"name": "/ecs/next"})), ""},
		"removed by this run": {func(s *shop) []tfsim.Change { return all(removed(s.logs), s.newRevision()) }, "warning…Log group not found"},
	})
	inShop(t, "planned later", func(t *testing.T, s *shop) {
		p, revision := s.Provider(t, nil), s.running(s.web(logging(next)))
		group := added("aws_cloudwatch_log_group", object{"name": "/ecs/next"})
		for _, err := range tfsim.Concurrently([]*tfsim.Resource{revision.Resource, group.Resource}, func(r *tfsim.Resource) (err error) {
			config := revision.Config
			if r == group.Resource {
				time.Sleep(20 * time.Millisecond)
				config = group.Config
			}
			_, err = p.Plan(r, config)
			return err
		}) {
			tfsim.OK(t, err)
		}
		if len(p.Warnings) > 0 {
			t.Error(p.Warnings)
		}
	})
}

func TestTheSecretsExist(t *testing.T) {
	from := func(value string) object { return object{"secrets": list{object{"name": "DB", "valueFrom": value}}} }
	const secretARN = "arn:aws:secretsmanager:us-east-1:123456789012:secret:"
	runCases(t, map[string]planCase{
		"by name":                       {webWith(from("/shop/db")), ""},
		"with a version":                {webWith(from(parameterARN + "/shop/db:1")), ""},
		"a public parameter":            {webWith(from("/aws/service/ecs/optimized-ami")), ""},
		"a partial ARN":                 {webWith(from(secretARN + "shop/key")), ""},
		"parameter":                     {webWith(from(parameterARN + "/shop/typo")), `warning…"DB"…parameter/shop/typo…depends_on`},
		"secret":                        {webWith(from(secretARN + "typo-AbCdEf")), "warning…secret:typo-AbCdEf"},
		"the value by itself":           {webWith(from("hunter2")), "warning…a parameter in us-east-1"},
		"no name at all":                {webWith(from("hunter2 !")), "warning…a parameter in us-east-1"},
		"a new parameter":               {webWith(from(parameterARN+"/shop/next"), added("aws_ssm_parameter", object{"name": "/shop/next", "type": "String", "value": "x"})), ""},
		"a new parameter with no slash": {webWith(from(parameterARN+"/next"), added("aws_ssm_parameter", object{"name": "next", "type": "String", "value": "x"})), ""},
		"a new secret":                  {webWith(from(secretARN+"shop/next:password::"), added("aws_secretsmanager_secret", object{"name": "shop/next"})), ""},
		"another new secret":            {webWith(from(secretARN+"shop/next"), added("aws_secretsmanager_secret", object{"name": "shop/other"})), "warning…Secret not found"},
		"being deleted": {func(s *shop) []tfsim.Change {
			_, err := secretsmanager.NewFromConfig(s.Config).DeleteSecret(s.t.Context(), &secretsmanager.DeleteSecretInput{SecretId: &s.secret})
			tfsim.OK(s.t, err)
			return all(s.newRevision())
		}, `warning…"KEY"`},
	})
}

func TestTheExecutionRoleCanDoItsWork(t *testing.T) {
	withRole := func(id any) func(*shop) []tfsim.Change {
		return func(s *shop) []tfsim.Change { return all(changed(s.revision, object{"execution_role_arn": id})) }
	}
	withoutLogs := allowing("ecr:*", "ssm:*", "secretsmanager:*")
	lacking := func(s *shop) tfsim.Change {
		narrowed := changed(s.policy, object{"policy": withoutLogs})
		tfsim.ApplyAll(s.t, s.World, narrowed)
		return narrowed
	}
	createsGroup := func(name string) func(*shop) []tfsim.Change {
		return func(s *shop) []tfsim.Change {
			tfsim.ApplyAll(s.t, s.World, changed(s.policy, object{"policy": allowing("ecr:*", "ssm:*", "secretsmanager:*", "logs:CreateLogStream", "logs:PutLogEvents")}))
			return all(s.running(s.web(object{"logConfiguration": awslogs(object{"awslogs-group": name, "awslogs-create-group": "true"})})))
		}
	}
	for name, naming := range map[string]object{"named": {"name": "next"}, "prefixed": {"name_prefix": "next"}, "unnamed": {}} {
		inShop(t, "a role that this apply has made, "+name, func(t *testing.T, s *shop) {
			p, role := s.Provider(t, nil), &tfsim.Resource{Type: s.role.Type}
			tfsim.OK(t, p.Apply(role, tfsim.With(naming, object{"assume_role_policy": trusting("ecs-tasks.amazonaws.com")})))
			tfsim.OK(t, p.Apply(s.revision.Resource, tfsim.With(s.revision.Config, object{"execution_role_arn": role.State["arn"]})))
			if len(p.Warnings) > 0 {
				t.Error(p.Warnings)
			}
		})
	}
	runCases(t, map[string]planCase{
		"missing":         {withRole("arn:aws:iam::123456789012:role/typo"), `warning…"typo", which will not exist`},
		"another account": {withRole("arn:aws:iam::111122223333:role/typo"), ""},
		"trusts another":  {withRole("arn:aws:iam::123456789012:role/case"), "warning…ecs-tasks.amazonaws.com"},
		"trust is taken away": {func(s *shop) []tfsim.Change {
			return all(changed(s.role, object{"assume_role_policy": trusting("ec2.amazonaws.com")}), s.newRevision())
		}, "warning…cannot assume"},
		"lacks a permission": {func(s *shop) []tfsim.Change { return all(lacking(s), s.newRevision()) }, `warning…logs:CreateLogStream…"/ecs/shop"…depends_on`},
		"gains it": {func(s *shop) []tfsim.Change {
			return all(changed(lacking(s), object{"policy": allowing("*")}), s.newRevision())
		}, ""},
		"may gain it": {func(s *shop) []tfsim.Change {
			return all(lacking(s), added("aws_iam_role_policy_attachment", object{"role": "execution", "policy_arn": block.Unknown}), s.newRevision())
		}, ""},
		"another role gains it": {func(s *shop) []tfsim.Change {
			return all(lacking(s), added("aws_iam_role_policy", object{"role": "case", "policy": allowing("*")}), s.newRevision())
		}, "warning…lacks a permission"},
		"loses it": {func(s *shop) []tfsim.Change {
			return all(changed(s.policy, object{"policy": withoutLogs}), s.newRevision())
		}, "warning…logs:PutLogEvents"},
		"may not create a log group": {createsGroup("/ecs/next"), `warning…logs:CreateLogGroup…"/ecs/next"`},
		"need not create it":         {createsGroup("/ecs/shop"), ""},
		"a revision of another state": {func(s *shop) []tfsim.Change {
			theirs := s.made(taskDefinition, tfsim.With(s.revision.Config, object{"family": "theirs"}))
			lacking(s)
			return all(changed(s.self, object{"task_definition": theirs.State["arn"]}))
		}, "warning…theirs:1…logs:CreateLogStream"},
	})
}
