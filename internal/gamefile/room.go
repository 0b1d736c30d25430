package gamefile

import (
	"sync"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/format/lyt"
	"github.com/kotorkit/kotorkit/format/mdl"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// A Room is a row of an area's layout. It is safe for concurrent use.
type Room struct {
	Row      int    // by which walkmeshes link to it
	Name     string // in lower case; "" for a placeholder
	Position geom.Vec3

	src      res.Source
	walkmesh func() (*bwm.Mesh, error)
}

func newRoom(src res.Source, row int, entry lyt.Room) *Room {
	r := &Room{Row: row, Position: entry.Position, src: src}
	if !entry.IsPlaceholder() {
		r.Name = res.Fold(entry.Name)
	}
	r.walkmesh = sync.OnceValues(func() (*bwm.Mesh, error) {
		if r.IsPlaceholder() {
			return nil, nil
		}
		return read(src, r.Name, res.WOK, bwm.Decode)
	})
	return r
}

// IsPlaceholder reports whether the row holds no room.
func (r *Room) IsPlaceholder() bool { return r.Name == "" }

// Walkmesh returns the room's walkmesh, which lies in the world and must not be
// changed. It is nil for a placeholder, and for scenery that has no WOK.
func (r *Room) Walkmesh() (*bwm.Mesh, error) { return r.walkmesh() }

// Model returns the room's model, whose origin stands at Position. It is read
// anew at each call, so that a large area is never in memory all at once.
func (r *Room) Model() (*mdl.Model, error) { return ReadModel(r.src, r.Name) }

// Walkmeshes returns the walkmesh of each row: nil where there is none, or none
// that can be read.
func (a *Area) Walkmeshes() []*bwm.Mesh {
	meshes := make([]*bwm.Mesh, len(a.Rooms))
	for row, room := range a.Rooms {
		meshes[row], _ = room.Walkmesh()
	}
	return meshes
}

// ReadModel returns the model with this name. Its error is a finding of the
// kind [Absent] or [Damaged].
func ReadModel(src res.Source, name string) (*mdl.Model, error) {
	var files [2][]byte
	for i, t := range [2]res.Type{res.MDL, res.MDX} {
		entry, ok := src.Find(name, t)
		if !ok {
			return nil, Absent.New(res.NewID(name, t).String(), "this model file was not found")
		}
		var err error
		if files[i], err = entry.Bytes(); err != nil {
			return nil, Damaged.Wrap(entry.String(), err)
		}
	}
	model, err := mdl.Decode(files[0], files[1])
	if err != nil {
		return nil, Damaged.Wrap(res.NewID(name, res.MDL).String(), err)
	}
	return model, nil
}
