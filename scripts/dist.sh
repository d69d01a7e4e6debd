#!/bin/sh
# Builds a release into dist/. Run by `make dist`, with GoReleaser's path as the argument.
set -euf
goreleaser=$1
stock=6.46
supported="linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64 windows_arm64"

fail() {
	printf '%s\n' "$*" >&2
	exit 1
}

export VERSION="${VERSION:-$stock.0}"
case ${VERSION#"$stock".} in
"$VERSION" | "" | *[!0-9]* | 0?*)
	fail "VERSION is \"$VERSION\". It must be $stock.N, such as $stock.1, with no \"v\" and no suffix."
	;;
esac

PLATFORMS=$(printf %s "${PLATFORMS:-}" | tr , ' ')
case $PLATFORMS in
all) PLATFORMS=$supported ;;
*[!\ ]*) ;;
*) PLATFORMS=$(go env GOHOSTOS)_$(go env GOHOSTARCH) ;;
esac
export PLATFORMS
for platform in $PLATFORMS; do
	case " $supported " in
	*" $platform "*) ;;
	*) fail "PLATFORMS has \"$platform\". It must be \"all\", or some of: $supported." ;;
	esac
done

# The key is checked before the build, which takes minutes and empties dist/.
export GPG_FINGERPRINT="${GPG_FINGERPRINT:-}"
skip=--skip=sign
if [ -n "$GPG_FINGERPRINT" ]; then
	skip=
	command -v gpg >/dev/null || fail "GPG_FINGERPRINT is set, but gpg is missing. Install GnuPG."
	keys=$(gpg --batch --with-colons --list-secret-keys -- "$GPG_FINGERPRINT" 2>/dev/null) ||
		fail "GPG_FINGERPRINT names no secret key. Choose one from: gpg --list-secret-keys"
	[ "$(printf '%s\n' "$keys" | awk -F: '$1 == "sec" { print $4 }')" = 1 ] ||
		fail "GPG_FINGERPRINT must name exactly one RSA key; Terraform 1.5 refuses ed25519. Make one with: gpg --quick-generate-key NAME rsa4096 sign never"
fi

# A snapshot needs no tag or remote, and publishes nothing. Go already uses every core for one platform.
"$goreleaser" release --snapshot --clean --parallelism=1 --timeout=3h ${skip:+"$skip"}

prefix=dist/terraform-provider-aws_$VERSION
cp terraform-registry-manifest.json "${prefix}_manifest.json"
if [ -n "$GPG_FINGERPRINT" ]; then
	gpg --batch --armor --output "${prefix}_signing-key.asc" --export -- "$GPG_FINGERPRINT"
fi
