package fakeaws

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

type listener struct {
	balancer         *LoadBalancer
	fields           Object
	attributes, tags map[string]string
	certificates     map[string]bool          // beside the default one
	rules            map[string]*listenerRule // by ARN, without the default one
	defaultRuleTags  map[string]string
}

func (l *listener) arn() string { return text(l.fields, "ListenerArn") }

// protocol is GENEVE for a gateway's listener, whose replies name none.
func (l *listener) protocol() string { return cmp.Or(text(l.fields, "Protocol"), "GENEVE") }

func isSecure(protocol any) bool { return protocol == "HTTPS" || protocol == "TLS" }

func (c *call) listener() (*listener, error) {
	return findELB(stored[listener](c.region), "listener", text(c.in, "ListenerArn"))
}

func (l *listener) describe() Object {
	return withDefaults(Object{"DefaultActions": shownActions(l.fields["DefaultActions"])}, l.fields)
}

// createListener succeeds on a port whose listener has the same settings.
func createListener(c *call, lb *LoadBalancer) (Object, error) {
	tags, err := c.initialELBTags(lb.Type)
	l := &listener{
		balancer: lb, fields: without(c.in, "Tags"), tags: tags,
		certificates: map[string]bool{}, rules: map[string]*listenerRule{}, defaultRuleTags: map[string]string{},
	}
	if err := cmp.Or(err, c.settleListener(l, nil)); err != nil {
		return nil, err
	}
	if other := c.region.listenerOnPort(l); other != nil {
		if !reflect.DeepEqual(l.fields, without(other.fields, "ListenerArn")) {
			return nil, errDuplicateListener
		}
		return Object{"Listeners": []any{other.describe()}}, nil
	}
	l.fields["ListenerArn"] = strings.Replace(lb.ARN, ":loadbalancer/", ":listener/", 1) + "/" + c.newID(16)
	l.attributes = initialAttributes(listenerAttributes, l.protocol())
	stored[listener](c.region)[l.arn()] = l
	return Object{"Listeners": []any{l.describe()}}, nil
}

var errDuplicateListener = refuse("DuplicateListener", "A listener already exists on this port for this load balancer")

// listenerOnPort returns another listener that has the same port on the same load balancer.
func (r *region) listenerOnPort(l *listener) *listener {
	for arn, other := range stored[listener](r) {
		if arn != l.arn() && other.balancer == l.balancer && other.fields["Port"] == l.fields["Port"] {
			return other
		}
	}
	return nil
}

var secureKeys = []string{"Certificates", "SslPolicy", "AlpnPolicy", "MutualAuthentication"}

// settleListener checks a listener's fields and fills them in.
func (c *call) settleListener(l *listener, formerActions []Object) error {
	fields, protocol := l.fields, l.protocol()
	withoutBlanks(fields) // an empty list arrives as an empty string
	certificates := valuesAt(fields, "Certificates.CertificateArn")
	switch {
	case l.balancer.Type == gateway && len(pick(fields, "Port", "Protocol")) > 0:
		return invalidELB("A port and a protocol cannot be specified for gateway listeners")
	case families[protocol] != l.balancer.Type:
		return refuse("UnsupportedProtocol", "Protocol '%s' is not supported by load balancers of type '%s'", text(fields, "Protocol"), l.balancer.Type)
	case l.balancer.Type != gateway && !validPort(text(fields, "Port")):
		return invalidELB("A listener port between 1 and 65535 must be specified")
	case !isSecure(protocol) && len(pick(fields, "Certificates", "SslPolicy")) > 0:
		return invalidELB("A certificate or an SSL policy cannot be specified for %s listeners", protocol)
	case isSecure(protocol) && len(certificates) != 1:
		return invalidELB("A certificate must be specified for %s listeners", protocol)
	case fields["AlpnPolicy"] != nil && protocol != "TLS":
		return refuse("ALPNPolicyNotFound", "An ALPN policy cannot be specified for %s listeners", protocol)
	case fields["MutualAuthentication"] != nil && protocol != "HTTPS":
		return invalidELB("Mutual authentication cannot be specified for %s listeners", protocol)
	}
	if isSecure(protocol) {
		withDefaults(fields, Object{"SslPolicy": "ELBSecurityPolicy-2016-08"})
	}
	if protocol == "HTTPS" {
		withDefaults(fields, Object{"MutualAuthentication": Object{"Mode": "off"}})
	}
	return cmp.Or(
		checkCertificates(certificates),
		settleMutualAuthentication(object(fields, "MutualAuthentication")),
		c.settleActions(l, objects(fields, "DefaultActions"), formerActions),
	)
}

func settleMutualAuthentication(settings Object) error {
	switch {
	case settings["Mode"] != "verify" && len(settings) > 1:
		return invalidELB("Mutual authentication takes other settings only in the mode 'verify'")
	case settings["Mode"] != "verify":
		return nil
	case text(settings, "TrustStoreArn") == "":
		return invalidELB("A trust store must be specified for the mode 'verify'")
	}
	withDefaults(settings, Object{"IgnoreClientCertificateExpiry": "false", "AdvertiseTrustStoreCaNames": "off", "TrustStoreAssociationStatus": "active"})
	return nil
}

// modifyListener keeps what is left out, except for what the new protocol cannot have.
func modifyListener(c *call, l *listener) (Object, error) {
	kept := clone(l.fields)
	if protocol := c.in["Protocol"]; protocol != nil && !isSecure(protocol) {
		kept = without(kept, secureKeys...)
	}
	changed := *l
	changed.fields = withDefaults(c.in, kept)
	if err := c.settleListener(&changed, objects(l.fields, "DefaultActions")); err != nil {
		return nil, err
	}
	if c.region.listenerOnPort(&changed) != nil {
		return nil, errDuplicateListener
	}
	l.fields = changed.fields
	attributes := initialAttributes(listenerAttributes, l.protocol())
	for key, initial := range attributes {
		attributes[key] = cmp.Or(l.attributes[key], initial)
	}
	if l.attributes = attributes; !isSecure(l.protocol()) {
		clear(l.certificates)
	}
	return Object{"Listeners": []any{l.describe()}}, nil
}

func deleteListener(c *call, l *listener) (Object, error) {
	delete(stored[listener](c.region), l.arn())
	return nil, nil
}

func describeListeners(c *call) (Object, error) {
	arns, all, found := texts(c.in, "ListenerArns"), stored[listener](c.region), map[string]any{}
	if (len(arns) == 0) == (c.in["LoadBalancerArn"] == nil) || len(arns) > 20 {
		return nil, invalidELB("You must specify either up to 20 listener ARNs or a load balancer ARN")
	}
	for _, arn := range arns {
		l, err := findELB(all, "listener", arn)
		if err != nil {
			return nil, err
		}
		found[arn] = l.describe()
	}
	if len(arns) > 0 {
		return Object{"Listeners": inOrder(found)}, nil
	}
	lb, err := c.loadBalancer()
	if err != nil {
		return nil, err
	}
	for arn, l := range all {
		if l.balancer == lb {
			found[arn] = l.describe()
		}
	}
	return elbPaging.list(c, "Listeners", found)
}

var (
	httpsOnly    = []string{"HTTPS"}
	httpAndHTTPS = []string{"HTTP", "HTTPS"}
)

// listenerAttributes apply by protocol.
var listenerAttributes = map[string]attribute{
	"tcp.idle_timeout.seconds":             {[]string{"TCP", "TCP_UDP", "GENEVE"}, "350", between(60, 6000)},
	"routing.http.response.server.enabled": {httpAndHTTPS, "true", boolean},

	"routing.http.request.x_amzn_mtls_clientcert.header_name":               {httpsOnly, "", anything},
	"routing.http.request.x_amzn_mtls_clientcert_issuer.header_name":        {httpsOnly, "", anything},
	"routing.http.request.x_amzn_mtls_clientcert_leaf.header_name":          {httpsOnly, "", anything},
	"routing.http.request.x_amzn_mtls_clientcert_serial_number.header_name": {httpsOnly, "", anything},
	"routing.http.request.x_amzn_mtls_clientcert_subject.header_name":       {httpsOnly, "", anything},
	"routing.http.request.x_amzn_mtls_clientcert_validity.header_name":      {httpsOnly, "", anything},
	"routing.http.request.x_amzn_tls_cipher_suite.header_name":              {httpsOnly, "", anything},
	"routing.http.request.x_amzn_tls_version.header_name":                   {httpsOnly, "", anything},

	"routing.http.response.access_control_allow_credentials.header_value": {httpAndHTTPS, "", anything},
	"routing.http.response.access_control_allow_headers.header_value":     {httpAndHTTPS, "", anything},
	"routing.http.response.access_control_allow_methods.header_value":     {httpAndHTTPS, "", anything},
	"routing.http.response.access_control_allow_origin.header_value":      {httpAndHTTPS, "", anything},
	"routing.http.response.access_control_expose_headers.header_value":    {httpAndHTTPS, "", anything},
	"routing.http.response.access_control_max_age.header_value":           {httpAndHTTPS, "", anything},
	"routing.http.response.content_security_policy.header_value":          {httpAndHTTPS, "", anything},
	"routing.http.response.strict_transport_security.header_value":        {httpAndHTTPS, "", anything},
	"routing.http.response.x_content_type_options.header_value":           {httpAndHTTPS, "", anything},
	"routing.http.response.x_frame_options.header_value":                  {httpAndHTTPS, "", anything},
}

func describeListenerAttributes(_ *call, l *listener) (Object, error) {
	if l.protocol() == "TLS" {
		return nil, invalidELB("Listener attributes are not supported for TLS listeners")
	}
	return Object{"Attributes": pairs(l.attributes, "Key", "Value")}, nil
}

func modifyListenerAttributes(c *call, l *listener) (Object, error) {
	values, err := c.changedAttributes("Listener", listenerAttributes, l.attributes)
	if err != nil {
		return nil, err
	}
	l.attributes = values
	return describeListenerAttributes(c, l)
}

// checkCertificates takes anything for a certificate that has the ARN of one.
func checkCertificates(arns []string) error {
	for _, arn := range arns {
		if !strings.HasPrefix(arn, "arn:") || !strings.Contains(arn, "certificate/") {
			return refuse("CertificateNotFound", "Certificate '%s' not found", arn)
		}
	}
	return nil
}

func addListenerCertificates(c *call, l *listener) (Object, error) {
	arns := valuesAt(c.in, "Certificates.CertificateArn")
	if !isSecure(l.protocol()) {
		return nil, invalidELB("A certificate cannot be specified for %s listeners", l.protocol())
	}
	if err := checkCertificates(arns); err != nil {
		return nil, err
	}
	for _, arn := range arns {
		l.certificates[arn] = true
	}
	return Object{"Certificates": listOf(arns, func(arn string) Object { return Object{"CertificateArn": arn, "IsDefault": false} })}, nil
}

func removeListenerCertificates(c *call, l *listener) (Object, error) {
	for _, arn := range valuesAt(c.in, "Certificates.CertificateArn") {
		if !l.certificates[arn] && slices.Contains(valuesAt(l.fields, "Certificates.CertificateArn"), arn) {
			return nil, refuse("OperationNotPermitted", "Default certificate cannot be removed")
		}
		delete(l.certificates, arn)
	}
	return nil, nil
}

// describeListenerCertificates lists the default certificate twice if it was also added.
func describeListenerCertificates(c *call, l *listener) (Object, error) {
	found := map[string]any{}
	for _, arn := range valuesAt(l.fields, "Certificates.CertificateArn") {
		found["0"] = Object{"CertificateArn": arn, "IsDefault": true}
	}
	for arn := range l.certificates {
		found[arn] = Object{"CertificateArn": arn, "IsDefault": false}
	}
	return elbPaging.list(c, "Certificates", found)
}
