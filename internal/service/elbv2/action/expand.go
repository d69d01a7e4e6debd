package action

import (
	"cmp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Expand turns actions into the API's. It leaves out the blocks that are not of an action's type.
func Expand(actions []block.Block) []types.Action {
	expanded := make([]types.Action, len(actions))
	for i, b := range actions {
		a := types.Action{Type: types.ActionTypeEnum(kindOf(b)), Order: cmp.Or(b.Positive("order"), new(int32(i+1)))}
		switch a.Type {
		case types.ActionTypeEnumForward:
			a.TargetGroupArn, a.ForwardConfig = b.StringPointer("target_group_arn"), block.One(b, "forward", expandForward)
		case types.ActionTypeEnumRedirect:
			a.RedirectConfig = block.One(b, "redirect", expandRedirect)
		case types.ActionTypeEnumFixedResponse:
			a.FixedResponseConfig = block.One(b, "fixed_response", expandFixedResponse)
		case types.ActionTypeEnumAuthenticateCognito:
			a.AuthenticateCognitoConfig = block.One(b, "authenticate_cognito", expandCognito)
		case types.ActionTypeEnumAuthenticateOidc:
			a.AuthenticateOidcConfig = block.One(b, "authenticate_oidc", expandOIDC)
		case types.ActionTypeEnumJwtValidation:
			a.JwtValidationConfig = block.One(b, "jwt_validation", expandJWT)
		}
		expanded[i] = a
	}
	return expanded
}

func expandForward(b block.Block) types.ForwardActionConfig {
	return types.ForwardActionConfig{
		TargetGroups: block.Each(b, "target_group", func(group block.Block) types.TargetGroupTuple {
			return types.TargetGroupTuple{TargetGroupArn: group.StringPointer("arn"), Weight: group.Int32("weight")}
		}),
		TargetGroupStickinessConfig: block.One(b, "stickiness", func(s block.Block) types.TargetGroupStickinessConfig {
			// AWS reports no duration while stickiness is off, and refuses the 0 that state then holds.
			return types.TargetGroupStickinessConfig{Enabled: new(s.Bool("enabled")), DurationSeconds: s.Positive("duration")}
		}),
	}
}

func expandRedirect(b block.Block) types.RedirectActionConfig {
	protocol := b.String("protocol")
	if !strings.HasPrefix(protocol, "#") {
		protocol = strings.ToUpper(protocol)
	}
	return types.RedirectActionConfig{
		Host: b.StringPointer("host"), Path: b.StringPointer("path"), Port: b.StringPointer("port"), Protocol: &protocol,
		Query:      new(b.String("query")), // An empty one drops the request's query.
		StatusCode: types.RedirectActionStatusCodeEnum(b.String("status_code")),
	}
}

func expandFixedResponse(b block.Block) types.FixedResponseActionConfig {
	return types.FixedResponseActionConfig{
		ContentType: b.StringPointer("content_type"), MessageBody: new(b.String("message_body")), StatusCode: new(b.String("status_code")),
	}
}

func expandCognito(b block.Block) types.AuthenticateCognitoActionConfig {
	return types.AuthenticateCognitoActionConfig{
		AuthenticationRequestExtraParams: b.Map("authentication_request_extra_params"),
		OnUnauthenticatedRequest:         types.AuthenticateCognitoActionConditionalBehaviorEnum(strings.ToLower(b.String("on_unauthenticated_request"))),
		Scope:                            b.StringPointer("scope"),
		SessionCookieName:                b.StringPointer("session_cookie_name"),
		SessionTimeout:                   sessionTimeout(b),
		UserPoolArn:                      b.StringPointer("user_pool_arn"),
		UserPoolClientId:                 b.StringPointer("user_pool_client_id"),
		UserPoolDomain:                   b.StringPointer("user_pool_domain"),
	}
}

func expandOIDC(b block.Block) types.AuthenticateOidcActionConfig {
	config := types.AuthenticateOidcActionConfig{
		AuthenticationRequestExtraParams: b.Map("authentication_request_extra_params"),
		AuthorizationEndpoint:            b.StringPointer("authorization_endpoint"),
		ClientId:                         b.StringPointer("client_id"),
		ClientSecret:                     b.StringPointer("client_secret"),
		Issuer:                           b.StringPointer("issuer"),
		OnUnauthenticatedRequest:         types.AuthenticateOidcActionConditionalBehaviorEnum(strings.ToLower(b.String("on_unauthenticated_request"))),
		Scope:                            b.StringPointer("scope"),
		SessionCookieName:                b.StringPointer("session_cookie_name"),
		SessionTimeout:                   sessionTimeout(b),
		TokenEndpoint:                    b.StringPointer("token_endpoint"),
		UserInfoEndpoint:                 b.StringPointer("user_info_endpoint"),
	}
	if config.ClientSecret == nil { // An import leaves it blank, and ignore_changes keeps it so.
		config.UseExistingClientSecret = new(true)
	}
	return config
}

func sessionTimeout(b block.Block) *int64 {
	if seconds := b.Int("session_timeout"); seconds != 0 {
		return new(int64(seconds))
	}
	return nil
}

func expandJWT(b block.Block) types.JwtValidationActionConfig {
	return types.JwtValidationActionConfig{
		Issuer: b.StringPointer("issuer"), JwksEndpoint: b.StringPointer("jwks_endpoint"),
		AdditionalClaims: block.NilIfEmpty(block.Each(b, "additional_claim", func(claim block.Block) types.JwtValidationActionAdditionalClaim {
			return types.JwtValidationActionAdditionalClaim{
				Format: types.JwtValidationActionAdditionalClaimFormatEnum(claim.String("format")), Name: claim.StringPointer("name"), Values: claim.Strings("values"),
			}
		})),
	}
}
