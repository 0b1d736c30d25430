package heap

import (
	"runtime/debug"
	"syscall"
)

// preferHugePages has the next bytes of the heap served in pages of 2 MB, which
// saves tens of thousands of page faults. Most systems do so only on request,
// and Go makes none. The block is never touched, so it takes no memory, and the
// advice stays with its addresses when Go hands them out again.
func preferHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // it is only advice
	debug.FreeOSMemory()
}
