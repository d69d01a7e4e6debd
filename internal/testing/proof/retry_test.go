package proof

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestOnlyTransientErrorsAreRetried(t *testing.T) {
	bucket := func(*tfsim.World) object { return tfsim.BucketPolicy("s3:GetObject") }
	role := func(*tfsim.World) object { return tfsim.RolePolicy("s3:GetObject") }
	tests := []struct {
		typeName                 string
		config                   func(*tfsim.World) object
		operation, code, message string
		transient                bool
	}{
		{names.S3BucketPolicy, bucket, "PutBucketPolicy", "MalformedPolicy", "Invalid principal in policy", true},
		{names.S3BucketPolicy, bucket, "PutBucketPolicy", "MalformedPolicy", "Policy has invalid action", false},
		{names.S3BucketPolicy, bucket, "PutBucketPolicy", "OperationAborted", "A conflicting operation is in progress", true},
		{names.IAMRolePolicy, role, "PutRolePolicy", "ConcurrentModification", "Another change is in progress", true},
		{names.IAMRolePolicy, role, "PutRolePolicy", "MalformedPolicyDocument", "Syntax errors in policy.", false},
		{names.ECSService, tfsim.Service, "CreateService", "InvalidParameterException", "Unable to Start a service that is still Draining.", true},
		{names.ECSService, tfsim.Service, "CreateService", "InvalidParameterException", "The target group does not have an associated load balancer.", true},
		{names.ECSService, tfsim.Service, "CreateService", "InvalidParameterException", "Creation of service was not idempotent.", false},
		{names.LB, tfsim.Balancer, "ModifyLoadBalancerAttributes", "InvalidConfigurationRequest", "Access Denied for bucket: logs", true},
		{names.LB, tfsim.Balancer, "ModifyLoadBalancerAttributes", "InvalidConfigurationRequest", "S3Bucket: logs does not exist", false},
	}
	for _, test := range tests {
		for _, times := range []int{5, fakeaws.Lasting} {
			t.Run(fmt.Sprint(test.message, times), func(t *testing.T) {
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					w.Fake.Inject(fakeaws.Fault{Operation: test.operation, Times: times, Effect: fakeaws.Refuse(400, test.code, test.message)})
					start := time.Now()
					err := w.Provider(t, nil).Apply(&tfsim.Resource{Type: test.typeName}, test.config(w))
					if test.transient && times != fakeaws.Lasting {
						tfsim.OK(t, err)
						return
					}
					tfsim.Fails(t, err, test.message)
					if tries := len(w.Fake.Requests(test.operation)); test.transient != (tries > 1) || time.Since(start) > 20*time.Minute {
						t.Errorf("%d tries over %s", tries, time.Since(start))
					}
				})
			})
		}
	}
}

func TestLostCreateIsRepeatedWithOneToken(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Inject(fakeaws.Fault{Operation: "CreateService", Effect: fakeaws.DropAfter, Times: 2})
		tfsim.OK(t, w.Provider(t, nil).Apply(&tfsim.Resource{Type: names.ECSService}, tfsim.Service(w)))
		creates := w.Fake.Requests("CreateService")
		if len(creates) != 3 || creates[0].Body["clientToken"] == nil || creates[0].Body["clientToken"] != creates[2].Body["clientToken"] {
			t.Errorf("got %v", creates)
		}
	})
}

func TestCreateNeverAdopts(t *testing.T) {
	for typeName, config := range map[string]func(*tfsim.World) object{
		names.ECSService: tfsim.Service,
		names.LB: func(w *tfsim.World) object {
			return tfsim.With(tfsim.Balancer(w), object{"name": "web", "name_prefix": nil})
		},
	} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			p, twins := w.Provider(t, nil), []*tfsim.Resource{{Type: typeName}, {Type: typeName}}
			errs := tfsim.Concurrently(twins, func(r *tfsim.Resource) error { return p.Apply(r, config(w)) })
			tfsim.Fails(t, errors.Join(errs...), "already exists", "terraform import")
			if (twins[0].State == nil) == (twins[1].State == nil) {
				t.Errorf("%s: want exactly one in state, got the errors %v", typeName, errs)
			}
		})
	}
}

func TestStaleReadAfterAWrite(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.S3BucketPolicy}
		tfsim.OK(t, p.Apply(r, tfsim.BucketPolicy("s3:GetObject")))
		old, _ := w.Fake.BucketPolicy("case")
		w.Fake.Inject(fakeaws.Fault{Operation: "GetBucketPolicy", Times: 3, Effect: fakeaws.Reply(200, old)})

		p = w.Provider(t, nil)
		tfsim.OK(t, p.Apply(r, tfsim.BucketPolicy("s3:PutObject")))
		tfsim.OK(t, p.Settled(r, tfsim.BucketPolicy("s3:PutObject")))
	})
}

func TestPolicyOutlivesItsPredecessor(t *testing.T) {
	for typeName, config := range map[string]object{names.S3BucketPolicy: tfsim.BucketPolicy("s3:GetObject"), names.IAMRolePolicy: tfsim.RolePolicy("s3:GetObject")} {
		for _, lead := range []time.Duration{-time.Second, 0, time.Second} {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				old, successor := &tfsim.Resource{Type: typeName}, &tfsim.Resource{Type: typeName}
				tfsim.OK(t, w.Provider(t, nil).Apply(old, config))

				p := w.Provider(t, nil)
				tfsim.OK(t, errors.Join(tfsim.Concurrently([]*tfsim.Resource{old, successor}, func(r *tfsim.Resource) error {
					if r == old {
						time.Sleep(lead)
						return p.Destroy(r)
					}
					time.Sleep(-lead)
					return p.Apply(r, config)
				})...))
				if tfsim.OK(t, p.Refresh(successor)); successor.State == nil || len(p.Warnings) > 0 {
					t.Errorf("%s with a lead of %s: state %v, warnings %q", typeName, lead, successor.State, p.Warnings)
				}
			})
		}
	}
}
