package conns

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// A Service is a row of Services.
type Service struct {
	// Keys are its names in the endpoints block. The first is also its key in Config.Endpoints.
	Keys []string
	// Variables are the environment variables that hashicorp/aws reads for it beside those of the AWS SDK.
	Variables []string

	optionsType reflect.Type
	// build returns a client and the options that it has.
	build func(*Client) (hidden, sdkOptions)
}

// hidden is an SDK client without its type. The linker keeps every operation of a client that a field, an interface
// or a type argument names, and EC2's alone would nearly double the size of the binary.
type hidden = unsafe.Pointer

// service makes a row. Adjust has the settings that only this service has.
func service[Options any](keys string, construct func(aws.Config, func(*Options)) hidden, adjust ...func(*Client, *Options)) Service {
	s := Service{Keys: strings.Fields(keys), optionsType: reflect.TypeFor[Options]()}
	s.build = func(c *Client) (client hidden, options sdkOptions) {
		config := c.aws
		config.Region = c.Region
		client = construct(config, func(o *Options) {
			options = sdkOptions{reflect.ValueOf(o).Elem()}
			c.applyCustomEndpoint(s.Keys[0], options)
			for _, change := range adjust {
				change(c, o)
			}
			c.dropMissingFIPS(s.Keys[0], options)
		})
		return client, options
	}
	return s
}

func (s Service) withVariables(variables ...string) Service {
	s.Variables = variables
	return s
}

// Name returns the name of the service's package in the AWS SDK.
func (s Service) Name() string { return path.Base(s.optionsType.PkgPath()) }

// Host returns the host that the service's client calls in c's region.
func (s Service) Host(c *Client) (string, error) {
	_, options := s.build(c)
	return options.host(*options.fips() == aws.FIPSEndpointStateEnabled)
}

// A slot holds one service's client, which is made on first use.
type slot struct {
	once   sync.Once
	client hidden
}

// clientOf returns a service's client. The type of its options picks the row, so a service
// without a row is never given another's endpoint.
func clientOf[Options any](c *Client) hidden {
	optionsType := reflect.TypeFor[Options]()
	i := slices.IndexFunc(Services, func(s Service) bool { return s.optionsType == optionsType })
	if i < 0 {
		panic(fmt.Sprintf("%s has no row in conns.Services", optionsType.PkgPath()))
	}
	slot := &c.slots[i]
	slot.once.Do(func() { slot.client, _ = Services[i].build(c) })
	return slot.client
}
