package geom

// A Placement takes a thing from its own frame into the world: mirror, then
// turn about Z, then move. The zero value changes nothing.
type Placement struct {
	Position Vec3
	Rotation float64 // degrees
	FlipX    bool    // negate X
	FlipY    bool    // negate Y
}

// Mirrored reports whether the placement turns faces inside out. Flipping both
// axes does not: that is a half turn.
func (p Placement) Mirrored() bool { return p.FlipX != p.FlipY }

// Canonical returns the same placement without FlipY, and with its rotation
// from 0 up to 360.
func (p Placement) Canonical() Placement {
	if p.FlipY {
		p.FlipX, p.FlipY, p.Rotation = !p.FlipX, false, p.Rotation+180
	}
	p.Rotation = Wrap(p.Rotation)
	return p
}

// Heading returns where a direction of the thing points in the world.
func (p Placement) Heading(degrees float64) float64 {
	p = p.Canonical()
	if p.FlipX {
		degrees = 180 - degrees
	}
	return Wrap(degrees + p.Rotation)
}

// Then returns the placement that does p and then outer.
func (p Placement) Then(outer Placement) Placement {
	p, outer = p.Canonical(), outer.Canonical()
	if outer.FlipX {
		p.Rotation = -p.Rotation
	}
	return Placement{
		Position: outer.Point(p.Position),
		Rotation: Wrap(p.Rotation + outer.Rotation),
		FlipX:    p.FlipX != outer.FlipX,
	}
}

// Inverse returns the placement that undoes p.
func (p Placement) Inverse() Placement {
	p = p.Canonical()
	inverse := Placement{Rotation: p.Rotation, FlipX: p.FlipX}
	if !p.FlipX {
		inverse.Rotation = Wrap(-p.Rotation)
	}
	inverse.Position = inverse.Point(p.Position).Mul(-1)
	return inverse
}

// Point returns where a point of the thing lies in the world. For many points,
// take the [Placement.Frame] once.
func (p Placement) Point(v Vec3) Vec3 { return p.Frame().Point(v) }

// Frame returns the placement in the form that is quick to apply.
func (p Placement) Frame() Frame {
	p = p.Canonical()
	x := Toward(p.Rotation)
	frame := Frame{X: x.Vec2(), Y: Vec2{-x[1], x[0]}, Origin: p.Position}
	if p.FlipX {
		frame.X = frame.X.Mul(-1)
	}
	return frame
}

// A Frame is a [Placement] as a matrix: where the thing's axes and origin lie.
type Frame struct {
	X, Y   Vec2
	Origin Vec3
}

// Direction mirrors and turns v without moving it.
func (f Frame) Direction(v Vec3) Vec3 {
	x, y := f.turn(v[0], v[1])
	return Vec3{x, y, v[2]}
}

func (f *Frame) turn(x, y float64) (float64, float64) {
	// The conversions stop arm64 from fusing a multiplication into the
	// addition, which would change the last bit.
	return float64(f.X[0]*x) + float64(f.Y[0]*y), float64(f.X[1]*x) + float64(f.Y[1]*y)
}

// Point mirrors, turns and moves v.
func (f Frame) Point(v Vec3) Vec3 {
	f.Place(&v)
	return v
}

// Place is [Frame.Point] in place, which is quicker where there are many.
func (f *Frame) Place(v *Vec3) {
	x, y := f.turn(v[0], v[1])
	v[0], v[1], v[2] = x+f.Origin[0], y+f.Origin[1], v[2]+f.Origin[2]
}

// Box returns the smallest upright box around the placed b.
func (f Frame) Box(b Box) Box {
	if b.IsEmpty() {
		return b
	}
	return BoxOf(f.Point(b.Min), f.Point(b.Max),
		f.Point(Vec3{b.Min[0], b.Max[1], b.Min[2]}), f.Point(Vec3{b.Max[0], b.Min[1], b.Min[2]}))
}
