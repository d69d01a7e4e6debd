package provider

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// settings reads the provider block, and collects what is wrong with it.
type settings struct {
	block.Block
	diags diag.Diagnostics
}

func configure(ctx context.Context, providerBlock block.Block, options Options, terraformVersion string) (*conns.Client, diag.Diagnostics) {
	s := &settings{Block: providerBlock}
	config := conns.Config{
		Endpoints:            s.endpoints(),
		S3PathStyle:          s.Bool("s3_use_path_style"),
		S3RegionalInUSEast1:  s.s3Regional(),
		SkipRegionValidation: s.Bool("skip_region_validation"),
		RegionUnknown:        block.IsUnknown(s.Get("region")),
		LookupHost:           options.LookupHost,
		Tags:                 s.tags(),
		Products:             append([]string{"Terraform/" + terraformVersion, "terraform-provider-aws/" + options.Version + " (slim)"}, s.Strings("user_agent")...),
	}
	config.HTTPClient = options.HTTPClient
	s.credentials(&config)
	s.transport(&config)
	s.warnOfUnknowns()

	config.Tags.Compliance = s.tagCompliance()
	if s.diags.HasError() {
		return nil, s.diags
	}
	client, diags := conns.Connect(ctx, config)
	return client, append(s.diags, diags...)
}

func (s *settings) tagCompliance() string {
	const argument, variable = "tag_policy_compliance", "TF_AWS_TAG_POLICY_COMPLIANCE"
	switch mode := cmp.Or(s.String(argument), os.Getenv(variable)); mode {
	case "error", "warning":
		return mode
	case "", "disabled":
	default:
		s.report(diag.Error, argument, "Invalid "+variable, "%s must be error, warning or disabled.", variable)
	}
	return ""
}

func (s *settings) report(severity diag.Severity, argument, summary, format string, args ...any) {
	s.diags = append(s.diags, diag.Diagnostic{Severity: severity, Summary: summary, Detail: fmt.Sprintf(format, args...), AttributePath: cty.GetAttrPath(argument)})
}

// warnOfUnknowns names the settings that a plan has to do without. Unknown tags make tags_all unknown, so nothing is lost.
func (s *settings) warnOfUnknowns() {
	for _, name := range slices.Sorted(maps.Keys(s.Block)) {
		if name != "default_tags" && name != "ignore_tags" && block.HasUnknown(s.Get(name)) {
			// Not attached to the argument, whose line may hold a secret.
			s.diags = append(s.diags, diag.Diagnostic{
				Severity: diag.Warning,
				Summary:  "Provider setting not known yet: " + name,
				Detail: "The plan is made as if the unknown value were left out, and the apply uses it. If that changes the account or the region, " +
					"apply what the setting depends on first, with -target.",
			})
		}
	}
}

// single returns a block that may be written only once. The schema cannot say so, because that of hashicorp/aws does not.
func (s *settings) single(name string) block.Block {
	if len(s.Blocks(name)) > 1 {
		s.report(diag.Error, name, "Too many "+name+" blocks", "Write at most one %s block.", name)
	}
	return s.Child(name)
}
