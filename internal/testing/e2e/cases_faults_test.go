package e2e

import (
	"net/http"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// TestAccFaultCases checks the right result that heads each file.
func TestAccFaultCases(t *testing.T) {
	t.Parallel()
	runCases(t, "faults", map[string]func(scenario){
		"bucket-malformed-retried": func(s scenario) {
			refuse := func(message string) {
				s.fake.ClearRequests()
				s.fake.Inject(fakeaws.Fault{Operation: "PutBucketPolicy", Effect: fakeaws.Refuse(http.StatusBadRequest, "MalformedPolicy", message)})
			}
			s.Step(2).ExpectPlanError(`Statement\[0\]\.Condition`)

			refuse("Policy has invalid action")
			s.Step(1).ExpectApplyError("Policy has invalid action")
			s.expectCalls("PutBucketPolicy")

			refuse("Invalid principal in policy")
			s.Apply()
			s.expectCalls("PutBucketPolicy", "PutBucketPolicy")
		},
		"bucket-replace-deletes-policy": func(s scenario) {
			s.expectText(s.toStep2().Apply(), "create replacement and then destroy", "1 destroyed")
			if _, found := s.fake.BucketPolicy(s.account.Bucket); !found {
				s.t.Error("the bucket has no policy")
			}
			s.ExpectEmptyPlan()
		},
		"bucket-two-policies":        expectTwoWritersWarning,
		"role-two-policies-one-name": expectTwoWritersWarning,
		"identity-account-id-lost": func(s scenario) {
			s.expectText(s.toStep2().Apply(), "No changes.")
			s.expectAt(s.Instance(theRolePolicy).Identity, "account_id", fakeaws.Account)
			s.expectAt(s.Instance(theBucketPolicy).Identity, "account_id", fakeaws.Account)
		},
		"refused-update-in-state": func(s scenario) {
			before := s.toStep2().State()
			s.deny("PutRolePolicy", "PutBucketPolicy")
			s.ExpectApplyError("AccessDenied.*AccessDenied")
			s.expectAt(s.State(), "", before)
			s.expectUpdatesOnly(s.Changes("-refresh=false"), theRolePolicy, theBucketPolicy)
		},
		"svc-codedeploy-wait": func(s scenario) {
			s.fake.Configure(func(s *fakeaws.Settings) { s.Rollout.Polls = 3 })
			s.Converge()
		},
		"svc-failed-update-trigger": func(s scenario) {
			s.toStep2().fake.Inject(fakeaws.Fault{Operation: "UpdateService", Effect: fakeaws.Refuse(http.StatusBadRequest, "ClientException", "not today")})
			s.ExpectApplyError("not today")
			s.expectAt(s.Instance(theService).Attributes, "triggers.build", "build-1")
			s.fake.ClearRequests()
			s.Converge()
			s.expectAt(s.sent("UpdateService"), "forceNewDeployment", true)
		},
		"svc-no-network": func(s scenario) {
			s.fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Times: fakeaws.Lasting, Effect: fakeaws.Rewrite(func(result fakeaws.Object) {
				for _, service := range objectsIn(result["services"]) {
					service["networkConfiguration"] = fakeaws.Object{}
				}
			})})
			s.Converge()
		},
		"svc-rollback-fast": func(s scenario) {
			s.fake.Configure(func(s *fakeaws.Settings) {
				s.Rollouts["bad-fast"] = fakeaws.Rollout{Outcome: fakeaws.RollsBack, Reason: "tasks keep exiting"}
			})
			s.toStep2().ExpectApplyError("rolled back.*tasks keep exiting")
			s.expectUpdatesOnly(s.Changes("-refresh=false"), theService)
		},
		"svc-still-draining": func(s scenario) {
			s.fake.Inject(fakeaws.Fault{
				Operation: "CreateService",
				Effect:    fakeaws.Refuse(http.StatusBadRequest, "InvalidParameterException", "Unable to Start a service that is still Draining."),
			})
			s.Converge()
			s.expectCalls("CreateService", "CreateService")
		},
	})
}

func expectTwoWritersWarning(s scenario) {
	s.expectText(s.Apply(), "Warning: Two resources manage one object")
}
