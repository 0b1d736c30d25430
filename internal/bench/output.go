package main

import (
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kotorkit/kotorkit/res"
)

// An output is what a job has left in its folder.
type output struct {
	dir            string
	folders, files []string // within dir
	bytes          int64
}

func survey(dir string) (output, error) {
	o := output{dir: dir}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		if entry.IsDir() {
			o.folders = append(o.folders, path)
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			o.files, o.bytes = append(o.files, path), o.bytes+info.Size()
		}
		return err
	})
	return o, err
}

// checksums returns one for each file in dir.
func checksums(dir string) (map[string]uint32, error) {
	o, err := survey(dir)
	sums := map[string]uint32{}
	for _, name := range o.files {
		sum := crc32.NewIEEE()
		if _, err := res.File(filepath.Join(dir, name)).WriteTo(sum); err != nil {
			return nil, err
		}
		sums[name] = sum.Sum32()
	}
	return sums, err
}

// timeCopy measures the floor: the system copies each file to target in turn.
// With sync it waits for the disk, as a job does that replaces a file.
func (o output) timeCopy(target string, sync bool) (sample, error) {
	return timed(func() error {
		for _, name := range o.folders {
			if err := os.Mkdir(filepath.Join(target, name), 0o777); err != nil {
				return err
			}
		}
		for _, name := range o.files {
			if err := copyFile(filepath.Join(o.dir, name), filepath.Join(target, name), sync); err != nil {
				return err
			}
		}
		return nil
	})
}

func copyFile(from, to string, sync bool) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	if _, err = io.Copy(target, source); err == nil && sync {
		err = target.Sync()
	}
	return errors.Join(err, target.Close())
}

// empty frees the room that the files in dir take, before the system spends the
// next job's time on writing them out. It keeps their names, since ext4 can be
// slow to make files for a minute after it has removed many.
func empty(dir string) {
	o, _ := survey(dir) // all of it goes in the end
	for _, name := range o.files {
		_ = os.Truncate(filepath.Join(dir, name), 0)
	}
}
