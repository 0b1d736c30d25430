// Package parallel spreads independent steps over all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls step for 0 to n-1 on all cores. It starts no more steps once one
// fails or ctx ends, and returns the error of the lowest step that failed, so
// that scheduling never shows. Steps keep their results by index for the same reason.
func For(ctx context.Context, n int, step func(i int) error) error {
	errs := make([]error, n)
	var next atomic.Int64
	var failed atomic.Bool
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for !failed.Load() && ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				if errs[i] = step(i); errs[i] != nil {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Map returns what convert makes of each item, in order. It runs as [For] does.
func Map[In, Out any](ctx context.Context, items []In, convert func(In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(items))
	err := For(ctx, len(items), func(i int) (err error) {
		results[i], err = convert(items[i])
		return err
	})
	return results, err
}

// Try is [For] for steps that may fail without stopping the rest. It returns
// each step's error by its index. The error result is only ctx's.
func Try(ctx context.Context, n int, step func(i int) error) ([]error, error) {
	errs := make([]error, n)
	return errs, For(ctx, n, func(i int) error {
		errs[i] = step(i)
		return nil
	})
}
