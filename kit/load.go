package kit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
)

// Limits of one kit. The largest retail area has 53 rooms.
const (
	MaxComponents = 5000
	MaxHooks      = 500
	MaxDoors      = 5000
)

// Load opens the kit whose JSON file or folder is at path.
func Load(ctx context.Context, path string) (*Kit, error) {
	library, findings := Open(ctx, path)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(library.kits) == 1:
		return library.kits[0], nil
	case len(library.kits) > 1:
		return nil, UnknownKit.New(path, "the folder holds %d kits", len(library.kits)).WithRemedy("Name one kit's folder or JSON file.")
	case isZipped(path) && len(findings) == 0:
		return nil, UnknownKit.New(path, "this ZIP holds no kit").WithRemedy("To check a module in it, unzip that first.")
	case len(findings) > 0:
		return nil, findings.Sorted()[0].WithSeverity(diag.Error)
	}
	return nil, UnknownKit.New(path, "there is no kit here").WithRemedy("Name a kit's folder or JSON file.")
}

// readKit reads a kit's JSON. Its error is a finding.
func readKit(path string) (*Kit, error) {
	data, err := jsonfile.Read(path)
	if err != nil {
		return nil, unreadableKit.Wrap(path, err)
	}
	k, err := decode(data)
	if errors.Is(err, errNotAKit) {
		return nil, notAKit.Wrap(path, err)
	}
	if err != nil {
		return nil, unreadableKit.Wrap(path, err)
	}
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if k.ID = strings.TrimSpace(k.ID); k.ID == "" {
		k.ID = stem
	}
	if k.Name == "" {
		k.Name = k.ID
	}
	k.Path, k.Dir = path, folderOf(filepath.Dir(path), k.ID, stem)
	k.files = sync.OnceValue(func() *fileTable { return listFiles(k.Dir) })
	for _, c := range k.Components {
		c.bind(k)
	}
	for i, door := range k.Doors {
		door.Kit, door.Index = k, i
	}
	return k, nil
}

var errNotAKit = errors.New("it does not describe a kit of rooms")

func decode(data []byte) (*Kit, error) {
	k := new(Kit)
	err := jsonfile.Decode(data, k)
	if err != nil && describesSomethingElse(data) || err == nil && k.Components == nil && k.Doors == nil {
		return nil, errNotAKit
	}
	if err != nil {
		return nil, err
	}
	return k, k.validate()
}

// describesSomethingElse reports whether data is good JSON without components.
func describesSomethingElse(data []byte) bool {
	var value jsontext.Value
	var keys struct {
		Components jsontext.Value `json:"components"`
	}
	return jsonfile.Decode(data, &value) == nil && (jsonfile.Decode(value, &keys) != nil || keys.Components == nil)
}

func (k *Kit) validate() error {
	if k.Extra.Format > Format {
		return fmt.Errorf("a newer kotorkit saved it, in format %d; update kotorkit to open it", k.Extra.Format)
	}
	if len(k.Components) > MaxComponents || len(k.Doors) > MaxDoors {
		return fmt.Errorf("it has over %d components or over %d doors", MaxComponents, MaxDoors)
	}
	if slices.Contains(k.Components, nil) || slices.Contains(k.Doors, nil) {
		return errors.New("a component or a door is null")
	}
	for i, c := range k.Components {
		if c.ID == "" {
			return fmt.Errorf("component %d has no id", i)
		}
		if err := c.validate(); err != nil {
			return fmt.Errorf("component %q %w", c.ID, err)
		}
	}
	for i, door := range k.Doors {
		if !geom.InReach(geom.Vec3{door.Width, door.Height}) || door.Width < 0 || door.Height < 0 {
			return fmt.Errorf("door %d cannot be %g by %g metres", i, door.Width, door.Height)
		}
	}
	return nil
}

// folderOf returns the folder of the kit whose JSON lies in dir: the one beside
// it with one of the names, or else dir itself.
func folderOf(dir string, names ...string) string {
	for _, name := range names {
		if folder, ok := subfolder(dir, name); ok {
			// Unzipping "into a folder" leaves the files one level down.
			if deeper := filepath.Join(folder, filepath.Base(folder)); folderNamed(name) == Root && disk.IsDir(deeper) {
				return deeper
			}
			return folder
		}
	}
	return dir
}

// subfolder finds the folder of dir with this name, in any letter case.
func subfolder(dir, name string) (string, bool) {
	if path := filepath.Join(dir, name); safefile.IsPortable(name) && disk.IsDir(path) {
		return path, true
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if fold(entry.Name()) == fold(name) && disk.IsDir(filepath.Join(dir, entry.Name())) {
			return filepath.Join(dir, entry.Name()), true
		}
	}
	return "", false
}
