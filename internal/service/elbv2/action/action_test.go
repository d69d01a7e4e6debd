package action_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

type (
	object = block.Block
	list   = []block.Block
)

// An owner is a listener or a rule, with two target groups to forward to.
type owner struct {
	*testing.T
	w                      *tfsim.World
	r                      *tfsim.Resource
	base, unrelated        object
	argument, kind, member string
	groups                 []*tfsim.Resource
}

func eachOwner(t *testing.T, test func(o *owner)) {
	onOwner(t, "aws_lb_listener", test)
	onOwner(t, "aws_alb_listener_rule", test)
}

func onOwner(t *testing.T, typeName string, test func(o *owner)) {
	t.Run(typeName, func(t *testing.T) {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			o := &owner{
				T: t, w: w, r: &tfsim.Resource{Type: typeName}, base: tfsim.Listener(t, w, tfsim.FixedResponse()), unrelated: object{"port": 8443},
				argument: "default_action", kind: "elb/listener", member: "DefaultActions",
			}
			if typeName != "aws_lb_listener" {
				listener := w.Made(t, "aws_lb_listener", o.base)
				o.base, o.unrelated = tfsim.ListenerRule(listener, "/a"), object{"condition": tfsim.ListenerRule(listener, "/b")["condition"]}
				o.argument, o.kind, o.member = "action", "elb/listener-rule", "Actions"
			}
			for _, name := range []string{"blue", "green"} {
				o.groups = append(o.groups, w.Made(t, "aws_lb_target_group", tfsim.TargetGroup(w, name)))
			}
			test(o)
		})
	})
}

func (o *owner) config(actions ...object) object {
	return tfsim.With(o.base, object{o.argument: actions})
}

func (o *owner) converge(config object) {
	o.Helper()
	p := o.w.Provider(o, nil)
	tfsim.OK(o.T, p.Apply(o.r, config))
	tfsim.OK(o.T, p.Settled(o.r, config))
	tfsim.OK(o.T, p.Refresh(o.r))
	tfsim.OK(o.T, p.Settled(o.r, config))
	if len(p.Warnings) > 0 {
		o.Errorf("warnings: %q", p.Warnings)
	}
}

// held returns the actions that AWS holds, as text.
func (o *owner) held() string {
	return fmt.Sprint(block.As[map[string]any](o.w.Fake.Snapshot()[o.kind][o.r.State.String("id")])[o.member])
}

func sticky(action object, enabled bool) object {
	settings := tfsim.With(block.As[list](action["forward"])[0], object{"stickiness": list{{"enabled": enabled, "duration": 60}}})
	return tfsim.With(action, object{"forward": list{settings}})
}

func TestEveryChangeOfFormSettlesAndReachesAWS(t *testing.T) {
	onOwner(t, "aws_lb_listener_rule", func(o *owner) {
		one := tfsim.Weighted(o.groups, 1)
		forms := list{
			tfsim.Forward(o.groups[0]), tfsim.Forward(o.groups[1]), one, tfsim.With(one, tfsim.Forward(o.groups[0])),
			sticky(one, true), tfsim.With(sticky(one, true), tfsim.Forward(o.groups[0])), sticky(tfsim.Weighted(o.groups, 0, 5), false),
		}
		p := o.w.Provider(o, nil)
		for _, to := range forms {
			tfsim.OK(o.T, p.Apply(o.r, o.config(tfsim.FixedResponse())))
			o.converge(o.config(to))
			want := o.held()
			for _, from := range forms {
				tfsim.OK(o.T, errors.Join(p.Apply(o.r, o.config(from)), p.Apply(o.r, o.config(to)), p.Settled(o.r, o.config(to))))
				if o.held() != want {
					o.Errorf("from %v to %v: AWS holds %s, want %s", from, to, o.held(), want)
				}
			}
		}
		if len(p.Warnings) > 0 {
			o.Errorf("warnings: %q", p.Warnings)
		}
	})
}

func TestAnImportFitsEachForm(t *testing.T) {
	eachOwner(t, func(o *owner) {
		o.converge(o.config(tfsim.Forward(o.groups[0])))
		p := o.w.Provider(o, nil)
		imported, err := p.Import(o.r.Type, o.r.State.String("id"))
		tfsim.OK(o.T, err)
		one := tfsim.Weighted(o.groups, 1)
		for _, form := range (list{tfsim.Forward(o.groups[0]), one, sticky(one, false), tfsim.With(one, tfsim.Forward(o.groups[0]))}) {
			tfsim.OK(o.T, p.Settled(imported, o.config(form)))
		}
	})
}

func TestAGroupThatIsKnownLateKeepsThePlanConsistent(t *testing.T) {
	eachOwner(t, func(o *owner) {
		late := o.config(object{"type": "forward", "target_group_arn": block.Unknown})
		for _, from := range (list{tfsim.Forward(o.groups[0]), tfsim.With(tfsim.Weighted(o.groups, 1), tfsim.Forward(o.groups[0])), tfsim.FixedResponse()}) {
			for _, group := range o.groups {
				o.converge(o.config(from))
				tfsim.OK(o.T, o.w.Provider(o, nil).ApplyLate(o.r, late, o.config(tfsim.Forward(group))))
			}
		}
	})
}

func TestShiftedWeightsOutlastAnUnrelatedChange(t *testing.T) {
	// Each gives the action as Terraform passes it on, from what is written and what state holds.
	for name, ignoring := range map[string]func(written, held object) object{
		"no refresh": nil,
		"the action": func(_, held object) object { return held },
		"forward":    func(written, held object) object { return tfsim.With(written, object{"forward": held["forward"]}) },
		"target_group_arn": func(written, held object) object {
			return tfsim.With(written, object{"target_group_arn": held["target_group_arn"]})
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachOwner(t, func(o *owner) {
				action := tfsim.Forward(o.groups[0])
				o.converge(o.config(action))
				byECS := *o.r
				tfsim.OK(o.T, o.w.Provider(o, nil).Apply(&byECS, o.config(tfsim.Weighted(o.groups, 0, 100))))
				shifted, p := o.held(), o.w.Provider(o, nil)
				if ignoring != nil {
					tfsim.OK(o.T, p.Refresh(o.r))
					action = ignoring(action, o.r.State.Child(o.argument))
				}
				o.w.Fake.ClearRequests()
				tfsim.OK(o.T, p.Apply(o.r, tfsim.With(o.config(action), o.unrelated)))
				if o.held() != shifted || len(o.w.Fake.Writes()) != 1 {
					o.Errorf("after %v AWS holds %s, want %s", tfsim.Operations(o.w.Fake.Writes()), o.held(), shifted)
				}
			})
		})
	}
}

const secret = "hunter2-hunter2"

func signIn(secret string) object {
	const url = "https://example.com"
	return object{"type": "authenticate-oidc", "authenticate_oidc": list{{
		"authorization_endpoint": url, "client_id": "web", "client_secret": secret, "issuer": url, "token_endpoint": url, "user_info_endpoint": url,
	}}}
}

func (o *owner) expectSecret(want string) {
	o.Helper()
	if !strings.Contains(o.held(), "ClientSecret:"+want) {
		o.Errorf("AWS holds %s, want the secret %s", o.held(), want)
	}
}

func TestTheSecretFollowsItsAction(t *testing.T) {
	eachOwner(t, func(o *owner) {
		last, jwt := tfsim.FixedResponse(), object{"type": "jwt-validation", "jwt_validation": list{{"issuer": "me", "jwks_endpoint": "https://example.com"}}}
		o.converge(o.config(last))
		for _, actions := range []list{
			{signIn(secret), last}, {jwt, signIn(secret), last}, {signIn(secret), jwt, last},
			{tfsim.With(last, object{"order": 9}), tfsim.With(signIn(secret), object{"order": 5})},
		} {
			o.converge(o.config(actions...))
			o.expectSecret(secret)
		}
		o.converge(o.config(signIn("rotated"), last))
		o.expectSecret("rotated")
	})
}

func TestAnImportedSecretIsKeptUntilOneIsWritten(t *testing.T) {
	eachOwner(t, func(o *owner) {
		tfsim.Fails(o.T, o.w.Provider(o, nil).Apply(o.r, o.config(signIn(""), tfsim.FixedResponse())), "client_secret is blank")
		o.converge(o.config(signIn(secret), tfsim.FixedResponse()))
		var err error
		o.r, err = o.w.Provider(o, nil).Import(o.r.Type, o.r.State.String("id"))
		tfsim.OK(o.T, err)
		o.converge(o.config(signIn(""), tfsim.Forward(o.groups[0])))
		o.expectSecret(secret)
		o.converge(o.config(signIn("written"), tfsim.Forward(o.groups[0])))
		o.expectSecret("written")
	})
}

func TestTheSecretStaysOutOfErrorsAndLogs(t *testing.T) {
	eachOwner(t, func(o *owner) {
		o.w.Fake.Inject(fakeaws.Fault{Match: func(r fakeaws.Request) bool { return r.Write }, Effect: fakeaws.Refuse(400, "ValidationError", "Value '"+secret+"' is bad")})
		var log strings.Builder
		p := o.w.Provider(o, nil)
		p.LogTo(&log)
		err := p.Apply(o.r, o.config(signIn(secret), tfsim.FixedResponse()))
		tfsim.Fails(o.T, err, "Value '(sensitive)' is bad")
		if !strings.Contains(log.String(), "is bad") || strings.Contains(log.String(), secret) {
			o.Errorf("the log must have the error without the secret:\n%s", &log)
		}
	})
}

func TestSettingsMustFitTheType(t *testing.T) {
	eachOwner(t, func(o *owner) {
		p := o.w.Provider(o, nil)
		for want, action := range map[string]object{
			"needs a redirect block":     {"type": "redirect"},
			"needs target_group_arn":     {"type": "forward"},
			"names another target group": tfsim.With(tfsim.Weighted(o.groups, 1), tfsim.Forward(o.groups[1])),
		} {
			_, err := p.Plan(o.r, o.config(action))
			tfsim.Fails(o.T, err, want)
		}
		stray := o.config(tfsim.With(tfsim.Forward(o.groups[0]), tfsim.FixedResponse()))
		tfsim.OK(o.T, errors.Join(p.Apply(o.r, stray), p.Refresh(o.r), p.Settled(o.r, stray)))
		if !p.Warned("target_group_arn is not sent") || p.Warned("does not show") {
			o.Errorf("warnings: %q", p.Warnings)
		}
	})
}
