package preflight

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
)

// logGroup is an awslogs-group.
type logGroup struct {
	container, region, name string
	exists                  existence
}

func (s start) logGroups() (groups []requirement) {
	seen := map[[2]string]bool{}
	for _, c := range s.containers {
		options := logOptions(c)
		creates, _ := strconv.ParseBool(options["awslogs-create-group"])
		key := [2]string{options["awslogs-region"], options["awslogs-group"]}
		if key[1] == "" || seen[key] {
			continue
		}
		seen[key] = true
		switch g := (&logGroup{container: aws.ToString(c.Name), region: key[0], name: key[1]}); {
		case !creates:
			groups = append(groups, g)
		case s.requiresFargate && s.canSimulate():
			purpose := fmt.Sprintf("create the log group %q for the container %q", g.name, g.container)
			groups = append(groups, driversGroup{g, &permission{action: "logs:CreateLogGroup", purposes: map[string]string{s.streamARN(options, ""): purpose}}})
		}
	}
	return groups
}

// lookUp relies on the order by name, in which a group comes before the others that start with its name.
func (g *logGroup) lookUp(ctx context.Context, s start) error {
	client, err := s.Client.In(g.region)
	if err != nil {
		return err
	}
	out, err := conns.Logs(client).DescribeLogGroups(ctx, &cloudwatchlogs.DescribeLogGroupsInput{LogGroupNamePrefix: &g.name, Limit: new(int32(1))})
	switch {
	case err != nil, out.LogGroups == nil, len(out.LogGroups) == 0 && out.NextToken != nil:
	case len(out.LogGroups) > 0 && aws.ToString(out.LogGroups[0].LogGroupName) == g.name:
		g.exists = exists
	default:
		g.exists = missing
	}
	return err
}

func (g *logGroup) willBeMissing(s start) bool {
	return s.willBeMissing(g.exists, "aws_cloudwatch_log_group", func(name string) bool { return name == g.name })
}

func (g *logGroup) judge(s start) []finding {
	if !g.willBeMissing(s) {
		return nil
	}
	return []finding{likely(s.at, "Log group not found",
		`In %s, the awslogs-group of the container %q is %q, which will not exist in %s. Correct the name, create the group, or set awslogs-create-group to "true". %s`,
		s.at, g.container, g.name, cmp.Or(g.region, s.Client.Region), dependsOn)}
}

// driversGroup is a group that the log driver creates if it is missing. AWS's policy for execution roles does not allow that.
type driversGroup struct {
	group    *logGroup
	creating *permission
}

func (d driversGroup) lookUp(ctx context.Context, s start) error {
	lookUp(ctx, s.lookUps(d.group, d.creating)...)
	return nil
}

func (d driversGroup) judge(s start) []finding {
	if !d.group.willBeMissing(s) {
		return nil
	}
	return d.creating.judge(s)
}
