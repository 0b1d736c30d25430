package diag

import "sync"

// Progress is told how far a stage of a job has come. A nil Progress is silent.
type Progress func(stage string, done, total int)

// Stage announces a stage of total steps, and returns the function to call
// after each. That function is safe for concurrent use, and calls p one at a time.
func (p Progress) Stage(name string, total int) (step func()) {
	if p == nil {
		return func() {}
	}
	var mu sync.Mutex
	done := 0
	p(name, done, total)
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		p(name, done, total)
	}
}
