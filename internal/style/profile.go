package style

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/mesh"
)

// A Profile is the cross-section of a wall, from the floor up. Swept along a
// line, it gives skirting, panels, light strips and coving as the room has them.
type Profile []Band

// A Band is a flat part of a profile. Its surface's u runs to the right along
// the wall, and its v is the height.
type Band struct {
	Surface
	Bottom, Top Point
}

// A Point of a profile lies so far before the wall's plane, and so high.
type Point struct{ Depth, Z float64 }

func (b *Band) height() float64 { return b.Top.Z - b.Bottom.Z }

func (b *Band) at(z float64) Point {
	return Point{b.Bottom.Depth + (b.Top.Depth-b.Bottom.Depth)*(z-b.Bottom.Z)/b.height(), z}
}

// moved returns the band between other heights, with its texture stretched to them.
func (b Band) moved(bottom, top float64) Band {
	scale := b.height() / (top - bottom)
	b.Origin, b.V = b.uv(0, b.Bottom.Z-bottom*scale), b.V.Mul(scale)
	b.Bottom.Z, b.Top.Z = bottom, top
	return b
}

// Height returns how high the wall is.
func (p Profile) Height() float64 { return p[len(p)-1].Top.Z }

// Depth returns how far the wall stands out, at most, below a height.
func (p Profile) Depth(below float64) (depth float64) {
	for i := range p {
		if b := &p[i]; b.Bottom.Z < below {
			depth = max(depth, b.Bottom.Depth, b.at(min(below, b.Top.Z)).Depth)
		}
	}
	return depth
}

// main returns the number of the band that makes up most of the wall.
func (p Profile) main() (best int) {
	size := func(b *Band) float64 {
		if b.Glow != (geom.Vec3{}) {
			return b.height() / 10
		}
		return b.height() - 2*math.Abs(b.Top.Depth-b.Bottom.Depth)
	}
	for i := range p {
		if size(&p[i]) > size(&p[best]) {
			best = i
		}
	}
	return best
}

// Main returns the surface that makes up most of the wall.
func (p Profile) Main() Surface { return p[p.main()].Surface }

// WithHeight returns the wall at another height. Its main band is repeated and
// stretched by a third at most; a wall that is still too high loses its top.
func (p Profile) WithHeight(height float64) Profile {
	main := p.main()
	old := p[main].height()
	wanted := old + height - p.Height()
	count := max(1, math.Round(wanted/old))
	if wanted < 0.7*old {
		wanted = old
	}
	out := slices.Clone(p[:main])
	for i := 0.0; i < count; i++ {
		out = append(out, p[main].moved(p[main].Bottom.Z+wanted*i/count, p[main].Bottom.Z+wanted*(i+1)/count))
	}
	for _, b := range p[main+1:] {
		out = append(out, b.moved(b.Bottom.Z+wanted-old, b.Top.Z+wanted-old))
	}
	out = slices.DeleteFunc(out, func(b Band) bool { return b.Bottom.Z > height-0.001 })
	last := &out[len(out)-1]
	last.Top = last.at(height)
	return out
}

// WithDepth returns the wall flattened, if need be, so that it stands out no
// further than low up to a person's height, and high above that.
func (p Profile) WithDepth(low, high float64) Profile {
	scale := min(1, low/max(p.Depth(PersonHeight), 1e-9), high/max(p.Depth(p.Height()), 1e-9))
	out := slices.Clone(p)
	for i := range out {
		out[i].Bottom.Depth *= scale
		out[i].Top.Depth *= scale
	}
	return out
}

// PersonHeight is up to where a wall must keep clear of the walkmesh, in metres.
const PersonHeight = 1.9

// A Post is one end of a stretch of wall.
type Post struct {
	Foot geom.Vec3 // in the wall's plane
	// Inward is the step for each metre of depth: at a corner, its miter.
	Inward geom.Vec3
	// Stretch scales the heights. Zero means 1.
	Stretch float64
}

// At returns where a point of the profile lies at the post.
func (p Post) At(point Point) geom.Vec3 {
	return p.Foot.Add(p.Inward.Mul(point.Depth)).Add(up.Mul(point.Z * cmp.Or(p.Stretch, 1)))
}

// Sweep draws the wall from one post to another, to be seen from its left. along
// is how many metres of wall come before it.
func (p Profile) Sweep(c Canvas, from, to Post, along float64) {
	direction := geom.Unit(geom.Flat(to.Foot.Sub(from.Foot)))
	quad := func(s *Surface, low, high Point, lowV, highV float64) {
		polygon := make(mesh.Polygon, 4)
		for i, corner := range [4]geom.Vec3{to.At(low), from.At(low), from.At(high), to.At(high)} {
			polygon[i] = s.Vertex(corner, -along-corner.Sub(from.Foot).Dot(direction), [2]float64{lowV, highV}[i/2])
		}
		c(s.Material, polygon)
	}
	for i := range p {
		b := &p[i]
		quad(&b.Surface, b.Bottom, b.Top, b.Bottom.Z, b.Top.Z)
		if i+1 == len(p) || b.Top == p[i+1].Bottom {
			continue
		}
		// A ledge belongs to the band that stands out, and shows the edge of its texture.
		next := &p[i+1]
		width := math.Abs(next.Bottom.Depth - b.Top.Depth)
		if next.Bottom.Depth > b.Top.Depth {
			quad(&next.Surface, b.Top, next.Bottom, b.Top.Z+min(width, next.height()), b.Top.Z)
		} else {
			quad(&b.Surface, b.Top, next.Bottom, b.Top.Z, b.Top.Z-min(width, b.height()))
		}
	}
}

// reaching returns the wall with its main band repeated, if it is far too low for a height.
func (p Profile) reaching(top float64) Profile {
	if top > p.Height()+0.5 {
		return p.WithHeight(min(top, 50))
	}
	return p
}

// Between returns the wall cut off or drawn out to two heights, with its bands where they were.
func (p Profile) Between(bottom, top float64) Profile {
	p = slices.DeleteFunc(slices.Clone(p.reaching(top)), func(b Band) bool { return b.Bottom.Z > max(0, top-0.001) })
	last := &p[len(p)-1]
	last.Top = Point{last.at(min(top, last.Top.Z)).Depth, top}
	below := p[0]
	below.Bottom.Z, below.Top = bottom, below.Bottom
	if below.height() <= 0 {
		return p
	}
	return append(Profile{below}, p...)
}

// DrawFlat draws an upright polygon with the wall's bands, but without their relief.
func (p Profile) DrawFlat(c Canvas, corners ...geom.Vec3) {
	p = p.reaching(geom.BoxOf(corners...).Max[2])
	rest := mesh.PolygonOf(corners...)
	for i := 0; rest != nil; i++ {
		part := rest
		if rest = nil; i < len(p)-1 {
			rest, part = part.Split(mesh.Plane{Normal: up, Offset: p[i].Top.Z})
		}
		p[i].Draw(c, part.Corners()...)
	}
}
