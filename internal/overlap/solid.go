package overlap

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A Solid is a body in the world.
type Solid struct {
	body  *Body
	frame geom.Frame
	box   geom.Box
	// margin is how many cells deeper than usual another solid must reach into it.
	margin int
}

// At returns the body at a placement.
func (b *Body) At(p geom.Placement) Solid {
	frame := p.Frame()
	return Solid{body: b, frame: frame, box: frame.Box(b.box)}
}

// Box returns a box around all of the solid.
func (s *Solid) Box() geom.Box { return s.box }

// Meets reports whether two solids overlap, and a place where they do.
func (s *Solid) Meets(other *Solid) (at geom.Vec3, overlap bool) {
	if column := s.box.Column(); s.box.IsEmpty() || !column.Touches(&other.box) {
		return geom.Vec3{}, false
	}
	if at, ok := s.enters(other, intrusion{surfaces: &s.body.surfaces, space: &other.body.space}); ok {
		return at, true
	}
	if at, ok := other.enters(s, intrusion{surfaces: &other.body.surfaces, space: &s.body.space}); ok {
		return at, true
	}
	if s.margin == 0 && other.margin == 0 { // a module's walled-up doorways cannot be told
		if at, ok := s.lapsOver(other); ok {
			return at, true
		}
		if at, ok := other.lapsOver(s); ok {
			return at, true
		}
	}
	if s.isLevelWith(other) {
		return geom.Vec3{}, false
	}
	return s.SharesFloor(other)
}

// isLevelWith reports whether all the ground of both is floor at about one
// height, where it cannot overlap unless their spaces do.
func (s *Solid) isLevelWith(other *Solid) bool {
	if s.body.unwalkable != nil || other.body.unwalkable != nil {
		return false
	}
	a, b := s.frame.Box(s.body.floorBox), other.frame.Box(other.body.floorBox)
	return max(a.Max[2]-b.Min[2], b.Max[2]-a.Min[2]) < headroom/2
}

// Holds reports whether a point lies in the solid's space.
func (s *Solid) Holds(p geom.Vec3) bool {
	if !s.box.Contains(p) {
		return false
	}
	b := s.body
	local := s.toLocal(p.Sub(s.frame.Point(b.origin)))
	x, y := int(math.Floor(local[0]/b.cell)), int(math.Floor(local[1]/b.cell))
	if b.space.count(rect{x, y, x + 1, y + 1}.within(&b.grid)) == 0 {
		return false
	}
	space, z := b.space.spans[y*b.columns+x], b.height(p[2]-s.frame.Origin[2])
	return space.low <= z && z <= space.high
}

// toLocal takes a direction in the world to the plan of the solid's own frame.
func (s *Solid) toLocal(v geom.Vec3) geom.Vec2 {
	x, y := s.frame.X, s.frame.Y
	return geom.Vec2{float64(v[0]*x[0]) + float64(v[1]*x[1]), float64(v[0]*y[0]) + float64(v[1]*y[1])}
}

// SharesFloor reports whether the walkable floor of one solid overlaps any ground
// of the other as seen from above, and a place where it does.
func (s *Solid) SharesFloor(other *Solid) (at geom.Vec3, shared bool) {
	// Floors that are joined lap a little.
	const depth = 2
	for _, pair := range [...][2]*Solid{{s, other}, {other, s}} {
		guest, host := pair[0], pair[1]
		for _, ground := range [...]*layer{&guest.body.floor, guest.body.unwalkable} {
			if ground == nil {
				continue
			}
			if at, ok := guest.enters(host, intrusion{surfaces: ground, space: &host.body.floor, margin: depth, inPlan: true}); ok {
				return at, true
			}
		}
	}
	return geom.Vec3{}, false
}

// enters looks for a cell of a layer of s that lies in a layer of host. search
// comes with those layers and the terms.
func (s *Solid) enters(host *Solid, search intrusion) (geom.Vec3, bool) {
	guest := s.body
	corner := s.frame.Point(guest.origin).Sub(host.frame.Point(host.body.origin))
	// Copies of one room often stand a whole number of half cells apart. The nudge
	// keeps rounding from deciding such a case.
	corner = corner.Add(geom.Vec3{0.00137, 0.00071, 0.00137})
	fixed := func(v geom.Vec2, scale float64) [2]int64 {
		return [2]int64{int64(math.Round(v[0] * scale * one)), int64(math.Round(v[1] * scale * one))}
	}
	ratio := guest.cell / host.body.cell
	search.guest, search.host = &guest.grid, &host.body.grid
	search.corner = fixed(host.toLocal(corner), 1/host.body.cell)
	search.x, search.y = fixed(host.toLocal(s.frame.X.Vec3(0)), ratio), fixed(host.toLocal(s.frame.Y.Vec3(0)), ratio)
	search.rise = int(math.Round(corner[2] * heightSteps))
	search.margin += host.margin + int(math.Ceil(max(0, ratio-1)/2))
	if !search.find(rect{0, 0, guest.columns, guest.rows}) {
		return geom.Vec3{}, false
	}
	return s.frame.Point(search.found), true
}

// An intrusion is a search in integers of which one stands for a cell of the host.
type intrusion struct {
	guest, host     *grid
	surfaces, space *layer
	corner, x, y    [2]int64 // the guest's grid in the host's
	rise            int      // how many steps of height the guest's grid is above the host's
	margin          int      // how many cells deep the surfaces must be; more if its own cells are coarser
	inPlan          bool     // heights do not count
	found           geom.Vec3
}

const (
	oneBits = 20
	one     = 1 << oneBits
)

// find halves a rect of the guest's cells for as long as it has surfaces over the
// host's space.
func (in *intrusion) find(r rect) bool {
	if in.surfaces.count(r) == 0 {
		return false
	}
	if in.space.count(in.under(r).within(in.host)) == 0 {
		return false
	}
	const fewCells = 48
	first, second := r, r
	switch width, depth := r.x1-r.x0, r.y1-r.y0; {
	case width*depth <= fewCells:
		return in.scan(r)
	case width > depth:
		first.x1, second.x0 = r.x0+width/2, r.x0+width/2
	default:
		first.y1, second.y0 = r.y0+depth/2, r.y0+depth/2
	}
	return in.find(first) || in.find(second)
}

// under returns the host's cells that the middles of the cells in r lie among.
func (in *intrusion) under(r rect) rect {
	var low, high [2]int
	for k := range 2 {
		// All is doubled here, as the middles lie at halves.
		middle := 2*in.corner[k] + int64(r.x0+r.x1)*in.x[k] + int64(r.y0+r.y1)*in.y[k]
		reach := int64(r.x1-r.x0-1)*max(in.x[k], -in.x[k]) + int64(r.y1-r.y0-1)*max(in.y[k], -in.y[k])
		low[k], high[k] = int((middle-reach)>>(oneBits+1)), int((middle+reach)>>(oneBits+1))+1
	}
	return rect{low[0], low[1], high[0], high[1]}
}

// scan tests each cell of r.
func (in *intrusion) scan(r rect) bool {
	for y := r.y0; y < r.y1; y++ {
		// Doubled, as in under.
		u := 2*in.corner[0] + int64(2*r.x0+1)*in.x[0] + int64(2*y+1)*in.y[0]
		v := 2*in.corner[1] + int64(2*r.x0+1)*in.x[1] + int64(2*y+1)*in.y[1]
		for i, surfaces := range in.surfaces.spans[y*in.guest.columns:][r.x0:r.x1] {
			column, row := int(u>>(oneBits+1)), int(v>>(oneBits+1))
			u, v = u+2*in.x[0], v+2*in.x[1]
			if uint(column) >= uint(in.host.columns) || uint(row) >= uint(in.host.rows) {
				continue
			}
			space := in.space.spans[row*in.host.columns+column]
			low := max(int(surfaces.low), int(space.low)-in.rise)
			if in.inPlan && !surfaces.isEmpty() {
				low = int(surfaces.low)
			} else if low > min(int(surfaces.high), int(space.high)-in.rise) {
				continue
			}
			if around := (rect{column, row, column + 1, row + 1}).grown(in.margin); in.space.count(around.within(in.host)) == around.area() {
				in.found = in.guest.at(float64(r.x0+i)+0.5, float64(y)+0.5).Add(geom.Vec3{0, 0, float64(low) / heightSteps})
				return true
			}
		}
	}
	return false
}
