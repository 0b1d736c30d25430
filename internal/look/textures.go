package look

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Sources are where replacement textures come from.
type Sources struct {
	// ProjectDir is empty for a map that has no file.
	ProjectDir string
	Kits       *kit.Library
	// Game may be nil. A name that no kit has is then taken on trust.
	Game res.Source
}

// A replacement returns the name by which a kit's models are to call a texture.
type replacement func(*kit.Kit) string

func (s Sources) replacement(value string) (replacement, error) {
	if file, ok := fileOf(value); ok {
		return s.projectFile(file)
	}
	kitName, name, ok := strings.Cut(value, "/")
	if !ok {
		name = res.Fold(value)
		if len(name) > res.MaxNameLength || s.Game != nil && !has(s.Game, name) && !s.anyKitHas(name) {
			return nil, errors.New("neither a kit nor the game has that texture")
		}
		return func(*kit.Kit) string { return name }, nil
	}
	from, err := s.Kits.Kit(kitName)
	if name = res.Fold(name); err != nil {
		return nil, fmt.Errorf("there is no kit %q", kitName)
	} else if !has(from, name) {
		return nil, fmt.Errorf("the kit %s lacks that texture", from.ID)
	}
	return func(k *kit.Kit) string {
		return kitparts.AliasesOf(k).Add(from.ID+"/"+name, func(string) kitparts.Alias { return kitparts.Alias{From: from, Name: name} })
	}, nil
}

func has(src res.Source, name string) bool {
	_, ok := src.Find(name, texture.Types...)
	return ok
}

func (s Sources) anyKitHas(name string) bool {
	return slices.ContainsFunc(s.Kits.Kits(), func(k *kit.Kit) bool { return has(k, name) })
}

// maxFileSize is that of the largest image, uncompressed.
const maxFileSize = 4*bitmap.MaxPixels + 1<<20

// TXIOf returns the path of the TXI that belongs to an image file.
func TXIOf(file string) string { return strings.TrimSuffix(file, path.Ext(file)) + ".txi" }

// projectFile reads an image and its TXI. They are read whole, since a paint
// program may write them again at any time.
func (s Sources) projectFile(file string) (replacement, error) {
	if s.ProjectDir == "" {
		return nil, errors.New("the map is not saved yet, so it has no project folder")
	} else if !filepath.IsLocal(file) {
		return nil, fmt.Errorf("the file must be inside %s", s.ProjectDir)
	}
	image, err := res.ReadUpTo(res.File(PathOf(s.ProjectDir, file)), maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no such file in %s", s.ProjectDir)
	} else if err != nil {
		return nil, err
	}
	txi, err := res.ReadUpTo(res.File(PathOf(s.ProjectDir, TXIOf(file))), maxFileSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	t, _ := imageType(file)
	alias := func(name string) kitparts.Alias {
		alias := kitparts.NewAlias(name, t, res.Memory(image), txi)
		alias.File = file
		return alias
	}
	found, _ := texture.Find(alias("image").From, "image")
	if _, err := found.Info(); err != nil {
		return nil, err
	}
	identity := fmt.Sprintf("%q %x %q", file, sha256.Sum256(image), txi)
	return func(k *kit.Kit) string { return kitparts.AliasesOf(k).Add(identity, alias) }, nil
}

// PathOf returns where a file of a project is. Like Windows, it heeds no letter case.
func PathOf(dir, file string) string {
	for part := range strings.SplitSeq(file, "/") {
		entries, _ := os.ReadDir(dir) // reading the file reports a failure
		name := part
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), part) && (name == part || entry.Name() == part) {
				name = entry.Name()
			}
		}
		dir = filepath.Join(dir, name)
	}
	return dir
}

// Find returns the texture that a kit's models mean by a name.
func (s Sources) Find(k *kit.Kit, name string) (*texture.Texture, bool) {
	for _, src := range []res.Source{k, s.Game, kitparts.Source(k)} {
		if src != nil && has(src, name) {
			return texture.Find(src, name)
		}
	}
	return nil, false
}

// CopyOut writes the texture that some rooms show in place of name into the
// project, as a new PNG with its TXI, and returns the file's name.
func (s Sources) CopyOut(ctx context.Context, rooms []*kit.Component, l Look, name string) (string, error) {
	name = textureName(name)
	i := slices.IndexFunc(rooms, func(c *kit.Component) bool { return has(c.Kit, name) })
	if len(rooms) == 0 {
		return "", badLook.New(name, "the map has no room with this texture").WithRemedy("%s", staleLook.Remedy)
	}
	k := rooms[max(i, 0)].Kit
	shown := name
	if value := l.WithTextures(nil).Textures[name]; value != "" {
		replace, err := s.replacement(value)
		if err != nil {
			return "", badLook.New(value, "%v", err)
		}
		shown = replace(k)
	}
	found, ok := s.Find(k, shown)
	if !ok {
		return "", badLook.New(name, "neither a kit nor the game has this texture").WithRemedy("%s", staleLook.Remedy)
	} else if s.ProjectDir == "" {
		return "", badLook.New(name, "the map has no project folder to copy it to").WithRemedy("Save the map first.")
	}
	png, txi, err := found.AsPNG()
	if err != nil {
		return "", badLook.Wrap(name, err)
	}
	// Once no look names it, the file goes into the module under its own name,
	// which must then not be that of the texture.
	var file string
	for n := 1; file == "" || disk.Exists(PathOf(s.ProjectDir, file)) || disk.Exists(PathOf(s.ProjectDir, TXIOf(file))); n++ {
		suffix := fmt.Sprint("_my", n)
		file = text.Shorten(res.Slug(name), res.MaxNameLength-len(suffix)) + suffix + ".png"
	}
	if len(bytes.TrimSpace(txi)) > 0 {
		if err := safefile.Update(ctx, PathOf(s.ProjectDir, TXIOf(file)), txi); err != nil {
			return "", err
		}
	}
	return file, safefile.Update(ctx, PathOf(s.ProjectDir, file), png)
}
