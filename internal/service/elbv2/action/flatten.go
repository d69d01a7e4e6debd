package action

import (
	"cmp"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Flatten turns AWS's actions into state. It follows the written actions in their order and in the form of a forward.
func Flatten(actions []types.Action, written []block.Block) []block.Block {
	position := func(a types.Action) int {
		return slices.IndexFunc(written, func(b block.Block) bool { return kindOf(b) == string(a.Type) })
	}
	actions = slices.SortedStableFunc(slices.Values(actions), func(a, b types.Action) int { return cmp.Compare(aws.ToInt32(a.Order), aws.ToInt32(b.Order)) })
	if !slices.ContainsFunc(actions, func(a types.Action) bool { return position(a) < 0 }) {
		slices.SortStableFunc(actions, func(a, b types.Action) int { return cmp.Compare(position(a), position(b)) })
	}
	return block.Convert(actions, func(a types.Action) block.Block {
		if i := position(a); i >= 0 {
			return flatten(a, written[i])
		}
		return flatten(a, nil)
	})
}

func flatten(a types.Action, written block.Block) block.Block {
	b := block.Block{"type": cmp.Or(written.String("type"), string(a.Type)), "order": a.Order}
	for _, name := range foreignTo(string(a.Type)) {
		b[name] = written[name] // It was never sent.
	}
	switch a.Type {
	case types.ActionTypeEnumForward:
		b["target_group_arn"], b["forward"] = flattenForward(a, written)
	case types.ActionTypeEnumRedirect:
		b["redirect"] = block.From(a.RedirectConfig, func(c types.RedirectActionConfig) block.Block { return flattenRedirect(c, written.Child("redirect")) })
	case types.ActionTypeEnumFixedResponse:
		b["fixed_response"] = block.From(a.FixedResponseConfig, func(c types.FixedResponseActionConfig) block.Block {
			return block.Block{"content_type": c.ContentType, "message_body": c.MessageBody, "status_code": c.StatusCode}
		})
	case types.ActionTypeEnumAuthenticateCognito:
		b["authenticate_cognito"] = block.From(a.AuthenticateCognitoConfig, flattenCognito)
	case types.ActionTypeEnumAuthenticateOidc:
		b["authenticate_oidc"] = block.From(a.AuthenticateOidcConfig, flattenOIDC)
	case types.ActionTypeEnumJwtValidation:
		b["jwt_validation"] = block.From(a.JwtValidationConfig, flattenJWT)
	}
	return b
}

// groupsOf returns the target groups of an action, from whichever form the reply has.
func groupsOf(a types.Action) []types.TargetGroupTuple {
	if a.ForwardConfig != nil && len(a.ForwardConfig.TargetGroups) > 0 {
		return a.ForwardConfig.TargetGroups
	}
	if a.TargetGroupArn != nil {
		return []types.TargetGroupTuple{{TargetGroupArn: a.TargetGroupArn}}
	}
	return nil
}

// ForwardsTo reports whether any of the actions names a target group.
func ForwardsTo(actions []types.Action, groupARN string) bool {
	return slices.ContainsFunc(actions, func(a types.Action) bool {
		return slices.ContainsFunc(groupsOf(a), func(g types.TargetGroupTuple) bool { return aws.ToString(g.TargetGroupArn) == groupARN })
	})
}

func namesOnly(action block.Block, groupARN string) bool {
	groups := action.Child("forward").Blocks("target_group")
	return action.String("target_group_arn") == groupARN || len(groups) == 1 && groups[0].String("arn") == groupARN
}

// flattenForward gives one group in the form that is written. Only the block can hold several.
// It gives both forms if none is written, or if the group is not the written one: ignore_changes on either form then
// brings AWS's group into the configuration, where the plan sees that the two disagree.
func flattenForward(a types.Action, written block.Block) (groupARN *string, blocks []block.Block) {
	groups, writtenBlock := groupsOf(a), written.Child("forward")
	asARN := written.String("target_group_arn") != ""
	moved := len(groups) == 1 && !namesOnly(written, aws.ToString(groups[0].TargetGroupArn))
	if len(groups) == 1 && (asARN || moved) {
		groupARN = groups[0].TargetGroupArn
	}
	if groupARN != nil && writtenBlock == nil && (!moved || !asARN && a.ForwardConfig == nil) {
		return groupARN, nil
	}

	stickiness := block.From(cmp.Or(a.ForwardConfig, &types.ForwardActionConfig{}).TargetGroupStickinessConfig, func(c types.TargetGroupStickinessConfig) block.Block {
		return block.Block{"enabled": c.Enabled, "duration": cmp.Or(c.DurationSeconds, writtenBlock.Child("stickiness").Int32("duration"))}
	})
	return groupARN, []block.Block{{
		"stickiness": stickiness,
		"target_group": block.Convert(groups, func(g types.TargetGroupTuple) block.Block {
			// A network load balancer may report no weight for its only group.
			return block.Block{"arn": g.TargetGroupArn, "weight": cmp.Or(g.Weight, writtenBlock.Child("target_group").Int32("weight"), new(int32(1)))}
		}),
	}}
}

func flattenRedirect(c types.RedirectActionConfig, written block.Block) block.Block {
	b := block.Block{"status_code": c.StatusCode}
	for name, part := range map[string]*string{"host": c.Host, "path": c.Path, "port": c.Port, "protocol": c.Protocol, "query": c.Query} {
		if b[name] = part; part == nil && written[name] != "" {
			b[name] = redirectDefaults[name]
		}
	}
	return b
}

func flattenCognito(c types.AuthenticateCognitoActionConfig) block.Block {
	return block.Block{
		"authentication_request_extra_params": c.AuthenticationRequestExtraParams, "on_unauthenticated_request": c.OnUnauthenticatedRequest,
		"scope": c.Scope, "session_cookie_name": c.SessionCookieName, "session_timeout": c.SessionTimeout,
		"user_pool_arn": c.UserPoolArn, "user_pool_client_id": c.UserPoolClientId, "user_pool_domain": c.UserPoolDomain,
	}
}

func flattenOIDC(c types.AuthenticateOidcActionConfig) block.Block {
	return block.Block{
		"authorization_endpoint": c.AuthorizationEndpoint, "client_id": c.ClientId, "issuer": c.Issuer,
		"token_endpoint": c.TokenEndpoint, "user_info_endpoint": c.UserInfoEndpoint,
		"authentication_request_extra_params": c.AuthenticationRequestExtraParams, "on_unauthenticated_request": c.OnUnauthenticatedRequest,
		"scope": c.Scope, "session_cookie_name": c.SessionCookieName, "session_timeout": c.SessionTimeout,
	}
}

func flattenJWT(c types.JwtValidationActionConfig) block.Block {
	return block.Block{
		"issuer": c.Issuer, "jwks_endpoint": c.JwksEndpoint,
		"additional_claim": block.Convert(c.AdditionalClaims, func(claim types.JwtValidationActionAdditionalClaim) block.Block {
			return block.Block{"format": claim.Format, "name": claim.Name, "values": claim.Values}
		}),
	}
}

// Trim readies imported actions for a generated configuration, which has one form of a forward and nothing that AWS would refuse.
func Trim(actions []block.Block) {
	for _, action := range actions {
		if action.Int("order") == 0 {
			action["order"] = nil
		}
		settings := action.Child("forward")
		if settings != nil && !settings.Child("stickiness").Bool("enabled") {
			settings["stickiness"] = []any{}
		}
		if action.String("target_group_arn") != "" && isPlain(settings) {
			action["forward"] = []any{}
		} else {
			action["target_group_arn"] = nil
		}
	}
}
