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

// With a fallback, moto gets what the fake does not implement, and all of EC2, so that
// networks can be whole. Buckets are in both places: moto owns them and the fake copies them.

// copied are the operations that moto answers and the fake then repeats.
var copied = []string{"CreateBucket", "DeleteBucket"}

func (c *call) staysLocal() bool {
	switch c.Operation {
	case "AddTags", "RemoveTags", "DescribeTags":
		return c.Service == ELB && slices.ContainsFunc(texts(c.in, "ResourceArns"),
			func(arn string) bool { return strings.Contains(arn, ":loadbalancer/") })
	case "DescribeNetworkInterfaces":
		return slices.ContainsFunc(filter(c.in, "description"),
			func(description string) bool { return strings.HasPrefix(description, "ELB ") })
	}
	return c.api.handlers[c.Operation] != nil &&
		!slices.Contains(copied, c.Operation) && c.Operation != "HeadBucket" && c.Service != EC2
}

func (c *call) delegate() reply {
	toTwin, fromTwin := c.twinNames()
	raw, err := c.forward(c.http.Method, c.http.URL.RequestURI(), toTwin.Replace(string(c.payload)))
	if err != nil {
		return reply{err: err}
	}
	if c.Service == ELB {
		raw.body = []byte(fromTwin.Replace(string(raw.body)))
		raw.header.Del("Content-Length")
	}
	if raw.status < http.StatusMultipleChoices && slices.Contains(copied, c.Operation) {
		c.handle() // moto has the last word, so a refusal here changes nothing
	}
	return reply{raw: raw}
}

// twinNames translates ARNs: in moto's, every load balancer is an "app/".
func (c *call) twinNames() (toTwin, fromTwin *strings.Replacer) {
	var to, from []string
	if c.Service == ELB {
		c.server.mu.Lock()
		defer c.server.mu.Unlock()
		for _, lb := range c.region.loadBalancers {
			if lb.twinARN != "" {
				to = append(to, url.QueryEscape(lb.ARN), url.QueryEscape(lb.twinARN))
				from = append(from, lb.twinARN, lb.ARN)
			}
		}
	}
	return strings.NewReplacer(to...), strings.NewReplacer(from...)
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

func (c *call) createTwin(lb *LoadBalancer) error {
	form := url.Values{"Action": {"CreateLoadBalancer"}, "Version": {"2015-12-01"}, "Name": {lb.Name}, "Type": {lb.Type}}
	for i, zone := range lb.Zones {
		form.Set(fmt.Sprint("Subnets.member.", i+1), zone.SubnetID)
	}
	var created struct {
		ARN string `xml:"CreateLoadBalancerResult>LoadBalancers>member>LoadBalancerArn"`
	}
	err := c.ask(ELB, form, &created)
	lb.twinARN = created.ARN
	return err
}

func (c *call) deleteTwin(lb *LoadBalancer) error {
	form := url.Values{"Action": {"DeleteLoadBalancer"}, "Version": {"2015-12-01"}, "LoadBalancerArn": {lb.twinARN}}
	return c.ask(ELB, form, &struct{}{})
}
