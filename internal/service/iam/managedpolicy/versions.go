package managedpolicy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// mostVersions is how many versions IAM keeps of a policy.
const mostVersions = 5

// tooManyVersions passes because each try makes room again. A stale list can have hidden a version.
var tooManyVersions = retry.OnMessage(retry.PropagationWindow, "LimitExceeded", "versions")

func readVersion(ctx context.Context, client *conns.Client, policyARN string, id *string) (string, error) {
	out, err := conns.IAM(client).GetPolicyVersion(ctx, &api.GetPolicyVersionInput{PolicyArn: &policyARN, VersionId: id})
	if err != nil {
		return "", err
	}
	return iam.Decode(cmp.Or(out.PolicyVersion, &types.PolicyVersion{}).Document)
}

// putVersion stores the planned document as the default version, at once or after the configured delay.
func putVersion(ctx context.Context, o *resource.Operation) error {
	pause := time.Duration(o.Planned.Int(delay)) * time.Millisecond
	id, stored := o.Memo.(*string) // An earlier try may have failed only in making it the default.
	if !stored {
		var err error
		if id, err = createVersion(ctx, o, pause == 0); err != nil || pause == 0 {
			return err
		}
		o.Memo = id
		if err := retry.Sleep(ctx, pause); err != nil {
			return err
		}
	}
	_, err := conns.IAM(o.Client).SetDefaultPolicyVersion(ctx, &api.SetDefaultPolicyVersionInput{PolicyArn: new(o.ID()), VersionId: id})
	return err
}

// createVersion stores the document once, because each further version would push an old one out.
func createVersion(ctx context.Context, o *resource.Operation, asDefault bool) (id *string, _ error) {
	text, err := document.Document(o)
	if err != nil {
		return nil, err
	}
	before, err := listVersions(ctx, o)
	if err == nil {
		err = deleteOldVersions(ctx, o, before, mostVersions-2) // The default and the new version take two places.
	}
	if err != nil {
		return nil, err
	}
	err = retry.Write{
		AtMostOnce: true, Attempts: o.Client.MaxAttempts(),
		Send: func(ctx context.Context) error {
			out, err := conns.IAM(o.Client).CreatePolicyVersion(ctx, &api.CreatePolicyVersionInput{PolicyArn: new(o.ID()), PolicyDocument: text, SetAsDefault: asDefault})
			if err != nil {
				return err
			}
			if id = cmp.Or(out.PolicyVersion, &types.PolicyVersion{}).VersionId; id == nil {
				return retry.ErrIncomplete
			}
			return nil
		},
		Verify: func() error {
			return retry.Call(ctx, func() (err error) { id, err = findVersion(ctx, o, *text, number(before[0])); return err }, retry.NotFoundFor(retry.ReplicaLagWindow))
		},
	}.Do(ctx)
	return id, err
}

// findVersion looks for a document among the versions after the given one.
func findVersion(ctx context.Context, o *resource.Operation, text string, after int) (*string, error) {
	versions, err := listVersions(ctx, o)
	for _, version := range versions {
		if number(version) <= after {
			break
		}
		if stored, err := readVersion(ctx, o.Client, o.ID(), version.VersionId); err != nil || policy.Equal(stored, text) {
			return version.VersionId, err
		}
	}
	return nil, cmp.Or(err, retry.ErrNotFound)
}

// listVersions returns the policy's versions, newest first.
func listVersions(ctx context.Context, o *resource.Operation) ([]types.PolicyVersion, error) {
	versions, err := resource.AllPages(func(marker *string) ([]types.PolicyVersion, *string, error) {
		out, err := conns.IAM(o.Client).ListPolicyVersions(ctx, &api.ListPolicyVersionsInput{PolicyArn: new(o.ID()), Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		return out.Versions, out.Marker, nil
	})
	if !slices.ContainsFunc(versions, isDefault) {
		return nil, cmp.Or(err, retry.ErrIncomplete)
	}
	slices.SortFunc(versions, func(a, b types.PolicyVersion) int { return cmp.Compare(number(b), number(a)) })
	return versions, nil
}

// deleteOldVersions leaves the default version and the given number of the newest others.
func deleteOldVersions(ctx context.Context, o *resource.Operation, newestFirst []types.PolicyVersion, keep int) error {
	others := slices.DeleteFunc(slices.Clone(newestFirst), isDefault)
	for _, version := range others[min(keep, len(others)):] {
		_, err := conns.IAM(o.Client).DeletePolicyVersion(ctx, &api.DeletePolicyVersionInput{PolicyArn: new(o.ID()), VersionId: version.VersionId})
		if iam.IgnoreMissing(err) != nil {
			return fmt.Errorf("deleting version %s: %w", aws.ToString(version.VersionId), err)
		}
	}
	return nil
}

func isDefault(v types.PolicyVersion) bool { return v.IsDefaultVersion }

// number reads "v12". IAM counts versions up, and never uses a number twice.
func number(v types.PolicyVersion) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(aws.ToString(v.VersionId), "v"))
	return n
}
