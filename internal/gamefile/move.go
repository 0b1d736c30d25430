package gamefile

import (
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/res"
)

// Move adds step to every world coordinate in an IFO, an ARE, a GIT or a PTH, in
// place. It adds no field, and leaves other kinds of file as they are.
func Move(step geom.Vec2, files ...*gff.File) {
	if step == (geom.Vec2{}) {
		return
	}
	move := func(s *gff.Struct, labels ...string) {
		for axis, label := range labels {
			if value, ok := gff.Get[gff.Float](s, label); ok {
				s.Set(label, gff.Float(float64(value)+step[axis]))
			}
		}
	}
	for _, file := range files {
		if file == nil {
			continue
		}
		move(file.Root, "Mod_Entry_X", "Mod_Entry_Y")
		move(file.Root.Struct("Map"), "WorldPt1X", "WorldPt1Y")
		move(file.Root.Struct("Map"), "WorldPt2X", "WorldPt2Y")
		for _, point := range file.Root.List("Path_Points") {
			move(point, "X", "Y")
		}
		// Outlines are relative to their object, but an encounter's spawn points are not.
		for _, o := range (GIT{file}).All() {
			move(o.Struct, "X", "Y")
			move(o.Struct, "XPosition", "YPosition")
			if at, ok := gff.Get[gff.Vector](o.Struct, "Position"); ok {
				o.Set("Position", gff.Vector(geom.To32(geom.From32(at).Add(step.Vec3(0)))))
			}
			for _, point := range o.List("SpawnPointList") {
				move(point, "X", "Y")
			}
		}
	}
}

// Moved returns one of an area's files with step added to every world coordinate
// in it. The work is done when the content is first read. A WOK must be a room's.
func Moved(file res.Entry, step geom.Vec2) res.Entry {
	var move func([]byte) ([]byte, error)
	switch file.Type {
	case res.IFO, res.ARE, res.GIT, res.PTH:
		move = recoded(gff.Decode, func(f *gff.File) []byte {
			Move(step, f)
			return f.Encode()
		})
	case res.WOK:
		move = recoded(bwm.Decode, func(m *bwm.Mesh) []byte { return m.Placed(geom.Placement{Position: step.Vec3(0)}).Encode() })
	case res.LYT:
		move = recoded(lyt.Decode, func(l *lyt.Layout) []byte {
			for _, rows := range [][]lyt.Room{l.Rooms, l.Tracks, l.Obstacles} {
				for i := range rows {
					rows[i].Position = rows[i].Position.Add(step.Vec3(0))
				}
			}
			for i := range l.DoorHooks {
				l.DoorHooks[i].Position = l.DoorHooks[i].Position.Add(step.Vec3(0))
			}
			return l.Encode()
		})
	}
	if original := file.Data; move != nil && step != (geom.Vec2{}) {
		file.Data = res.Computed(sync.OnceValues(func() ([]byte, error) {
			content, err := original.Bytes()
			if err != nil {
				return nil, err
			}
			return move(content)
		}))
	}
	return file
}

func recoded[T any](decode func([]byte) (T, error), encode func(T) []byte) func([]byte) ([]byte, error) {
	return func(content []byte) ([]byte, error) {
		value, err := decode(content)
		if err != nil {
			return nil, err
		}
		return encode(value), nil
	}
}
