# Nothing here names the provider: `terraform-provider-aws run` selects it.
# The state is local so that the example runs anywhere. Keep your own backend.
remote_state {
  backend  = "local"
  config   = { path = "${get_parent_terragrunt_dir()}/state/${path_relative_to_include()}/terraform.tfstate" }
  generate = { path = "backend.tf", if_exists = "overwrite" }
}
