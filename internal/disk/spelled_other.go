//go:build !windows

package disk

import "path/filepath"

// Spelled returns a path with its names as they are on disk. Only on Windows is
// that more than cleaning it.
func Spelled(path string) string { return filepath.Clean(path) }
