package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// A chart is faces that are laid flat together, by projection along one normal.
type chart struct {
	faces     []int32
	right, up geom.Vec3
	low, size geom.Vec2 // along right and up

	x, y, columns, rows int // in the atlas
}

// Unwrap returns copies of the meshes with new lightmap UVs, at about density
// texels a metre, in an atlas that they share. Faces keep their order, and
// vertices are split where charts part.
//
// A chart's rim lies on the middles of its outer texels. Filtering then reads
// nothing outside it, so charts need no gap between them.
func Unwrap(meshes []*Mesh, density float64) Atlas {
	faces := facesOf([]Atlas{{Meshes: meshes}})
	charts, chartOf := findCharts(faces)
	var atlas Atlas
	atlas.Width, atlas.Height = pack(charts, density)
	next := 0
	for _, mesh := range meshes {
		out := &Mesh{Material: mesh.Material, Faces: slices.Clone(mesh.Faces), Vertices: make([]mdl.Vertex, 0, len(mesh.Vertices))}
		copies := make(map[[2]int]int, len(mesh.Vertices)) // by vertex and chart
		for i := range out.Faces {
			for k, old := range out.Faces[i].Vertices {
				key := [2]int{old, chartOf[next]}
				if _, known := copies[key]; !known {
					vertex := mesh.Vertices[old]
					vertex.LightmapUV = charts[chartOf[next]].uv(vertex.Position, &atlas)
					copies[key], out.Vertices = len(out.Vertices), append(out.Vertices, vertex)
				}
				out.Faces[i].Vertices[k] = copies[key]
			}
			next++
		}
		atlas.Meshes = append(atlas.Meshes, out)
	}
	return atlas
}

func (c *chart) uv(p geom.Vec3, a *Atlas) geom.Vec2 {
	along := func(axis geom.Vec3, k, first, count, side int) float64 {
		share := (p.Dot(axis) - c.low[k]) / max(c.size[k], 1e-9)
		// Files store 32 bits.
		return float64(float32((float64(first) + 0.5 + share*float64(count-1)) / float64(side)))
	}
	return geom.Vec2{along(c.right, 0, c.x, c.columns, a.Width), along(c.up, 1, c.y, c.rows, a.Height)}
}

// findCharts grows a chart from each largest face that is left, across smooth
// sides. It also returns the chart of each face.
func findCharts(faces []placedFace) ([]chart, []int) {
	const (
		minFacing = 0.75 // the cosine between a face and its chart
		// A chart that stays within this many metres of its plane is too flat to wind
		// over itself, as a spiral ramp would.
		maxDepth = 1.0
	)
	shapes, order := make([]faceShape, len(faces)), make([]int32, len(faces))
	for i, f := range faces {
		shapes[i].set(f.face, &Atlas{})
		order[i] = int32(i)
	}
	across := slices.Repeat([][3]int32{{-1, -1, -1}}, len(faces))
	sharedSides(faces, func(a, b side) {
		if smooth(shapes, a, b) {
			across[a.face][a.k], across[b.face][b.k] = b.face, a.face
		}
	})
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(shapes[b].area, shapes[a].area) })
	var charts []chart
	chartOf := slices.Repeat([]int{-1}, len(faces))
	for _, seed := range order {
		if chartOf[seed] >= 0 {
			continue
		}
		c, plane := chart{faces: []int32{seed}}, &shapes[seed]
		chartOf[seed] = len(charts)
		for i := 0; i < len(c.faces); i++ {
			for _, next := range across[c.faces[i]] {
				if next < 0 || chartOf[next] >= 0 || shapes[next].flat.dot(plane.flat) < minFacing {
					continue
				}
				if depth := shapes[next].point(1.0/3, 1.0/3).position.sub(plane.corners[0]).dot(plane.flat); depth*depth < maxDepth*maxDepth {
					chartOf[next], c.faces = len(charts), append(c.faces, next)
				}
			}
		}
		c.orient(faces)
		charts = append(charts, c)
	}
	return charts, chartOf
}

// orient turns the chart so that its rectangle is small and no higher than wide.
// It tries the sides of its first few faces.
func (c *chart) orient(faces []placedFace) {
	const tries = 4
	normal, best := faces[c.faces[0]].triangle().Normal(), math.Inf(1)
	for _, i := range c.faces[:min(tries, len(c.faces))] {
		for k := range 3 {
			up := geom.Unit(normal.Cross(faces[i].triangle().Edge(k).Direction()))
			right, box := up.Cross(normal), geom.BoxOf()
			for _, j := range c.faces {
				for _, vertex := range faces[j].face {
					box.Add(geom.Vec3{vertex.Position.Dot(right), vertex.Position.Dot(up)})
				}
			}
			// Of equal rectangles the first wins, whatever the rounding.
			if size := box.Size(); size[0]*size[1] < best*0.999 {
				best, c.right, c.up, c.low, c.size = size[0]*size[1], right, up, box.Min.Vec2(), size.Vec2()
			}
		}
	}
	if c.size[1] > c.size[0]*1.001 {
		c.right, c.up, c.low, c.size = c.up, c.right, geom.Vec2{c.low[1], c.low[0]}, geom.Vec2{c.size[1], c.size[0]}
	}
}

// Overlapping reports for each mesh whether its lightmap UVs are unfit for
// baking: they leave the lightmap, or share their texels with other surfaces.
func (a *Atlas) Overlapping() []bool {
	const tolerated = 0.02 // of a mesh's area
	type owner struct {
		point
		mesh int32
		area float32 // 0 where there is none yet
	}
	owners := make([]owner, 4*a.Width*a.Height)
	total, shared := make([]float32, len(a.Meshes)), make([]float32, len(a.Meshes))
	for _, f := range facesOf([]Atlas{*a}) {
		var shape faceShape
		shape.set(f.face, a)
		area := shape.area
		total[f.mesh] += area
		if slices.ContainsFunc(f.face[:], func(v *mdl.Vertex) bool {
			return max(math.Abs(v.LightmapUV[0]-0.5), math.Abs(v.LightmapUV[1]-0.5)) > 0.51
		}) {
			shared[f.mesh] += area
			continue
		}
		rasterize(f.face, 2*a.Width, 2*a.Height, func(part fragment) {
			if !part.whole {
				return
			}
			here, first := owner{shape.point(part.u, part.v), f.mesh, part.share * area}, &owners[part.y*2*a.Width+part.x]
			if first.area == 0 {
				*first = here
			} else if here.position.sub(first.position).length() > shape.texelSize || here.normal.dot(first.normal) < 0 {
				shared[here.mesh] += here.area
				shared[first.mesh] += first.area
			}
		})
	}
	overlapping := make([]bool, len(a.Meshes))
	for i := range overlapping {
		overlapping[i] = shared[i] > tolerated*total[i]
	}
	return overlapping
}
