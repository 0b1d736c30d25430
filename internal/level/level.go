// Package level is the one model of an area: its rooms, doorways, doors and
// objects in the world. A level is arranged from a map or loaded from any module,
// and every algorithm takes it without knowing which.
package level

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A Level is an area as geometry. It is safe for concurrent use while nobody
// changes it.
type Level struct {
	// Rooms are the rows of the area's LYT. Of a map, its own rooms come first.
	Rooms []*Room
	// Joints are the pairs of doorways that meet, in the order of their first.
	Joints  []Joint
	Doors   []Door
	Objects []Object
	// Obstacles are what paths go round. Finding them takes the game: see obstacle.Find.
	Obstacles []Obstacle
	// Entry is where the player arrives.
	Entry    Spot
	Settings gamefile.Settings
	Light    Light
	// Lit has the models of the rows that have baked light. See [Level.Drawn].
	Lit map[*Room]*Model
	// Floor is the rooms' walkmeshes as one world. See [Level.IndexFloor].
	Floor *floor.Floor
	// Source has the blueprints that doors and objects name.
	Source res.Source
	// Files are those of the module that the level was loaded from, or nil.
	Files *gamefile.Area
}

// A Kind says what a row of the layout is for.
type Kind string

// The kinds of row.
const (
	Walkable    Kind = "room"
	Piece       Kind = "piece"   // padding, or a generated frame or wall
	Scenery     Kind = "scenery" // has no floor
	Sky         Kind = "sky"
	Placeholder Kind = "placeholder" // "****", which only takes up a row
)

// NoRoom stands for the row of a room where there is none.
const NoRoom = -1

// A Room is a row of the layout: a geometry at a placement.
type Room struct {
	Row int // by which walkmeshes link to it
	// ID is a map's room's id, which outlives reordering, and else its row.
	ID   int
	Kind Kind
	// Name is the room's ResRef. A map's rooms have none before they are built.
	Name string
	// Label names the room for people.
	Label string
	// Owner is the row of the room that this one is drawn with: its own for a
	// walkable room, and [NoRoom] for what is drawn from everywhere.
	Owner int
	// Owners, unless it is nil, has all the rooms whose pieces share this row.
	Owners []int
	// Geometry is nil for a placeholder, and for a room whose kit is absent.
	*Geometry
	Placement geom.Placement
	// Walkmesh is in the world and linked to its neighbours. It may be nil.
	Walkmesh *bwm.Mesh
	Doorways []*Doorway // in the order of their hooks

	// Original marks a row of the module that a map extends. It has its Name, and
	// changes only where the map joins, cuts or lights it.
	Original bool
	// Relight says that the room is to be lit afresh, in place of its own lightmaps.
	Relight bool

	// WalkmeshErr says why a loaded room's WOK could not be read.
	WalkmeshErr error
	loaded      *bwm.Mesh // see Changes
}

func (r *Room) String() string { return r.Label }

// HasFloor reports whether the room is one to walk in, and is at hand.
func (r *Room) HasFloor() bool { return r.Kind == Walkable && r.Geometry != nil }

// AddRoom appends a row, and gives it the doorways of its geometry.
func (l *Level) AddRoom(r *Room) {
	r.Row, l.Rooms = len(l.Rooms), append(l.Rooms, r)
	if r.Kind == Walkable {
		r.Owner = r.Row
	}
	if r.Geometry == nil || r.Doorways != nil {
		return
	}
	for i := range r.Hooks {
		if hook := &r.Hooks[i]; hook.Hook == i {
			r.Doorways = append(r.Doorways, &Doorway{Opening: hook.Placed(r.Placement), Room: r, Local: hook})
		}
	}
}

// Doorway returns the room's doorway with this hook, or nil.
func (r *Room) Doorway(hook int) *Doorway {
	if i := slices.IndexFunc(r.Doorways, func(d *Doorway) bool { return d.Hook == hook }); i >= 0 {
		return r.Doorways[i]
	}
	return nil
}

// Floors returns how many rows are walkable rooms.
func (l *Level) Floors() (count int) {
	for _, r := range l.Rooms {
		if r.Kind == Walkable {
			count++
		}
	}
	return count
}

// IndexFloor makes Floor anew. Call it after the rooms' walkmeshes have changed.
func (l *Level) IndexFloor() {
	meshes := make([]*bwm.Mesh, len(l.Rooms))
	for row, r := range l.Rooms {
		meshes[row] = r.Walkmesh
	}
	l.Floor = floor.New(meshes)
}

// AsInGame reports whether two rooms of one module stand to each other as they
// did there. Their makers saw to it that this looks right, whatever reaches where.
func AsInGame(a, b *Room) bool {
	if a.Origin == nil || b.Origin == nil || a.Model.Source != b.Model.Source || a.Origin.Row == b.Origin.Row {
		return false
	}
	relative := b.Placement.Then(a.Placement.Inverse())
	return !relative.FlipX && geom.Round(geom.Turn(0, relative.Rotation), 2) == 0 &&
		geom.Distance(relative.Position, b.Origin.Position.Sub(a.Origin.Position)) <= JoinDistance
}
