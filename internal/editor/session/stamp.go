package session

import (
	"context"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// stampOf sums up the names, sizes and times of the files in and below dirs.
func stampOf(dirs ...string) uint64 {
	const depth = 4 // kits/zip/kit/kit/textures
	hash := fnv.New64a()
	for _, dir := range dirs {
		// A kit may be named by its JSON, or by the folder beside that.
		stem := dir
		if strings.EqualFold(filepath.Ext(dir), ".json") {
			stem = dir[:len(dir)-len(".json")]
		}
		if info, err := os.Stat(stem + ".json"); err == nil {
			fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
		}
		fmt.Fprintln(hash, stampOfFolder(stem, depth))
	}
	return hash.Sum64()
}

// stampOfFolder takes subfolders on all cores: the kits of a whole game have
// tens of thousands of files.
func stampOfFolder(path string, depth int) uint64 {
	hash := fnv.New64a()
	var subfolders []string
	entries, _ := os.ReadDir(path) // what cannot be listed counts as empty
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && disk.MayBeLink(info.Mode()) {
			info, err = os.Stat(filepath.Join(path, entry.Name()))
		}
		switch {
		case err != nil || entry.Name()[0] == '.':
		case !info.IsDir():
			fmt.Fprintln(hash, entry.Name(), info.Size(), info.ModTime().UnixNano())
		case depth > 0:
			subfolders = append(subfolders, filepath.Join(path, entry.Name()))
		}
	}
	below, _ := parallel.Map(context.Background(), subfolders, func(subfolder string) (uint64, error) {
		return stampOfFolder(subfolder, depth-1), nil
	})
	fmt.Fprintln(hash, subfolders, below)
	return hash.Sum64()
}
