package safefile

import (
	"os"
	"runtime"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/kotorkit/kotorkit/internal/disk"
)

// Windows lets nobody replace, move or delete a file that a program has open.
// Virus scanners open each new file for a moment, so robustio tries for two seconds.

// rename replaces a read-only file on Windows too, as other systems do.
func rename(from, to string) error {
	old, err := os.Lstat(to)
	if runtime.GOOS != "windows" || err != nil || old.Mode()&0o200 != 0 || os.Chmod(to, 0o666) != nil {
		return robustio.Rename(from, to)
	}
	defer func() { _ = os.Chmod(to, old.Mode()) }()
	return robustio.Rename(from, to)
}

// CheckNotOpen fails if the file at path, if any, cannot be replaced because a
// program has it open. It is for a job that changes other files first.
func CheckNotOpen(path string) error {
	if runtime.GOOS != "windows" || !exists(path) {
		return nil
	}
	return explain(path, rename(path, path))
}

// Remove deletes the file at path, if there is one.
func Remove(path string) error {
	if disk.IsDir(path) {
		return explain(path, os.Remove(path)) // only an empty one, or a link
	}
	return explain(path, robustio.RemoveAll(path))
}
