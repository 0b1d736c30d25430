package overlap

import (
	"slices"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/format/mdl"
	"github.com/kotorkit/kotorkit/geom"
)

// A raster is the workbench on which a body is made. It draws in whole numbers,
// so that every processor fills the same cells.
type raster struct {
	grid
	meshes   []*mdl.Mesh
	points   [][3]float32 // of all meshes, in order
	vertices []vertex     // of one mesh

	matter []span
	walked []span // from the walkable floor up to head height
	inside []span // from the lowest face that looks up to the highest that looks down
}

// A vertex is in cells with subBits bits of fraction, and in steps of height.
type vertex struct {
	x, y int32
	z    int16
}

const (
	subBits  = 6
	halfCell = 1 << (subBits - 1)
)

// gather takes the drawn meshes that lie within bounds, and returns their box.
func (r *raster) gather(model *mdl.Model, bounds geom.Box) geom.Box {
	r.meshes, r.points = r.meshes[:0], r.points[:0]
	all := geom.BoxOf()
	if model == nil {
		return all
	}
	bounds = bounds.Column()
	for mesh := range model.Meshes() {
		if !mesh.Drawn || mesh.Background || mesh.VertexCount == 0 {
			continue
		}
		first := len(r.points)
		r.points = mesh.AppendPoints(r.points)
		if box := boxOf(r.points[first:]); bounds.Contains(box.Min) && bounds.Contains(box.Max) {
			r.meshes = append(r.meshes, mesh)
			all.Join(box)
		} else {
			r.points = r.points[:first]
		}
	}
	return all
}

func boxOf(points [][3]float32) geom.Box {
	low, high := points[0], points[0]
	for i := range points {
		for k, c := range &points[i] {
			if c < low[k] {
				low[k] = c
			} else if c > high[k] {
				high[k] = c
			}
		}
	}
	return geom.Box{Min: geom.From32(low), Max: geom.From32(high)}
}

func (r *raster) reset(g grid) {
	r.grid = g
	for _, spans := range []*[]span{&r.matter, &r.walked, &r.inside} {
		*spans = slices.Grow((*spans)[:0], g.columns*g.rows)[:g.columns*g.rows]
		for i := range *spans {
			(*spans)[i] = nothing
		}
	}
}

func (r *raster) vertex(p geom.Vec3, scale float64) vertex {
	return vertex{int32((p[0] - r.origin[0]) * scale), int32((p[1] - r.origin[1]) * scale), r.height(p[2])}
}

func (r *raster) drawModel() {
	points, scale := r.points, (1<<subBits)/r.cell
	for _, mesh := range r.meshes {
		r.vertices = r.vertices[:0]
		for i := range points[:mesh.VertexCount] {
			r.vertices = append(r.vertices, r.vertex(geom.From32(points[i]), scale))
		}
		points = points[mesh.VertexCount:]
		for i := range mesh.FaceCount {
			corners := mesh.Face(i).Vertices
			a, b, c := r.vertices[corners[0]], r.vertices[corners[1]], r.vertices[corners[2]]
			r.outline(a, b, c)
			r.fill(a, b, c, r.inside)
		}
	}
	clear(r.meshes) // the pool must not keep a model alive
}

func (r *raster) drawFloor(floor *bwm.Mesh) {
	scale := (1 << subBits) / r.cell
	for face := range floor.Walkable {
		t := floor.Triangle(face)
		r.fill(r.vertex(t[0], scale), r.vertex(t[1], scale), r.vertex(t[2], scale), r.walked)
	}
	for i, s := range r.walked {
		if r.walked[i] = nothing; s.low != nothing.low {
			r.walked[i] = span{s.low, s.low + headroom*heightSteps}
		}
	}
}

// outline adds the edges of a face to the matter. That is all there is of a wall.
func (r *raster) outline(a, b, c vertex) {
	x0, x1 := int(min(a.x, b.x, c.x)>>subBits), int(max(a.x, b.x, c.x)>>subBits)
	y0, y1 := int(min(a.y, b.y, c.y)>>subBits), int(max(a.y, b.y, c.y)>>subBits)
	if x0 != x1 && y0 != y1 {
		r.line(a, b)
		r.line(b, c)
		r.line(c, a)
		return
	}
	// Most faces lie in one row or one column of cells.
	heights, step := span{min(a.z, b.z, c.z), max(a.z, b.z, c.z)}, 1
	if y0 != y1 {
		step = r.columns
	}
	for i, last := y0*r.columns+x0, y1*r.columns+x1; i <= last; i += step {
		r.matter[i].join(heights)
	}
}

// line adds a to the matter, and the cells from there on to b.
func (r *raster) line(a, b vertex) {
	const fine = 12 // more bits of fraction, so that small steps add up right
	steps := max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y)>>subBits + 1
	x, y, z := a.x<<fine, a.y<<fine, int32(a.z)<<fine
	var dx, dy, dz int32
	if steps > 1 {
		dx, dy, dz = (b.x<<fine-x)/steps, (b.y<<fine-y)/steps, (int32(b.z)<<fine-z)/steps
	}
	for range steps {
		height := int16(z >> fine)
		r.matter[int(y>>(fine+subBits))*r.columns+int(x>>(fine+subBits))].join(span{height, height})
		x, y, z = x+dx, y+dy, z+dz
	}
}

// fill adds a face's height to the matter of each cell whose middle it covers.
// In bounds it lowers the low end if it looks up, and else raises the high end.
func (r *raster) fill(a, b, c vertex, bounds []span) {
	firstCell := func(v int32) int64 { return int64(v+halfCell-1) >> subBits }
	x0, x1 := firstCell(min(a.x, b.x, c.x)), firstCell(max(a.x, b.x, c.x)+1)
	y0, y1 := firstCell(min(a.y, b.y, c.y)), firstCell(max(a.y, b.y, c.y)+1)
	if x0 == x1 || y0 == y1 {
		return
	}
	area := side(a, b, int64(c.x), int64(c.y))
	if area == 0 {
		return
	}
	up := area > 0
	if !up {
		b, c, area = c, b, -area
	}
	// The weights of the corners, and what one cell to the right adds to them.
	stepA, stepB, stepC := int64(b.y-c.y)<<subBits, int64(c.y-a.y)<<subBits, int64(a.y-b.y)<<subBits
	level, inverse := a.z == b.z && a.z == c.z, 1/float64(area)
	for y := y0; y < y1; y++ {
		px, py := x0<<subBits+halfCell, y<<subBits+halfCell
		wa, wb, wc := side(b, c, px, py), side(c, a, px, py), side(a, b, px, py)
		entered := false
		for i := y*int64(r.columns) + x0; i < y*int64(r.columns)+x1; i++ {
			if wa|wb|wc >= 0 {
				z := a.z
				if entered = true; !level {
					z = int16(float64(wa*int64(a.z)+wb*int64(b.z)+wc*int64(c.z)) * inverse)
				}
				if r.matter[i].join(span{z, z}); up {
					bounds[i].low = min(bounds[i].low, z)
				} else {
					bounds[i].high = max(bounds[i].high, z)
				}
			} else if entered {
				break
			}
			wa, wb, wc = wa+stepA, wb+stepB, wc+stepC
		}
	}
}

// side is [geom.Side] in whole numbers.
func side(a, b vertex, x, y int64) int64 {
	return int64(b.x-a.x)*(y-int64(a.y)) - int64(b.y-a.y)*(x-int64(a.x))
}
