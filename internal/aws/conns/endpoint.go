package conns

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"reflect"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyendpoints "github.com/aws/smithy-go/endpoints"
)

// applyCustomEndpoint puts the endpoints block over the environment. A custom endpoint wins over FIPS and
// dual stack, which the AWS SDK would refuse beside it.
func (a *Account) applyCustomEndpoint(service string, o sdkOptions) {
	if custom := a.config.Endpoints[service]; custom != "" {
		*o.baseEndpoint() = &custom
	}
	if *o.baseEndpoint() != nil {
		*o.fips(), *o.dualStack() = aws.FIPSEndpointStateDisabled, aws.DualStackEndpointStateDisabled
	}
}

// dropMissingFIPS turns FIPS off where DNS knows a service's ordinary host and not its FIPS one, as in most regions
// outside the US. hashicorp/aws then uses the ordinary one too. Behind a proxy DNS may know neither, and FIPS stays on.
func (a *Account) dropMissingFIPS(service string, o sdkOptions) {
	if *o.fips() != aws.FIPSEndpointStateEnabled {
		return
	}
	lookUp := func(fips bool) error {
		host, err := o.host(fips)
		if err == nil {
			_, err = a.config.LookupHost(host)
		}
		return err
	}
	if failure, failed := errors.AsType[*net.DNSError](lookUp(true)); failed && failure.IsNotFound && lookUp(false) == nil {
		log.Printf("[WARN] %s has no FIPS endpoint in %s, so its ordinary one is used", service, *o.region())
		*o.fips() = aws.FIPSEndpointStateDisabled
	}
}

// sdkOptions is any service's Options struct. The AWS SDK generates the same fields for each service, and
// no type that they share, so the fields are reached by name. TestHosts does that for every row of Services.
type sdkOptions struct{ value reflect.Value }

func (o sdkOptions) region() *string { return field[string](o.value, "Region") }

func (o sdkOptions) baseEndpoint() **string { return field[*string](o.value, "BaseEndpoint") }

func (o sdkOptions) fips() *aws.FIPSEndpointState {
	return field[aws.FIPSEndpointState](o.value.FieldByName("EndpointOptions"), "UseFIPSEndpoint")
}

func (o sdkOptions) dualStack() *aws.DualStackEndpointState {
	return field[aws.DualStackEndpointState](o.value.FieldByName("EndpointOptions"), "UseDualStackEndpoint")
}

func field[T any](parent reflect.Value, name string) *T {
	pointer, _ := reflect.TypeAssert[*T](parent.FieldByName(name).Addr())
	return pointer
}

// host asks the service's own resolver, which makes no call.
func (o sdkOptions) host(fips bool) (string, error) {
	resolve := o.value.FieldByName("EndpointResolverV2").MethodByName("ResolveEndpoint")
	parameters := reflect.New(resolve.Type().In(1)).Elem()
	*field[*string](parameters, "Region") = o.region()
	*field[*string](parameters, "Endpoint") = *o.baseEndpoint()
	*field[*bool](parameters, "UseFIPS") = &fips
	*field[*bool](parameters, "UseDualStack") = new(*o.dualStack() == aws.DualStackEndpointStateEnabled)
	if api := parameters.FieldByName("ServiceType"); api.IsValid() {
		api.Set(reflect.ValueOf(new("ACM"))) // Only Certificate Manager has it, to tell its own API from its ACME one.
	}
	results := resolve.Call([]reflect.Value{reflect.ValueOf(context.Background()), parameters})
	if err, failed := reflect.TypeAssert[error](results[1]); failed {
		return "", fmt.Errorf("resolving the endpoint: %w", err)
	}
	endpoint, _ := reflect.TypeAssert[smithyendpoints.Endpoint](results[0])
	return endpoint.URI.Hostname(), nil
}
