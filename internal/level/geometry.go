package level

import (
	"cmp"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/doorway"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/memo"
	"github.com/kotorkit/kotorkit/res"
)

// A Source is where models find their textures, and the models that they refer
// to: a kit with those beside it, or a module in its game.
type Source struct {
	res.Source
	// Owner is the kit or the module alone, and Name is its id.
	Owner res.Source
	Name  string

	derived memo.Table
}

// A Model is an MDL with its MDX.
type Model struct {
	Name string // of its files, without extension
	// Path tells the model from all others, and is the same in every build.
	Path   string
	Source *Source
	// Cut is set for a room with new doorways, whose frames have no light of their own.
	Cut  bool
	Load func() (*mdl.Model, error)
	// IsGenerated says that kotorkit made the model, and not a kit's author.
	IsGenerated bool
	// Lightmaps, which may be nil, has baked ones that beat those of Source.
	Lightmaps *res.Set
	// Original is nil unless this is another model with a look. Both have the same nodes.
	Original *Model
	// Tint is that of its look, or nil. OnlyTinted says that it has the meshes of
	// Original, and its lightmaps times Tint.
	Tint       *geom.Vec3
	OnlyTinted bool

	derived memo.Table
}

func (m *Model) String() string { return m.Path }

// Generated returns a model that kotorkit made with the textures of a source.
func (s *Source) Generated(model *mdl.Model) *Model {
	return &Model{IsGenerated: true, Name: model.Name, Path: s.Name + "/doorway/" + model.Name, Source: s, Load: func() (*mdl.Model, error) { return model, nil }}
}

// A Geometry is a room in its own frame, wherever and however often it is
// placed. It never changes.
type Geometry struct {
	Model *Model
	// Floor is the walkmesh. Its links mean nothing. It may be nil unless the
	// room is [Walkable].
	Floor   *bwm.Mesh
	Hooks   []Hook
	Scenery []Attachment
	// Origin is nil unless the geometry was extracted from a module.
	Origin *Origin
	// Reverb is the room's EnvAudio.
	Reverb int
	// Unchanged is nil unless a map has cut this geometry, or changed it otherwise, from that one.
	Unchanged *Geometry

	derived memo.Table
}

// WithModel returns the geometry with another model of the same shape.
func (g *Geometry) WithModel(m *Model) *Geometry {
	return &Geometry{Model: m, Floor: g.Floor, Hooks: g.Hooks, Scenery: g.Scenery, Origin: g.Origin, Reverb: g.Reverb}
}

// A Hook is an opening of a geometry, with the door that it was made for.
type Hook struct {
	doorway.Opening
	// Door is the kit's door for the hook, or nil.
	Door *DoorType
	// Doorless marks a seam that had no door in the game.
	Doorless bool
	// DoorOffset is how far beyond the seam the door stood, along the way out.
	DoorOffset float64
}

// FrameSide tells from a hook's DoorOffset who had the door frame in the game: 1
// for its own room, -1 for the neighbour, and 0 for a door on the seam.
func FrameSide(doorOffset float64) int {
	const noticeable = 0.15 // the game's doors stand 0.4 m off the seam, or on it
	if math.Abs(doorOffset) <= noticeable {
		return 0
	}
	return cmp.Compare(0, doorOffset)
}

// An Attachment is a model without a floor that is placed with a geometry.
type Attachment struct {
	Name     string
	Model    *Model // nil if it is absent
	Position geom.Vec3
}

// An Origin is where a geometry stood in its module.
type Origin struct {
	Row      int
	Position geom.Vec3
}

// A Part is a [*Source], a [*Model] or a [*Geometry].
type Part interface{ derivations() *memo.Table }

func (s *Source) derivations() *memo.Table   { return &s.derived }
func (m *Model) derivations() *memo.Table    { return &m.derived }
func (g *Geometry) derivations() *memo.Table { return &g.derived }

// Derive returns a function that runs compute once for each part, so that a room
// costs little more than its placement. Callers share the result and must not
// change it.
//
//	var outlineOf = level.Derive(func(g *level.Geometry) (Outline, error) { ... })
func Derive[P Part, T any](compute func(P) (T, error)) func(P) (T, error) {
	return memo.Func(P.derivations, compute)
}
