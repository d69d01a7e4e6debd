//go:build stock

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// stockNeverSettles lists, by step, the resources that stock still wants to update after its own apply.
var stockNeverSettles = map[int][]string{
	1: {bareFamily, dualStack},
	2: {bareFamily, dualStack},
	3: {
		bareFamily,
		dualStack,
		"module.ecs_alarms_removed.aws_ecs_service.two_names",
		"module.ecs_alarms_removed.aws_ecs_service.with_count",
		"module.ecs_blue_green.aws_ecs_service.this",
		"module.ecs_fargate.aws_ecs_service.this",
		"module.ecs_one_change.aws_ecs_service.alarms",
		stuckNetwork,
	},
}

// stuckNetwork has lost its network in the configuration, and stock has reported that as done.
const stuckNetwork = "module.ecs_one_change.aws_ecs_service.network"

// bareFamily names its task definition without a revision, which stock never finds equal to AWS's.
const bareFamily = "module.ecs_one_change.aws_ecs_service.family"

// dualStack has two addresses in each zone, of which stock reads only the first.
const dualStack = "module.lb_network.aws_lb.this"

// stateDifferences is every deliberate difference between our state and stock's.
var stateDifferences = []struct {
	steps         []int
	address, path string
	reason        string
}{
	{[]int{1, 2}, "ecs_fargate.aws_ecs_service.this", "service_connect_configuration.0.service.1.timeout.0.idle_timeout_seconds",
		"stock sends 0 for a timeout that is not configured"},
	{[]int{1, 2}, "ecs_fargate.aws_ecs_service.this", "service_connect_configuration.0.service.1.ingress_port_override",
		"a port that is left out is null, so that a written 0 is a change"},
	{[]int{1, 2, 3}, "ecs_blue_green.aws_ecs_service.this", "service_connect_configuration.0.service.0.ingress_port_override", "the same"},
	{[]int{1, 2, 3}, "ecs_one_change.aws_ecs_service.triggers", "triggers",
		"a new service keeps its triggers, so that turning on force_new_deployment later redeploys nothing"},
	{[]int{3}, "ecs_fargate.aws_ecs_service.this", "desired_count", "stock scales to 0 for an omitted count"},
	{[]int{3}, "ecs_external.aws_ecs_service.this", "desired_count", "the same"},
	{[]int{3}, "ecs_fargate.aws_ecs_service.this", "propagate_tags", "stock cannot turn propagation off"},
	{[]int{3}, "ecs_fargate.aws_ecs_service.this", "volume_configuration", "stock cannot remove a volume"},
	{[]int{3}, "ecs_one_change.aws_ecs_service.network", "network_configuration", "stock cannot remove the network"},
	{[]int{3}, "ecs_one_change.aws_ecs_service.network", "iam_role", "without a network there is no service-linked role"},
	{[]int{3}, "ecs_one_change.aws_ecs_service.network", "tags", "the service is new, so no refresh has turned null into {}"},
	{[]int{2}, "ecs_ec2.aws_ecs_service.this", "placement_constraints", `until a refresh, stock has null for "" in an element that an update left alone`},
	{[]int{1, 2, 3}, "lb_network.aws_lb.this", "subnet_mapping", "stock misses a zone's second address"},
	{[]int{2}, "lb_network.aws_lb.this", "tags", "stock updates it for that address, which turns {} into null"},
	{[]int{1, 2, 3}, "lb_gateway.aws_lb.this", "access_logs", "stock stores a blank block, though a gateway has no logs"},
	{[]int{2}, "lb_gateway.aws_lb.this", "subnets", "stock's list lacks the subnet of a new mapping"},
}

// TestStockSideBySide takes every configuration through its steps twice: with stock on one
// fake and with this provider on another. Stock starts slowly and sleeps a minute for each
// load balancer, so all configurations are modules of one root, and one run serves every check.
func TestStockSideBySide(t *testing.T) {
	t.Parallel()
	stock := acctest.Stock(t, acctest.StockRelease)
	var theirs, ours [4]map[string]acctest.Instance

	// Parallel subtests would queue behind all other tests, and stock's minutes of sleep would then come last.
	var both sync.WaitGroup
	both.Go(func() {
		t.Run("stock", func(t *testing.T) {
			account := acctest.StartFake(t)
			w := everyConfiguration(t, account, stock)
			for step := 1; step <= 3; step++ {
				w.Step(step).Provider = stock
				if step < 3 {
					w.Apply("-parallelism=50")
				} else {
					w.ExpectApplyError(`missing required field.*AlarmNames`, "-parallelism=50")
				}
				theirs[step] = w.State()
				expectUpdates(t, w, fmt.Sprint("stock after its own step ", step), stockNeverSettles[step])

				// What stock failed to remove is real work, but the first two are not.
				w.Provider = acctest.Provider(t)
				if step < 3 {
					expectUpdates(t, w, fmt.Sprint("ours after stock's step ", step), stockNeverSettles[step][2:])
				} else {
					w.ExpectPlanError("Cannot remove network_configuration")
					w.Run("state", "rm", stuckNetwork)
					expectUpdates(t, w, "ours after stock's step 3", stockNeverSettles[step][2:])
					w.Import(stuckNetwork, "contract/ecs-one-change-network")
				}
			}
			w.Provider = stock
			w.Destroy("-parallelism=50")
			expectNothingLeft(t, account)
		})
	})
	both.Go(func() {
		t.Run("ours", func(t *testing.T) {
			w := everyConfiguration(t, acctest.StartFake(t), acctest.Provider(t))
			for step := 1; step <= 3; step++ {
				w.Step(step).Provider = acctest.Provider(t)
				w.Apply()
				ours[step] = w.State()
				w.Provider = stock
				want := []string{bareFamily, dualStack}
				if step == 3 { // These have lost their count, which stock takes for 0.
					want = append(want, "module.ecs_external.aws_ecs_service.this", "module.ecs_fargate.aws_ecs_service.this")
				}
				expectUpdates(t, w, fmt.Sprint("stock after our step ", step), want)
			}
		})
	})
	both.Wait()

	for step := 1; step <= 3; step++ {
		if theirs[step] == nil || ours[step] == nil {
			t.Fatalf("no states to compare at step %d", step)
		}
		expectSameState(t, step, theirs[step], ours[step])
	}
}

var declaredVariable = regexp.MustCompile(`(?m)^variable "(\w+)"`)

func everyConfiguration(t *testing.T, account *acctest.AWS, provider string) *acctest.Workspace {
	t.Helper()
	w := account.Workspace(t, `
variable "step" { type = number }
variable "subnet_ids" { type = list(string) }
variable "security_group_ids" { type = list(string) }
`)
	for _, dir := range append(contractConfigurations(t), "testdata/disabled-logs") {
		name, config := filepath.Base(dir), acctest.Read(t, dir, "main.tf")
		call := fmt.Sprintf("module %q {\n  source = \"./%[1]s\"\n", name)
		for _, variable := range declaredVariable.FindAllStringSubmatch(config, -1) {
			call += fmt.Sprintf("  %s = var.%[1]s\n", variable[1])
		}
		w.Write(name+"/main.tf", config)
		w.Write(name+".tf", call+"}\n")
	}
	w.Provider = provider
	return w.Init()
}

// expectUpdates checks that a plan changes exactly these resources.
func expectUpdates(t *testing.T, w *acctest.Workspace, when string, want []string) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(w.Changes())); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("%s plans changes to %v, want %v\n%s", when, got, want, w.Run("plan"))
	}
}

func expectSameState(t *testing.T, step int, theirs, ours map[string]acctest.Instance) {
	t.Helper()
	theirs, ours = withoutGeneratedParts(t, theirs), withoutGeneratedParts(t, ours)
	for _, d := range stateDifferences {
		if !slices.Contains(d.steps, step) {
			continue
		}
		theirParent, key := memberAt(theirs["module."+d.address].Attributes, d.path)
		ourParent, _ := memberAt(ours["module."+d.address].Attributes, d.path)
		if cmp.Equal(theirParent[key], ourParent[key]) {
			t.Errorf("step %d: %s of %s no longer differs (%s)", step, d.path, d.address, d.reason)
		}
		delete(theirParent, key)
		delete(ourParent, key)
	}
	if len(ours) != len(theirs) {
		t.Errorf("step %d: %d resources in our state, %d in stock's", step, len(ours), len(theirs))
	}
	for _, address := range slices.Sorted(maps.Keys(theirs)) {
		a, b := theirs[address], ours[address]
		same := cmpopts.IgnoreMapEntries(func(key string, _ any) bool {
			_, inTheirs := a.Attributes[key]
			_, inOurs := b.Attributes[key]
			return inTheirs && inOurs && cmp.Equal(a.Attributes[key], b.Attributes[key])
		})
		if !cmp.Equal(a, b) {
			t.Errorf("step %d: state of %s (-stock +ours):\n%s", step, strings.TrimPrefix(address, "module."), cmp.Diff(a, b, same))
		}
	}
}

var loadBalancerID = regexp.MustCompile(`\b0{12}[0-9a-f]{4}\b`)

// laterArguments matches, while they are unset, the arguments that 6.46.0 lacks.
var laterArguments = regexp.MustCompile(`,"(enable_prefix_for_ipv6_source_nat|target_type|timeout_configuration)":(""|null|\[\])`)

// withoutGeneratedParts blanks what depends on the time, or on the order of creates, and drops laterArguments.
func withoutGeneratedParts(t *testing.T, state map[string]acctest.Instance) (blanked map[string]acctest.Instance) {
	t.Helper()
	text, err := json.Marshal(state)
	if err == nil {
		text = laterArguments.ReplaceAll(text, nil)
		text = loadBalancerID.ReplaceAll(uniqueSuffix.ReplaceAll(text, []byte("{unique}")), []byte("{id}"))
		err = json.Unmarshal(text, &blanked)
	}
	if err != nil {
		t.Fatal(err)
	}
	return blanked
}
