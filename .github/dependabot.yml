version: 2
updates:
  - package-ecosystem: gomod
    directory: /
    schedule:
      interval: weekly
    # The modules of each group only resolve together.
    groups:
      aws:
        patterns: ["github.com/aws/*", "github.com/hashicorp/aws-sdk-go-base/*"]
      terraform:
        patterns: ["github.com/hashicorp/terraform-*"]
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
