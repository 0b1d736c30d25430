// Package kittest makes the smallest kit that can be laid out, for tests that
// need doorways but no models.
package kittest

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Marker is the transition on the hall's south end. The north end has the next.
const Marker = 20

// Floor returns a level floor from (-2, -5) to (2, 5). Its edges are 0 (south),
// 1 (east), 4 (north) and 5 (west).
func Floor() *bwm.Mesh {
	mesh := &bwm.Mesh{
		Vertices: []geom.Vec3{{-2, -5, 0}, {2, -5, 0}, {2, 5, 0}, {-2, 5, 0}},
		Faces:    []bwm.Face{bwm.NewFace(0, 1, 2, bwm.Stone), bwm.NewFace(0, 2, 3, bwm.Stone)},
		Walkable: 2,
	}
	mesh.SetLink(0, Marker)
	mesh.SetLink(4, Marker+1)
	return mesh
}

// Hall returns the kit "base", named "Test Base", with one door and one
// component: "hall", named "Long Hall". It is [Floor] with hook 0 at its south
// end and hook 1 at its north end.
func Hall() *kit.Kit {
	k := kit.New("base", "Test Base")
	k.AddDoor(&kit.Door{UTDK1: "door0_k1", UTDK2: "door0_k2", Width: 4, Height: 3})
	k.Put(kit.Root, "hall.wok", res.Memory(Floor().Encode()))
	k.AddComponent(&kit.Component{ID: "hall", Name: "Long Hall", Hooks: []kit.Hook{
		{Y: -5, Rotation: 180, Edge: Marker}, {Y: 5, Edge: Marker + 1},
	}})
	return k
}
