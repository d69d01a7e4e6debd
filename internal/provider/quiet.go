package provider

import (
	"os"
	"strings"
)

// QuietUnlessLogging turns the plugin libraries' logs off when Terraform would throw them away.
// By default they write a dozen lines of JSON for each call, which costs more than most calls do.
// A child provider inherits the setting.
func QuietUnlessLogging() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value != "" && (strings.HasPrefix(name, "TF_LOG") || strings.HasPrefix(name, "TF_ACC_LOG")) {
			return
		}
	}
	for _, logger := range []string{"PROVIDER_AWS", "SDK", "SDK_FRAMEWORK", "SDK_HELPER_SCHEMA", "SDK_MUX", "SDK_PROTO"} {
		_ = os.Setenv("TF_LOG_"+logger, "off") // It fails only for a malformed name.
	}
}
