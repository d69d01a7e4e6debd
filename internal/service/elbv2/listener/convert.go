package listener

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

// isOn tells the type of a listener's load balancer from its ARN: "app", "net" or "gwy".
func isOn(listener block.Block, kind string) bool {
	return strings.Contains(listener.String("load_balancer_arn"), ":loadbalancer/"+kind+"/")
}

// protocolOf gives the default where the protocol is left out.
func protocolOf(listener block.Block) string {
	switch protocol := strings.ToUpper(listener.String("protocol")); {
	case protocol != "" || !isOn(listener, "app"):
		return protocol
	case listener.String("certificate_arn") != "":
		return "HTTPS"
	default:
		return "HTTP"
	}
}

func createInput(o *resource.Operation) *api.CreateListenerInput {
	l := o.Planned
	return &api.CreateListenerInput{
		AlpnPolicy:           expandALPN(l.String("alpn_policy")),
		Certificates:         expandCertificate(l),
		DefaultActions:       action.Expand(l.Blocks(actions)),
		LoadBalancerArn:      l.StringPointer("load_balancer_arn"),
		MutualAuthentication: block.One(l, mutualTLS, expandMutualTLS),
		Port:                 l.Positive("port"),
		Protocol:             types.ProtocolEnum(protocolOf(l)),
		SslPolicy:            l.StringPointer("ssl_policy"),
		Tags:                 elbv2.ExpandTags(o.Tags),
	}
}

// modifyInput leaves out actions that do not change, because AWS may hold newer ones: ECS shifts their weights.
func modifyInput(o *resource.Operation) *api.ModifyListenerInput {
	l := o.Planned
	in := &api.ModifyListenerInput{
		AlpnPolicy:   expandALPN(l.String("alpn_policy")),
		Certificates: expandCertificate(l),
		ListenerArn:  new(o.ID()),
		Port:         l.Positive("port"),
		Protocol:     types.ProtocolEnum(protocolOf(l)),
		SslPolicy:    l.StringPointer("ssl_policy"),
	}
	if in.AlpnPolicy == nil && o.Changed("alpn_policy") && in.Protocol == types.ProtocolEnumTls {
		in.AlpnPolicy = []string{noALPN}
	}
	if o.Changed(actions) {
		in.DefaultActions = action.Expand(l.Blocks(actions))
	}
	if o.Changed(mutualTLS, "protocol") {
		in.MutualAuthentication = block.One(l, mutualTLS, expandMutualTLS)
	}
	return in
}

func expandALPN(written string) []string {
	return block.NilIfEmpty(slices.DeleteFunc(slices.Clone(alpnPolicies), func(policy string) bool { return !strings.EqualFold(policy, written) }))
}

func expandCertificate(listener block.Block) []types.Certificate {
	if id := listener.StringPointer("certificate_arn"); id != nil {
		return []types.Certificate{{CertificateArn: id}}
	}
	return nil
}

func verifies(settings block.Block) bool { return strings.EqualFold(settings.String("mode"), "verify") }

func expandMutualTLS(b block.Block) types.MutualAuthenticationAttributes {
	settings := types.MutualAuthenticationAttributes{Mode: new(strings.ToLower(b.String("mode")))}
	if verifies(b) {
		settings.AdvertiseTrustStoreCaNames = types.AdvertiseTrustStoreCaNamesEnum(strings.ToLower(b.String("advertise_trust_store_ca_names")))
		settings.IgnoreClientCertificateExpiry = new(b.Bool("ignore_client_certificate_expiry"))
		settings.TrustStoreArn = b.StringPointer("trust_store_arn")
	}
	return settings
}

func flattenMutualTLS(settings types.MutualAuthenticationAttributes) block.Block {
	b := block.Block{"mode": aws.ToString(settings.Mode)}
	if verifies(b) {
		b["advertise_trust_store_ca_names"] = settings.AdvertiseTrustStoreCaNames
		b["ignore_client_certificate_expiry"] = settings.IgnoreClientCertificateExpiry
		b["trust_store_arn"] = settings.TrustStoreArn
	}
	return b
}

func flattenListener(l types.Listener, written block.Block) block.Block {
	flat := block.Block{
		"arn":               l.ListenerArn,
		actions:             action.Flatten(l.DefaultActions, written.Blocks(actions)),
		"id":                l.ListenerArn,
		"load_balancer_arn": l.LoadBalancerArn,
		mutualTLS:           block.From(l.MutualAuthentication, flattenMutualTLS),
		"port":              l.Port,
		"protocol":          l.Protocol,
		"ssl_policy":        l.SslPolicy,
	}
	// As in hashicorp/aws, these two stay null until they have had a value.
	if len(l.AlpnPolicy) > 0 || written["alpn_policy"] != nil {
		flat["alpn_policy"] = append(l.AlpnPolicy, "")[0]
	}
	if len(l.Certificates) > 0 || written["certificate_arn"] != nil {
		flat["certificate_arn"] = append(l.Certificates, types.Certificate{})[0].CertificateArn
	}
	return flat
}

func trimConfig(listener block.Block) {
	action.Trim(listener.Blocks(actions))
	if listener.Int("port") == 0 {
		listener["port"] = nil
	}
}
