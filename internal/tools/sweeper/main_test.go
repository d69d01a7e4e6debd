//go:build stock

package main

import (
	"bytes"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// TestStockSweepTakesOnlyWhatTestsMade lets moto play an account in which the fixtures, named "case", are somebody's own.
func TestStockSweepTakesOnlyWhatTestsMade(t *testing.T) {
	account := acctest.StartMoto(t)
	ok := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	name, roles := acctest.RandomName(), iam.NewFromConfig(account.Config)
	document := `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "*"}]}`
	ok(roles.CreateRole(t.Context(), &iam.CreateRoleInput{RoleName: &name, AssumeRolePolicyDocument: new("{}")}))
	ok(roles.PutRolePolicy(t.Context(), &iam.PutRolePolicyInput{RoleName: &name, PolicyName: &name, PolicyDocument: &document}))
	ok(s3.NewFromConfig(account.Config).CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: &name}))
	ok(ec2.NewFromConfig(account.Config).CreateTags(t.Context(), &ec2.CreateTagsInput{
		Resources: []string{account.VPCID}, Tags: []ec2types.Tag{{Key: new("Name"), Value: &name}},
	}))

	var deleted bytes.Buffer
	log.SetOutput(&deleted)
	defer log.SetOutput(os.Stderr)
	// The second sweep would name whatever the first had left.
	for range 2 {
		ok(nil, sweepAll(t.Context(), account.Config))
	}
	if strings.Count(deleted.String(), name) != 3 || strings.Count(deleted.String(), "\n") != 3 {
		t.Errorf("want the role, the bucket and the VPC deleted once each, got:\n%s", &deleted)
	}
}
