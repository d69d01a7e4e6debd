// Package certificate holds the data source aws_acm_certificate.
package certificate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const notFound = "ResourceNotFoundException"

// DataSource returns the data source aws_acm_certificate.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "ACM certificate",
		Description: "Looks up one certificate in AWS Certificate Manager, by its domain or its tags. If none matches, it tries for a minute, as ACM lists a new one late.",
		Schema: arg.Fields{
			"domain": arg.String("Main domain name of the certificate. Its alternative names are not searched.", arg.Computed, arg.AtLeastOneOf("domain", "tags")),
			"tags":   arg.StringMap("Tags that the certificate must have. It then holds all of the certificate's tags.", arg.Computed, arg.AtLeastOneOf("domain", "tags")),
			"key_types": arg.StringSet("Key algorithms to accept. Without it, ACM lists only `RSA_1024` and `RSA_2048`.",
				arg.OneOf(types.KeyAlgorithm("").Values()...)),
			"statuses":    arg.StringList("Statuses to accept, such as `PENDING_VALIDATION`. Defaults to `ISSUED`."),
			"types":       arg.StringList("Origins to accept: `AMAZON_ISSUED`, `IMPORTED` or `PRIVATE`. Defaults to all."),
			"most_recent": arg.Bool("Whether to take the newest of several matches. Defaults to `false`, which makes them an error.", arg.Default(false)),
			"region":      arg.LookUpRegion(),

			"id":                arg.ID("ARN of the certificate."),
			"arn":               arg.String("ARN of the certificate.", arg.ReadOnly),
			"status":            arg.String("Status of the certificate.", arg.ReadOnly),
			"certificate":       arg.String("The certificate in PEM form, if its status is `ISSUED`.", arg.ReadOnly),
			"certificate_chain": arg.String("Its issuers' certificates in PEM form, if its status is `ISSUED`.", arg.ReadOnly),
		},
		Read: read,
	}
}

// A candidate is a certificate that fits the arguments.
type candidate struct {
	*types.CertificateDetail
	tags map[string]string
}

func read(ctx context.Context, q *resource.Query) error {
	var found candidate
	err := retry.Call(ctx, func() error {
		candidates, err := search(ctx, q)
		if err == nil {
			found, err = choose(candidates, q.Config.Bool("most_recent"))
		}
		return err
	}, retry.NotFoundFor(retry.NewCertificateWindow))
	if err != nil {
		return err
	}
	q.SetTags(found.tags)
	q.Set(block.Block{"id": found.CertificateArn, "arn": found.CertificateArn, "domain": found.DomainName, "status": found.Status})
	if found.Status != types.CertificateStatusIssued {
		return nil
	}
	out, err := conns.ACM(q.Client).GetCertificate(ctx, &api.GetCertificateInput{CertificateArn: found.CertificateArn})
	switch {
	case err != nil:
		return retry.NotFoundOn(err, notFound)
	case out.Certificate == nil:
		return retry.ErrIncomplete
	}
	q.Set(block.Block{"certificate": out.Certificate, "certificate_chain": out.CertificateChain})
	return nil
}

func choose(candidates []candidate, mostRecent bool) (candidate, error) {
	switch {
	case len(candidates) == 0:
		return candidate{}, fmt.Errorf("%w: no certificate matches. Check the arguments and the region. One that is not issued needs statuses, "+
			"and one whose key is not RSA_1024 or RSA_2048 needs key_types", retry.ErrNotFound)
	case len(candidates) > 1 && !mostRecent:
		return candidate{}, fmt.Errorf("%d certificates match. Add arguments until only one does, or set most_recent = true", len(candidates))
	case slices.ContainsFunc(candidates, func(c candidate) bool { return c.Status != candidates[0].Status }):
		return candidate{}, errors.New("the certificates that match differ in status, so most_recent cannot compare them. Give statuses one value")
	}
	return slices.MaxFunc(candidates, func(a, b candidate) int { return a.since().Compare(b.since()) }), nil
}

// since is when an issued certificate became valid, and when any other was requested or imported.
func (c candidate) since() time.Time {
	if c.Status == types.CertificateStatusIssued {
		return aws.ToTime(c.NotBefore)
	}
	return aws.ToTime(cmp.Or(c.CreatedAt, c.ImportedAt))
}

func search(ctx context.Context, q *resource.Query) (candidates []candidate, err error) {
	summaries, err := list(ctx, q)
	if err != nil {
		return nil, err
	}
	domain, origins := q.Config.String("domain"), block.Enums[types.CertificateType](q.Config, "types")
	for _, summary := range summaries {
		if domain != "" && !strings.EqualFold(domain, aws.ToString(summary.DomainName)) {
			continue
		}
		var c candidate
		// A stale "not found" must not make an older certificate pass for the newest.
		err := retry.Call(ctx, func() (err error) { c, err = describe(ctx, q.Client, summary.CertificateArn); return err }, retry.NotFoundFor(retry.RecheckWindow))
		switch {
		case retry.IsNotFound(err):
		case err != nil:
			return nil, err
		case (len(origins) == 0 || slices.Contains(origins, c.Type)) && tags.Include(c.tags, q.Config.Map("tags")):
			candidates = append(candidates, c)
		}
	}
	return candidates, nil
}

func list(ctx context.Context, q *resource.Query) ([]types.CertificateSummary, error) {
	in := &api.ListCertificatesInput{CertificateStatuses: block.Enums[types.CertificateStatus](q.Config, "statuses")}
	if len(in.CertificateStatuses) == 0 {
		in.CertificateStatuses = []types.CertificateStatus{types.CertificateStatusIssued}
	}
	if keyTypes := block.Enums[types.KeyAlgorithm](q.Config, "key_types"); len(keyTypes) > 0 {
		in.Includes = &types.Filters{KeyTypes: keyTypes}
	}
	return resource.AllPages(func(token *string) ([]types.CertificateSummary, *string, error) {
		in.NextToken = token
		out, err := conns.ACM(q.Client).ListCertificates(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		if out.CertificateSummaryList == nil {
			return nil, nil, retry.ErrIncomplete
		}
		return out.CertificateSummaryList, out.NextToken, nil
	})
}

func describe(ctx context.Context, client *conns.Client, arn *string) (candidate, error) {
	out, err := conns.ACM(client).DescribeCertificate(ctx, &api.DescribeCertificateInput{CertificateArn: arn})
	if err != nil {
		return candidate{}, retry.NotFoundOn(err, notFound)
	}
	if out.Certificate == nil || out.Certificate.Status == "" {
		return candidate{}, retry.ErrIncomplete
	}
	listed, err := conns.ACM(client).ListTagsForCertificate(ctx, &api.ListTagsForCertificateInput{CertificateArn: arn})
	if err != nil {
		return candidate{}, retry.NotFoundOn(err, notFound)
	}
	if listed.Tags == nil {
		// Nothing tells an empty reply from a certificate that has no tags, so it is asked once more.
		if listed, err = conns.ACM(client).ListTagsForCertificate(ctx, &api.ListTagsForCertificateInput{CertificateArn: arn}); err != nil {
			return candidate{}, retry.NotFoundOn(err, notFound)
		}
	}
	return candidate{out.Certificate, tags.Collect(listed.Tags, func(t types.Tag) (key, value *string) { return t.Key, t.Value })}, nil
}
