package mdl

import (
	"slices"

	"github.com/kotorkit/kotorkit/res"
)

// A Role says what a model uses a texture for.
type Role uint8

// The roles.
const (
	RoleTexture Role = iota
	RoleLightmap
	RoleEmitter
	RoleFlare
	roleModel // not a texture, but a model that a reference or an emitter shows
)

// String returns "texture", "lightmap", "emitter" or "flare".
func (r Role) String() string {
	return [...]string{"texture", "lightmap", "emitter", "flare", "model"}[r]
}

// A TextureRef is an image that a model names.
type TextureRef struct {
	Name  string // in lower case
	Role  Role
	Drawn bool   // false if only meshes that are never drawn name it
	Node  string // the first node that names it, a drawn one if any is
}

// A slot is a place in the MDL that names another resource.
type slot struct {
	TextureRef
	at   int
	size int // of the field; 0 for a string that is packed among others
}

// Textures returns each texture once for each of its roles, in the order of the
// nodes.
func (m *Model) Textures() []TextureRef {
	var textures []TextureRef
	index := map[TextureRef]int{}
	for _, s := range m.slots {
		key := TextureRef{Name: s.Name, Role: s.Role}
		switch i, seen := index[key]; {
		case s.Role == roleModel:
		case !seen:
			index[key] = len(textures)
			textures = append(textures, s.TextureRef)
		case s.Drawn && !textures[i].Drawn:
			textures[i] = s.TextureRef
		}
	}
	return textures
}

// References returns the sorted names, in lower case, of the other models that
// this one shows: those of its reference nodes, and its emitters' chunks.
func (m *Model) References() []string {
	var names []string
	for _, s := range m.slots {
		if s.Role == roleModel {
			names = append(names, s.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// resourceName returns a name from the file in lower case, or "" for none.
func resourceName(name string) string {
	if name = res.Fold(name); name == "null" {
		return ""
	}
	return name
}
