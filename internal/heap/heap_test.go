package heap

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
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

	// A job that needs more than the ceiling gets room to work in.
	live := make([]byte, 2*ceiling)
	for tries := 0; limit() < slack+int64(len(live))*5/4; tries++ {
		if tries == 1000 {
			t.Fatalf("with %d bytes live, the limit stays at %d", len(live), limit())
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	runtime.KeepAlive(live)
}
