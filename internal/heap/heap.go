// Package heap suits Go's memory management to a program whose jobs take a
// fraction of a second and keep most of what they read.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// slack is how much may be allocated between two collections, on top of what
	// Go would allow. Most jobs end before the first.
	slack = 128 << 20
	// ceiling is the size near which garbage is collected more often. It is soft:
	// a job that needs more gets it.
	ceiling = 420 << 20
)

// ballast gives the slack, for which Go has no setting. It counts as live, but
// is never touched, and so takes no memory.
var ballast []byte

// Tune is for the start of main. It yields to GOGC and GOMEMLIMIT.
func Tune() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // these blocks are no reason to collect
	ballast = make([]byte, slack)
	preferHugePages(ceiling)
	followLiveHeap(struct{}{})
}

// followLiveHeap sets the limit, now and after each collection. It keeps some room
// above what is live, since a job that needs more than the ceiling would otherwise
// spend a third of its time collecting.
func followLiveHeap(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	needed := int64(live[0].Value.Uint64()) - int64(len(ballast))
	debug.SetMemoryLimit(slack + max(ceiling, needed+needed/3))
	runtime.AddCleanup(new(*byte), followLiveHeap, struct{}{})
}
