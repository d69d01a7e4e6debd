// Package names holds the names that the provider shares with hashicorp/aws.
package names

import (
	"os"
	"strings"
	"unicode"
)

// Resource types.
const (
	ALB            = "aws_alb"
	ECSService     = "aws_ecs_service"
	IAMRolePolicy  = "aws_iam_role_policy"
	LB             = "aws_lb"
	S3BucketPolicy = "aws_s3_bucket_policy"
)

// Data source types.
const (
	CallerIdentity    = "aws_caller_identity"
	IAMPolicyDocument = "aws_iam_policy_document"
	Partition         = "aws_partition"
	Region            = "aws_region"
)

// Address is the source address that the provider stands in for.
const Address = "registry.terraform.io/hashicorp/aws"

// Folder is the name of the provider's own folder, in the user's cache and in Terraform's data folder.
const Folder = "terraform-provider-aws"

// StandardPartition is the commercial partition. The others lack some features.
const StandardPartition = "aws"

// StockRelease is the release of hashicorp/aws ("stock") whose schemas this provider's types have.
const StockRelease = "6.46.0"

// The environment variables that control delegation to stock.
const (
	// StockVariable turns delegation on. It holds the path of a stock binary, or of a folder with one somewhere below it.
	StockVariable = "TF_AWS_STOCK_PROVIDER"
	// StockTypesVariable hands types of this provider to stock too. It holds names between commas, or "all".
	StockTypesVariable = "TF_AWS_STOCK_TYPES"
	// OwnTypesVariable asks this provider to serve types that would stay with stock. It holds names between commas, or "all".
	OwnTypesVariable = "TF_AWS_OWN_TYPES"
	// StockOmitVariable leaves types of stock's out of the schema. It holds names or patterns between commas.
	StockOmitVariable = "TF_AWS_STOCK_OMIT"
)

// ListIn returns the entries of an environment variable that holds a list, with commas or white space between them.
func ListIn(variable string) []string {
	return strings.FieldsFunc(os.Getenv(variable), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}
