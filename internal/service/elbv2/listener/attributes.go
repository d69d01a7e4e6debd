package listener

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// attribute is an argument that AWS keeps as a key and a value, on listeners of some protocols.
type attribute struct {
	key       string
	protocols []string
	schema    *schema.Schema
}

func (a attribute) argument() string { return strings.ReplaceAll(a.key, ".", "_") }

var attributeTable = sync.OnceValue(func() []attribute {
	web := []string{"HTTP", "HTTPS"}
	table := []attribute{
		{"tcp.idle_timeout.seconds", []string{"TCP", "TCP_UDP", "GENEVE"}, arg.Int("Seconds for which a connection may be idle.", arg.Computed, arg.Between(60, 6000))},
		{"routing.http.response.server.enabled", web, arg.Bool("Whether responses have a `Server` header.", arg.Computed)},
	}
	const clearing = "Leaving it out keeps what AWS has, and `\"\"` clears it."
	header := func(name string) string { return "`" + strings.ReplaceAll(name, "_", "-") + "`" }
	for _, name := range []string{
		"x_amzn_mtls_clientcert", "x_amzn_mtls_clientcert_issuer", "x_amzn_mtls_clientcert_leaf", "x_amzn_mtls_clientcert_serial_number",
		"x_amzn_mtls_clientcert_subject", "x_amzn_mtls_clientcert_validity", "x_amzn_tls_cipher_suite", "x_amzn_tls_version",
	} {
		table = append(table, attribute{"routing.http.request." + name + ".header_name", []string{"HTTPS"},
			arg.String("Name under which targets get the header "+header(name)+". "+clearing, arg.Computed)})
	}
	for _, name := range []string{
		"access_control_allow_credentials", "access_control_allow_headers", "access_control_allow_methods", "access_control_allow_origin",
		"access_control_expose_headers", "access_control_max_age", "content_security_policy", "strict_transport_security",
		"x_content_type_options", "x_frame_options",
	} {
		table = append(table, attribute{"routing.http.response." + name + ".header_value", web,
			arg.String("Value of the header "+header(name)+" in responses. "+clearing, arg.Computed)})
	}
	for _, a := range table {
		a.schema.Description += " For " + strings.Join(a.protocols, ", ") + "."
	}
	return table
})

// attributesOf returns the attributes that a listener has.
func attributesOf(listener block.Block) []attribute {
	protocol := protocolOf(listener)
	if isOn(listener, "gwy") {
		protocol = "GENEVE"
	}
	return slices.DeleteFunc(slices.Clone(attributeTable()), func(a attribute) bool { return !slices.Contains(a.protocols, protocol) })
}

func (a attribute) appliesTo(listener block.Block) bool {
	return slices.ContainsFunc(attributesOf(listener), func(own attribute) bool { return own.key == a.key })
}

// changedAttributes includes those that a new protocol makes count.
func changedAttributes(o *resource.Operation) (changed []types.ListenerAttribute) {
	for _, a := range attributesOf(o.Planned) {
		isNew := !a.appliesTo(o.Prior)
		value := elbv2.FormatAttribute(o.Planned[a.argument()])
		cleared := !isNew && o.Planned[a.argument()] == "" && o.Prior.String(a.argument()) != ""
		if cleared || value != "" && (isNew || o.Changed(a.argument())) {
			changed = append(changed, types.ListenerAttribute{Key: &a.key, Value: &value})
		}
	}
	return changed
}

func modifyAttributes(ctx context.Context, o *resource.Operation) error {
	in := &api.ModifyListenerAttributesInput{ListenerArn: new(o.ID()), Attributes: changedAttributes(o)}
	if _, err := conns.ELBv2(o.Client).ModifyListenerAttributes(ctx, in); err != nil {
		return fmt.Errorf("changing attributes: %w", err)
	}
	return nil
}

// readAttributes makes no call for a protocol that has none. For TLS, AWS would refuse it.
func readAttributes(ctx context.Context, o *resource.Operation) error {
	wanted := attributesOf(o.State)
	for _, a := range attributeTable() {
		if held := o.State[a.argument()]; held != nil && held != "" && !a.appliesTo(o.State) {
			o.Unset(a.argument()) // It would be sent again under a later protocol.
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	out, err := conns.ELBv2(o.Client).DescribeListenerAttributes(ctx, &api.DescribeListenerAttributesInput{ListenerArn: new(o.ID())})
	if err == nil && (out.Attributes == nil || len(out.Attributes) > 0 &&
		!slices.ContainsFunc(out.Attributes, func(a types.ListenerAttribute) bool { return a.Value != nil })) {
		err = retry.ErrIncomplete
	}
	if err != nil {
		return fmt.Errorf("reading attributes: %w", err)
	}
	for _, pair := range out.Attributes {
		if i := slices.IndexFunc(wanted, func(a attribute) bool { return a.key == aws.ToString(pair.Key) }); i >= 0 {
			if value := elbv2.ParseAttribute(wanted[i].schema, aws.ToString(pair.Value)); value != nil {
				o.Set(block.Block{wanted[i].argument(): value})
			}
		}
	}
	return nil
}
