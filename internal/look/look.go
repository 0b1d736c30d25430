// Package look changes how placed rooms look, and leaves their kits as they are.
//
// Hiding a mesh can change doorways and the floor, so it makes another component
// before the layout is resolved. Textures and tints change no shape, so they are
// applied last, to a level whose seals and links are settled.
package look

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// A Look is that of a map or of one room. Copies of a map share its map and
// slices, so it is changed through its methods, which return another.
type Look struct {
	// Textures has the replacement for each texture: an image file of the project,
	// a texture of the room's kit or the game, or KIT/TEXTURE.
	Textures map[string]string `json:"textures,omitempty"`
	// Tint multiplies lightmaps and the colours of the model's lights.
	Tint *gamefile.Color `json:"tint,omitzero"`
	// Hide names the meshes that are not drawn.
	Hide []string `json:"hide,omitempty"`
	// OpenFloor names the hidden meshes whose place becomes walkable.
	OpenFloor []string `json:"open_floor,omitempty"`
	// AddFloor draws a floor wherever the walkmesh has none drawn under it.
	AddFloor bool            `json:"add_floor,omitzero"`
	Unknown  *jsontext.Value `json:",embed"`
}

// MaxTint is the most by which a tint can brighten.
const MaxTint = 4

// IsZero reports whether the look has no setting.
func (l Look) IsZero() bool {
	return len(l.Textures)+len(l.Hide)+len(l.OpenFloor) == 0 && l.Tint == nil && !l.AddFloor && (l.Unknown == nil || len(*l.Unknown) == 0)
}

// Over returns a room's look laid over the map's.
func (l Look) Over(base Look) Look {
	l.Textures = base.WithTextures(l.Textures).Textures
	l.Tint, l.AddFloor = cmp.Or(l.Tint, base.Tint), l.AddFloor || base.AddFloor
	l.Hide, l.OpenFloor = slices.Concat(base.Hide, l.Hide), slices.Concat(base.OpenFloor, l.OpenFloor)
	return l
}

// WithTextures returns the look with more replacements. An empty one removes that of its texture.
func (l Look) WithTextures(more map[string]string) Look {
	all := map[string]string{}
	for _, textures := range []map[string]string{l.Textures, more} {
		for _, old := range slices.Sorted(maps.Keys(textures)) {
			all[textureName(old)] = strings.TrimSpace(textures[old])
		}
	}
	maps.DeleteFunc(all, func(_, replacement string) bool { return replacement == "" })
	l.Textures = all
	return l
}

// withShown returns the look without its settings for a mesh.
func (l Look) withShown(mesh string) Look {
	is := func(name string) bool { return strings.EqualFold(name, mesh) }
	l.Hide, l.OpenFloor = slices.DeleteFunc(slices.Clone(l.Hide), is), slices.DeleteFunc(slices.Clone(l.OpenFloor), is)
	return l
}

// Files returns the project's images that the look names, by their paths in the project folder.
func (l Look) Files() (files []string) {
	for _, replacement := range l.Textures {
		if file, ok := fileOf(replacement); ok {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

// fileOf returns the path of a replacement that is a file.
func fileOf(replacement string) (string, bool) {
	file := path.Clean(strings.ReplaceAll(strings.TrimSpace(replacement), `\`, "/"))
	_, ok := imageType(file)
	return file, ok
}

func imageType(file string) (res.Type, bool) {
	i := slices.IndexFunc(texture.Types, func(t res.Type) bool { return strings.EqualFold(path.Ext(file), "."+t.String()) })
	return texture.Types[max(i, 0)], i >= 0
}

// textureName returns the ResRef of a texture that a person has named, perhaps by its file.
func textureName(name string) string {
	name = res.Fold(strings.TrimSpace(name))
	if _, ok := imageType(name); ok {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func contains(meshes []string, name string) bool {
	return slices.ContainsFunc(meshes, func(mesh string) bool { return strings.EqualFold(mesh, name) })
}

// A Mood is a tint with a name.
type Mood struct {
	Name string         `json:"name"`
	Tint gamefile.Color `json:"tint"`
}

// Moods returns the tints that are offered.
func Moods() []Mood {
	return []Mood{
		{"night", gamefile.Color{0.35, 0.45, 0.75}},
		{"alarm", gamefile.Color{1, 0.3, 0.3}},
		{"sunset", gamefile.Color{1, 0.75, 0.5}},
		{"toxic", gamefile.Color{0.55, 0.95, 0.45}},
		{"cold", gamefile.Color{0.75, 0.9, 1}},
		{"blackout", gamefile.Color{0.22, 0.22, 0.26}},
	}
}

var (
	badLook = diag.Kind{
		ID: "bad-look", Severity: diag.Error,
		Meaning: "A look has a replacement texture that is absent or damaged, or a tint that cannot be.",
		Remedy:  "Name an image in the map's project folder, a texture of the room's kit or the game, or KIT/TEXTURE.",
	}
	staleLook = diag.Kind{
		ID: "stale-look", Severity: diag.Warning,
		Meaning: "A look names a texture or a mesh that its rooms do not have.",
		Remedy:  "Click the surface in the editor's 3D view to learn its names, or list them with kotorkit look.",
	}
	floorNotOpened = diag.Kind{
		ID: "floor-not-opened", Severity: diag.Warning,
		Meaning: "A look asks for the floor under a hidden mesh, but the mesh blocked none, or something else still stands there.",
		Remedy:  "Hide the other meshes at that place too, or take the mesh out of open_floor.",
	}
)
