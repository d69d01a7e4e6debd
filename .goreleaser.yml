# Run by scripts/dist.sh, which checks and sets VERSION, PLATFORMS and GPG_FINGERPRINT.
version: 2
project_name: terraform-provider-aws

snapshot:
  version_template: "{{ .Env.VERSION }}"

# One build for each platform, because a list of targets cannot come from a variable.
builds:
  - &build
    id: linux_amd64
    targets: [linux_amd64]
    skip: '{{ not (contains .Env.PLATFORMS "linux_amd64") }}'
    binary: "{{ .ProjectName }}_v{{ .Version }}"
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -tags=grpcnotrace, -buildvcs=false]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: linux_arm64
    targets: [linux_arm64]
    skip: '{{ not (contains .Env.PLATFORMS "linux_arm64") }}'
  - <<: *build
    id: darwin_amd64
    targets: [darwin_amd64]
    skip: '{{ not (contains .Env.PLATFORMS "darwin_amd64") }}'
  - <<: *build
    id: darwin_arm64
    targets: [darwin_arm64]
    skip: '{{ not (contains .Env.PLATFORMS "darwin_arm64") }}'
  - <<: *build
    id: windows_amd64
    targets: [windows_amd64]
    skip: '{{ not (contains .Env.PLATFORMS "windows_amd64") }}'
  - <<: *build
    id: windows_arm64
    targets: [windows_arm64]
    skip: '{{ not (contains .Env.PLATFORMS "windows_arm64") }}'

archives:
  - formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files:
      - src: LICENSE
        # Fixed, so that two checkouts of one commit give the same checksum.
        info: { mode: 0644, mtime: "{{ .CommitDate }}" }

checksum:
  name_template: "{{ .ProjectName }}_{{ .Version }}_SHA256SUMS"
  extra_files:
    - glob: terraform-registry-manifest.json
      name_template: "{{ .ProjectName }}_{{ .Version }}_manifest.json"

signs:
  - artifacts: checksum
    args: [--batch, --local-user, "{{ .Env.GPG_FINGERPRINT }}", --output, "${signature}", --detach-sign, "${artifact}"]

# The release workflow uploads the files itself.
release:
  disable: true
changelog:
  disable: true
