package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// pendingIndex is the name under which an index travels inside its new folder,
// so that one rename brings both.
const pendingIndex = ".kotorkit-index"

// A Folder is a new folder that is being filled, out of sight.
type Folder struct {
	path     string
	replaces bool
}

// Mkdir makes a subfolder.
func (f Folder) Mkdir(name string) error {
	if !IsPortable(name) {
		return fmt.Errorf("%q cannot be a folder's name", name)
	}
	return os.Mkdir(filepath.Join(f.path, name), 0o777)
}

// Write makes a file in a subfolder, or with "" in the folder itself. It is
// safe for concurrent use.
func (f Folder) Write(subfolder, name string, data res.Data) error {
	if !IsPortable(name) || subfolder != "" && !IsPortable(subfolder) {
		return fmt.Errorf("%q cannot be a file's name", name)
	}
	return create(filepath.Join(f.path, subfolder, name), false, writeTo(data))
}

// sync waits until the disk has all the folder's files. Asked for many at once,
// it does that several times faster than for one after another.
func (f Folder) sync() error {
	const atOnce = 16
	var group errgroup.Group
	group.SetLimit(atOnce)
	walkErr := filepath.WalkDir(f.path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			group.Go(func() error {
				file, err := os.OpenFile(path, os.O_RDWR, 0) // Windows syncs only what may be written
				if errors.Is(err, fs.ErrPermission) {
					return nil // a read-only file came by [Folder.Keep], and is on the disk already
				} else if err != nil {
					return err
				}
				return errors.Join(file.Sync(), file.Close())
			})
		}
		return err
	})
	return errors.Join(walkErr, group.Wait())
}

// WriteFolder creates or replaces the folder at path together with its index,
// the file path+".json" that describes it. fill writes the folder's files and
// returns the index. As in [Write], no other run writes path meanwhile.
//
// No system swaps two names in one step, so readers call [Recover] first.
func WriteFolder(ctx context.Context, path string, fill func(Folder) (index res.Data, err error)) error {
	return withLock(ctx, path, func(target string) error {
		if err := settle(path, target); err != nil {
			return err
		}
		_, statErr := os.Stat(target)
		folder := Folder{beside(target, "new"), statErr == nil}
		defer os.RemoveAll(folder.path)
		if err := os.Mkdir(folder.path, 0o777); err != nil {
			return err
		}
		index, err := fill(folder)
		if err != nil {
			return err
		}
		if err := folder.Write("", pendingIndex, index); err != nil {
			return err
		}
		if folder.replaces {
			if err := folder.sync(); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return swap(path, target, folder)
	})
}

// WriteIndex is [Write] for the index of a folder that [WriteFolder] may be
// replacing. It waits for that, so that fill reads the new index.
func WriteIndex(ctx context.Context, index string, fill func(*os.File) error) error {
	path := strings.TrimSuffix(index, filepath.Ext(index))
	return withLock(ctx, path, func(target string) error {
		if err := settle(path, target); err != nil {
			return err
		}
		return Write(ctx, index, fill)
	})
}

func swap(path, target string, folder Folder) error {
	if folder.replaces {
		if err := rename(target, beside(target, "old")); err != nil {
			return err
		}
	}
	if err := rename(folder.path, target); err != nil {
		return errors.Join(err, settle(path, target))
	}
	if err := rename(filepath.Join(target, pendingIndex), path+".json"); err != nil {
		// The old index stays, so the old folder must come back.
		return errors.Join(err, rename(target, folder.path), settle(path, target))
	}
	_ = os.RemoveAll(beside(target, "old")) // what is left, the next run clears
	return nil
}

// settle finishes or undoes a swap that was cut short, and clears its remains.
func settle(path, target string) error {
	old := beside(target, "old")
	from, to := filepath.Join(target, pendingIndex), path+".json"
	if !exists(target) {
		from, to = old, target
	}
	// Look first: on Windows and macOS, robustio waits two seconds for a name that is absent.
	if exists(from) {
		if err := rename(from, to); err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(old), os.RemoveAll(beside(target, "new")))
}

// Recover makes whole each folder among the entries of dir that a [WriteFolder]
// has begun to swap, and clears what killed runs have left there. It reports
// whether it found a swap, in which case entries is out of date.
func Recover(ctx context.Context, dir string, entries []fs.DirEntry) (found bool, err error) {
	for _, entry := range entries {
		name, isLock := strings.CutSuffix(entry.Name(), ".kotorkit-lock")
		if isLock {
			name = strings.TrimPrefix(name, ".")
		} else if !disk.MayBeLink(entry.Type()) { // a link's lock is beside what it leads to
			continue
		}
		path := filepath.Join(dir, name)
		switch target := resolve(path); {
		case !exists(beside(target, "lock")):
		case exists(filepath.Join(target, pendingIndex)) || exists(beside(target, "old")):
			found = true
			if err := withLock(ctx, path, func(target string) error { return settle(path, target) }); err != nil {
				return true, err
			}
		default:
			clearAbandoned(target)
		}
	}
	return found, nil
}

// clearAbandoned removes the unfinished successor of target, unless a run is at
// work on it. A reader who may not write there loses nothing by failing.
func clearAbandoned(target string) {
	if unlock, _ := tryLock(beside(target, "lock")); unlock != nil {
		_ = os.RemoveAll(beside(target, "new"))
		unlock()
	}
}
