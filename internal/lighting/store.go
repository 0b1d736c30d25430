package lighting

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// A Store is the folder of a project's baked lightmaps, or "" for none.
type Store string

// StoreOf returns the store of the project with this folder, which may be "".
func StoreOf(projectDir string) Store {
	if projectDir == "" {
		return ""
	}
	return Store(filepath.Join(projectDir, "kotorkit", "bake"))
}

// The files are named KEY-QUALITY-2of5.tga. So there is no index to keep in
// step, and a row that was cut short shows.
var storedName = regexp.MustCompile(`^([0-9a-f]{20})-(draft|good|best)-(\d{1,4})of(\d{1,4})\.tga$`)

// A storedRow is the lightmaps of one key at one quality.
type storedRow struct {
	quality Quality
	paths   []string // "" for one that is absent
}

// A listing is what a store holds. It is nil if the map was never baked.
type listing map[key]*[Best + 1]storedRow

func (s Store) list() listing {
	entries, err := os.ReadDir(string(s))
	if err != nil {
		return nil
	}
	all := listing{}
	for _, entry := range entries {
		parts := storedName.FindStringSubmatch(entry.Name())
		if parts == nil {
			continue
		}
		k, quality := key(parts[1]), Quality(slices.Index(qualityNames[:], parts[2]))
		number, _ := strconv.Atoi(parts[3]) // the pattern has seen to it
		count, _ := strconv.Atoi(parts[4])
		if all[k] == nil {
			all[k] = new([Best + 1]storedRow)
		}
		row := &all[k][quality]
		if row.paths == nil {
			*row = storedRow{quality, make([]string, count)}
		}
		if number >= 1 && number <= len(row.paths) {
			row.paths[number-1] = filepath.Join(string(s), entry.Name())
		}
	}
	return all
}

// best returns the best whole row with a key, or one of the quality [None].
func (all listing) best(k key) storedRow {
	if rows := all[k]; rows != nil {
		for _, row := range slices.Backward(rows[:]) {
			if len(row.paths) > 0 && !slices.Contains(row.paths, "") {
				return row
			}
		}
	}
	return storedRow{}
}

// decode returns nil if a file is damaged, which is as good as absent.
func (r storedRow) decode() (images []*bitmap.Image) {
	for _, path := range r.paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil
		}
		image, err := tga.Decode(data)
		if err != nil {
			return nil
		}
		images = append(images, image)
	}
	return images
}

// write stores a row's lightmaps in place of old, which is worse or damaged.
func (s Store) write(ctx context.Context, k key, quality Quality, old storedRow, images []*bitmap.Image) error {
	for i, image := range images {
		path := filepath.Join(string(s), fmt.Sprintf("%s-%s-%dof%d.tga", k, quality, i+1, len(images)))
		if err := safefile.WriteData(ctx, path, res.Memory(tga.Encode(image))); err != nil {
			return unstored.Wrap(path, err)
		}
	}
	if old.quality > quality {
		return remove(old.paths)
	}
	return nil
}

// prune removes all but the best lightmaps of these keys, and counts those. It
// leaves alone files that it has not named.
// A folder that is empty still says that the map has been baked.
func (s Store) prune(keys []key) (report Report, _ error) {
	if err := os.MkdirAll(string(s), 0o777); err != nil {
		return report, unstored.Wrap(string(s), err)
	}
	all := s.list()
	for k, rows := range all {
		for _, row := range rows {
			if !slices.Contains(keys, k) || row.quality != all.best(k).quality {
				if err := remove(row.paths); err != nil {
					return report, err
				}
				continue
			}
			for _, path := range row.paths {
				size, _ := res.File(path).Size() // only for the report
				report.Lightmaps, report.Bytes = report.Lightmaps+1, report.Bytes+size
			}
		}
	}
	return report, nil
}

func remove(paths []string) error {
	for _, path := range paths {
		if err := safefile.Remove(path); err != nil {
			return unstored.Wrap(path, err)
		}
	}
	return nil
}
