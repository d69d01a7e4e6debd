// Package logs holds what the types of CloudWatch Logs share.
package logs

import "github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"

// GroupKey names a log group in the ledger.
func GroupKey(name string) ledger.Key { return ledger.Key{Kind: "log group", Name: name} }
