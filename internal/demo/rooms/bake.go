package rooms

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

// texelsPerMetre is the detail of lightmaps.
const texelsPerMetre = 4

// A lamp is a source of baked light.
type lamp struct {
	position, color geom.Vec3
	reach           float64
	solids          []int // those within its reach
}

// sun stands in the south-west, so far away that it does not fade.
var sun = lamp{position: geom.Vec3{-620, -410, 670}, color: geom.Vec3{1.5, 0.98, 0.56}, reach: 1e6}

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
	design     *Design
	walls      footprint
	footprints []footprint // of the obstacles
}

// duskReach is how far, in metres, the dark of a corner spreads.
const duskReach = 0.9

func newOven(b *builder, d *Design) *oven {
	o := &oven{builder: b, design: d, walls: newFootprint(d.outline)}
	for _, outline := range b.obstacles {
		o.footprints = append(o.footprints, newFootprint(outline))
	}
	for i := range b.lamps {
		l := &b.lamps[i]
		for k, solid := range b.solids {
			if solid.Grown(l.reach).Contains(l.position) {
				l.solids = append(l.solids, k)
			}
		}
	}
	return o
}

// A footprint is an outline on the floor, ready for many questions.
type footprint struct {
	around geom.Box
	edges  []edge
}

type edge struct{ x, y, alongX, alongY, length float64 }

func newFootprint(outline []geom.Vec3) footprint {
	f := footprint{around: geom.BoxOf(outline...).Grown(duskReach)}
	for i, p := range outline {
		d := outline[(i+1)%len(outline)].Sub(p)
		f.edges = append(f.edges, edge{p[0], p[1], d[0] / d.Len(), d[1] / d.Len(), d.Len()})
	}
	return f
}

// outside returns how far p is from the outline in plan. It is negative inside
// one that is convex.
func (f *footprint) outside(p geom.Vec3) float64 {
	nearest, sign := math.Inf(1), -1.0
	for i := range f.edges {
		e := &f.edges[i]
		x, y := p[0]-e.x, p[1]-e.y
		along, left := x*e.alongX+y*e.alongY, y*e.alongX-x*e.alongY
		if left < 0 {
			sign = 1
		}
		if along > e.length {
			along -= e.length
		} else if along > 0 {
			along = 0
		}
		if square := along*along + left*left; square < nearest {
			nearest = square
		}
	}
	return sign * math.Sqrt(nearest)
}

func (o *oven) bake(side int) *bitmap.Image {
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
func (o *oven) light(f *face, p geom.Vec3) geom.Vec3 {
	// Some of each lamp's light arrives by way of the walls, from all sides.
	const bounced = 0.14
	sum := o.design.ambient
	for i := range o.lamps {
		l := &o.lamps[i]
		x, y, z := l.position[0]-p[0], l.position[1]-p[1], l.position[2]-p[2]
		square := x*x + y*y + z*z + 1e-9
		fade := 1 - square/(l.reach*l.reach)
		if fade <= 0 {
			continue
		}
		distance, share := math.Sqrt(square), bounced
		if facing := (x*f.normal[0] + y*f.normal[1] + z*f.normal[2]) / distance; facing > 0 {
			share += facing * o.unshadowed(f, l, &p, distance)
		}
		share *= fade * fade * fade
		for k := range sum {
			sum[k] += share * l.color[k]
		}
	}
	fromWall := math.Abs(o.walls.outside(p))
	if d := o.design; !d.open { // the strip of light along the top of the walls
		above := p[2] - d.height
		sum = sum.Add(d.accent.glow.Mul(0.3 / (1 + 2.5*(fromWall*fromWall+above*above))))
	}
	return sum.Mul(o.openness(f, p, fromWall))
}

// unshadowed returns the share of a lamp that a point sees. A ray that cuts just
// a corner off a solid is half shadowed, and the farther away the softer.
func (o *oven) unshadowed(f *face, l *lamp, p *geom.Vec3, distance float64) float64 {
	// The nudge keeps a ray along an axis from dividing by zero.
	var inverse geom.Vec3
	for k := range inverse {
		inverse[k] = distance / (l.position[k] - p[k] + 1e-7)
	}
	share := 1.0
	for _, i := range l.solids {
		if i+1 == f.owner {
			continue
		}
		box, enters, leaves := &o.solids[i], 0.0, distance
		for k, scale := range &inverse {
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

// openness darkens the places where floors meet walls and furniture.
func (o *oven) openness(f *face, p geom.Vec3, fromWall float64) float64 {
	near := p[2]
	if f.normal[2] > 0.5 && p[2] < 0.1 {
		near = fromWall
		for _, way := range o.design.Doorways { // no wall stands there
			near = max(near, way.Width/2+0.5-geom.Distance(p, geom.Flat(way.Position)))
		}
		for _, obstacle := range o.footprints {
			if obstacle.around.Contains(p) {
				near = min(near, obstacle.outside(p))
			}
		}
	}
	return 0.55 + 0.45*ease(near/duskReach)
}

// ease rises smoothly from 0 to 1 as t does.
func ease(t float64) float64 {
	t = max(0, min(1, t))
	return t * t * (3 - 2*t)
}
