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
}

func (f Filter) skips(instance *Instance) bool {
	return f.Skip != nil && instance != nil && f.Skip(instance)
}

// A Patch is some faces, ready for many rays. Make one of the faces near a place
// to avoid building the trees of whole shapes.
type Patch struct {
	faces []Face
	tree  bvh.Tree
}

// NewPatch returns the patch of these faces, which it keeps.
func NewPatch(faces []Face) *Patch {
	boxes := make([]geom.Box, len(faces))
	for i := range faces {
		boxes[i] = faces[i].Triangle.Box()
	}
	return &Patch{faces, bvh.New(boxes)}
}

// Cast returns the first face that the ray meets within limit and that filter takes.
func (p *Patch) Cast(ray geom.Ray, limit float64, filter Filter) (Hit, bool) {
	var nearest *Face
	var where geom.Crossing
	p.tree.Cast(ray, limit, func(i int, limit float64) float64 {
		face := &p.faces[i]
		crossing, ok := face.Triangle.Cross(&ray)
		if !ok || crossing.Distance > limit || filter.FrontOnly && !crossing.Front ||
			filter.skips(face.Instance) || filter.OpaqueOnly && !face.Mesh.Opaque() {
			return limit
		}
		// Of a two-sided wall, the side that faces the ray is the one that is met.
		if nearest != nil && where.Front && !crossing.Front && crossing.Distance > where.Distance-sameSurface {
			return limit
		}
		nearest, where = face, crossing
		if crossing.Front {
			return crossing.Distance
		}
		return min(limit, crossing.Distance+sameSurface)
	})
	if nearest == nil {
		return Hit{}, false
	}
	return Hit{*nearest, where, ray.At(where.Distance)}, true
}

// sameSurface is how far apart two hits may be and differ only by rounding.
const sameSurface = 1e-6
