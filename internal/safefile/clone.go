package safefile

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kotorkit/kotorkit/res"
)

// Clone gives a file, or a folder with all in it, the second path to. It is for
// what is about to be replaced: it makes hard links where the disk has them.
// Symbolic links stay links.
func Clone(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		inside, err := filepath.Rel(from, path)
		if err != nil {
			return err
		}
		target := filepath.Join(to, inside)
		switch {
		case entry.IsDir():
			return os.MkdirAll(target, 0o777)
		case entry.Type()&fs.ModeSymlink != 0:
			link, err := os.Readlink(path)
			if err != nil {
				return err
			}
			return os.Symlink(link, target)
		case os.Link(path, target) == nil:
			return nil
		}
		return create(target, true, writeTo(res.File(path)))
	})
}

// Keep is [Clone] into the folder, to a path inside it.
func (f Folder) Keep(from, inside string) error {
	return Clone(from, filepath.Join(f.path, inside))
}
