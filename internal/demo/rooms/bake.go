package rooms

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/format/bitmap"
	"github.com/kotorkit/kotorkit/geom"
)

// texelsPerMetre is the detail of lightmaps.
const texelsPerMetre = 4

// A lamp is a source of baked light.
type lamp struct {
	position, color geom.Vec3
	reach           float64
}

// sun stands in the south-west, so far away that it does not fade.
var sun = lamp{geom.Vec3{-620, -410, 670}, geom.Vec3{1.5, 0.98, 0.56}, 1e6}

func (f *face) lit() bool { return !f.material.glows() && !f.material.clear }

// pack gives each lit face its stretch of a lightmap, and returns the side of
// the smallest square one that holds them all.
func pack(faces []face) int {
	var lit []*face
	for i := range faces {
		if f := &faces[i]; f.lit() {
			size := f.high.Sub(f.low).Mul(texelsPerMetre)
			f.columns, f.rows = int(size[0]+0.01)+2, int(size[1]+0.01)+2
			lit = append(lit, f)
		}
	}
	slices.SortStableFunc(lit, func(a, b *face) int { return cmp.Compare(b.rows, a.rows) })
	side := 32
	for !shelve(lit, side) {
		side *= 2
	}
	return side
}

// shelve lays faces in rows, and reports whether they fit.
func shelve(faces []*face, side int) bool {
	column, row, next := 0, 0, 0
	for _, f := range faces {
		if column+f.columns > side {
			column, row = 0, next
		}
		f.column, f.row = column, row
		column, next = column+f.columns, max(next, row+f.rows)
		if column > side || next > side {
			return false
		}
	}
	return true
}

// lightmapUV puts the edges of a face on the middles of its outer texels, so
// that no neighbour in the lightmap bleeds in.
func (f *face) lightmapUV(p geom.Vec3, side int) geom.Vec2 {
	share := material{}.uv(f.flatten(p), f.low, f.high)
	return geom.Vec2{
		geom.Round((float64(f.column)+0.5+share[0]*float64(f.columns-1))/float64(side), 7),
		geom.Round((float64(f.row)+0.5+share[1]*float64(f.rows-1))/float64(side), 7),
	}
}

// An oven works out the light in a room. Shadows and dark corners are smooth
// functions of distance, so they need no samples and have no noise.
type oven struct {
	*builder
	design *Design
}

func (o oven) bake(side int) *bitmap.Image {
	m := bitmap.New(side, side)
	for at := 0; at < len(m.Pix); at += 4 {
		copy(m.Pix[at:], []byte{96, 96, 96, 255})
	}
	for i := range o.faces {
		f := &o.faces[i]
		if !f.lit() {
			continue
		}
		size, origin := f.high.Sub(f.low), f.normal.Mul(f.normal.Dot(f.polygons[0][0])+0.01)
		for row := range f.rows {
			start := origin.Add(f.up.Mul(f.low[1] + size[1]*float64(row)/float64(f.rows-1)))
			for column := range f.columns {
				light := o.light(f, start.Add(f.right.Mul(f.low[0]+size[0]*float64(column)/float64(f.columns-1))))
				at := 4 * ((f.row+row)*side + f.column + column)
				m.Pix[at], m.Pix[at+1], m.Pix[at+2] = expose(light[2]), expose(light[1]), expose(light[0])
			}
		}
	}
	return m
}

// expose maps any amount of light to a level, as film does.
func expose(light float64) byte {
	light *= 1.7
	return byte(255 * light / math.Sqrt(1+light*light))
}

// light returns what falls on a point of a face.
func (o oven) light(f *face, p geom.Vec3) geom.Vec3 {
	// Some of each lamp's light arrives by way of the walls, from all sides.
	const bounced = 0.14
	sum := o.design.ambient
	for i := range o.lamps {
		l := &o.lamps[i]
		to := l.position.Sub(p)
		square := to.LenSqr() + 1e-9
		fade := 1 - square/(l.reach*l.reach)
		if fade <= 0 {
			continue
		}
		distance, share := math.Sqrt(square), bounced
		if facing := to.Dot(f.normal) / distance; facing > 0 {
			share += facing * o.unshadowed(f, p, to.Mul(1/distance), distance)
		}
		sum = sum.Add(l.color.Mul(share * fade * fade * fade))
	}
	fromWall := o.fromWall(p)
	if d := o.design; !d.open { // the strip of light along the top of the walls
		above := p[2] - d.height
		sum = sum.Add(d.accent.glow.Mul(0.3 / (1 + 2.5*(fromWall*fromWall+above*above))))
	}
	return sum.Mul(o.openness(f, p, fromWall))
}

// unshadowed returns the share of a lamp that a point sees. A ray that cuts just
// a corner off a solid is half shadowed, and the farther away the softer.
func (o oven) unshadowed(f *face, p, direction geom.Vec3, distance float64) float64 {
	// The nudge keeps a ray along an axis from dividing by zero.
	inverse := geom.Vec3{1 / (direction[0] + 1e-7), 1 / (direction[1] + 1e-7), 1 / (direction[2] + 1e-7)}
	share := 1.0
	for i := range o.solids {
		if i+1 == f.owner {
			continue
		}
		box, enters, leaves := &o.solids[i], 0.0, distance
		for k, scale := range inverse {
			in, out := (box.Min[k]-p[k])*scale, (box.Max[k]-p[k])*scale
			if scale < 0 {
				in, out = out, in
			}
			if in > enters {
				enters = in
			}
			if out < leaves {
				leaves = out
			}
		}
		if blur := 0.1 + 0.2*enters; enters < distance && enters-leaves < blur {
			share *= ease(0.5 + (enters-leaves)/(2*blur))
		}
	}
	return share
}

func (o oven) fromWall(p geom.Vec3) float64 {
	nearest, from := math.Inf(1), o.design.outline[len(o.design.outline)-1]
	p[2] = 0
	for _, to := range o.design.outline {
		nearest = min(nearest, geom.Segment{A: from, B: to}.Nearest(p).Sub(p).LenSqr())
		from = to
	}
	return math.Sqrt(nearest)
}

// openness darkens the places where floors meet walls and furniture.
func (o oven) openness(f *face, p geom.Vec3, fromWall float64) float64 {
	const reach = 0.9
	near := p[2]
	if f.normal[2] > 0.5 && p[2] < 0.1 {
		near = fromWall
		for _, way := range o.design.Doorways { // no wall stands there
			near = max(near, way.Width/2+0.5-geom.Distance(p, geom.Flat(way.Position)))
		}
		for i := range o.solids {
			if box := &o.solids[i]; box.Min[2] < 0 && box.Grown(reach).Contains(p) {
				near = min(near, math.Hypot(max(box.Min[0]-p[0], p[0]-box.Max[0], 0), max(box.Min[1]-p[1], p[1]-box.Max[1], 0)))
			}
		}
	}
	return 0.55 + 0.45*ease(near/reach)
}

// ease rises smoothly from 0 to 1 as t does.
func ease(t float64) float64 {
	t = max(0, min(1, t))
	return t * t * (3 - 2*t)
}
