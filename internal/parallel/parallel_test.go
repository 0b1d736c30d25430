package parallel_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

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

func TestBesideKeepsACoreUntilItsTaskEnds(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int32
		endTask, endSteps := make(chan struct{}), make(chan struct{})
		go func() {
			for want, end := range []chan struct{}{endTask, endSteps} {
				synctest.Wait()
				if got := int(started.Load()); got != 2+want {
					t.Errorf("%d steps run, and not %d", got, 2+want)
				}
				close(end)
			}
		}()
		err := parallel.Beside(t.Context(), func() error { <-endTask; return errEarly }, func(ctx context.Context) error {
			return parallel.For(ctx, 9, func(int) error { started.Add(1); <-endSteps; return errLate })
		})
		if !errors.Is(err, errEarly) {
			t.Errorf("the error is %v", err)
		}
	})
}

// A build's writer waits for files that the work beside it makes.
func TestBesideLetsItsTaskWaitForTheWork(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 4} {
		runtime.GOMAXPROCS(cores)
		var steps atomic.Int32
		made := make(chan struct{})
		err := parallel.Beside(t.Context(), func() error { <-made; return nil }, func(ctx context.Context) error {
			defer close(made)
			return parallel.For(ctx, 9, func(int) error { steps.Add(1); return nil })
		})
		if err != nil || steps.Load() != 9 {
			t.Errorf("on %d cores: %d steps, %v", cores, steps.Load(), err)
		}
	}
}
