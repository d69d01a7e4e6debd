package acctest

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/middleware"
)

// NamePrefix starts the name of all that tests make in a real account, which is how `make sweep` knows it.
// ShortPrefix takes its place in a name_prefix that allows only six characters.
const (
	NamePrefix  = "tf-acc-"
	ShortPrefix = "tfacc-"
)

// RandomName returns a name that is short enough for a load balancer to add a word to it.
func RandomName() string { return NamePrefix + strings.ToLower(rand.Text()[:10]) }

// Ambient reports whether the user has opted in to the AWS account that the environment configures.
func Ambient() bool { return os.Getenv("TF_ACC_AMBIENT_AWS") == "1" }

func startAmbient(t testing.TB) *AWS {
	t.Helper()
	requireAcceptance(t)
	cfg, err := config.LoadDefaultConfig(t.Context(), config.WithDefaultRegion(Region))
	if err != nil {
		t.Fatal(err)
	}
	env := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if name == "HOME" || strings.HasPrefix(name, "AWS_") || strings.HasSuffix(strings.ToUpper(name), "_PROXY") {
			env[name] = value
		}
	}
	env["AWS_REGION"] = cfg.Region

	name := RandomName()
	b := newBuilder(sweepable(cfg, name))
	t.Cleanup(func() {
		ctx := context.WithoutCancel(t.Context())
		if err := errors.Join(EmptyBucket(ctx, b.s3, name), b.remove(ctx)); err != nil {
			t.Errorf("removing the fixtures: %v\nRun `make sweep`.", err)
		}
	})
	fixtures, err := b.caseFixtures(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return &AWS{Config: cfg, Env: env, Fixtures: fixtures}
}

// sweepable changes the fixtures that a real account could not be rid of. The VPC gets a name,
// and the cluster gets no default namespace, which Cloud Map would keep after it.
func sweepable(cfg aws.Config, name string) aws.Config {
	edit := func(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (middleware.InitializeOutput, middleware.Metadata, error) {
		switch input := in.Parameters.(type) {
		case *ec2.CreateVpcInput:
			input.TagSpecifications = []ec2types.TagSpecification{{ResourceType: ec2types.ResourceTypeVpc, Tags: []ec2types.Tag{{Key: new("Name"), Value: &name}}}}
		case *ecs.CreateClusterInput:
			input.ServiceConnectDefaults = nil
		}
		return next.HandleInitialize(ctx, in)
	}
	cfg.APIOptions = append(slices.Clone(cfg.APIOptions), func(stack *middleware.Stack) error {
		return stack.Initialize.Add(middleware.InitializeMiddlewareFunc("sweepable", edit), middleware.Before)
	})
	return cfg
}

// AllowLogs lets load balancers write to the fixtures' bucket.
func (a *AWS) AllowLogs(t testing.TB) {
	t.Helper()
	if err := newBuilder(a.Config).allowLogs(t.Context(), a.Bucket); err != nil {
		t.Fatal(err)
	}
}

// EmptyBucket deletes a bucket's objects, such as the test file that a load balancer writes with its log.
func EmptyBucket(ctx context.Context, client *s3.Client, bucket string) error {
	for pages := s3.NewListObjectsV2Paginator(client, &s3.ListObjectsV2Input{Bucket: &bucket}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		for _, object := range page.Contents {
			if _, err := client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &bucket, Key: object.Key}); err != nil {
				return err
			}
		}
	}
	return nil
}
