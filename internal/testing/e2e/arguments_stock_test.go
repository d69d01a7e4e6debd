//go:build stock

package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// argumentDifferences is every deliberate difference from stock in what is valid, what is planned
// for a change, and what is a default. Each pattern matches "PROBE: stock ..., ours ...".
var argumentDifferences = []struct{ pattern, reason string }{
	{`= (-1|2147483648): stock accepts, ours refuses`, "no count is negative, and AWS's are 32 bits wide"},
	{`\.(region|hook_details|role|ipv6_address) = .*: stock accepts, ours refuses`, "what cannot work is refused before the apply"},
	{`= "": stock refuses, ours accepts`, "a blank optional argument is unset, and a blank required one is refused at plan"},
	{`^bucket\.policy = "-?\d+": stock accepts, ours refuses`, "a number is no policy"},
	{`\.(lifecycle_hook\.|enable_prefix_for_ipv6_source_nat ).*: stock refuses, ours accepts`, "later releases added arguments, and made a hook's target and role optional"},
	{`\.(canary|linear)_configuration\..*ours plans an error`, "settings of another strategy would never settle"},
	{`\.ordered_placement_strategy\.field .*ours plans an error`, "stock refuses a field for the type random only at apply"},
	{`\.(service_connect_configuration\.enabled = false|capacity_units = 0): stock plans update, ours plans no-op`, "off is the same as absent"},
	{`\.subnet(s |_mapping\.).*stock plans replace, ours plans update`, "subnets change in place"},
	{`^nlb\.(connection_logs|health_check_logs|enforce_security_group)`, "a network load balancer without security groups has none of these"},
}

// TestStockArguments gives every argument a range of values, and asks both providers about each.
func TestStockArguments(t *testing.T) {
	t.Parallel()
	s := newScenario(t, "")
	s.Env["TF_AWS_DEPLOY_CHECKS"] = "off" // The probes name containers and ports that the task definition lacks.
	bases := []probeBase{
		{names.ECSService, "service", map[string]any{"name": "base", "cluster": "case", "task_definition": "case:1", "force_new_deployment": true}},
		{names.LB, "alb", map[string]any{"name": "alb", "subnets": s.account.SubnetIDs}},
		{names.LB, "nlb", map[string]any{"name": "nlb", "subnets": s.account.SubnetIDs, "load_balancer_type": "network"}},
		{names.IAMRolePolicy, "role", map[string]any{"name": "base", "role": "case", "policy": probePolicy}},
		{names.S3BucketPolicy, "bucket", map[string]any{"bucket": "case",
			"policy": strings.Replace(probePolicy, `"Resource":"*"`, `"Principal":"*","Resource":"arn:aws:s3:::case"`, 1)}},
	}
	for _, base := range bases {
		s.Write(base.name+".tf.json", resourceJSON(base.kind, base.name, base.config))
	}
	s.Apply()
	schemas := s.Schema().ResourceSchemas
	var probes []probe
	for _, base := range bases {
		probes = append(probes, probesOf(base, schemas[base.kind].Block)...)
	}

	differences, valid := compareValidation(s, probes)
	differences = append(differences, comparePlans(s, valid)...)
	for _, known := range argumentDifferences {
		before := len(differences)
		if differences = slices.DeleteFunc(differences, regexp.MustCompile(known.pattern).MatchString); len(differences) == before {
			t.Errorf("no longer a difference: %s", known.reason)
		}
	}
	if len(differences) > 0 {
		t.Errorf("%d differences in %d probes:\n%s", len(differences), len(probes), strings.Join(differences, "\n"))
	}
}

func resourceJSON(kind, name string, config map[string]any) string {
	return fmt.Sprintf(`{"resource": {%q: {%q: %s}}}`, kind, name, compactJSON(config))
}

// refusedPlaces returns the "file:line" of every error of a validate, which must have some.
func refusedPlaces(t *testing.T, w *acctest.Workspace, provider string) map[string]bool {
	t.Helper()
	w.Provider = provider
	out, err := w.Try("validate", "-json")
	if err == nil {
		t.Fatal("validate refused nothing")
	}
	places := map[string]bool{}
	for _, d := range fromJSON[tfjson.ValidateOutput](t, out).Diagnostics {
		if d.Severity != tfjson.DiagnosticSeverityError {
			continue
		}
		if d.Range == nil {
			t.Fatalf("validate: %s: %s", d.Summary, d.Detail)
		}
		places[fmt.Sprint(d.Range.Filename, ":", d.Range.Start.Line)] = true
	}
	return places
}

// compareValidation also returns, for each argument, the first two probes that both accept.
func compareValidation(s scenario, probes []probe) (differences []string, valid []probe) {
	w := s.account.Workspace(s.t, "")
	for i, p := range probes {
		w.Write(fmt.Sprint(i, ".tf.json"), resourceJSON(p.base.kind, fmt.Sprint("p", i), p.config))
	}
	theirs, ours := refusedPlaces(s.t, w, acctest.Stock(s.t, acctest.StockRelease)), refusedPlaces(s.t, w, acctest.Provider(s.t))
	verdict := map[bool]string{true: "refuses", false: "accepts"}
	taken := map[string]int{}
	for i, p := range probes {
		switch place := fmt.Sprint(i, ".tf.json:1"); {
		case theirs[place] != ours[place]:
			differences = append(differences, fmt.Sprintf("%s: stock %s, ours %s", p, verdict[theirs[place]], verdict[ours[place]]))
		case !theirs[place] && taken[p.argument()] < 2 && p.value != "" && p.path != "policy" && !strings.HasPrefix(p.path, "timeouts."):
			taken[p.argument()]++
			valid = append(valid, p)
		}
	}
	return differences, valid
}

// comparePlans plans each probe twice: as a change to its base, for the action, and as a new resource, for the defaults.
func comparePlans(s scenario, probes []probe) (differences []string) {
	state := fromJSON[map[string]any](s.t, acctest.Read(s.t, s.Dir, "terraform.tfstate"))
	resources := objectsIn(state["resources"])
	for i, p := range probes {
		copied := maps.Clone(resources[slices.IndexFunc(resources, func(r map[string]any) bool { return r["name"] == p.base.name })])
		copied["name"] = fmt.Sprint("changed", i)
		resources = append(resources, copied)
		for _, name := range []string{fmt.Sprint("changed", i), fmt.Sprint("new", i)} {
			s.Write(name+".tf.json", resourceJSON(p.base.kind, name, p.config))
		}
	}
	state["resources"] = resources
	s.Write("terraform.tfstate", compactJSON(state))

	theirs, ours := plannedChanges(s, acctest.Stock(s.t, acctest.StockRelease)), plannedChanges(s, acctest.Provider(s.t))
	for i, p := range probes {
		changed, created := fmt.Sprint("changed", i), fmt.Sprint("new", i)
		if a, b := actionOf(theirs[changed]), actionOf(ours[changed]); a != b {
			differences = append(differences, fmt.Sprintf("%s: stock plans %s, ours plans %s", p, a, b))
		}
		if theirs[created] == nil || ours[created] == nil {
			continue
		}
		a, b := leavesOf("", theirs[created].After), leavesOf("", ours[created].After)
		for _, path := range slices.Sorted(maps.Keys(a)) {
			if a[path] != b[path] {
				differences = append(differences, fmt.Sprintf("%s: stock has %s = %s, ours has %q", p, path, a[path], b[path]))
			}
		}
	}
	return differences
}

// plannedChanges leaves out, as Terraform does, the resources whose plan failed.
func plannedChanges(s scenario, provider string) map[string]*tfjson.Change {
	s.Provider = provider
	out, _ := s.Try("plan", "-refresh=false", "-out=tfplan")
	changes := map[string]*tfjson.Change{}
	for _, change := range s.SavedPlan("tfplan").ResourceChanges {
		changes[change.Name] = change.Change
	}
	if changes["service"] == nil {
		s.t.Fatalf("nothing was planned:\n%s", out)
	}
	return changes
}

func actionOf(change *tfjson.Change) string {
	switch {
	case change == nil:
		return "an error"
	case change.Actions.Replace():
		return "replace"
	default:
		return string(change.Actions[0])
	}
}

// leavesOf leaves out null and blank values, which stock does not tell apart.
func leavesOf(path string, value any) map[string]string {
	leaves := map[string]string{}
	switch v := value.(type) {
	case map[string]any:
		for key, member := range v {
			maps.Copy(leaves, leavesOf(path+"."+key, member))
		}
	case []any:
		for i, element := range v {
			maps.Copy(leaves, leavesOf(fmt.Sprint(path, ".", i), element))
		}
	default:
		if value != nil && value != "" {
			leaves[path] = fmt.Sprint(value)
		}
	}
	return leaves
}

// TestStockProviderBlockValidation has one value on each line, and few blocks, because each starts stock anew.
// It leaves out what only this provider refuses: a negative number, and a session name with characters that STS refuses.
func TestStockProviderBlockValidation(t *testing.T) {
	t.Parallel()
	config := `provider "aws" {
  allowed_account_ids     = ["123456789012"]
  forbidden_account_ids   = ["111111111111"]
  skip_metadata_api_check = "perhaps"
  retry_mode              = "adaptive"
  max_retries             = 0
  region                  = "anywhere"
`
	for argument, values := range map[string][]string{
		"duration":        {"15m", "14m", "12h", "13h", "soon"},
		"external_id":     {"ab", "a", "a b", "a:b/c", strings.Repeat("a", 1225)},
		"policy":          {"{}", "{"},
		"role_arn":        {probeARN, "probe", ""},
		"session_name":    {"ab", "a", strings.Repeat("a", 64), strings.Repeat("a", 65)},
		"source_identity": {"ab", "a", strings.Repeat("a", 65)},
	} {
		for _, value := range values {
			config += fmt.Sprintf("  assume_role { %s = %q }\n", argument, value)
		}
	}
	config += "}\n\ndata \"aws_partition\" \"this\" {}\n"
	w := newScenario(t, config).Workspace
	theirs, ours := refusedPlaces(t, w, acctest.Stock(t, acctest.StockRelease)), refusedPlaces(t, w, acctest.Provider(t))
	for i, line := range strings.Split(config, "\n") {
		if place := fmt.Sprint("main.tf:", i+1); theirs[place] != ours[place] {
			t.Errorf("%.80s: refused by stock: %t, by ours: %t", line, theirs[place], ours[place])
		}
	}
}
