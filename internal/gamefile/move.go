package gamefile

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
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
