package proof

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestOnlyTransientErrorsAreRetried(t *testing.T) {
	bucket := func(*tfsim.World) object { return bucketPolicy("s3:GetObject") }
	role := func(*tfsim.World) object { return rolePolicy("s3:GetObject") }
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
		{names.ECSService, service, "CreateService", "InvalidParameterException", "Unable to Start a service that is still Draining.", true},
		{names.ECSService, service, "CreateService", "InvalidParameterException", "The target group does not have an associated load balancer.", true},
		{names.ECSService, service, "CreateService", "InvalidParameterException", "Creation of service was not idempotent.", false},
		{names.LB, balancer, "ModifyLoadBalancerAttributes", "InvalidConfigurationRequest", "Access Denied for bucket: logs", true},
		{names.LB, balancer, "ModifyLoadBalancerAttributes", "InvalidConfigurationRequest", "S3Bucket: logs does not exist", false},
	}
	for _, test := range tests {
		for _, times := range []int{5, fakeaws.Lasting} {
			t.Run(fmt.Sprint(test.message, times), func(t *testing.T) {
				inWorld(t, func(t *testing.T, w *tfsim.World) {
					w.Fake.Inject(fakeaws.Fault{Operation: test.operation, Times: times, Effect: fakeaws.Refuse(400, test.code, test.message)})
					start := time.Now()
					err := w.Provider(t, nil).Apply(&tfsim.Resource{Type: test.typeName}, test.config(w))
					if test.transient && times != fakeaws.Lasting {
						ok(t, err)
						return
					}
					fails(t, err, test.message)
					if tries := len(w.Fake.Requests(test.operation)); test.transient != (tries > 1) || time.Since(start) > 20*time.Minute {
						t.Errorf("%d tries over %s", tries, time.Since(start))
					}
				})
			})
		}
	}
}

func TestLostCreateIsRepeatedWithOneToken(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Inject(fakeaws.Fault{Operation: "CreateService", Effect: fakeaws.DropAfter, Times: 2})
		ok(t, w.Provider(t, nil).Apply(&tfsim.Resource{Type: names.ECSService}, service(w)))
		creates := w.Fake.Requests("CreateService")
		if len(creates) != 3 || creates[0].Body["clientToken"] == nil || creates[0].Body["clientToken"] != creates[2].Body["clientToken"] {
			t.Errorf("got %v", creates)
		}
	})
}

func TestUnfindableObjectIsNamedWithItsImport(t *testing.T) {
	for _, s := range scenarios {
		inWorld(t, func(t *testing.T, w *tfsim.World) {
			p, r := w.Provider(t, nil), &tfsim.Resource{Type: s.typeName}
			isWrite := func(r fakeaws.Request) bool { return r.Write }
			w.Fake.Inject(fakeaws.Fault{Match: isWrite, Effect: fakeaws.DropAfter, Times: fakeaws.Lasting, After: func(fakeaws.Request) {
				w.Fake.Inject(fakeaws.Fault{Match: func(r fakeaws.Request) bool { return !r.Write }, Effect: fakeaws.DropBefore, Times: fakeaws.Lasting})
			}})
			err := p.Apply(r, s.before(w))
			fails(t, err, "terraform import ADDRESS ")

			w.Fake.ClearFaults()
			_, id, _ := strings.Cut(strings.TrimSuffix(err.Error(), ": "), "terraform import ADDRESS ")
			if all := w.Fake.LoadBalancers(region); len(all) > 0 {
				fails(t, err, "--names "+all[0].Name)
				id = all[0].ARN
			}
			imported, err := w.Provider(t, nil).Import(s.typeName, id)
			if err != nil || imported.State == nil {
				t.Errorf("importing %q: %v", id, err)
			}
		})
	}
}

func TestCreateNeverAdopts(t *testing.T) {
	for typeName, config := range map[string]func(*tfsim.World) object{
		names.ECSService: service,
		names.LB:         func(w *tfsim.World) object { return with(balancer(w), object{"name": "web", "name_prefix": nil}) },
	} {
		inWorld(t, func(t *testing.T, w *tfsim.World) {
			p, twins := w.Provider(t, nil), []*tfsim.Resource{{Type: typeName}, {Type: typeName}}
			errs := concurrently(twins, func(r *tfsim.Resource) error { return p.Apply(r, config(w)) })
			fails(t, errors.Join(errs...), "already exists", "terraform import")
			if (twins[0].State == nil) == (twins[1].State == nil) {
				t.Errorf("%s: want exactly one in state, got the errors %v", typeName, errs)
			}
		})
	}
}

func TestStaleReadAfterAWrite(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.S3BucketPolicy}
		ok(t, p.Apply(r, bucketPolicy("s3:GetObject")))
		old, _ := w.Fake.BucketPolicy("case")
		w.Fake.Inject(fakeaws.Fault{Operation: "GetBucketPolicy", Times: 3, Effect: fakeaws.Reply(200, old)})

		p = w.Provider(t, nil)
		ok(t, p.Apply(r, bucketPolicy("s3:PutObject")))
		ok(t, p.Settled(r, bucketPolicy("s3:PutObject")))
	})
}

func TestWhatIsGoneLeavesTheState(t *testing.T) {
	for _, s := range scenarios {
		inWorld(t, func(t *testing.T, w *tfsim.World) {
			r := &tfsim.Resource{Type: s.typeName}
			ok(t, w.Provider(t, nil).Apply(r, s.before(w)))
			elsewhere, again := *r, *r
			p := w.Provider(t, nil)
			ok(t, p.Destroy(&elsewhere))

			ok(t, p.Destroy(&again))
			if ok(t, p.Refresh(r)); r.State != nil {
				t.Errorf("%s is still in state", s.typeName)
			}
		})
	}
}

func TestPolicyOutlivesItsPredecessor(t *testing.T) {
	for typeName, config := range map[string]object{names.S3BucketPolicy: bucketPolicy("s3:GetObject"), names.IAMRolePolicy: rolePolicy("s3:GetObject")} {
		for _, lead := range []time.Duration{-time.Second, 0, time.Second} {
			inWorld(t, func(t *testing.T, w *tfsim.World) {
				old, successor := &tfsim.Resource{Type: typeName}, &tfsim.Resource{Type: typeName}
				ok(t, w.Provider(t, nil).Apply(old, config))

				p := w.Provider(t, nil)
				ok(t, errors.Join(concurrently([]*tfsim.Resource{old, successor}, func(r *tfsim.Resource) error {
					if r == old {
						time.Sleep(lead)
						return p.Destroy(r)
					}
					time.Sleep(-lead)
					return p.Apply(r, config)
				})...))
				if ok(t, p.Refresh(successor)); successor.State == nil || len(p.Warnings) > 0 {
					t.Errorf("%s with a lead of %s: state %v, warnings %q", typeName, lead, successor.State, p.Warnings)
				}
			})
		}
	}
}
