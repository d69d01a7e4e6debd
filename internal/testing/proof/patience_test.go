package proof

import (
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// TestWaitsAsLongAsStock lets each condition last a second less than hashicorp/aws allows for it.
func TestWaitsAsLongAsStock(t *testing.T) {
	bucket := func(*tfsim.World) object { return tfsim.BucketPolicy("s3:GetObject") }
	for _, test := range []struct {
		typeName                 string
		config                   func(*tfsim.World) object
		operation, code, message string
		lasts                    time.Duration
	}{
		{names.ECSService, tfsim.Service, "CreateService", "InvalidParameterException", "The target group does not have an associated load balancer.", 4 * time.Minute},
		{names.ECSService, tfsim.Service, "CreateService", "ClusterNotFoundException", "Cluster not found.", 4 * time.Minute},
		{names.ECSService, tfsim.Service, "CreateService", "ThrottlingException", "Rate exceeded", 30 * time.Minute},
		{names.S3BucketPolicy, bucket, "PutBucketPolicy", "NoSuchBucket", "The specified bucket does not exist", 2 * time.Minute},
	} {
		t.Run(test.message, func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				tfsim.FailFor(w, test.operation, test.lasts-time.Second, fakeaws.Refuse(400, test.code, test.message))
				config := test.config(w)
				if test.typeName == names.ECSService {
					config["timeouts"] = object{"create": "10s"} // A timeout shortens no window.
				}
				tfsim.Applied(t, w, test.typeName, config)
			})
		})
	}
}

func TestThrottleIsNotFed(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p := w.Provider(t, nil)
		tfsim.FailFor(w, "PutRolePolicy", 7*time.Second, fakeaws.Throttle)
		tfsim.OK(t, p.Apply(&tfsim.Resource{Type: names.IAMRolePolicy}, tfsim.RolePolicy("s3:GetObject")))
		if calls := len(w.Fake.Requests("PutRolePolicy")); calls > 4 {
			t.Errorf("%d calls in a throttle of 7 seconds", calls)
		}
	})
}

func TestOptionalCallsWaitOutAThrottle(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		bare := tfsim.With(tfsim.Service(w), object{"task_definition": "case"})
		service, balancer := tfsim.Applied(t, w, names.ECSService, bare), tfsim.Applied(t, w, names.LB, tfsim.Balancer(w))
		w.Fake.Configure(func(s *fakeaws.Settings) { s.InterfacePolls = 2 })
		tfsim.FailFor(w, "DescribeTaskDefinition", time.Minute, fakeaws.Throttle)
		tfsim.FailFor(w, "DescribeNetworkInterfaces", time.Minute, fakeaws.Throttle)
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Settled(service, bare))
		start := time.Now()
		if tfsim.OK(t, p.Destroy(balancer)); time.Since(start) < time.Minute {
			t.Errorf("the wait for interfaces gave up after %s", time.Since(start))
		}
	})
}

func TestOldPolicyIsWaitedOut(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := tfsim.Applied(t, w, names.S3BucketPolicy, tfsim.BucketPolicy("s3:GetObject"))
		old, _ := w.Fake.BucketPolicy("case")
		tfsim.FailFor(w, "GetBucketPolicy", 110*time.Second, fakeaws.Reply(200, old))
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Apply(r, tfsim.BucketPolicy("s3:PutObject")))
		tfsim.OK(t, p.Settled(r, tfsim.BucketPolicy("s3:PutObject")))
	})
}

func TestEachWaitHasTheWholeTimeout(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Configure(func(s *fakeaws.Settings) { s.ProvisioningPolls, s.CapacityPolls = 11, 11 }) // about 53 seconds each
		start := time.Now()
		tfsim.Applied(t, w, names.LB, tfsim.With(tfsim.Balancer(w), object{
			"minimum_load_balancer_capacity": list{object{"capacity_units": 100}}, "timeouts": object{"create": "1m"},
		}))
		if time.Since(start) <= time.Minute {
			t.Errorf("the two waits took only %s", time.Since(start))
		}
	})
}

func TestInterruptWaitsForTheDeploymentToBeListed(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := tfsim.With(waiting(w), object{"sigint_rollback": true})
		r, p := deployed(t, w, config, fakeaws.Rollout{Polls: 1000}), w.Provider(t, nil)
		tfsim.FailFor(w, "ListServiceDeployments", 25*time.Second, fakeaws.NotFound)
		time.AfterFunc(time.Second, p.Stop)
		tfsim.Fails(t, p.Apply(r, tfsim.With(config, object{"task_definition": "bad-fast:1"})), "has started a rollback")
	})
}

func TestOneFailedCallKeepsDeploymentRecordsOn(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := deployed(t, w, waiting(w), fakeaws.Rollout{Polls: 8})
		w.Fake.Inject(fakeaws.Fault{Operation: "ListServiceDeployments", Effect: fakeaws.Refuse(400, "ClientException", "once")})
		tfsim.OK(t, w.Provider(t, nil).Apply(r, tfsim.With(waiting(w), object{"task_definition": "bad-fast:1"})))
		if len(w.Fake.Requests("DescribeServiceDeployments")) == 0 {
			t.Error("the record was never read")
		}
	})
}

func TestDeniedNameCheckStopsNoCreate(t *testing.T) {
	for operation, typeName := range map[string]string{"DescribeServices": names.ECSService, "DescribeLoadBalancers": names.LB} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			config := tfsim.Service(w)
			if typeName == names.LB {
				config = tfsim.With(tfsim.Balancer(w), object{"name": "web", "name_prefix": nil})
			}
			w.Fake.Inject(fakeaws.Fault{Operation: operation, Effect: fakeaws.Refuse(403, "AccessDenied", "no such tag")})
			tfsim.Applied(t, w, typeName, config)
		})
	}
}

func TestUnsupportedAttributeIsKnownByItsTextAlone(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Inject(fakeaws.Fault{Operation: "ModifyLoadBalancerAttributes",
			Effect: fakeaws.Refuse(400, "InvalidParameterValue", "Load balancer attribute key 'waf.fail_open.enabled' is not supported on this load balancer")})
		tfsim.Applied(t, w, names.LB, tfsim.Balancer(w))
	})
}
