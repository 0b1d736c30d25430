package disk

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Spelled returns a path with its names as they are on disk, as far as they exist.
// Windows also takes a name in another case, in its short form (MYBASE~1.IND)
// and with a dot at its end, and a long path behind \\?\. It follows no link.
func Spelled(path string) string {
	if rest, ok := strings.CutPrefix(path, `\\?\`); ok && filepath.IsAbs(rest) {
		path = rest // Go puts it back where it is needed
	}
	dir, name := filepath.Split(filepath.Clean(path))
	if name == "" || name == "." || name == ".." {
		if volume := filepath.VolumeName(dir); len(volume) == len("C:") {
			dir = strings.ToUpper(volume) + dir[len(volume):]
		}
		return dir + name
	}
	if _, err := os.Lstat(path); err == nil { // and so it has no wildcard
		var found syscall.Win32finddata
		pattern, _ := syscall.UTF16PtrFromString(dir + name)
		if search, err := syscall.FindFirstFile(pattern, &found); err == nil {
			name = syscall.UTF16ToString(found.FileName[:])
			_ = syscall.FindClose(search)
		}
	}
	return filepath.Join(Spelled(dir), name)
}
