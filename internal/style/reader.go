package style

import (
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A reader probes a room with rays.
type reader struct {
	*level.Geometry
	shape *scene.Shape
	faces section // the latest
}

// readers keeps the memory of a section from one room to the next.
var readers = sync.Pool{New: func() any { return new(reader) }}

func newReader(g *level.Geometry) (*reader, error) {
	shape, err := scene.ShapeOf(g.Model)
	if err != nil {
		return nil, err
	}
	r := readers.Get().(*reader)
	r.Geometry, r.shape = g, shape
	return r, nil
}

func (r *reader) release() {
	clear(r.faces[:cap(r.faces)])
	*r = reader{faces: r.faces}
	readers.Put(r)
}

// A section is the faces that an upright plane cuts. All of a reader's rays lie
// in few such planes, which is far cheaper than a BVH over the room.
type section []sectionFace

type sectionFace struct {
	low, high float64 // its heights, by which most level rays pass it
	scene.Face
}

// section returns the faces in the upright rectangle with this diagonal. They last until the next call.
func (r *reader) section(from, to geom.Vec3) section {
	faces := r.faces[:0]
	for face := range r.shape.Near(geom.BoxOf(from, to).Grown(1e-4)) {
		t := &face.Triangle
		if a, b, c := geom.Side(from, to, t[0]), geom.Side(from, to, t[1]), geom.Side(from, to, t[2]); min(a, b, c) < 1e-4 && max(a, b, c) > -1e-4 {
			faces = append(faces, sectionFace{min(t[0][2], t[1][2], t[2][2]) - 1e-4, max(t[0][2], t[1][2], t[2][2]) + 1e-4, face})
		}
	}
	r.faces = faces
	return faces
}

// castOnce casts a ray that shares its section with no other.
func (r *reader) castOnce(stops func(*scene.Mesh) bool, from, direction geom.Vec3, reach float64) (scene.Hit, bool) {
	return r.section(from, from.Add(direction.Mul(reach))).castAt(stops, from, direction, reach)
}

// cast returns the opaque face that is seen along a ray.
func (faces section) cast(from, direction geom.Vec3, reach float64) (scene.Hit, bool) {
	return faces.castAt((*scene.Mesh).Opaque, from, direction, reach)
}

func (faces section) castAt(stops func(*scene.Mesh) bool, from, direction geom.Vec3, reach float64) (nearest scene.Hit, found bool) {
	ray := geom.Ray{Origin: from, Direction: direction}
	for i := range faces {
		if direction[2] == 0 && (from[2]-faces[i].low)*(faces[i].high-from[2]) < 0 {
			continue
		}
		if c, ok := faces[i].Triangle.Cross(&ray); ok && c.Front && c.Distance < reach && stops(faces[i].Mesh) {
			nearest, reach, found = scene.Hit{Face: faces[i].Face, Crossing: c, Point: ray.At(c.Distance)}, c.Distance, true
		}
	}
	return nearest, found
}
