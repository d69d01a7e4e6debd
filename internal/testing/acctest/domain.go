package acctest

import (
	"context"
	"errors"
	"path"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/acm"
	acmtypes "github.com/aws/aws-sdk-go-v2/service/acm/types"
	"github.com/aws/aws-sdk-go-v2/service/route53"
	route53types "github.com/aws/aws-sdk-go-v2/service/route53/types"
)

// Domain is the name of the fixtures' hosted zones and certificate.
const Domain = "example.com"

// createDomain makes what the provider can only look up. A real account does not get it.
func createDomain(ctx context.Context, cfg aws.Config, vpc string) (publicZone string, err error) {
	zones := route53.NewFromConfig(cfg)
	out, err := zones.CreateHostedZone(ctx, &route53.CreateHostedZoneInput{Name: new(Domain), CallerReference: new("public")})
	if err != nil {
		return "", err
	}
	return path.Base(*out.HostedZone.Id), errors.Join(
		errorOf(zones.CreateHostedZone(ctx, &route53.CreateHostedZoneInput{
			Name: new(Domain), CallerReference: new("private"), HostedZoneConfig: &route53types.HostedZoneConfig{Comment: new("Inside"), PrivateZone: true},
			VPC: &route53types.VPC{VPCId: &vpc, VPCRegion: route53types.VPCRegion(cfg.Region)},
		})),
		errorOf(acm.NewFromConfig(cfg).RequestCertificate(ctx, &acm.RequestCertificateInput{DomainName: new(Domain), ValidationMethod: acmtypes.ValidationMethodDns})),
	)
}
