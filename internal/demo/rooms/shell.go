package rooms

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// The measures that all rooms share, in metres.
const (
	panelHeight = 3.0  // of the wall texture
	cove        = 0.75 // the slope between wall and ceiling, up and inwards
	frameWidth  = 0.25
	frameDepth  = 0.125
	ribSpacing  = 4.0
)

// A side is one wall of a room, as seen from a frame at its middle in which the
// room lies towards +Y.
type side struct {
	middle   geom.Vec3
	turn     float64
	half     float64
	openings []opening // from -X to +X
}

// An opening is a doorway or a window in a side.
type opening struct {
	x, half, sill, top, depth float64
	doorway                   bool
}

// sides returns the room's walls, each with the openings that lie behind it.
func (d *Design) sides() []side {
	sides := make([]side, len(d.outline))
	for i, a := range d.outline {
		edge := geom.Segment{A: a, B: d.outline[(i+1)%len(d.outline)]}
		s := side{middle: edge.At(0.5), turn: geom.Round(geom.Heading(edge.Direction()), decimals), half: edge.Length() / 2}
		toSide := geom.Placement{Position: s.middle, Rotation: s.turn}.Inverse()
		for _, way := range d.Doorways {
			p := toSide.Point(way.Position)
			if geom.Turn(way.Heading+90, s.turn) == 0 && math.Abs(p[0]) < s.half {
				s.openings = append(s.openings, opening{p[0], way.Width / 2, 0, way.Height, -p[1], true})
			}
		}
		for _, window := range d.windows {
			if edge.Distance(window) < 0.01 {
				s.openings = append(s.openings, opening{toSide.Point(window)[0], 1.375, 0.75, 2.5, 1.5, false})
			}
		}
		slices.SortFunc(s.openings, func(a, b opening) int { return cmp.Compare(a.x, b.x) })
		sides[i] = s
	}
	return sides
}

// shell builds the floor, the walls and the ceiling.
func (d *Design) shell(b *builder) {
	b.surface(d.floor, geom.Vec3{1}, triangulate(d.outline))
	for _, s := range d.sides() {
		b.at(s.middle[0], s.middle[1], s.turn, func() { d.side(b, s) })
	}
	top := raised(d.outline, d.height)
	if d.open {
		b.band(trim, raised(inset(d.outline, -0.5), d.height), top)
		return
	}
	lid := raised(inset(d.outline, cove), d.height+cove)
	b.band(upperWall, reversed(top), reversed(lid))
	triangles := triangulate(lid)
	for i := range triangles {
		triangles[i] = reversed(triangles[i])
	}
	b.surface(ceiling, geom.Vec3{1}, triangles)
}

func (d *Design) side(b *builder, s side) {
	from := -s.half
	for _, o := range s.openings {
		d.stretch(b, from, o.x-o.half)
		b.panelling(o.x-o.half, o.x+o.half, 0, o.sill)
		b.panelling(o.x-o.half, o.x+o.half, o.top, d.height)
		b.at(o.x, 0, 0, func() { d.opening(b, o) })
		from = o.x + o.half
	}
	d.stretch(b, from, s.half)
	if !d.open && (len(s.openings) == 0 || s.openings[0].top+frameWidth < d.height) {
		b.sheet(d.accent, -s.half, s.half, 0.02, d.height-0.09, d.height-0.01)
	}
}

// stretch builds a wall without openings, with a rib and a lamp every few metres.
func (d *Design) stretch(b *builder, x0, x1 float64) {
	b.panelling(x0, x1, 0, d.height)
	ribs := int((x1-x0)/ribSpacing + 0.3)
	for i := range ribs {
		b.at(x0+(x1-x0)*(float64(i)+0.5)/float64(ribs), 0, 0, func() {
			b.box(trim, -0.1875, -0.01, 0, 0.1875, frameDepth, d.height)
			b.box(d.sconce, -0.0625, frameDepth, 1.625, 0.0625, frameDepth+0.05, 2.375)
			b.light(d.sconce, geom.Vec3{0, 0.6, 2}, 0.6, 3.75)
		})
	}
}

func (b *builder) panelling(x0, x1, z0, z1 float64) {
	b.sheet(wall, x0, x1, 0, z0, min(z1, panelHeight))
	b.sheet(upperWall, x0, x1, 0, max(z0, panelHeight), z1)
}

// opening builds a frame, and the passage or the niche behind it.
func (d *Design) opening(b *builder, o opening) {
	for _, x := range []float64{-o.half - frameWidth, o.half} {
		b.box(trim, x, 0, o.sill, x+frameWidth, frameDepth, o.top)
	}
	b.box(trim, -o.half-frameWidth, 0, o.top, o.half+frameWidth, frameDepth, o.top+frameWidth)
	lining := upperWall
	if o.doorway && o.depth > 1 {
		lining = wall
	}
	b.at(-o.half, 0, -90, func() { b.sheet(lining, 0, o.depth, 0, o.sill, o.top) })
	b.at(o.half, 0, 90, func() { b.sheet(lining, -o.depth, 0, 0, o.sill, o.top) })
	plan := rectangle(-o.half, -o.depth, o.half, 0)
	b.polygon(ceiling, reversed(raised(plan, o.top))...)
	if !o.doorway {
		b.greenhouse(o)
		return
	}
	const threshold = 0.25
	b.polygon(hazard, rectangle(-o.half, -o.depth, o.half, threshold-o.depth)...)
	b.polygon(plates, rectangle(-o.half, threshold-o.depth, o.half, 0)...)
	b.sheet(blueLamp, -0.5, 0.5, frameDepth+0.01, o.top+0.07, o.top+frameWidth-0.07)
	// The same light at every seam makes any two rooms match there.
	b.light(whiteLamp, geom.Vec3{0, 0.6 - o.depth, o.top - 0.4}, 0.55, 4.5)
}

// greenhouse fills a niche with plants, behind glass.
func (b *builder) greenhouse(o opening) {
	b.box(trim, -o.half-frameWidth, 0, o.sill-0.125, o.half+frameWidth, frameDepth, o.sill)
	b.sheet(upperWall, -o.half, o.half, -o.depth, o.sill, o.top)
	b.polygon(leaves, raised(rectangle(-o.half, -o.depth, o.half, 0), o.sill)...)
	b.box(greenLamp, -1, -0.875, o.top-0.06, 1, -0.625, o.top-0.01)
	for i, x := range []float64{-0.875, 0, 0.875} {
		b.at(x, -0.8, 25*x, func() { b.shrub(0.42, o.sill, 0.8+0.35*float64((i+int(o.x+9))%3)/2) })
	}
	b.sheet(glass, -o.half, o.half, -0.05, o.sill, o.top)
	b.light(greenLamp, geom.Vec3{0, -0.2, o.top - 0.4}, 0.7, 4.5)
	b.light(whiteLamp, geom.Vec3{0, -0.2, o.top - 0.4}, 0.7, 2.5)
}
