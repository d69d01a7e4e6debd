package provider

import (
	"os"
	"runtime/debug"
)

// CollectGarbageLessOften lets the heap grow to five times the live data, unless the user has set GOGC.
// The provider keeps only a few megabytes, so at Go's default a sixth of a small plan's CPU time goes to collection.
// It is not for delegation, where stock's schema makes the live data large.
func CollectGarbageLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}
