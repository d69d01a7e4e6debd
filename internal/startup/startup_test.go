package startup

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func gcPercent() int {
	samples := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(samples)
	return int(samples[0].Value.Uint64()) // The runtime gives "off", -1, in this form.
}

func TestCollectorReturnsToItsUsualPace(t *testing.T) {
	Done()
	if got := gcPercent(); got != firstGCPercent {
		t.Fatalf("GOGC is %d before the first collection", got)
	}
	runtime.GC()
	for deadline := time.Now().Add(time.Minute); gcPercent() != usualGCPercent; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("GOGC stays %d, want %d", gcPercent(), usualGCPercent)
		}
	}
}
