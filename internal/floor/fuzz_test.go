package floor_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/res"
)

// FuzzFloor takes each three bytes for a face on a small lattice, so that
// folds, slivers, upright faces and overlaps are the rule.
func FuzzFloor(f *testing.F) {
	f.Add([]byte{0, 7, 63, 0, 63, 56})
	f.Add([]byte{0, 7, 63, 0, 63, 56, 7, 71, 63, 63, 71, 127, 9, 9, 9, 0, 63, 7, 1, 2, 3})
	f.Fuzz(func(t *testing.T, data []byte) {
		var triangles []geom.Triangle
		for data = data[:min(len(data), 120)]; len(data) >= 3; data = data[3:] {
			var triangle geom.Triangle
			for k, b := range data[:3] {
				triangle[k] = geom.Vec3{float64(b&7) - 7, float64(b >> 3 & 7), float64(b>>6) / 2}
			}
			triangles = append(triangles, triangle)
		}
		side := floor.Side{Mesh: meshOf(triangles)}
		if loops := side.Mesh.Perimeter(); loops != nil {
			side.Edges = loops[0]
		}
		for _, triangle := range triangles[:len(triangles)/3] {
			side.Mesh.AddWall(triangle)
		}
		other := placed(side, 1, geom.Placement{FlipX: true, Position: at(0.3, 0.5), Rotation: 3})
		floor.Join(floor.Joint{A: side, B: other}, floor.Joint{A: other, B: side, At: at(-0.5, 0)}, floor.Joint{A: side, At: at(1, 2), Exit: true})
		floor.WallOffUpright(other.Mesh)
		if _, err := bwm.Decode(side.Mesh.Encode()); err != nil {
			t.Fatal(err)
		}
		world := floor.New([]*bwm.Mesh{side.Mesh, other.Mesh})
		world.Islands()
		minimap.Draw(world, nil, res.K2)
		entry, ok := world.Standing(0)
		if !ok {
			return
		}
		reachFrom(t, world, entry, floor.Radius)
		g := world.Paths(entry, nil)
		for _, p := range append(g.Points, world.Step(entry, at(9, 1), floor.Radius).At) {
			if !geom.InReach(p) {
				t.Errorf("got to %v", p)
			}
		}
		if piecesOf(g) > 1 {
			t.Errorf("the graph is in %d pieces", piecesOf(g))
		}
	})
}
