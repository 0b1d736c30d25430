package floor_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

func TestAFloorIsExtendedToItsExit(t *testing.T) {
	a, b, c, d := geom.Vec3{0, 0, 0}, geom.Vec3{10, 0, 0}, geom.Vec3{10, 8, 0}, geom.Vec3{0, 8, 0}
	mesh := bwm.New([]geom.Triangle{{a, b, c}, {a, c, d}}, []bwm.Material{bwm.Stone, bwm.Stone})
	// The doorway is the middle 4 m of the east side, and its hook lies 1.2 m beyond.
	doorway := floor.Side{Mesh: mesh, Edges: []int{1}, Span: geom.Segment{A: geom.Vec3{10, 2, 0}, B: geom.Vec3{10, 6, 0}}}
	floor.Join(floor.Joint{A: doorway, At: geom.Vec3{11.2, 4, 0}})

	if flaws := bwm.Verify(mesh.Encode()); flaws != nil || len(mesh.Runs()) > 0 || len(mesh.Perimeter()) != 1 {
		t.Errorf("the floor has the flaws %v, %d links and %d outlines", flaws, len(mesh.Runs()), len(mesh.Perimeter()))
	}
	ground := floor.New([]*bwm.Mesh{mesh})
	for p, want := range map[geom.Vec3]bool{{11.19, 4, 0}: true, {11, 2.1, 0}: true, {11.21, 4, 0}: false, {10.5, 1.9, 0}: false, {10.5, 6.1, 0}: false} {
		if _, found := ground.Under(p); found != want {
			t.Errorf("floor at %v: %v, want %v", p, found, want)
		}
	}
}
