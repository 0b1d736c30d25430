package scene

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
)

// A Face is one triangle of a mesh: in the world if it has an instance, and
// otherwise in its shape's frame.
type Face struct {
	Instance *Instance
	Mesh     *Mesh
	// Triangle is counter-clockwise from the front, also in a mirrored instance.
	Triangle geom.Triangle
	Corners  [3]int // the mesh's vertex at each corner of Triangle
}

// A Hit is where a ray meets a face.
type Hit struct {
	Face
	geom.Crossing
	Point geom.Vec3
}

// UV returns where the hit lies on the mesh's texture.
func (h *Hit) UV() geom.Vec2 { return h.between(h.Mesh.UV) }

// LightmapUV returns where the hit lies on the mesh's lightmap.
func (h *Hit) LightmapUV() geom.Vec2 { return h.between(h.Mesh.LightmapUV) }

func (h *Hit) between(at func(vertex int) geom.Vec2) geom.Vec2 {
	return at(h.Corners[0]).Mul(1 - h.U - h.V).Add(at(h.Corners[1]).Mul(h.U)).Add(at(h.Corners[2]).Mul(h.V))
}

// A Filter lets rays pass through faces. The zero value stops them at any.
type Filter struct {
	// FrontOnly passes through the backs of faces, which the game does not draw.
	FrontOnly bool
	// OpaqueOnly passes through glass, grilles and glows.
	OpaqueOnly bool
	// Skip, if set, passes through the instances for which it is true.
	Skip func(*Instance) bool

	anyHit bool // the first face that is found will do
}

func (f Filter) skips(instance *Instance) bool {
	return f.Skip != nil && instance != nil && f.Skip(instance)
}

// A FaceTree is some faces, ready for many rays. Make one of the faces near a place
// to avoid building the trees of whole shapes.
type FaceTree struct {
	tree   bvh.Tree
	order  []int32 // the faces, leaf by leaf
	faceAt func(i int, into *Face)
}

// leafSize trades the time and the memory that a tree takes against its rays' time.
const leafSize = 4

// NewFaceTree returns the tree of these faces, which it keeps.
func NewFaceTree(faces []Face) *FaceTree {
	tree, order := bvh.NewGrouped(len(faces), leafSize, func(i int) geom.Box { return faces[i].Triangle.Box() })
	return &FaceTree{tree, order, func(i int, into *Face) { *into = faces[i] }}
}

// wholeTree returns the tree of all of a shape's faces, and copies none.
func (s *Shape) wholeTree() *FaceTree {
	type reference struct{ mesh, face int32 }
	count := 0
	for _, m := range s.Meshes {
		count += m.FaceCount()
	}
	faces, boxes := make([]reference, 0, count), make([]bounds, 0, count)
	for i, m := range s.Meshes {
		for face := range m.FaceCount() {
			faces, boxes = append(faces, reference{int32(i), int32(face)}), append(boxes, m.boundsOf(face))
		}
	}
	tree, order := bvh.NewGrouped(count, leafSize, func(i int) geom.Box { return boxes[i].box() })
	return &FaceTree{tree, order, func(i int, into *Face) { s.Meshes[faces[i].mesh].readFace(int(faces[i].face), into) }}
}

// Cast returns the first face that the ray meets within limit and that filter takes.
func (p *FaceTree) Cast(ray geom.Ray, limit float64, filter Filter) (nearest Hit, found bool) {
	var face Face
	p.tree.Cast(ray, limit, func(first int, limit float64) float64 {
		for _, i := range p.order[first:min(first+leafSize, len(p.order))] {
			p.faceAt(int(i), &face)
			crossing, ok := filter.stops(&face, &ray, limit)
			// Of a two-sided wall, the side that faces the ray is the one that is met.
			if !ok || found && nearest.Front && !crossing.Front && crossing.Distance > nearest.Distance-sameSurface {
				continue
			}
			switch nearest.Face, nearest.Crossing, found = face, crossing, true; {
			case filter.anyHit:
				return -1
			case crossing.Front:
				limit = crossing.Distance
			default:
				limit = min(limit, crossing.Distance+sameSurface)
			}
		}
		return limit
	})
	if found {
		nearest.Point = ray.At(nearest.Distance)
	}
	return nearest, found
}

// stops reports whether a ray ends at a face within limit.
func (f *Filter) stops(face *Face, ray *geom.Ray, limit float64) (geom.Crossing, bool) {
	crossing, ok := face.Triangle.Cross(ray)
	return crossing, ok && crossing.Distance <= limit && (crossing.Front || !f.FrontOnly) &&
		!f.skips(face.Instance) && (!f.OpaqueOnly || face.Mesh.Opaque())
}

// sameSurface is how far apart two hits may be and differ only by rounding.
const sameSurface = 1e-6
