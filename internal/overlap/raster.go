package overlap

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// A raster is the scratch memory in which a body is voxelised. It draws in integers,
// so that every processor fills the same cells.
type raster struct {
	grid
	meshes   []*mdl.Mesh
	points   [][3]float32 // of all meshes, in order
	vertices []vertex     // of one mesh

	budget   int64 // cells that may still be filled
	surfaces []span
	walked   []span // from the walkable floor up to head height
	inside   []span // from the lowest face that looks up to the highest that looks down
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
	for mesh := range model.Meshes() {
		if !mesh.Drawn || mesh.Background || mesh.VertexCount == 0 {
			continue
		}
		first := len(r.points)
		r.points = mesh.AppendPoints(r.points, &mesh.Node.Transform)
		if box := geom.BoxOf32(r.points[first:]); bounds.Contains(box.Min) && bounds.Contains(box.Max) {
			r.meshes = append(r.meshes, mesh)
			all.Join(box)
		} else {
			r.points = r.points[:first]
		}
	}
	return all
}

func (r *raster) reset(g grid) {
	r.grid, r.budget = g, mostFilled
	for _, spans := range []*[]span{&r.surfaces, &r.walked, &r.inside} {
		*spans = slices.Grow((*spans)[:0], g.columns*g.rows)[:g.columns*g.rows]
		for i := range *spans {
			(*spans)[i] = nothing
		}
	}
}

func (r *raster) vertex(x, y, z, scale float64) vertex {
	return vertex{int32((x - r.origin[0]) * scale), int32((y - r.origin[1]) * scale), r.height(z)}
}

func (r *raster) drawModel() {
	points, scale := r.points, (1<<subBits)/r.cell
	for _, mesh := range r.meshes {
		vertices := slices.Grow(r.vertices[:0], mesh.VertexCount)[:mesh.VertexCount]
		for i := range vertices {
			p := &points[i]
			vertices[i] = r.vertex(float64(p[0]), float64(p[1]), float64(p[2]), scale)
		}
		r.vertices, points = vertices, points[mesh.VertexCount:]
		for i := range mesh.FaceCount {
			a, b, c := mesh.Corners(i)
			r.face(vertices[a], vertices[b], vertices[c])
		}
	}
	clear(r.meshes) // the pool must not keep a model alive
}

func (r *raster) drawFloor(floor *bwm.Mesh) {
	for face := range floor.Walkable {
		r.fillWalked(floor.Triangle(face))
	}
	for i, s := range r.walked {
		r.walked[i] = nothing
		if s.low != nothing.low {
			r.walked[i] = span{s.low, s.low + headroom*heightSteps}
		}
	}
}

func (r *raster) fillWalked(t geom.Triangle) {
	var v [3]vertex
	for k, p := range t {
		v[k] = r.vertex(p[0], p[1], p[2], (1<<subBits)/r.cell)
	}
	r.fill(v[0], v[1], v[2], r.walked)
}

// layerOf returns the cells of a grid that faces cover, or nil without faces. It
// leaves the raster in need of a reset.
func (r *raster) layerOf(g grid, faces []geom.Triangle) *layer {
	if len(faces) == 0 {
		return nil
	}
	r.reset(g)
	for _, t := range faces {
		r.fillWalked(t)
	}
	covered := r.newLayer(slices.Clone(r.surfaces))
	return &covered
}

// face adds a face of the model to the surfaces and to the inside.
func (r *raster) face(a, b, c vertex) {
	left, right := min(a.x, b.x, c.x), max(a.x, b.x, c.x)
	near, far := min(a.y, b.y, c.y), max(a.y, b.y, c.y)
	if firstCell(left) != firstCell(right+1) && firstCell(near) != firstCell(far+1) {
		r.fill(a, b, c, r.inside)
	}
	x0, x1, y0, y1 := int(left>>subBits), int(right>>subBits), int(near>>subBits), int(far>>subBits)
	if x0 != x1 && y0 != y1 {
		r.outline(a, b, c)
		return
	}
	// Most faces lie in one row or one column of cells.
	heights, step := span{min(a.z, b.z, c.z), max(a.z, b.z, c.z)}, 1
	if y0 != y1 {
		step = r.columns
	}
	for i, last := y0*r.columns+x0, y1*r.columns+x1; i <= last; i += step {
		r.surfaces[i].join(heights)
	}
}

// firstCell returns the first cell whose middle is not below a coordinate.
func firstCell(v int32) int64 { return int64(v+halfCell-1) >> subBits }

// cellsApart returns about how many cells lie between two vertices in plan.
func cellsApart(a, b vertex) int32 { return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y) >> subBits }

// outline adds the edges of a face to the surfaces. That is all there is of a wall.
func (r *raster) outline(a, b, c vertex) {
	switch ab, bc, ca := cellsApart(a, b), cellsApart(b, c), cellsApart(c, a); {
	case ab == 0:
		r.sliver(a, b, c)
	case bc == 0:
		r.sliver(b, c, a)
	case ca == 0:
		r.sliver(c, a, b)
	default:
		r.sliver(a, a, b)
		r.sliver(b, b, c)
		r.sliver(c, c, a)
	}
}

// sliver adds to the surfaces a face that is a mere line in plan, from a and b to tip.
func (r *raster) sliver(a, b, tip vertex) {
	const fine = 12 // more bits of fraction, so that small steps add up right
	steps := cellsApart(a, tip) + 1
	x, y, low, high := a.x<<fine, a.y<<fine, int32(min(a.z, b.z))<<fine, int32(max(a.z, b.z))<<fine
	dx, dy, dLow, dHigh := (tip.x<<fine-x)/steps, (tip.y<<fine-y)/steps, (int32(tip.z)<<fine-low)/steps, (int32(tip.z)<<fine-high)/steps
	for range steps + 1 {
		r.surfaces[int(y>>(fine+subBits))*r.columns+int(x>>(fine+subBits))].join(span{int16(low >> fine), int16(high >> fine)})
		x, y, low, high = x+dx, y+dy, low+dLow, high+dHigh
	}
}

// fill adds a face's height to the surfaces of each cell whose middle it covers.
// In bounds it lowers the low end if it looks up, and else raises the high end.
func (r *raster) fill(a, b, c vertex, bounds []span) {
	area := side(a, b, int64(c.x), int64(c.y))
	if area == 0 || r.budget < 0 {
		return
	}
	up := area > 0
	if !up {
		b, c, area = c, b, -area
	}
	x0, x1 := firstCell(min(a.x, b.x, c.x)), firstCell(max(a.x, b.x, c.x)+1)
	// What one cell to the right adds to the weight of each corner, and to the height.
	steps := [3]int64{int64(b.y-c.y) << subBits, int64(c.y-a.y) << subBits, int64(a.y-b.y) << subBits}
	rise := (steps[0]*int64(a.z) + steps[1]*int64(b.z) + steps[2]*int64(c.z)) << 8 / area
	for y, y1 := firstCell(min(a.y, b.y, c.y)), firstCell(max(a.y, b.y, c.y)+1); y < y1; y++ {
		px, py := x0<<subBits+halfCell, y<<subBits+halfCell
		weights := [3]int64{side(b, c, px, py), side(c, a, px, py), side(a, b, px, py)}
		from, to := covered(&weights, &steps, x1-x0)
		r.budget -= 1 + max(0, to-from)
		if from >= to {
			continue
		}
		z := ((weights[0]+from*steps[0])*int64(a.z) + (weights[1]+from*steps[1])*int64(b.z) + (weights[2]+from*steps[2])*int64(c.z)) << 8 / area
		start := y*int64(r.columns) + x0
		surfaces, bounds := r.surfaces[start+from:start+to], bounds[start+from:start+to]
		for i := range surfaces {
			height := int16(max(0, z>>8))
			surfaces[i].join(span{height, height})
			if up {
				bounds[i].low = min(bounds[i].low, height)
			} else {
				bounds[i].high = max(bounds[i].high, height)
			}
			z += rise
		}
	}
}

// covered returns the cells of a row in which no weight is below zero.
func covered(weights, steps *[3]int64, cells int64) (from, to int64) {
	to = cells
	for k, weight := range weights {
		switch step := steps[k]; {
		case weight < 0 && step <= 0:
			return 0, 0
		case weight < 0:
			from = max(from, (step-1-weight)/step)
		case weight+step*(to-1) < 0 && step < 0:
			to = weight/-step + 1
		}
	}
	return from, to
}

// side is [geom.Side] in integers.
func side(a, b vertex, x, y int64) int64 {
	return int64(b.x-a.x)*(y-int64(a.y)) - int64(b.y-a.y)*(x-int64(a.x))
}
