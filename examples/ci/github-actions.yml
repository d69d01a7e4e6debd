# Save as .github/workflows/terraform.yml. It plans each pull request, and applies on main.
name: Terraform

on:
  pull_request:
  push:
    branches: [main]

concurrency: terraform-${{ github.ref }}

permissions:
  contents: read
  id-token: write
  pull-requests: write

jobs:
  terraform:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_version: 1.15.5
          terraform_wrapper: false # The wrapper changes Terraform's output and exit status.
      - uses: terraformprovideraws/terraform-provider-aws@main # Pin a commit.
      - uses: aws-actions/configure-aws-credentials@v4
        with:
          role-to-assume: ${{ vars.AWS_ROLE_ARN }}
          aws-region: us-east-1

      - run: terraform-provider-aws run -- terraform init -input=false -lockfile=readonly
      - run: terraform-provider-aws run -- terraform plan -input=false -out=tfplan

      - if: github.event_name == 'pull_request'
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: |
          terraform-provider-aws diff -markdown tfplan >"$RUNNER_TEMP/comment.md"
          gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/comment.md"

      - if: github.event_name == 'push'
        run: terraform-provider-aws run -- terraform apply -input=false tfplan
