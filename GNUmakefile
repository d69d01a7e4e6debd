# The same flags everywhere, so that all targets share one build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(GOFLAGS) -trimpath -tags=grpcnotrace
export CHECKPOINT_DISABLE := 1

# internal/acctest names the same releases.
TERRAFORM := $(or $(TF_ACC_TERRAFORM_PATH),.tools/terraform-1.15.5/bin/terraform)
LINTER := .tools/golangci-lint-2.12.2/bin/golangci-lint
STOCK_TOOLS := \
	$(foreach release,6.46.0 6.11.0 5.100.0 5.37.0,.tools/stock-$(release)/plugins) \
	$(foreach release,0.12.31 1.5.7,.tools/terraform-$(release)/bin/terraform) \
	.tools/opentofu-1.11.5/bin/tofu \
	.tools/moto-5.1.22/bin/moto_server

# Go's test cache does not see the provider binary that acceptance tests build.
ACCEPTANCE := TF_ACC=1 go test -count=1

.PHONY: build demo test testacc test-race test-stock lint

build:
	go build -o bin/terraform-provider-aws .

demo: $(TERRAFORM)
	go run ./internal/cmd/demo

test: $(TERRAFORM)
	$(ACCEPTANCE) -timeout=15m $(TESTARGS) ./...

testacc: $(TERRAFORM)
	$(ACCEPTANCE) -timeout=15m -run='^TestAcc' $(TESTARGS) ./...

# The detector sees only the test's own process, so this leaves out the tests that run a CLI.
test-race:
	CGO_ENABLED=1 TF_ACC= go test -race -timeout=30m $(TESTARGS) ./...

# Stock mostly sleeps, so more tests run at once than there are cores.
test-stock: $(TERRAFORM) $(STOCK_TOOLS)
	$(ACCEPTANCE) -tags=grpcnotrace,stock -timeout=45m -parallel=4 -run='^TestStock' $(TESTARGS) ./...

lint: $(LINTER)
	$(LINTER) run ./...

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

.tools/stock-%/plugins:
	$(call conda,stock-$*,--no-deps terraform-provider-aws=$*)

.tools/opentofu-%/bin/tofu:
	$(call conda,opentofu-$*,opentofu=$*)

.tools/moto-%/bin/moto_server:
	$(call conda,moto-$*,moto=$*)
