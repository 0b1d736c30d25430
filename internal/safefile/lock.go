package safefile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// withLock runs work while no other run works on path. work gets the path with
// symbolic links resolved. A failure takes away the folders that were made for it.
func withLock(ctx context.Context, path string, work func(target string) error) (err error) {
	target := resolve(path)
	// Windows would write "a:b" as a hidden part of the file "a", and "a." as "a".
	if runtime.GOOS == "windows" && !IsPortable(filepath.Base(target)) && !exists(target) {
		return writeFailed.New(path, "Windows does not allow this name").
			WithRemedy(`Choose one that has none of : * ? " < > |, does not end in a dot, and is no device such as CON.`)
	}
	missing := missingFolders(filepath.Dir(target))
	defer func() {
		for i := 0; err != nil && i < len(missing); i++ {
			_ = os.Remove(missing[i]) // one that another run has filled stays
		}
	}()
	unlock, err := lock(ctx, beside(target, "lock"))
	if err != nil {
		return explain(path, err)
	}
	defer unlock()
	return explain(path, work(target))
}

// resolve follows path's symbolic links, even to what does not exist.
func resolve(path string) string {
	const mostLinks = 40
	path = filepath.Clean(path)
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			dir, err := filepath.EvalSymlinks(filepath.Dir(path))
			if err != nil {
				dir = filepath.Dir(path) // Windows cannot resolve paths on every kind of drive
			}
			next = filepath.Join(dir, next)
		}
		path = filepath.Clean(next)
	}
	return path
}

// missingFolders returns dir and its parents as far as they are not there.
func missingFolders(dir string) (missing []string) {
	for ; dir != filepath.Dir(dir) && !exists(dir); dir = filepath.Dir(dir) {
		missing = append(missing, dir)
	}
	return missing
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// lock takes the lock file at path, and makes its folder. The system lets go of
// it when the process dies, so a lock is never stale.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	const pause, maxRefusals = 10 * time.Millisecond, 50
	for refusals := 0; ; {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
		unlock, err := tryLock(path)
		if unlock != nil {
			return unlock, nil
		}
		if lacksLocks(err) {
			return func() { _ = os.Remove(path) }, nil
		}
		if err != nil {
			// A run that failed may just have taken the folder away, and Windows
			// refuses to open a file that the run before is just removing.
			passing := errors.Is(err, fs.ErrNotExist) || robustio.IsEphemeralError(err)
			if refusals++; !passing || refusals > maxRefusals {
				return nil, err
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

// lacksLocks reports whether err comes from a disk that cannot lock any file, as
// some network shares cannot. Two runs do not take turns there.
func lacksLocks(err error) bool {
	const incorrectFunction = syscall.Errno(1)
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) ||
		runtime.GOOS == "windows" && errors.Is(err, incorrectFunction)
}

// tryLock returns no unlock if another run has the lock.
func tryLock(path string) (unlock func(), err error) {
	// NFS gives an exclusive lock only on a file that is open for writing.
	file := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if taken, err := file.TryLock(); !taken {
		return nil, err
	}
	// The run before may have removed the file since this one opened it.
	held, err := file.Stat()
	if current, statErr := os.Stat(path); err != nil || statErr != nil || !os.SameFile(held, current) {
		return nil, errors.Join(err, file.Unlock())
	}
	return func() { release(file) }, nil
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
