// Package action holds the actions that listeners and listener rules share.
package action

import (
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// The types of action.
const (
	forward = "forward"
	oidc    = "authenticate-oidc"
)

// blockOf gives the block that holds the settings of a type of action.
func blockOf(kind string) string { return strings.ReplaceAll(kind, "-", "_") }

func kindOf(action block.Block) string { return strings.ToLower(action.String("type")) }

// redirectDefaults keep each part of the request's URL.
var redirectDefaults = map[string]string{"host": "#{host}", "path": "/#{path}", "port": "#{port}", "protocol": "#{protocol}", "query": "#{query}"}

// ForListener declares a listener's actions, in which AWS chooses the session settings that are left out.
func ForListener() *schema.Schema {
	return declare("What happens to a request that no rule matches.", func(any) arg.Option { return arg.Computed })
}

// ForRule declares a rule's actions, in which the session settings have defaults.
func ForRule() *schema.Schema { return declare("What happens to a request that matches.", arg.Default) }

func declare(description string, sessionDefault func(any) arg.Option) *schema.Schema {
	withSession := func(fields arg.Fields) arg.Fields {
		fields["authentication_request_extra_params"] = arg.StringMap("Query parameters to add to the redirect to the identity provider.")
		fields["on_unauthenticated_request"] = arg.String("What happens to a user who is not signed in.", arg.Computed, arg.OneOfAnyCase("allow", "authenticate", "deny"))
		fields["scope"] = arg.String("Claims to ask the identity provider for.", sessionDefault("openid"))
		fields["session_cookie_name"] = arg.String("Name of the session's cookie.", sessionDefault("AWSELBAuthSessionCookie"))
		fields["session_timeout"] = arg.Int("Seconds that a session lasts.", sessionDefault(604800))
		return fields
	}
	return arg.BlockList(description+" Authentication comes first, and one forward, redirect or fixed response last.", arg.Fields{
		"authenticate_cognito": arg.Block("Settings of the type `authenticate-cognito`.", withSession(arg.Fields{
			"user_pool_arn":       arg.String("ARN of the user pool.", arg.Required, arg.ARN),
			"user_pool_client_id": arg.String("ID of the user pool's client.", arg.Required),
			"user_pool_domain":    arg.String("Domain of the user pool, or its prefix.", arg.Required),
		})),
		"authenticate_oidc": arg.Block("Settings of the type `authenticate-oidc`.", withSession(arg.Fields{
			"authorization_endpoint": arg.String("URL at which users sign in.", arg.Required),
			"client_id":              arg.String("ID of the OAuth client.", arg.Required),
			"client_secret":          arg.String("Secret of the OAuth client. AWS never returns it, so the first apply after an import sends it.", arg.Required, arg.Sensitive),
			"issuer":                 arg.String("URL that identifies the identity provider.", arg.Required),
			"token_endpoint":         arg.String("URL that gives out tokens.", arg.Required),
			"user_info_endpoint":     arg.String("URL that gives a user's claims.", arg.Required),
		})),
		"fixed_response": arg.Block("Settings of the type `fixed-response`.", arg.Fields{
			"content_type": arg.String("Type of the body.", arg.Required, arg.OneOf("text/plain", "text/css", "text/html", "application/javascript", "application/json")),
			"message_body": arg.String("Body of the response."),
			"status_code":  arg.String("Status of the response.", arg.Computed, arg.Matches("a 2XX, 4XX or 5XX status", regexp.MustCompile(`^[245]\d\d$`))),
		}),
		"forward":        arg.Block("Target groups of the type `forward`, with their weights.", forwardSchema()),
		"jwt_validation": arg.Block("Settings of the type `jwt-validation`.", jwtSchema()),
		"order":          arg.Int("Place of the action, lowest first. Defaults to its position, from 1.", arg.Computed, arg.Between(1, 50000)),
		"redirect": arg.Block("Settings of the type `redirect`.", arg.Fields{
			"host":        arg.String("Host to redirect to.", arg.Default(redirectDefaults["host"])),
			"path":        arg.String("Path to redirect to.", arg.Default(redirectDefaults["path"])),
			"port":        arg.String("Port to redirect to.", arg.Default(redirectDefaults["port"])),
			"protocol":    arg.String("Protocol to redirect to.", arg.Default(redirectDefaults["protocol"]), arg.OneOfAnyCase("#{protocol}", "HTTP", "HTTPS")),
			"query":       arg.String("Query to redirect to, without the `?`.", arg.Default(redirectDefaults["query"])),
			"status_code": arg.String("Status of the response.", arg.Required, arg.OneOf(types.RedirectActionStatusCodeEnum("").Values()...)),
		}),
		"target_group_arn": arg.String("The one target group of the type `forward`. A `forward` block beside it must name the same group, and no other.", arg.ARN),
		"type":             arg.String("Type of the action.", arg.Required, arg.OneOfAnyCase(types.ActionTypeEnum("").Values()...)),
	}, arg.Required)
}

func forwardSchema() arg.Fields {
	return arg.Fields{
		"stickiness": arg.Block("How a client stays with one target group.", arg.Fields{
			"duration": arg.Int("Seconds for which it stays.", arg.Required, arg.Between(0, 604800)),
			"enabled":  arg.Bool("Whether it stays.", arg.Default(false)),
		}),
		"target_group": arg.BlockSet("A target group.", arg.Fields{
			"arn":    arg.String("ARN of the target group.", arg.Required, arg.ARN),
			"weight": arg.Int("The group's share of requests.", arg.Default(1), arg.Between(0, 999)),
		}, arg.Required, arg.AtMost(5)),
	}
}

func jwtSchema() arg.Fields {
	return arg.Fields{
		"additional_claim": arg.BlockSet("A claim that a token must have.", arg.Fields{
			"format": arg.String("Form of the claim's value.", arg.Required, arg.OneOf(types.JwtValidationActionAdditionalClaimFormatEnum("").Values()...)),
			"name":   arg.String("Name of the claim.", arg.Required),
			"values": arg.StringSet("Values that it must hold.", arg.Required),
		}, arg.AtMost(10)),
		"issuer":        arg.String("Issuer that a token must name.", arg.Required),
		"jwks_endpoint": arg.String("URL of the keys that sign tokens.", arg.Required),
	}
}
