package rooms

import (
	"slices"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
)

// A walkmesh collects the faces of a WOK, a DWK or a PWK.
type walkmesh struct {
	triangles []geom.Triangle
	materials []bwm.Material
}

func (w *walkmesh) add(material bwm.Material, corners ...geom.Vec3) {
	for i := 2; i < len(corners); i++ {
		w.triangles = append(w.triangles, geom.Triangle{corners[0], corners[i-1], corners[i]})
		w.materials = append(w.materials, material)
	}
}

// wall adds an upright face that looks to the left of the line from a to b.
func (w *walkmesh) wall(a, b geom.Vec3, height float64) {
	up := geom.Vec3{0, 0, height}
	w.add(bwm.NonWalk, b, a, a.Add(up), b.Add(up))
}

// block adds the top and the sides of a convex outline.
func (w *walkmesh) block(outline []geom.Vec3, height float64) {
	w.add(bwm.NonWalk, raised(outline, height)...)
	for i, p := range outline {
		w.wall(outline[(i+1)%len(outline)], p, height)
	}
}

func (w *walkmesh) mesh() *bwm.Mesh { return bwm.New(w.triangles, w.materials) }

// walkmesh returns the room's floor, with walls round it that stop the camera.
func (d *Design) walkmesh(obstacles [][]geom.Vec3) *bwm.Mesh {
	var w walkmesh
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
				w.add(ground, passage...)
				w.wall(passage[1], passage[2], o.top)
				w.wall(passage[3], passage[0], o.top)
			}
		}
	}
	for _, triangle := range triangulate(rim, obstacles...) {
		w.add(ground, triangle...)
	}
	for i, p := range rim {
		if !slices.Contains(mouths, p) {
			w.wall(p, rim[(i+1)%len(rim)], d.height)
		}
	}
	for _, outline := range obstacles {
		w.add(bwm.NonWalk, outline...)
	}
	for i := range w.triangles {
		for k, p := range w.triangles[i] {
			w.triangles[i][k] = d.slope(p)
		}
	}
	return w.mesh()
}
