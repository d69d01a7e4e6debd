// Package secretsmanager holds what the types of Secrets Manager share.
package secretsmanager

import (
	"fmt"

	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// SecretKey names a secret in the ledger.
func SecretKey(name string) ledger.Key { return ledger.Key{Kind: "secret", Name: name} }

// NewToken returns a ClientRequestToken, which becomes the id of a version that the call makes.
func NewToken() *string { return new(names.Generate("", "terraform-")) }

// MarkNotFound marks AWS's word that a secret or a version is missing, or is scheduled for deletion, which has no code of its own.
func MarkNotFound(err error) error {
	if tfawserr.ErrMessageContainsAny(err, "InvalidRequestException", "because it was deleted", "marked for deletion") {
		return fmt.Errorf("%w: %w", retry.ErrNotFound, err)
	}
	return retry.NotFoundOn(err, "ResourceNotFoundException")
}
