package kit

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// Extend adds the components, doors and files of more to a kit on disk. The hooks
// of more count its doors after the kit's own. With force, a component replaces
// that of the same id. Whatever is replaced is first copied to a folder, whose
// path is returned. The loaded kit does not change: open it again to see the result.
func (k *Kit) Extend(ctx context.Context, more *Kit, force bool) (backup string, err error) {
	err = safefile.WriteIndex(ctx, k.Path, func(file *os.File) error {
		now, err := readKit(k.Path) // so that changes by other tools stay
		if err != nil {
			return err
		}
		if len(now.Doors) != len(k.Doors) {
			return Exists.New(k.Path, "another program has just changed the kit").WithRemedy("Try again.")
		}
		if err := now.merge(more, force); err != nil {
			return err
		}
		description, err := jsonfile.Encode(now)
		if err != nil {
			return err
		}
		if backup, err = now.putFiles(ctx, more); err != nil {
			return err
		}
		_, err = file.Write(description)
		return err
	})
	return backup, err
}

func (k *Kit) merge(more *Kit, force bool) error {
	for _, c := range more.Components {
		switch i := slices.IndexFunc(k.Components, func(other *Component) bool { return sameName(other.ID, c.ID) }); {
		case i < 0:
			k.Components = append(k.Components, c)
		case force:
			k.Components[i].Hooks, k.Components[i].Extra.Source = c.Hooks, Source{}
		default:
			return Exists.New(k.Components[i].String(), "the kit already has this component").
				WithRemedy("Replace it with --force, which keeps a copy, or rename the file.")
		}
	}
	k.Doors, k.Extra.Format = append(k.Doors, more.Doors...), Format
	if err := k.validate(); err != nil {
		return unreadableKit.Wrap(k.Path, err)
	}
	return nil
}

// putFiles writes the files of more into the kit's folder, after copying those that they replace.
func (k *Kit) putFiles(ctx context.Context, more *Kit) (backup string, err error) {
	type copying struct {
		path string
		data res.Data
	}
	var replaced, writes []copying
	for folder := range folderCount {
		dir := filepath.Join(k.Dir, folder.String())
		if spelled, ok := subfolder(k.Dir, folder.String()); ok && folder != Root {
			dir = spelled
		}
		for _, file := range more.Files(folder) {
			if old, ok := k.File(folder, file.Name); ok {
				file.Name, replaced = old.Name, append(replaced, copying{filepath.Join(filepath.Base(k.Dir), folder.String(), old.Name), old.Data})
			}
			if !safefile.IsPortable(file.Name) {
				return "", badKitID.New(file.Name, "this cannot be a file's name").WithRemedy("Rename the file.")
			}
			writes = append(writes, copying{filepath.Join(dir, file.Name), file.Data})
		}
	}
	if len(replaced) > 0 {
		if backup, err = newBackup(filepath.Dir(k.Path), res.Slug(k.ID)); err != nil {
			return "", err
		}
		for _, c := range append(replaced, copying{filepath.Base(k.Path), res.File(k.Path)}) {
			writes = slices.Insert(writes, 0, copying{filepath.Join(backup, c.path), c.data})
		}
	}
	for _, c := range writes {
		if err := safefile.WriteData(ctx, c.path, c.data); err != nil {
			return backup, err
		}
	}
	return backup, nil
}

// FittingDoor returns the door that stands in doorways of about this width in
// the first of the kits that has one, or nil. The sizes that kits declare for
// their doors are too far out to go by.
func FittingDoor(width float64, kits ...*Kit) *Door {
	for _, k := range kits {
		votes := make([]int, len(k.Doors))
		for _, c := range k.Components {
			doorways, _ := c.Doorways() // one that cannot be read has no say
			for _, d := range doorways {
				if d.Door != nil && !c.Hooks[d.Hook].Extra.Doorless && math.Abs(d.Width()-width) < 0.1*width {
					votes[d.Door.Index]++
				}
			}
		}
		if len(votes) > 0 && slices.Max(votes) > 0 {
			return k.Doors[slices.Index(votes, slices.Max(votes))]
		}
	}
	return nil
}
