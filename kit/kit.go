// Package kit is the model of a kit: a JSON description and a folder of rooms,
// doors and textures. A loaded kit reads its files on demand. A kit can also be
// put together in memory and then saved, which is what extraction does.
//
// Once in use, a kit does not change and is safe for concurrent use.
package kit

import (
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/memo"
	"github.com/kotorkit/kotorkit/res"
)

// Format is the version of the data under a kit's "kotorkit" keys.
const Format = 1

// A Kit is a set of rooms with their doors and textures.
type Kit struct {
	Name       string         `json:"name"`
	ID         string         `json:"id"`
	Toolset    jsontext.Value `json:"ht,omitzero"`      // no known tool reads it
	Version    jsontext.Value `json:"version,omitzero"` // no known tool reads it
	Components []*Component   `json:"components"`
	Doors      []*Door        `json:"doors"`
	Extra      Extra          `json:"kotorkit,omitzero"`
	Unknown    jsontext.Value `json:",embed"`

	// Path is the kit's JSON file and Dir its folder. Both are empty for a kit
	// that is only in memory.
	Path string `json:"-"`
	Dir  string `json:"-"`

	files       func() *fileTable
	library     *Library
	textureKits res.Chain // the kits whose textures an embedded component uses
	models      sync.Map  // modelKey to *Model
	derived     memo.Table
}

// Extra is what kotorkit records about a kit beyond the specification.
type Extra struct {
	Format  int            `json:"format"`
	Game    res.Game       `json:"game,omitzero"`   // the game it was extracted from
	Module  string         `json:"module,omitzero"` // the module it was extracted from
	Unknown jsontext.Value `json:",embed"`
}

// A Hook is a place on a component where another can join.
type Hook struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
	// Rotation is the doorway's direction in degrees. Tools differ on it by half
	// a turn, so the way out comes from the walkmesh: see [Doorway].
	Rotation float64 `json:"rotation"`
	// Door is an index into the kit's doors.
	Door int `json:"door"`
	// Edge is the transition that the doorway's walkmesh edges carry.
	Edge    int            `json:"edge"`
	Extra   HookExtra      `json:"kotorkit,omitzero"`
	Unknown jsontext.Value `json:",embed"`
}

// Position returns where the hook is, in the component's frame.
func (h Hook) Position() geom.Vec3 { return geom.Vec3{h.X, h.Y, h.Z} }

// SetPosition moves the hook.
func (h *Hook) SetPosition(p geom.Vec3) { h.X, h.Y, h.Z = p[0], p[1], p[2] }

// HookExtra is what kotorkit records about a hook beyond the specification.
type HookExtra struct {
	// Width is the doorway's, in metres.
	Width float64 `json:"width,omitzero"`
	// Doorless marks a seam that had no door in the game.
	Doorless bool `json:"doorless,omitzero"`
	// DoorOffset is how far beyond the seam the door stood, in metres along the
	// way out. Below zero it stood in this room, which therefore has the frame.
	DoorOffset float64 `json:"door_offset,omitzero"`
	// Meets is the step from this hook to that of the room that was joined to it
	// in the game, where the two sides of a seam had different middles.
	Meets   geom.Vec3      `json:"meets,omitzero"`
	Unknown jsontext.Value `json:",embed"`
}

// A Door is a kind of door that can stand at the kit's hooks.
type Door struct {
	UTDK1   string         `json:"utd_k1"`
	UTDK2   string         `json:"utd_k2"`
	Width   float64        `json:"width"`
	Height  float64        `json:"height"`
	Extra   DoorExtra      `json:"kotorkit,omitzero"`
	Unknown jsontext.Value `json:",embed"`

	Kit   *Kit `json:"-"`
	Index int  `json:"-"` // its place in Kit.Doors

	derived memo.Table
}

// DoorExtra is what kotorkit records about a door beyond the specification.
type DoorExtra struct {
	// Model is the door's model in the game that the kit came from.
	Model   string         `json:"model,omitzero"`
	Unknown jsontext.Value `json:",embed"`
}

// Blueprint returns the door's UTD for a game.
func (d *Door) Blueprint(game res.Game) ([]byte, error) { return d.Kit.read(Root, d.fileName(game)) }

func (d *Door) fileName(game res.Game) string {
	if game == res.K2 {
		return d.UTDK2 + ".utd"
	}
	return d.UTDK1 + ".utd"
}

// New returns an empty kit in memory. Fill it with [Kit.Put],
// [Kit.AddComponent] and [Kit.AddDoor] before it is used.
func New(id, name string) *Kit {
	files := &fileTable{}
	return &Kit{
		ID: id, Name: name, Toolset: jsontext.Value(`"2.0.2"`), Version: jsontext.Value("1"),
		Extra: Extra{Format: Format},
		files: func() *fileTable { return files },
	}
}

// AddComponent makes c one of the kit's components. Its files are the kit's
// root files named after its id.
func (k *Kit) AddComponent(c *Component) {
	if c.Native == nil {
		c.Native = jsontext.Value("1")
	}
	k.Components = append(k.Components, c)
	c.bind(k)
}

// AddDoor makes d one of the kit's doors, and returns its index.
func (k *Kit) AddDoor(d *Door) int {
	d.Kit, d.Index = k, len(k.Doors)
	k.Doors = append(k.Doors, d)
	return d.Index
}

// Door returns the door with this index, or nil.
func (k *Kit) Door(index int) *Door {
	if index < 0 || index >= len(k.Doors) {
		return nil
	}
	return k.Doors[index]
}

// Component returns the component with this id or else this name, in any
// letter case.
func (k *Kit) Component(name string) (*Component, error) {
	matches := func(other string) bool { return sameName(name, other) }
	for _, fits := range []func(*Component) bool{
		// Exact spellings first: one component's name can be another's id but for case.
		func(c *Component) bool { return c.ID == name },
		func(c *Component) bool { return c.Name == name },
		func(c *Component) bool { return matches(c.ID) },
		func(c *Component) bool { return matches(c.Name) },
		func(c *Component) bool { return slices.ContainsFunc(c.Extra.FormerNames, matches) },
	} {
		if i := slices.IndexFunc(k.Components, fits); i >= 0 {
			return k.Components[i], nil
		}
	}
	var known []string
	for _, c := range k.Components {
		known = append(known, c.ID)
	}
	return nil, UnknownComponent.New(k.ID, "the kit has no component %q", name).Suggest(res.Slug(name), known)
}

// DisplayNames returns the names of the component's kit and of the component, for
// a map that goes by names. In place of a name that is not unique it gives the id.
func (c *Component) DisplayNames() (kit, component string) {
	k := c.Kit
	kit, component = k.Name, c.Name
	if k.library != nil && slices.ContainsFunc(k.library.kits, func(other *Kit) bool {
		return other != k && (sameName(other.Name, k.Name) || sameName(other.ID, k.Name))
	}) {
		kit = k.ID
	}
	if named, err := k.Component(c.Name); err != nil || named.ID != c.ID {
		component = c.ID
	}
	return kit, component
}

func sameName(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }
