package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// TestAccContract takes each configuration through its three steps and a destroy,
// and holds our writes against those that stock sent, which are in requests.json.
func TestAccContract(t *testing.T) {
	t.Parallel()
	for _, dir := range contractConfigurations(t) {
		name := filepath.Base(dir)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			account := acctest.StartFake(t)
			w := account.Workspace(t, acctest.Read(t, dir, "main.tf")).Hurry()
			var recorded map[string]map[string][]sentWrite // by step, then address
			if err := json.Unmarshal([]byte(acctest.Read(t, dir, "requests.json")), &recorded); err != nil {
				t.Fatal(err)
			}
			correctStock(t, name, recorded)

			for step := 1; step <= 3; step++ {
				w.Step(step).Converge()
				expectWrites(t, account, strconv.Itoa(step), recorded)
			}
			w.Destroy()
			expectWrites(t, account, "destroy", recorded)
			expectNothingLeft(t, account)
		})
	}
}

func contractConfigurations(t *testing.T) []string {
	t.Helper()
	dirs, err := filepath.Glob("testdata/configs/*")
	if err != nil || len(dirs) == 0 {
		t.Fatalf("no configurations: %v", err)
	}
	return dirs
}

func expectNothingLeft(t *testing.T, account *acctest.AWS) {
	t.Helper()
	fake := account.Fake
	services, balancers := fake.Services(acctest.Region), fake.LoadBalancers(acctest.Region)
	bucketPolicies, rolePolicies := fake.BucketPolicies(), fake.RolePolicies("contract-service")
	maps.DeleteFunc(bucketPolicies, func(bucket, _ string) bool { return slices.Contains(acctest.LogBuckets, bucket) })
	if len(services)+len(balancers)+len(bucketPolicies)+len(rolePolicies) > 0 {
		t.Errorf("left in AWS after destroy: %v %v %v %v", services, balancers, bucketPolicies, rolePolicies)
	}
}

// A sentWrite is one call in the form of requests.json.
type sentWrite struct {
	Op   string
	Body map[string]any
}

// expectWrites compares the writes since it was last called with those recorded for a step.
func expectWrites(t *testing.T, account *acctest.AWS, step string, recorded map[string]map[string][]sentWrite) {
	t.Helper()
	var want, got []sentWrite
	for _, writes := range recorded[step] {
		want = append(want, writes...)
	}
	for _, request := range account.Fake.Writes() {
		got = append(got, withPlaceholders(t, request, account.Fixtures))
	}
	account.Fake.ClearRequests()
	if diff := gocmp.Diff(writesBySubject(want), writesBySubject(got)); diff != "" {
		t.Errorf("writes at step %s (-stock +ours):\n%s", step, diff)
	}
}

var (
	uniqueSuffix    = regexp.MustCompile(`\d{18}[0-9a-f]{8}`)
	loadBalancerARN = regexp.MustCompile(`arn:[^"]*:loadbalancer/[^"]*`)
)

func withPlaceholders(t *testing.T, request fakeaws.Request, fixtures acctest.Fixtures) sentWrite {
	t.Helper()
	body := uniqueSuffix.ReplaceAllString(compactJSON(request.Body), "{unique}")
	body = loadBalancerARN.ReplaceAllString(body, "{arn}")
	for variable, ids := range map[string][]string{"subnet_ids": fixtures.SubnetIDs, "security_group_ids": fixtures.SecurityGroupIDs} {
		for i, id := range ids {
			body = strings.ReplaceAll(body, id, fmt.Sprintf("{%s[%d]}", variable, i))
		}
	}
	write := sentWrite{Op: request.Operation}
	if err := json.Unmarshal([]byte(body), &write.Body); err != nil {
		t.Fatal(err)
	}
	delete(write.Body, "clientToken")
	return write
}

func compactJSON(value any) string {
	text, _ := json.Marshal(value) // every value here was decoded from JSON or from a query
	return string(text)
}

// writesBySubject keeps the order of the writes to each object, and drops what has no
// meaning: the order of sets, empty lists in a create, and where attributes are split into calls.
func writesBySubject(writes []sentWrite) map[string][]sentWrite {
	subjects := map[string][]sentWrite{}
	for _, write := range writes {
		body := write.Body
		subject := path.Base(fmt.Sprint(cmp.Or[any](body["serviceName"], body["service"], body["resourceArn"], body["PolicyName"], "this")))
		earlier := subjects[subject]
		if last := len(earlier) - 1; last >= 0 && write.Op == "ModifyLoadBalancerAttributes" && earlier[last].Op == write.Op {
			first, _ := earlier[last].Body["Attributes"].([]any)
			second, _ := body["Attributes"].([]any)
			body["Attributes"], earlier = append(first, second...), earlier[:last]
		}
		for key, value := range body {
			if list, ok := value.([]any); ok && len(list) == 0 && write.Op == "CreateService" {
				delete(body, key)
			}
		}
		sortSets("", body)
		subjects[subject] = append(earlier, write)
	}
	return subjects
}

// orderedLists are the lists in a request that are not sets.
var orderedLists = []string{"placementStrategy", "services", "lifecycleStages"}

func sortSets(key string, value any) {
	switch v := value.(type) {
	case map[string]any:
		for key, member := range v {
			sortSets(key, member)
		}
	case []any:
		for _, element := range v {
			sortSets("", element)
		}
		if !slices.Contains(orderedLists, key) {
			slices.SortFunc(v, func(a, b any) int { return cmp.Compare(compactJSON(a), compactJSON(b)) })
		}
	}
}
