package parallel_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/internal/parallel"
)

var errEarly, errLate = errors.New("early"), errors.New("late")

func TestForReturnsTheLowestStepsErrorEvenIfItComesLast(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	lateHasFailed := make(chan struct{})
	err := parallel.For(t.Context(), 2, func(i int) error {
		if i == 1 {
			defer close(lateHasFailed)
			return errLate
		}
		<-lateHasFailed
		return errEarly
	})
	if !errors.Is(err, errEarly) {
		t.Errorf("got %v", err)
	}
}

func TestForStartsNoStepOnceStopped(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, failure := range []error{errEarly, nil} {
		ctx, cancel := context.WithCancel(t.Context())
		steps := 0
		err := parallel.For(ctx, 10, func(int) error {
			if steps++; failure == nil {
				cancel()
			}
			return failure
		})
		if cancel(); steps != 1 || err == nil {
			t.Errorf("after %v: %d steps, and the error %v", failure, steps, err)
		}
	}
}

func TestTryGoesOnPastFailures(t *testing.T) {
	want := []error{errEarly, nil, errLate}
	got, err := parallel.Try(t.Context(), len(want), func(i int) error { return want[i] })
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
