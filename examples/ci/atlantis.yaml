# The server's repos.yaml. Its image needs terraform-provider-aws in PATH.
repos:
  - id: /.*/
    workflow: slim

workflows:
  slim:
    plan:
      steps:
        - run: terraform-provider-aws run -- "terraform$ATLANTIS_TERRAFORM_VERSION" init -input=false -lockfile=readonly -no-color >/dev/null
        - run: terraform-provider-aws run -- "terraform$ATLANTIS_TERRAFORM_VERSION" workspace select -or-create -no-color "$WORKSPACE"
        - run: terraform-provider-aws run -- "terraform$ATLANTIS_TERRAFORM_VERSION" plan -input=false -no-color -out="$PLANFILE"
        - run: terraform-provider-aws diff -cli="terraform$ATLANTIS_TERRAFORM_VERSION" "$PLANFILE"
    apply:
      steps:
        - run: terraform-provider-aws run -- "terraform$ATLANTIS_TERRAFORM_VERSION" apply -no-color "$PLANFILE"
