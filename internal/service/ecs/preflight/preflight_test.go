package preflight_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/preflight"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

type (
	object = block.Block
	list   = []any
)

const (
	taskDefinition = "aws_ecs_task_definition"
	registry       = "123456789012.dkr.ecr.us-east-1.amazonaws.com/"
	parameterARN   = "arn:aws:ssm:us-east-1:123456789012:parameter"
)

func toJSON(value any) string {
	text, _ := json.Marshal(value) // Plain maps and lists always encode.
	return string(text)
}

func trusting(service string) string {
	return toJSON(object{"Version": "2012-10-17", "Statement": list{object{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": object{"Service": service}}}})
}

func allowing(actions ...string) string {
	return toJSON(object{"Version": "2012-10-17", "Statement": list{object{"Effect": "Allow", "Action": actions, "Resource": "*"}}})
}

// A shop is a Fargate service that works, behind a load balancer. Each part holds the configuration that made it.
type shop struct {
	*tfsim.World
	t                                                                   *testing.T
	role, policy, logs, tasks, ingress, balancer, group, revision, self tfsim.Change
	secret                                                              string
}

func inShop(t *testing.T, name string, test func(t *testing.T, s *shop)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) { test(t, newShop(t, w)) })
	})
}

func newShop(t *testing.T, w *tfsim.World) *shop {
	t.Helper()
	s := &shop{World: w, t: t}
	s.push("shop", "1", "amd64")
	_, err := ssm.NewFromConfig(w.Config).PutParameter(t.Context(), &ssm.PutParameterInput{Name: new("/shop/db"), Value: new("hunter2"), Type: "SecureString"})
	tfsim.OK(t, err)
	secret, err := secretsmanager.NewFromConfig(w.Config).CreateSecret(t.Context(), &secretsmanager.CreateSecretInput{Name: new("shop/key")})
	tfsim.OK(t, err)
	s.secret = *secret.ARN

	s.role = s.made("aws_iam_role", object{"name": "execution", "assume_role_policy": trusting("ecs-tasks.amazonaws.com")})
	s.policy = s.made("aws_iam_role_policy", object{"role": "execution", "name": "run", "policy": allowing("ecr:*", "logs:*", "ssm:GetParameters", "secretsmanager:Get*")})
	s.logs = s.made("aws_cloudwatch_log_group", object{"name": "/ecs/shop"})
	s.tasks = s.made("aws_security_group", object{"name": "tasks", "vpc_id": w.VPCID})
	s.ingress = s.made("aws_vpc_security_group_ingress_rule", object{
		"security_group_id": s.tasks.State["id"], "referenced_security_group_id": w.SecurityGroupIDs[0], "ip_protocol": "tcp", "from_port": 8080, "to_port": 8080,
	})
	s.balancer = s.made("aws_lb", object{"name": "shop", "subnets": w.SubnetIDs[:2], "security_groups": w.SecurityGroupIDs[:1]})
	s.group = s.made("aws_lb_target_group", tfsim.With(tfsim.TargetGroup(w, "shop"), object{"target_type": "ip"}))
	s.made("aws_lb_listener", object{"load_balancer_arn": s.balancer.State["arn"], "port": 80, "default_action": list{tfsim.Forward(s.group.Resource)}})
	s.revision = s.made(taskDefinition, object{
		"family": "shop", "requires_compatibilities": list{"FARGATE"}, "network_mode": "awsvpc", "cpu": "256", "memory": "512",
		"execution_role_arn": s.role.State["arn"], "container_definitions": toJSON(list{s.web(nil)}),
	})
	s.self = s.made("aws_ecs_service", object{
		"name": "shop", "cluster": "case", "task_definition": s.revision.State["arn"], "launch_type": "FARGATE", "desired_count": 1,
		"network_configuration": s.network(s.tasks.State["id"]), "load_balancer": s.balancing(nil),
	})
	tfsim.OK(t, w.Provider(t, nil).Refresh(s.group.Resource))
	w.Fake.ClearRequests()
	return s
}

func (s *shop) made(typeName string, config object) tfsim.Change {
	s.t.Helper()
	c, p := added(typeName, config), s.Provider(s.t, nil)
	if tfsim.OK(s.t, p.Apply(c.Resource, config)); len(p.Warnings) > 0 {
		s.t.Errorf("a right %s got the warnings %q", typeName, p.Warnings)
	}
	return c
}

// push adds an image whose index lists the processors.
func (s *shop) push(repository, tag string, processors ...string) {
	client := ecr.NewFromConfig(s.Config)
	_, _ = client.CreateRepository(s.t.Context(), &ecr.CreateRepositoryInput{RepositoryName: &repository}) // It may exist.
	index := object{"tag": tag, "manifests": block.Convert(processors, func(name string) object { return object{"platform": object{"architecture": name}} })}
	_, err := client.PutImage(s.t.Context(), &ecr.PutImageInput{RepositoryName: &repository, ImageTag: &tag, ImageManifest: new(toJSON(index))})
	tfsim.OK(s.t, err)
}

func awslogs(options object) object {
	return object{"logDriver": "awslogs", "options": tfsim.With(object{"awslogs-group": "/ecs/shop", "awslogs-region": "us-east-1", "awslogs-stream-prefix": "ecs"}, options)}
}

func (s *shop) web(changes object) object {
	return tfsim.With(object{
		"name": "web", "image": registry + "shop:1", "portMappings": list{object{"name": "http", "containerPort": 8080}}, "logConfiguration": awslogs(nil),
		"secrets": list{object{"name": "DB", "valueFrom": parameterARN + "/shop/db"}, object{"name": "KEY", "valueFrom": s.secret + ":password::"}},
	}, changes)
}

func (s *shop) network(groups ...any) list {
	return list{object{"subnets": s.SubnetIDs, "security_groups": groups}}
}

func (s *shop) balancing(changes object) list {
	return list{tfsim.With(object{"target_group_arn": s.group.State["arn"], "container_name": "web", "container_port": 8080}, changes)}
}

// running is a new revision with these containers.
func (s *shop) running(containers ...object) tfsim.Change {
	return changed(s.revision, object{"container_definitions": toJSON(containers)})
}

// deploying is the service, about to get a revision that this run registers.
func (s *shop) deploying() tfsim.Change {
	return changed(s.self, object{"task_definition": block.Unknown})
}

func added(typeName string, config object) tfsim.Change {
	return tfsim.Change{Resource: &tfsim.Resource{Type: typeName}, Config: config}
}

func changed(c tfsim.Change, arguments object) tfsim.Change {
	return tfsim.Change{Resource: c.Resource, Config: tfsim.With(c.Config, arguments)}
}

func removed(c tfsim.Change) tfsim.Change { return tfsim.Change{Resource: c.Resource} }

// plan plans the changes in order, and returns the first error, or else the warnings.
func (s *shop) plan(changes ...tfsim.Change) string {
	s.t.Helper()
	p := s.Provider(s.t, nil)
	for _, c := range changes {
		var err error
		if c.Config == nil {
			_, err = p.PlanDestroy(c.Resource)
		} else {
			_, err = p.Plan(c.Resource, c.Config)
		}
		if err != nil {
			return "error: " + err.Error()
		}
	}
	if writes := s.Fake.Requests("GetParameter", "GetParameters", "GetSecretValue"); len(writes) > 0 {
		s.t.Errorf("a plan asked for a secret value with %v", tfsim.Operations(writes))
	}
	warnings := slices.DeleteFunc(p.Warnings, func(text string) bool { return strings.Contains(text, "that is in use") })
	return strings.Join(block.Convert(warnings, func(text string) string { return "warning: " + text }), "\n")
}

// A verdict is "" for silence. Otherwise it starts with "error" or "warning", and "…" stands for any text.
type verdict string

func (v verdict) check(t *testing.T, got string) {
	t.Helper()
	rest, fits := got, (v == "") == (got == "")
	for piece := range strings.SplitSeq(string(v), "…") {
		var found bool
		_, rest, found = strings.Cut(rest, piece)
		fits = fits && found
	}
	if !fits || strings.Contains(got, "hunter2") {
		t.Errorf("want %q, got %q", v, got)
	}
}

// A planCase gives the changes of one run, in the order in which Terraform plans them.
type planCase struct {
	changes func(s *shop) []tfsim.Change
	want    verdict
}

func runCases(t *testing.T, cases map[string]planCase) {
	t.Helper()
	for name, c := range cases {
		inShop(t, name, func(t *testing.T, s *shop) { c.want.check(t, s.plan(c.changes(s)...)) })
	}
}

func all(changes ...tfsim.Change) []tfsim.Change { return changes }

func TestModes(t *testing.T) {
	tfsim.Isolate()
	for mode, want := range map[string]struct{ certain, likely verdict }{
		"":        {"error…No such Fargate size", "warning…Image not found"},
		"warn":    {"error…No such Fargate size", "warning…Image not found"},
		" Error ": {"error…No such Fargate size", "error…Image not found"},
		"off":     {"", ""},
		"yes":     {"error…must be warn, error or off", "error…must be warn, error or off"},
	} {
		t.Setenv(preflight.ModeVariable, "")
		inShop(t, mode, func(t *testing.T, s *shop) {
			t.Setenv(preflight.ModeVariable, mode)
			want.certain.check(t, s.plan(changed(s.revision, object{"memory": "4096"})))
			want.likely.check(t, s.plan(s.running(s.web(object{"image": registry + "shop:typo"}))))
			if calls := s.Fake.Requests("BatchGetImage", "SimulatePrincipalPolicy"); mode == "off" && len(calls) > 0 {
				t.Errorf("called %v", tfsim.Operations(calls))
			}
		})
	}
}

func (s *shop) everyLikelyMistake() []tfsim.Change {
	return all(
		changed(s.running(s.web(object{
			"image": registry + "shop:typo", "logConfiguration": awslogs(object{"awslogs-group": "/typo"}),
			"secrets": list{object{"name": "A", "valueFrom": "typo"}, object{"name": "B", "valueFrom": s.secret + "x"}},
		})), object{"execution_role_arn": "arn:aws:iam::123456789012:role/case"}),
		changed(s.deploying(), object{"network_configuration": s.network(s.SecurityGroupIDs[1])}))
}

func TestACallThatFailsIsSilent(t *testing.T) {
	for name, effect := range map[string]fakeaws.Effect{
		"denied": fakeaws.Refuse(403, "AccessDeniedException", "no"), "throttled": fakeaws.Throttle, "dropped": fakeaws.DropBefore, "empty": fakeaws.Empty,
	} {
		inShop(t, name, func(t *testing.T, s *shop) {
			verdict("Image not found…Log group not found…Secret not found…Secret not found…cannot assume…lacks a permission…cannot reach").check(t, s.plan(s.everyLikelyMistake()...))
			s.Fake.Inject(fakeaws.Fault{Times: fakeaws.Lasting, Effect: effect, Match: func(r fakeaws.Request) bool {
				return r.Service != fakeaws.STS && (name != "empty" || r.Operation != "DescribeSecret") // Its answer is an error, which has nothing to empty.
			}})
			start := time.Now()
			if got := s.plan(s.everyLikelyMistake()...); got != "" && (name != "empty" || strings.Count(got, "warning: ") > 1) || time.Since(start) > 20*time.Second {
				t.Errorf("after %s: %s", time.Since(start), got)
			}
		})
	}
}

func TestWhatTheChecksCost(t *testing.T) {
	inShop(t, "no change", func(t *testing.T, s *shop) {
		verdict("").check(t, s.plan(s.revision, changed(s.self, object{"desired_count": 3})))
		if calls := slices.DeleteFunc(s.Fake.Requests(), func(r fakeaws.Request) bool { return r.Service == fakeaws.STS }); len(calls) > 0 {
			t.Errorf("called %v", tfsim.Operations(calls))
		}
	})
	inShop(t, "a new image", func(t *testing.T, s *shop) {
		s.push("shop", "2")
		p := s.Provider(t, nil)
		s.Fake.Configure(func(s *fakeaws.Settings) { s.Latency = time.Second })
		start := time.Now()
		for _, c := range all(s.running(s.web(object{"image": registry + "shop:2"})), s.deploying()) {
			_, err := p.Plan(c.Resource, c.Config)
			tfsim.OK(t, err)
		}
		if roundTrips := int(time.Since(start) / time.Second); roundTrips != 2 || len(p.Warnings) > 0 {
			t.Errorf("%d round trips, the calls %v and the warnings %q", roundTrips, tfsim.Operations(s.Fake.Requests()), p.Warnings)
		}
	})
}

func TestWhatIsUnknownAtPlanIsCheckedBeforeTheOldRevisionGoes(t *testing.T) {
	for memory, want := range map[string][]string{"4096": nil, "1024": {"RegisterTaskDefinition", "DeregisterTaskDefinition"}} {
		inShop(t, memory, func(t *testing.T, s *shop) {
			planned, err := s.Provider(t, nil).Plan(s.revision.Resource, tfsim.With(s.revision.Config, object{"memory": block.Unknown}))
			tfsim.OK(t, err)
			p := s.Provider(t, nil)
			tfsim.OK(t, p.ApplyDelete(s.revision.Resource, planned))
			err = p.Apply(s.revision.Resource, tfsim.With(s.revision.Config, object{"memory": memory}))
			if got := tfsim.Operations(s.Fake.Writes()); !slices.Equal(got, want) || strings.Contains(fmt.Sprint(err), "No such Fargate size") != (want == nil) {
				t.Errorf("wrote %v, with the error %v", got, err)
			}
		})
	}
}
