package heap

import (
	"runtime/debug"
	"testing"
)

func TestTuneYieldsToTheEnvironment(t *testing.T) {
	limit := func() int64 { return debug.SetMemoryLimit(-1) }
	before := limit()
	defer debug.SetMemoryLimit(before)
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	for _, set := range [][2]string{{"50", ""}, {"", "1GiB"}, {"", ""}} {
		t.Setenv("GOGC", set[0])
		t.Setenv("GOMEMLIMIT", set[1])
		Tune()
		if tuned := limit() == ceiling+slack; tuned != (set == [2]string{}) {
			t.Errorf("with GOGC and GOMEMLIMIT %q, the limit is %d", set, limit())
		}
	}
	if percent := debug.SetGCPercent(100); percent != 100 {
		t.Errorf("the collector was left at %d percent", percent)
	}
}
