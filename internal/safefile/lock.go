package safefile

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// withLock runs work while no other run works on path. work gets the path with
// symbolic links resolved.
func withLock(ctx context.Context, path string, work func(target string) error) error {
	target := filepath.Clean(path)
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return explain(path, err)
	}
	unlock, err := lock(ctx, beside(target, "lock"))
	if err != nil {
		return explain(path, err)
	}
	defer unlock()
	return explain(path, work(target))
}

// lock takes the lock file at path. The system lets go of it when the process
// dies, so a lock is never stale.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	const pause, maxRefusals = 10 * time.Millisecond, 50
	for refusals := 0; ; {
		file := flock.New(path)
		if _, err := file.TryLockContext(ctx, pause); err != nil {
			// Windows refuses to open a file that the run before is just removing.
			if refusals++; !robustio.IsEphemeralError(err) || refusals > maxRefusals {
				return nil, err
			}
			time.Sleep(pause)
			continue
		}
		// The run before may have removed the file while this one waited for it.
		held, err := file.Stat()
		if err != nil {
			_ = file.Unlock()
			return nil, err
		}
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return func() { release(file) }, nil
		}
		if err := file.Unlock(); err != nil {
			return nil, err
		}
	}
}

func release(file *flock.Flock) {
	// Unix must remove the file while it holds it. Windows cannot, but there the
	// second try fails harmlessly if another run has the file open by then.
	removed := os.Remove(file.Path()) == nil
	_ = file.Unlock()
	if !removed {
		_ = os.Remove(file.Path())
	}
}

func isScratch(path string) bool { return strings.Contains(path, ".kotorkit-") }
