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
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// mostVersions is how many versions IAM keeps of a policy.
const mostVersions = 5

// tooManyVersions passes because each try makes room again. A stale list or a repeated request can have filled it.
var tooManyVersions = retry.OnMessage(retry.PropagationWindow, "LimitExceeded", "versions")

func readVersion(ctx context.Context, o *resource.Operation, id *string) (string, error) {
	out, err := conns.IAM(o.Client).GetPolicyVersion(ctx, &api.GetPolicyVersionInput{PolicyArn: new(o.ID()), VersionId: id})
	if err != nil {
		return "", err
	}
	return iam.Decode(cmp.Or(out.PolicyVersion, &types.PolicyVersion{}).Document)
}

// putVersion stores the planned document as the default version, at once or after the configured delay.
func putVersion(ctx context.Context, o *resource.Operation) error {
	text, err := document.Document(o)
	if err == nil {
		err = deleteOldVersions(ctx, o, mostVersions-2) // The default and the new version take two places.
	}
	if err != nil {
		return err
	}
	pause := time.Duration(o.Planned.Int(delay)) * time.Millisecond
	out, err := conns.IAM(o.Client).CreatePolicyVersion(ctx, &api.CreatePolicyVersionInput{PolicyArn: new(o.ID()), PolicyDocument: text, SetAsDefault: pause == 0})
	if err != nil || pause == 0 {
		return err
	}
	if out.PolicyVersion == nil || out.PolicyVersion.VersionId == nil {
		return retry.ErrIncomplete
	}
	if err := retry.Sleep(ctx, pause); err != nil {
		return err
	}
	_, err = conns.IAM(o.Client).SetDefaultPolicyVersion(ctx, &api.SetDefaultPolicyVersionInput{PolicyArn: new(o.ID()), VersionId: out.PolicyVersion.VersionId})
	return err
}

// deleteOldVersions leaves the default version and the given number of the newest others.
func deleteOldVersions(ctx context.Context, o *resource.Operation, keep int) error {
	out, err := conns.IAM(o.Client).ListPolicyVersions(ctx, &api.ListPolicyVersionsInput{PolicyArn: new(o.ID())})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(out.Versions, isDefault) {
		return retry.ErrIncomplete
	}
	others := slices.DeleteFunc(out.Versions, isDefault)
	slices.SortFunc(others, func(a, b types.PolicyVersion) int { return cmp.Compare(number(b), number(a)) })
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
