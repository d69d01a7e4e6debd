package conformance

import (
	"io"
	"log"
	"os"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestMain(m *testing.M) {
	tfsim.Isolate()
	log.SetOutput(io.Discard) // The plugin SDK logs each refused set.
	os.Exit(m.Run())
}

type (
	object = block.Block
	list   = []any
)

const region = acctest.Region
