package cloudmap

import (
	"context"
	"path"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/servicediscovery"
	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// GetNamespace takes an id or an ARN.
func GetNamespace(ctx context.Context, client *conns.Client, id string) (*types.Namespace, error) {
	out, err := conns.CloudMap(client).GetNamespace(ctx, &api.GetNamespaceInput{Id: &id})
	switch {
	case err != nil:
		return nil, retry.NotFoundOn(err, NoNamespace)
	case out.Namespace == nil || out.Namespace.Arn == nil || out.Namespace.Type == "":
		return nil, retry.ErrIncomplete
	}
	return out.Namespace, nil
}

// HTTPName returns the name by which API calls discover a namespace's instances.
func HTTPName(properties *types.NamespaceProperties) string {
	if properties == nil || properties.HttpProperties == nil {
		return ""
	}
	return aws.ToString(properties.HttpProperties.HttpName)
}

// namespaceNames are the names of one namespace, which never change.
type namespaceNames []string

// IsNamespace reports whether the namespace that has an ARN goes by a name. One that does not exist goes by none.
// A run asks Cloud Map once for each namespace.
func IsNamespace(ctx context.Context, client *conns.Client, namespace arn.ARN, name string) (bool, error) {
	key := ledger.Key{Kind: "names of a namespace", Name: namespace.String()}
	unlock, err := client.Ledger.Lock(ctx, key)
	if err != nil {
		return false, err
	}
	defer unlock()
	names, id := ledger.Record[namespaceNames](&client.Ledger, key), namespace.String()
	if namespace.AccountID == client.AccountID && namespace.Region == client.Region {
		id = path.Base(namespace.Resource) // Only a shared namespace needs its ARN.
	}
	if *names == nil {
		err = retry.Call(ctx, func() error {
			found, err := GetNamespace(ctx, client, id)
			if err == nil {
				*names = namespaceNames{aws.ToString(found.Name), HTTPName(found.Properties)}
			}
			return err
		}, retry.NotFoundFor(retry.RecheckWindow))
	}
	if retry.IsNotFound(err) {
		return false, nil
	}
	return slices.Contains(*names, name), err
}

// ListServices returns the services of a namespace.
func ListServices(ctx context.Context, client *conns.Client, namespace string) ([]types.ServiceSummary, error) {
	in := &api.ListServicesInput{Filters: []types.ServiceFilter{{Name: types.ServiceFilterNameNamespaceId, Values: []string{namespace}, Condition: types.FilterConditionEq}}}
	return resource.AllPages(func(token *string) ([]types.ServiceSummary, *string, error) {
		in.NextToken = token
		out, err := conns.CloudMap(client).ListServices(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		if out.Services == nil {
			return nil, nil, retry.ErrIncomplete
		}
		return out.Services, out.NextToken, nil
	})
}
