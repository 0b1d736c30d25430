package rooms

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/mesh"
)

// addBlock adds the top and the sides of a convex outline.
func addBlock(w *mesh.Walkmesh, outline []geom.Vec3, height float64) {
	w.Add(bwm.NonWalk, raised(outline, height)...)
	for i, p := range outline {
		w.Wall(outline[(i+1)%len(outline)], p, height)
	}
}

// walkmesh returns the room's floor, with walls round it that stop the camera.
func (d *Design) walkmesh(obstacles [][]geom.Vec3) *bwm.Mesh {
	var w mesh.Walkmesh
	ground := bwm.Metal
	if d.open {
		ground = bwm.Stone
	}
	var rim []geom.Vec3
	var mouths []geom.Vec3 // the corners of rim at which a doorway starts
	for i, s := range d.sides() {
		rim = append(rim, d.outline[i])
		b := builder{frame: geom.Placement{Position: s.middle, Rotation: s.turn}}
		for _, o := range s.openings {
			if o.doorway {
				passage := b.placed(rectangle(o.x-o.half, -o.depth, o.x+o.half, 0)...)
				rim, mouths = append(rim, passage[3], passage[2]), append(mouths, passage[3])
				w.Add(ground, passage...)
				w.Wall(passage[1], passage[2], o.top)
				w.Wall(passage[3], passage[0], o.top)
			}
		}
	}
	for _, triangle := range triangulate(rim, obstacles...) {
		w.Add(ground, triangle...)
	}
	for i, p := range rim {
		if !slices.Contains(mouths, p) {
			w.Wall(p, rim[(i+1)%len(rim)], d.height)
		}
	}
	for _, outline := range obstacles {
		w.Add(bwm.NonWalk, outline...)
	}
	for i := range w.Triangles {
		for k, p := range w.Triangles[i] {
			w.Triangles[i][k] = d.slope(p)
		}
	}
	return w.Mesh()
}
