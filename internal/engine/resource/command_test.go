package resource

import (
	"strings"
	"testing"
)

func TestCommandIn(t *testing.T) {
	for line, want := range map[string]string{
		"": "", "terraform -chdir=destroy plan": "plan", "tofu apply destroy": "apply", "terraform plan -destroy=false": "plan",
		"terraform -chdir=a destroy -auto-approve": "destroy", "terraform plan -var a=b --destroy": "destroy", "terraform test": "test",
	} {
		if got := commandIn(strings.Fields(line)); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
