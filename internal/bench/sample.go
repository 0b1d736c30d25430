package main

import (
	"cmp"
	"slices"
	"time"
)

// A sample is the cost of one run. Zero is what was not measured.
type sample struct {
	Wall time.Duration
	CPU  time.Duration
	Peak int64 // resident bytes
}

// timed returns the time that this process spends on work.
func timed(work func() error) (sample, error) {
	start, cpu := time.Now(), ownCPU()
	err := work()
	return sample{Wall: time.Since(start), CPU: ownCPU() - cpu}, err
}

type samples []sample

// median returns the median of each time, with the highest peak.
func (all samples) median() sample {
	if len(all) == 0 {
		return sample{}
	}
	return sample{
		Wall: sorted(all, func(s sample) time.Duration { return s.Wall })[len(all)/2],
		CPU:  sorted(all, func(s sample) time.Duration { return s.CPU })[len(all)/2],
		Peak: sorted(all, func(s sample) int64 { return s.Peak })[len(all)-1],
	}
}

func (all samples) slowest() (wall time.Duration) {
	for _, s := range all {
		wall = max(wall, s.Wall)
	}
	return wall
}

func sorted[T cmp.Ordered](all samples, field func(sample) T) []T {
	values := make([]T, len(all))
	for i, s := range all {
		values[i] = field(s)
	}
	slices.Sort(values)
	return values
}
