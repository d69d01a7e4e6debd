#!/bin/sh
# Plans every unit below the working folder, and applies the saved plans.
set -eu

plans=$(mktemp -d) # Saved plans hold secrets.
trap 'rm -rf "$plans"' EXIT

terraform-provider-aws run -- terragrunt run --all --non-interactive --out-dir "$plans" -- plan
terraform-provider-aws run -- terragrunt run --all --non-interactive --out-dir "$plans" -- apply
