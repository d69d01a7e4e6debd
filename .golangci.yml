version: "2"

run:
  tests: true
  build-tags: [grpcnotrace, stock]

linters:
  default: none
  enable:
    - errcheck
    - forcetypeassert
    - govet
    - ineffassign
    - staticcheck
    - unused
  settings:
    errcheck:
      check-type-assertions: true

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
