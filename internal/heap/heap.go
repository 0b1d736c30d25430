// Package heap suits Go's memory management to a program whose jobs take a
// fraction of a second and keep most of what they read.
package heap

import (
	"os"
	"runtime/debug"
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
	debug.SetMemoryLimit(int64(ceiling + len(ballast)))
}
