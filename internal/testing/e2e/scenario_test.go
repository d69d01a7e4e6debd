package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// The resources of testdata/stack. Most cases use the same addresses.
const (
	theBalancer     = "aws_lb.this"
	theService      = "aws_ecs_service.this"
	theRolePolicy   = "aws_iam_role_policy.this"
	theBucketPolicy = "aws_s3_bucket_policy.this"
)

var wholeStack = []string{theService, theRolePolicy, theBalancer, theBucketPolicy}

// A scenario is one configuration on a fake of its own.
type scenario struct {
	*acctest.Workspace
	t       *testing.T
	account *acctest.AWS
	fake    *fakeaws.Server
}

func newScenario(t *testing.T, config string) scenario {
	t.Helper()
	account := acctest.StartFake(t)
	return scenario{account.Workspace(t, config).Hurry(), t, account, account.Fake}
}

func stackConfig(t *testing.T) string { return acctest.Read(t, "testdata/stack/main.tf") }

// runCases runs every file of a folder in testdata/cases, so that none can lack a check.
func runCases(t *testing.T, folder string, checks map[string]func(scenario)) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join("testdata/cases", folder, "*.tf"))
	if err != nil || len(files) != len(checks) {
		t.Fatalf("%d cases and %d checks: %v", len(files), len(checks), err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".tf")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if checks[name] == nil {
				t.Fatal("the case has no check")
			}
			checks[name](newScenario(t, acctest.Read(t, file)))
		})
	}
}

// toStep2 applies step 1, and forgets its requests.
func (s scenario) toStep2() scenario {
	s.t.Helper()
	s.Step(1).Apply()
	s.fake.ClearRequests()
	s.Step(2)
	return s
}

func (s scenario) forgetState() {
	s.t.Helper()
	if err := os.Remove(filepath.Join(s.Dir, "terraform.tfstate")); err != nil {
		s.t.Fatal(err)
	}
	s.fake.ClearRequests()
}

// editState lets edit change each instance in the state file.
func (s scenario) editState(edit func(address string, instance map[string]any)) {
	s.t.Helper()
	state := fromJSON[map[string]any](s.t, acctest.Read(s.t, s.Dir, "terraform.tfstate"))
	for _, resource := range objectsIn(state["resources"]) {
		kind, _ := resource["type"].(string)
		name, _ := resource["name"].(string)
		for _, instance := range objectsIn(resource["instances"]) {
			edit(kind+"."+name, instance)
		}
	}
	s.Write("terraform.tfstate", compactJSON(state))
}

func (s scenario) deny(operations ...string) {
	for _, operation := range operations {
		s.fake.Inject(fakeaws.Fault{Operation: operation, Times: fakeaws.Lasting, Effect: fakeaws.Refuse(http.StatusForbidden, "AccessDenied", "not today")})
	}
}

// expectCalls checks the operations of all writes so far.
func (s scenario) expectCalls(want ...string) {
	s.t.Helper()
	var got []string
	for _, write := range s.fake.Writes() {
		got = append(got, write.Operation)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		s.t.Errorf("writes (-want +got):\n%s", diff)
	}
}

// sent returns the body of the one call to an operation.
func (s scenario) sent(operation string) fakeaws.Object {
	s.t.Helper()
	requests := s.fake.Requests(operation)
	if len(requests) != 1 {
		s.t.Fatalf("%d calls to %s, want one", len(requests), operation)
	}
	return requests[0].Body
}

func (s scenario) balancer(name string) fakeaws.LoadBalancer {
	s.t.Helper()
	lb, found := s.fake.LoadBalancer(acctest.Region, name)
	if !found {
		s.t.Fatalf("AWS has no load balancer %s", name)
	}
	return lb
}

func (s scenario) service(name string) fakeaws.Object {
	s.t.Helper()
	service, found := s.fake.Service(acctest.Region, "case", name)
	if !found {
		s.t.Fatalf("AWS has no service %s", name)
	}
	return service
}

// expectAt compares, as JSON, what lies at a dotted path of keys and indexes.
func (s scenario) expectAt(document any, path string, want any) {
	s.t.Helper()
	got := fromJSON[any](s.t, compactJSON(document))
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		list, _ := got.([]any)
		if index, err := strconv.Atoi(step); err == nil && index < len(list) {
			got = list[index]
		} else {
			object, _ := got.(map[string]any)
			got = object[step]
		}
	}
	if diff := cmp.Diff(fromJSON[any](s.t, compactJSON(want)), got); diff != "" {
		s.t.Errorf("%s (-want +got):\n%s", path, diff)
	}
}

// expectText looks in a CLI's output, whatever the line breaks.
func (s scenario) expectText(output string, wants ...string) {
	s.t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(output), " "), want) {
			s.t.Errorf("want %q in:\n%s", want, output)
		}
	}
}

func (s scenario) expectUpdatesOnly(changes map[string]string, addresses ...string) {
	s.t.Helper()
	want := map[string]string{}
	for _, address := range addresses {
		want[address] = "update"
	}
	s.expectAt(changes, "", want)
}

type rawJSON = json.RawMessage

func objectsIn(list any) (objects []map[string]any) {
	elements, _ := list.([]any)
	for _, element := range elements {
		if object, ok := element.(map[string]any); ok {
			objects = append(objects, object)
		}
	}
	return objects
}
