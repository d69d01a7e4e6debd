package fakeaws

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// With a fallback, moto gets what the fake does not implement, and all of EC2, KMS, Route 53 and ACM, so that
// networks, keys, zones and certificates can be whole. Buckets are in both places: moto owns them and the fake copies them.

// copied are the operations that moto answers and the fake then repeats.
var copied = []string{"CreateBucket", "DeleteBucket"}

func (c *call) staysLocal() bool {
	if c.Service == EC2 {
		return c.Operation == "DescribeNetworkInterfaces" && slices.ContainsFunc(filter(c.in, "description"),
			func(description string) bool { return strings.HasPrefix(description, "ELB ") })
	}
	return !slices.Contains([]string{ACM, KMS, Route53}, c.Service) && c.api.handlers[c.Operation] != nil && !slices.Contains(copied, c.Operation) && c.Operation != "HeadBucket"
}

func (c *call) delegate() reply {
	raw, err := c.forward(c.http.Method, c.http.URL.RequestURI(), string(c.payload))
	if err != nil {
		return reply{err: err}
	}
	if raw.status < http.StatusMultipleChoices && slices.Contains(copied, c.Operation) {
		c.handle() // moto has the last word, so a refusal here changes nothing
	}
	return reply{raw: raw}
}

// direct ignores the environment's proxy, which may be this very server.
var direct = &http.Transport{DisableCompression: true, DisableKeepAlives: true}

func (c *call) forward(method, uri, body string, edits ...func(http.Header)) (*rawReply, error) {
	// A call that has reached AWS takes effect even if its caller hangs up.
	ctx := context.WithoutCancel(c.http.Context())
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.settings.Fallback, "/")+uri, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Host, request.Header = c.Host, c.Header.Clone()
	for _, edit := range edits {
		edit(request.Header)
	}
	response, err := direct.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("calling the fallback: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	return &rawReply{response.StatusCode, response.Header, content}, err
}

// ask makes a query call of the fake's own to moto, which routes by the signature's scope.
func (c *call) ask(service string, form url.Values, result any) error {
	raw, err := c.forward(http.MethodPost, "/", form.Encode(), func(h http.Header) {
		h.Set("Authorization", strings.Replace(h.Get("Authorization"), "/"+c.Service+"/", "/"+service+"/", 1))
	})
	if err != nil {
		return err
	}
	if raw.status != http.StatusOK {
		return invalidELB("The fallback refused %s: %s", form.Get("Action"), bytes.TrimSpace(raw.body))
	}
	return xml.Unmarshal(raw.body, result)
}

func (c *call) fallbackSubnet(id string) (subnet, error) {
	var found struct {
		VPC  string `xml:"subnetSet>item>vpcId"`
		Zone string `xml:"subnetSet>item>availabilityZone"`
	}
	err := c.ask(EC2, url.Values{"Action": {"DescribeSubnets"}, "Version": {"2016-11-15"}, "SubnetId.1": {id}}, &found)
	return subnet{vpc: found.VPC, zone: found.Zone}, err
}
