package e2e

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// mistakesScenario has the image and the parameter that testdata/mistakes needs.
func mistakesScenario(t *testing.T, config string) scenario {
	t.Helper()
	s := newScenario(t, config)
	images := ecr.NewFromConfig(s.account.Config)
	_, err := images.CreateRepository(t.Context(), &ecr.CreateRepositoryInput{RepositoryName: new("shop")})
	tfsim.OK(t, err)
	_, err = images.PutImage(t.Context(), &ecr.PutImageInput{RepositoryName: new("shop"), ImageTag: new("1"), ImageManifest: new(`{"schemaVersion": 2}`)})
	tfsim.OK(t, err)
	_, err = ssm.NewFromConfig(s.account.Config).PutParameter(t.Context(), &ssm.PutParameterInput{Name: new("/shop/db"), Value: new("x"), Type: "SecureString"})
	tfsim.OK(t, err)
	s.Set("image", "123456789012.dkr.ecr.us-east-1.amazonaws.com/shop:1").Set("parameter", "arn:aws:ssm:us-east-1:123456789012:parameter/shop/db")
	return s
}

// expectNoAlarm applies, and allows only the warning about dev_overrides.
func (s scenario) expectNoAlarm() {
	s.t.Helper()
	if output := s.Apply(); strings.Count(output, "Warning: ") > strings.Count(output, "Warning: Provider development overrides") {
		s.t.Errorf("a right configuration got a warning:\n%s", output)
	}
}

func TestAccEachMistakeIsNamedAtPlan(t *testing.T) {
	t.Parallel()
	s := mistakesScenario(t, acctest.Read(t, "testdata/mistakes/main.tf"))
	s.expectNoAlarm()
	s.fake.ClearRequests()
	for mistake, wants := range map[string][]string{
		"size":         {"Error: No such Fargate size", "512, 1024 or 2048"},
		"no-role":      {"Error: Missing execution role"},
		"container":    {"Error: The service does not fit its task definition", `container_name is "web"`},
		"port":         {"Error: The service does not fit its task definition", "container_port is 80"},
		"connect-port": {"Error: The service does not fit its task definition", `port_name is "htpp"`},
		"target-type":  {"Error: The service does not fit its target group", `need "ip"`},
		"image":        {"Warning: Image not found", "shop:1-typo"},
		"log-group":    {"Warning: Log group not found", "/ecs/typo"},
		"secret":       {"Warning: Secret not found", "/shop/db-typo"},
		"closed-group": {"Warning: The load balancer cannot reach the tasks", "port 8080"},
	} {
		output, err := s.Set("mistake", mistake).Try("plan")
		if s.expectText(output, wants...); (err != nil) != strings.HasPrefix(wants[0], "Error") {
			t.Errorf("%s: the plan ended with %v", mistake, err)
		}
	}
	s.Env["TF_AWS_DEPLOY_CHECKS"] = "error"
	s.Set("mistake", "image").ExpectApplyError("Error: Image not found")
	s.expectCalls()
}
