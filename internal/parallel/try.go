package parallel

import "context"

// Try is [For] for steps that may fail without stopping the rest. It returns
// each step's error by its index. The error result is only ctx's.
func Try(ctx context.Context, n int, step func(i int) error) ([]error, error) {
	errs := make([]error, n)
	return errs, For(ctx, n, func(i int) error {
		errs[i] = step(i)
		return nil
	})
}
