// Package disk answers plain questions about paths. It follows symbolic links,
// and takes a path that cannot be examined for one that is absent.
package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Exists reports whether a file or a folder has this path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsDir reports whether a folder has this path.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Same reports whether two paths lead to one file or folder that exists.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Abs returns the full path as it is [Spelled], so that paths compare as strings.
func Abs(path string) (string, error) {
	path, err := filepath.Abs(path)
	return Spelled(path), err
}

// IsFileMode reports whether a mode from [os.Stat] is a plain file's. On Windows,
// Go calls one irregular if a service such as OneDrive looks after it.
func IsFileMode(mode fs.FileMode) bool { return (mode &^ fs.ModeIrregular).IsRegular() }

// MayBeLink reports whether a mode from a listing can be a link's. On Windows, Go
// calls a junction irregular, and neither a link nor a folder.
func MayBeLink(mode fs.FileMode) bool { return mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 }
