package kit

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// checksumsName is the file in a kit's folder that has the CRC-32 of each file as
// it was saved. It tells a person's changes from those of the game.
const checksumsName = ".checksums"

// checksums are keyed by [location.key].
type checksums map[string]uint32

// A location is a file in its folder.
type location struct {
	folder Folder
	File
}

// path returns the file's path inside the kit's folder, with slashes.
func (l location) path() string { return path.Join(l.folder.String(), l.Name) }

// onDisk returns the path of a loaded kit's file.
func (l location) onDisk() string { return string(l.Data.(res.File)) }

func (l location) key() string { return fold(l.path()) }

// group is the same for files that only work together: a component's model and
// walkmesh, or an image and its TXI.
func (l location) group() string { return stem(l.key()) }

func (l location) resourceType() res.Type {
	t, _ := res.TypeOf(strings.TrimPrefix(path.Ext(l.Name), "."))
	return t
}

func (k *Kit) locations() []location {
	var all []location
	for folder := range folderCount {
		for _, file := range k.Files(folder) {
			all = append(all, location{folder, file})
		}
	}
	return all
}

// checksummed notes the CRC-32 of data while it is written.
type checksummed struct {
	res.Data
	sum *uint32
}

func (c checksummed) WriteTo(w io.Writer) (int64, error) {
	hash := crc32.NewIEEE()
	n, err := c.Data.WriteTo(io.MultiWriter(w, hash))
	*c.sum = hash.Sum32()
	return n, err
}

// A resavedFiles is what becomes of each file when a kit is saved over its earlier edition.
type resavedFiles struct {
	write   []location // of the new kit
	keep    []location // of the old
	changed []string   // the paths among keep that were changed by hand, and so beat new files
	lost    []location // old files that are replaced, and that may have a person's work
	sums    checksums  // of keep, as far as they were recorded
}

// mergeFiles lets a group of old files stay if a person changed or added one of
// them and they can be read, or if the new kit has nothing of their name. A kit
// without checksums cannot show what was changed, only what was added.
func mergeFiles(ctx context.Context, old, k *Kit) (*resavedFiles, error) {
	var recorded checksums
	if data, err := jsonfile.Read(filepath.Join(old.Dir, checksumsName)); err != nil || jsonfile.Decode(data, &recorded) != nil {
		recorded = nil
	}
	fresh, freshNames, freshGroups := map[string]location{}, map[string]bool{}, map[string]bool{}
	for _, file := range k.locations() {
		fresh[file.key()], freshNames[path.Base(file.group())], freshGroups[file.group()] = file, true, true
	}
	files := old.locations()
	unchanged, err := parallel.Map(ctx, files, func(file location) (bool, error) {
		if want, ok := recorded[file.key()]; ok {
			var sum uint32
			_, err := checksummed{file.Data, &sum}.WriteTo(io.Discard)
			return err == nil && sum == want, nil
		}
		successor, ok := fresh[file.key()]
		return ok && res.SameBytes(file, successor), nil
	})
	if err != nil {
		return nil, err
	}

	handMade, damaged := map[string]bool{}, map[string]bool{}
	for i, file := range files {
		if _, replaced := fresh[file.key()]; !unchanged[i] && (recorded != nil || !replaced) {
			handMade[file.group()] = true
			damaged[file.group()] = damaged[file.group()] || freshGroups[file.group()] && !old.canRead(file)
		}
	}
	m, keptImages := &resavedFiles{sums: checksums{}}, map[string]bool{}
	for i, file := range files {
		group := file.group()
		if stays := handMade[group] && !damaged[group] || !freshNames[path.Base(group)]; !stays {
			if !unchanged[i] {
				m.lost = append(m.lost, file)
			}
			continue
		}
		if m.keep = append(m.keep, file); !unchanged[i] && freshGroups[group] {
			m.changed = append(m.changed, file.path())
		}
		if sum, ok := recorded[file.key()]; ok {
			m.sums[file.key()] = sum
		}
		delete(fresh, file.key())
		keptImages[group] = keptImages[group] || texture.IsImage(file.resourceType())
	}
	for _, key := range slices.Sorted(maps.Keys(fresh)) {
		// A TGA that was deleted in favour of a PNG does not come back.
		if file := fresh[key]; !keptImages[file.group()] || !texture.IsImage(file.resourceType()) {
			m.write = append(m.write, file)
		}
	}
	return m, nil
}

// canRead reports whether a file is sound, as far as its type lets that be told.
// Extracting again is the remedy for one that is not.
func (k *Kit) canRead(file location) bool {
	content, err := k.read(file.folder, file.Name)
	if err != nil {
		return false
	}
	switch t := file.resourceType(); {
	case texture.IsImage(t):
		_, err = texture.FromImage(res.Entry{ID: res.ID{Type: t}, Data: res.Memory(content)}).Look(1)
	case t == res.WOK, t == res.DWK, t == res.PWK:
		_, err = bwm.Decode(content)
	case t == res.MDL, t == res.MDX:
		_, err = (&Model{Kit: k, Folder: file.folder, Name: stem(file.Name)}).read()
	case t == res.UTD:
		_, err = gff.Decode(content)
	}
	return err == nil
}

// unlisted returns the paths, inside the kit's folder, of all that is not one of
// its files: other folders, hidden files and names that differ only in case.
func (k *Kit) unlisted() ([]string, error) {
	var paths []string
	var list func(folder Folder, sub string) error
	list = func(folder Folder, sub string) error {
		entries, err := os.ReadDir(filepath.Join(k.Dir, sub))
		for _, entry := range entries {
			name := entry.Name()
			if inner := folderNamed(name); folder == Root && inner != Root {
				if err := list(inner, name); err != nil {
					return err
				}
			} else if file, _ := k.File(folder, name); file.Name != name && name != checksumsName {
				paths = append(paths, path.Join(sub, name))
			}
		}
		return err
	}
	return paths, list(Root, "")
}

// backupsName is the folder, in a kits folder, for what saving a kit has replaced.
// [Open] does not look into it.
const backupsName = ".backups"

// newBackup makes the first free one of dir/.backups/ID-1, ID-2 and so on.
func newBackup(dir, id string) (string, error) {
	if err := os.MkdirAll(filepath.Join(dir, backupsName), 0o777); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		backup := filepath.Join(dir, backupsName, fmt.Sprintf("%s-%d", id, n))
		if err := os.Mkdir(backup, 0o777); !os.IsExist(err) {
			return backup, err
		}
	}
}
