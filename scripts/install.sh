#!/bin/sh
# Builds the provider into INSTALL_DIR and prints the CLI configuration that selects it. Run by `make install`.
set -eu

folder=${INSTALL_DIR:-${XDG_DATA_HOME:-$HOME/.local/share}/terraform-provider-aws}
case $folder in
\~/*) folder=$HOME/${folder#??} ;; # Not every shell expands a tilde in make's arguments.
/*) ;;
*) folder=$PWD/$folder ;;
esac
case $folder in
*\$*)
	printf 'Terraform would read the $ in "%s" as a variable. Set INSTALL_DIR to a path without one.\n' "$folder" >&2
	exit 1
	;;
esac
if ! mkdir -p "$folder" || [ ! -w "$folder" ]; then
	printf 'Cannot write to "%s". Set INSTALL_DIR to a folder of your own.\n' "$folder" >&2
	exit 1
fi

version=dev
if commit=$(git rev-parse --short HEAD 2>/dev/null); then
	version=dev-$commit
fi
go build -buildvcs=false -ldflags="-s -w -X main.version=$version" -o "$folder/terraform-provider-aws$(go env GOEXE)" .

echo "Installed. Put this in ~/.terraformrc, or in a file that TF_CLI_CONFIG_FILE names:" >&2
cat <<END
provider_installation {
  dev_overrides {
    "hashicorp/aws" = "$(printf %s "$folder" | sed 's/[\\"]/\\&/g')"
  }
  direct {}
}
END
