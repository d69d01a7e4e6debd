# The same flags everywhere, so that all targets share one build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(GOFLAGS) -trimpath -tags=grpcnotrace
export CHECKPOINT_DISABLE := 1

# internal/testing/acctest names the same releases.
TERRAFORM := $(or $(TF_ACC_TERRAFORM_PATH),.tools/terraform-1.15.5/bin/terraform)
LINTER := .tools/golangci-lint-2.12.2/bin/golangci-lint
ACTIONLINT := .tools/actionlint-1.7.12/bin/actionlint
GORELEASER := .tools/goreleaser-2.11.2/bin/goreleaser
PLUGIN_DOCS := .tools/tfplugindocs-0.25.0/bin/tfplugindocs
STOCK_TOOLS := \
	$(foreach release,6.46.0 6.11.0 5.100.0 5.37.0,.tools/stock-$(release)/plugins) \
	$(foreach release,0.12.31 1.5.7,.tools/terraform-$(release)/bin/terraform) \
	.tools/opentofu-1.11.5/bin/tofu \
	.tools/terragrunt-1.0.6/bin/terragrunt \
	.tools/moto-5.1.22/bin/moto_server

# Go's test cache does not see the provider binary that acceptance tests build. `make lint` runs vet.
ACCEPTANCE := TF_ACC=1 go test -count=1 -vet=off
SLOW_TESTS := ^TestAcc(\w+_(basic|update|disappears|import)|Examples|InstallFromAClone)$$

.PHONY: bench build demo test test-faults testacc testacc-rest testacc-aws sweep test-race test-stock record lint
.PHONY: left-out vulncheck install dist registry docs docs-check docs-render

# The user's settings reach commands through the environment, unexpanded, so that they stay text.
$(foreach name,VERSION PLATFORMS GPG_FINGERPRINT INSTALL_DIR REGISTRY_DIR NAMESPACE,\
	$(eval override $(name) := $$(value $(name)))$(eval export $(name)))

build:
	go build -o bin/terraform-provider-aws .

demo: $(TERRAFORM)
	go run ./internal/tools/demo

# This leaves out the three longest tests, and each resource's four acceptance tests,
# as the conformance suite does in process what they do through the CLI.
test: $(TERRAFORM)
	$(ACCEPTANCE) -timeout=15m -skip='$(SLOW_TESTS)|^TestFaultSweep$$' $(TESTARGS) ./...
	@$(MAKE) -s left-out

# Names the tests that skip for lack of other people's data. On GitHub each line is a notice on the run's page.
left-out:
	@say() { echo "$${GITHUB_ACTIONS:+::notice::}Left out: $$1, because $$2 is not set. See docs/guides/testing.md."; }; \
	[ -n "$$POLICY_CORPUS_DIR" ] || say 'TestCorpus (published policies)' POLICY_CORPUS_DIR; \
	[ -n "$$RECORDINGS_DIR" ] || say 'TestPublishedReplies (replies recorded from AWS)' RECORDINGS_DIR

testacc: $(TERRAFORM)
	$(ACCEPTANCE) -timeout=30m -run='^TestAcc' $(TESTARGS) ./...

# These two run what `make test` leaves out.
test-faults:
	go test -count=1 -vet=off -timeout=30m -run='^TestFaultSweep$$' $(TESTARGS) ./internal/testing/conformance

testacc-rest: $(TERRAFORM)
	$(ACCEPTANCE) -timeout=30m -run='$(SLOW_TESTS)' $(TESTARGS) ./internal/service/... ./internal/testing/e2e

# This creates and deletes billed objects in the AWS account that the environment configures.
# Each test has a VPC, and a region allows five.
testacc-aws: $(TERRAFORM)
	TF_ACC_AMBIENT_AWS=1 $(ACCEPTANCE) -timeout=3h -p=2 -run='^TestAcc' $(TESTARGS) ./internal/service/... ./internal/testing/e2e

sweep:
	TF_ACC_AMBIENT_AWS=1 go run ./internal/tools/sweeper

# These are the packages whose tests make calls at once, in the test's own process, which is all that the detector sees.
CONCURRENT := aws/... engine/... delegate provider testing/proof \
	service/cloudwatch/alarm service/ec2/securitygroup service/ec2/securitygrouprule service/ecs/taskdefinition \
	service/elbv2/listenerrule service/iam/attachment service/logs/loggroup service/route53/record
# The SDK is most of what is compiled, and little of what runs.
QUICK_SDK := -gcflags='github.com/aws/...=-N -l -dwarf=false'
test-race:
	CGO_ENABLED=1 TF_ACC= go test -race $(QUICK_SDK) -vet=off -timeout=30m $(TESTARGS) $(addprefix ./internal/,$(CONCURRENT))

# Stock mostly sleeps, so more tests run at once than there are cores.
test-stock: $(TERRAFORM) $(STOCK_TOOLS) $(GORELEASER)
	$(ACCEPTANCE) -tags=grpcnotrace,stock -timeout=45m -parallel=4 -run='^TestStock' $(TESTARGS) ./...

# TYPES picks types, as in TYPES='aws_lb data.aws_region'. Without it, all are recorded.
record: $(TERRAFORM) .tools/stock-6.46.0/plugins
	go run ./internal/tools/recorder $(TYPES)

# BENCH picks benchmarks by name. Each prints its own table, and runs once.
BENCH := .
bench: $(TERRAFORM) $(STOCK_TOOLS)
	$(ACCEPTANCE) -tags=grpcnotrace,stock -timeout=90m -run='^$$' -bench='$(BENCH)' -benchtime=1x ./internal/testing/bench $(TESTARGS)

# A cache shared with another checkout would report that one's paths, where no nolint comment is found.
lint: $(LINTER) $(ACTIONLINT)
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache" $(LINTER) run ./...
	$(ACTIONLINT)
	$(ACTIONLINT) examples/ci/github-actions.yml
	@# actionlint reads no composite action's steps, so it is given them as a workflow.
	{ printf 'on: push\njobs:\n  action:\n    runs-on: ubuntu-latest\n'; sed -n '/^  steps:/,$$s/^/  /p' action.yml; } | $(ACTIONLINT) -

# Asks Go's vulnerability database, so it needs the network.
vulncheck:
	go run golang.org/x/vuln/cmd/govulncheck@v1.11.0 -tags=grpcnotrace .

install:
	@scripts/install.sh

dist: $(GORELEASER)
	scripts/dist.sh $(GORELEASER)

registry:
	go run ./internal/tools/registry -dist=dist -out="$${REGISTRY_DIR:-registry}" -namespace="$${NAMESPACE:-slim}"

docs: docs-render
	rm -rf docs
	cp -R .tools/rendered/docs docs

docs-check: docs-render
	@diff -ru docs .tools/rendered/docs || { echo 'docs/ is stale: run `make docs` and commit the result.' >&2; exit 1; }

# Given the schema as a file, tfplugindocs neither builds the provider nor downloads Terraform.
docs-render: $(TERRAFORM) $(PLUGIN_DOCS)
	rm -rf .tools/rendered
	mkdir -p .tools/rendered
	go run ./internal/tools/docschema >.tools/rendered/schema.json
	$(PLUGIN_DOCS) generate --provider-name=aws --providers-schema=.tools/rendered/schema.json \
		--rendered-website-dir=.tools/rendered/docs >/dev/null
	go run ./internal/tools/docschema -permissions >>.tools/rendered/docs/guides/permissions.md

# $(call conda,FOLDER,PACKAGE) installs a package from conda-forge into .tools/FOLDER.
conda = $(or $(MICROMAMBA),$(error $@ comes from conda-forge: install micromamba)) \
	create --quiet --yes --override-channels --channel conda-forge --prefix "$(CURDIR)/.tools/$(1)" $(2)
MICROMAMBA := $(shell command -v micromamba)

.tools/terraform-%/bin/terraform:
ifdef MICROMAMBA
	$(call conda,terraform-$*,terraform=$*)
else
	mkdir -p $(@D)
	go run github.com/hashicorp/hc-install/cmd/hc-install@v0.10.0 install -version $* -path $(@D) terraform
endif

.tools/golangci-lint-%/bin/golangci-lint:
ifdef MICROMAMBA
	$(call conda,golangci-lint-$*,golangci-lint=$*)
else
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$*
endif

.tools/actionlint-%/bin/actionlint:
ifdef MICROMAMBA
	$(call conda,actionlint-$*,actionlint=$*)
else
	GOBIN="$(CURDIR)/$(@D)" go install github.com/rhysd/actionlint/cmd/actionlint@v$*
endif

.tools/goreleaser-%/bin/goreleaser:
ifdef MICROMAMBA
	$(call conda,goreleaser-$*,goreleaser=$*)
else
	GOBIN="$(CURDIR)/$(@D)" go install github.com/goreleaser/goreleaser/v2@v$*
endif

.tools/tfplugindocs-%/bin/tfplugindocs:
	GOBIN="$(CURDIR)/$(@D)" go install github.com/hashicorp/terraform-plugin-docs/cmd/tfplugindocs@v$*

.tools/stock-%/plugins:
	$(call conda,stock-$*,--no-deps terraform-provider-aws=$*)

.tools/opentofu-%/bin/tofu:
	$(call conda,opentofu-$*,opentofu=$*)

.tools/terragrunt-%/bin/terragrunt:
	$(call conda,terragrunt-$*,--no-deps terragrunt=$*)

.tools/moto-%/bin/moto_server:
	$(call conda,moto-$*,moto=$*)
