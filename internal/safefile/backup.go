package safefile

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/res"
)

// BackupFolder is the name of the folder that backups are kept in.
const BackupFolder = "kotorkit-backups"

// Backup copies data to the first free one of dir/STEM-1.EXT, dir/STEM-2.EXT and
// so on, and returns its path. A backup that has these bytes already serves again.
func Backup(ctx context.Context, dir, name string, data res.Data) (string, error) {
	ext := filepath.Ext(name)
	for n := 1; ; n++ {
		path := filepath.Join(dir, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, ext), n, ext))
		if !exists(path) {
			return path, WriteData(ctx, path, data)
		}
		if res.SameBytes(res.File(path), data) {
			return path, nil
		}
	}
}

// MoveAside renames STEM.EXT to the first free one of STEM.1.EXT, STEM.2.EXT and
// so on, and returns that path.
func MoveAside(path string) (string, error) {
	ext := filepath.Ext(path)
	for n := 1; ; n++ {
		if aside := fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, ext), n, ext); !exists(aside) {
			return aside, explain(path, rename(path, aside))
		}
	}
}

// Lock keeps other runs that lock path waiting until unlock is called.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	unlock, err = lock(ctx, beside(resolve(path), "lock"))
	return unlock, explain(path, err)
}
