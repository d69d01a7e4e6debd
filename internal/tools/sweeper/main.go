// sweeper deletes what acceptance tests left in the account and region that the environment
// configures: everything whose name starts with "tf-acc-" or "tfacc-", and what is inside it.
package main

import (
	"context"
	"errors"
	"log"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

func main() {
	log.SetFlags(0)
	if !acctest.Ambient() {
		log.Fatal("This deletes objects in the AWS account that your environment configures. Set TF_ACC_AMBIENT_AWS=1 to go on.")
	}
	ctx := context.Background()
	cfg, err := config.LoadDefaultConfig(ctx, config.WithDefaultRegion(acctest.Region))
	if err == nil {
		err = sweepAll(ctx, cfg)
	}
	if err != nil {
		log.Fatalf("%v\nAWS frees some objects minutes after their users are gone, so run it again.", err)
	}
}

// sweepAll deletes users before what they use, and goes on after an error.
func sweepAll(ctx context.Context, cfg aws.Config) error {
	s := &sweep{ctx: ctx, cfg: cfg}
	s.clusters()
	s.taskDefinitions()
	s.loadBalancers()
	s.logGroups()
	s.roles()
	s.buckets()
	s.networks()
	return s.err
}

type sweep struct {
	ctx context.Context
	cfg aws.Config
	err error
}

// chosen reports whether tests made an object, and announces it if so.
func chosen(kind string, name *string) bool {
	is := strings.HasPrefix(aws.ToString(name), acctest.NamePrefix) || strings.HasPrefix(aws.ToString(name), acctest.ShortPrefix)
	if is {
		log.Printf("deleting %s %s", kind, *name)
	}
	return is
}

// note takes the results of a call, and keeps its error.
func (s *sweep) note(_ any, err error) { s.err = errors.Join(s.err, err) }

type paginator[Page, Options any] interface {
	HasMorePages() bool
	NextPage(context.Context, ...func(*Options)) (Page, error)
}

// pages reads a whole list, so that deleting from it cannot move its later pages.
func pages[Page, Options any](s *sweep, list paginator[Page, Options]) (all []Page) {
	for list.HasMorePages() {
		page, err := list.NextPage(s.ctx)
		if err != nil {
			s.note(nil, err)
			break
		}
		all = append(all, page)
	}
	return all
}
