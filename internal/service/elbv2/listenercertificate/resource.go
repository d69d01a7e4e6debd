// Package listenercertificate holds aws_lb_listener_certificate, which is also served as aws_alb_listener_certificate.
package listenercertificate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Resource returns aws_lb_listener_certificate.
func Resource() *resource.Type {
	return &resource.Type{
		Noun: "listener certificate",
		Description: "A certificate that a listener offers beside its default one. " +
			"`aws_lb_listener_certificate` and `aws_alb_listener_certificate` are the same.",
		Schema: arg.Fields{
			"certificate_arn": arg.String("ARN of the certificate.", arg.Required, arg.ARN, arg.ForceNew),
			"id":              arg.ID("The ARNs of the listener and the certificate, joined by `_`."),
			"listener_arn":    arg.String("ARN of an HTTPS or TLS listener.", arg.Required, arg.ARN, arg.ForceNew),
			"region":          arg.Region(),
		},
		Naming: resource.Naming{Key: resource.KeyOf(idOf), Find: read, IfExists: resource.Overwrite},
		Recovery: resource.Recovery{
			NotFound:   []string{"ListenerNotFound", "CertificateNotFound"},
			Transients: []retry.Transient{retry.OnCode(retry.PropagationWindow, "CertificateNotFound"), retry.OnCode(retry.ReplicaLagWindow, "ListenerNotFound")},
		},

		Create: create,
		Read:   read,
		Delete: remove,

		Import: resource.Import{ParseID: parseID, ID: idOf},
	}
}

func idOf(b block.Block) string { return b.String("listener_arn") + "_" + b.String("certificate_arn") }

// parseID cuts at the first underscore, because the name of an IAM certificate may hold more.
func parseID(_ *conns.Client, id string) (block.Block, error) {
	listener, certificate, _ := strings.Cut(id, "_")
	parsed, err := arn.Parse(listener)
	if err != nil || !arn.IsARN(certificate) {
		return nil, errors.New("the id must be LISTENER_CERTIFICATE: their two ARNs, joined by an underscore")
	}
	return block.Block{"id": id, "listener_arn": listener, "certificate_arn": certificate, "region": parsed.Region}, nil
}

func certificates(b block.Block) []types.Certificate {
	return []types.Certificate{{CertificateArn: b.StringPointer("certificate_arn")}}
}

func setID(o *resource.Operation) {
	b := o.Written()
	o.Set(block.Block{"id": idOf(b), "listener_arn": b["listener_arn"], "certificate_arn": b["certificate_arn"]})
}

func create(ctx context.Context, o *resource.Operation) error {
	in := &api.AddListenerCertificatesInput{ListenerArn: o.Planned.StringPointer("listener_arn"), Certificates: certificates(o.Planned)}
	_, err := conns.ELBv2(o.Client).AddListenerCertificates(ctx, in)
	if err == nil {
		setID(o)
	}
	return err
}

// read does not count the default certificate, which is listed whether or not it was added.
func read(ctx context.Context, o *resource.Operation) error {
	for c, err := range resource.Pages(func(marker *string) ([]types.Certificate, *string, error) {
		in := &api.DescribeListenerCertificatesInput{ListenerArn: o.Written().StringPointer("listener_arn"), Marker: marker}
		out, err := conns.ELBv2(o.Client).DescribeListenerCertificates(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		if out.Certificates == nil || slices.ContainsFunc(out.Certificates, func(c types.Certificate) bool { return c.CertificateArn == nil }) {
			return nil, nil, retry.ErrIncomplete
		}
		return out.Certificates, out.NextMarker, nil
	}) {
		if err != nil {
			return err
		}
		if *c.CertificateArn == o.Written().String("certificate_arn") && !aws.ToBool(c.IsDefault) {
			setID(o)
			return nil
		}
	}
	return retry.ErrNotFound
}

func remove(ctx context.Context, o *resource.Operation) error {
	in := &api.RemoveListenerCertificatesInput{ListenerArn: o.Prior.StringPointer("listener_arn"), Certificates: certificates(o.Prior)}
	_, err := conns.ELBv2(o.Client).RemoveListenerCertificates(ctx, in)
	if tfawserr.ErrMessageContains(err, "OperationNotPermitted", "Default certificate cannot be removed") {
		return resource.ErrKept // It has become the listener's own.
	}
	return err
}
