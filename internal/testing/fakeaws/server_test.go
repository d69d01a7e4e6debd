package fakeaws_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go"
	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// A world is a fake with the fixtures in it, and real clients that reach it through memory.
type world struct {
	*fakeaws.Server
	fixtures acctest.Fixtures
	t        *testing.T
	config   aws.Config

	ec2 *ec2.Client
	ecs *ecs.Client
	elb *elb.Client
	iam *iam.Client
	s3  *s3.Client
}

func newWorld(t *testing.T) *world {
	t.Helper()
	w := &world{Server: fakeaws.New(), t: t, config: acctest.Config("http://localhost")}
	w.config.HTTPClient, w.config.RetryMaxAttempts = w, 1
	w.ec2, w.ecs, w.elb = ec2.NewFromConfig(w.config), ecs.NewFromConfig(w.config), elb.NewFromConfig(w.config)
	w.iam, w.s3 = iam.NewFromConfig(w.config), s3.NewFromConfig(w.config)
	w.fixtures = must(acctest.CreateFixtures(t.Context(), w.config))
	w.ClearRequests()
	return w
}

func (w *world) Do(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	w.ServeHTTP(recorder, r)
	return recorder.Result(), nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// wantRefusal checks that "Code: message" holds the text.
func wantRefusal(t *testing.T, err error, text string) {
	t.Helper()
	if e, ok := errors.AsType[smithy.APIError](err); !ok || !strings.Contains(e.ErrorCode()+": "+e.ErrorMessage(), text) {
		t.Errorf("got %v, want a refusal with %q", err, text)
	}
}

func TestRequestLog(t *testing.T) {
	w := newWorld(t)
	w.createLoadBalancer(nil)
	must(w.iam.GetUser(t.Context(), nil))

	requests := w.Requests()
	wantEqual(t, "calls", len(requests), 2)
	wantEqual(t, "writes", len(w.Writes()), 1)
	first := requests[0]
	wantEqual(t, "call", []string{first.Service, first.Operation, first.Region}, []string{fakeaws.ELB, "CreateLoadBalancer", acctest.Region})
	wantEqual(t, "body", first.Body, fakeaws.Object{"Name": "web", "Subnets": []any{w.fixtures.SubnetIDs[0], w.fixtures.SubnetIDs[1]}})
}

func TestRegionsAreApart(t *testing.T) {
	w := newWorld(t)
	for region, partition := range map[string]string{"eu-west-1": "aws", "cn-north-1": "aws-cn", "us-gov-west-1": "aws-us-gov"} {
		client := ecs.NewFromConfig(w.config, func(o *ecs.Options) { o.Region = region })
		wantRefusal(t, errorOf(client.ListServices(t.Context(), &ecs.ListServicesInput{Cluster: new("case")})), "ClusterNotFoundException")
		created := must(client.CreateCluster(t.Context(), nil))
		wantEqual(t, "ARN", *created.Cluster.ClusterArn, "arn:"+partition+":ecs:"+region+":123456789012:cluster/default")
	}
}

func TestAssumedRoleIsTheCaller(t *testing.T) {
	w := newWorld(t)
	client, role := sts.NewFromConfig(w.config), "arn:aws:iam::111122223333:role/team/deploy"
	plain := must(client.AssumeRole(t.Context(), &sts.AssumeRoleInput{RoleArn: &role, RoleSessionName: new("one")}))
	web := must(client.AssumeRoleWithWebIdentity(t.Context(), &sts.AssumeRoleWithWebIdentityInput{
		RoleArn: &role, RoleSessionName: new("two"), WebIdentityToken: new("token"),
	}))
	for key, want := range map[string]string{
		"AKIAUSER":                     "arn:aws:iam::123456789012:user/terraform",
		*plain.Credentials.AccessKeyId: "arn:aws:sts::111122223333:assumed-role/deploy/one",
		*web.Credentials.AccessKeyId:   "arn:aws:sts::111122223333:assumed-role/deploy/two",
	} {
		caller := must(client.GetCallerIdentity(t.Context(), nil, func(o *sts.Options) {
			o.Credentials = credentials.NewStaticCredentialsProvider(key, "secret", "")
		}))
		wantEqual(t, "caller", *caller.Arn, want)
	}
}

func TestLatencyUnderSynctest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.Configure(func(s *fakeaws.Settings) { s.Latency = time.Hour })
		start := time.Now()
		must(w.iam.GetUser(t.Context(), nil))
		wantEqual(t, "time taken", time.Since(start), time.Hour)
	})
}

func TestFaultsChooseTheirCalls(t *testing.T) {
	for name, test := range map[string]struct {
		fault fakeaws.Fault
		want  []bool
	}{
		"the next":          {fakeaws.Fault{}, []bool{true, false, false, false}},
		"two from second":   {fakeaws.Fault{Operation: "GetUser", Nth: 2, Times: 2}, []bool{false, true, true, false}},
		"lasting":           {fakeaws.Fault{Nth: 2, Times: fakeaws.Lasting}, []bool{false, true, true, true}},
		"another operation": {fakeaws.Fault{Operation: "GetRole"}, []bool{false, false, false, false}},
	} {
		w := newWorld(t)
		test.fault.Effect = fakeaws.Refuse(http.StatusForbidden, "AccessDenied", "no")
		remove := w.Inject(test.fault)
		var failed []bool
		for range test.want {
			failed = append(failed, errorOf(w.iam.GetUser(t.Context(), nil)) != nil)
		}
		wantEqual(t, name, failed, test.want)
		remove()
		must(w.iam.GetUser(t.Context(), nil))
	}
}

func TestThrottlingIsRecognized(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	w.Inject(fakeaws.Fault{Times: fakeaws.Lasting, Effect: fakeaws.Throttle})
	for _, err := range []error{
		errorOf(w.ec2.DescribeNetworkInterfaces(ctx, nil)), errorOf(w.ecs.ListClusters(ctx, nil)),
		errorOf(w.elb.DescribeLoadBalancers(ctx, nil)), errorOf(w.iam.GetUser(ctx, nil)), errorOf(w.s3.ListBuckets(ctx, nil)),
	} {
		if !retry.IsErrorThrottles(retry.DefaultThrottles).IsErrorThrottle(err).Bool() {
			t.Errorf("the SDK does not take %v for throttling", err)
		}
	}
}

func TestDroppedConnections(t *testing.T) {
	w := newWorld(t)
	server := httptest.NewServer(w.Server)
	defer server.Close()
	client := ecs.NewFromConfig(acctest.Config(server.URL), func(o *ecs.Options) { o.RetryMaxAttempts = 1 })

	for created, effect := range []fakeaws.Effect{fakeaws.DropBefore, fakeaws.DropAfter} {
		w.Inject(fakeaws.Fault{Effect: effect})
		if _, err := client.CreateService(t.Context(), w.serviceInput(nil)); err == nil {
			t.Error("the call succeeded")
		}
		wantEqual(t, "services", len(w.Services(acctest.Region)), created)
	}
}

func TestMisleadingReplies(t *testing.T) {
	w := newWorld(t)
	w.createService(nil)
	describe := func(effect fakeaws.Effect) *ecs.DescribeServicesOutput {
		w.Inject(fakeaws.Fault{Effect: effect})
		return must(w.ecs.DescribeServices(t.Context(), &ecs.DescribeServicesInput{Cluster: new("case"), Services: []string{"web"}}))
	}
	if out := describe(fakeaws.Empty); out.Services != nil || out.Failures != nil {
		t.Errorf("an empty reply holds %+v", out)
	}
	if s := describe(fakeaws.Partial).Services[0]; s.ServiceArn == nil || s.Status != nil {
		t.Errorf("a partial reply holds %+v", s)
	}
	wantEqual(t, "stale reply", *describe(fakeaws.NotFound).Failures[0].Reason, "MISSING")
	wantEqual(t, "custom reply", *describe(fakeaws.Reply(http.StatusOK, `{"services":[{"status":"ODD"}]}`)).Services[0].Status, "ODD")
	wantEqual(t, "the service afterwards", *w.describeService().Status, "ACTIVE")
}

func TestHooksSurroundTheCall(t *testing.T) {
	w := newWorld(t)
	var seen []int
	count := func(fakeaws.Request) { seen = append(seen, len(w.Services(acctest.Region))) }
	w.Inject(fakeaws.Fault{Before: count, After: count})
	w.createService(nil)
	if !slices.Equal(seen, []int{0, 1}) {
		t.Errorf("the hooks saw %v services", seen)
	}
}

func TestSnapshot(t *testing.T) {
	w := newWorld(t)
	before := w.Snapshot()
	arn := w.createService(nil).ServiceArn
	created := w.Snapshot()
	wantEqual(t, "added", created.Added(before), []string{"ecs/service " + *arn})
	w.describeService()
	wantEqual(t, "after a read", w.Snapshot(), created)
	must(w.ecs.DeleteService(t.Context(), &ecs.DeleteServiceInput{Cluster: new("case"), Service: arn, Force: new(true)}))
	wantEqual(t, "after the delete", w.Snapshot(), before)
}

// post calls a JSON service without an SDK. It returns the reply, or the refusal.
func (w *world) post(service, operation, body string, args ...any) (fakeaws.Object, error) {
	r := httptest.NewRequestWithContext(w.t.Context(), http.MethodPost, "/", strings.NewReader(fmt.Sprintf(body, args...)))
	r.Header.Set("Authorization", "Credential=KEY/20260101/"+acctest.Region+"/"+service+"/aws4_request")
	r.Header.Set("X-Amz-Target", "Service."+operation)
	recorder := httptest.NewRecorder()
	w.ServeHTTP(recorder, r)
	var out fakeaws.Object
	if err := json.Unmarshal(recorder.Body.Bytes(), &out); err != nil {
		w.t.Fatalf("%s: %s", operation, recorder.Body)
	}
	if code, refused := out["__type"].(string); refused {
		return nil, &smithy.GenericAPIError{Code: code, Message: fmt.Sprint(out["message"])}
	}
	return out, nil
}

// wantJSON checks that a value, as compact JSON with sorted keys, holds the text.
func wantJSON(t *testing.T, value any, text string) {
	t.Helper()
	if got := string(must(json.Marshal(value))); !strings.Contains(got, text) {
		t.Errorf("got %s, want it to hold %s", got, text)
	}
}
