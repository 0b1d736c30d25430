package geom

import "math"

// A Box is the space between two corners, with sides along the axes.
type Box struct{ Min, Max Vec3 }

// BoxOf returns the smallest box around the points. Without any it returns the
// empty box, from which others are grown.
func BoxOf(points ...Vec3) Box {
	inf := math.Inf(1)
	b := Box{Vec3{inf, inf, inf}, Vec3{-inf, -inf, -inf}}
	for i := range points {
		b.grow(&points[i], &points[i])
	}
	return b
}

// BoxOf32 is [BoxOf] for points as files store them.
func BoxOf32(points [][3]float32) Box {
	inf := float32(math.Inf(1))
	left, near, low, right, far, high := inf, inf, inf, -inf, -inf, -inf
	for i := range points {
		p := &points[i]
		left, right = widened(left, right, p[0])
		near, far = widened(near, far, p[1])
		low, high = widened(low, high, p[2])
	}
	return Box{From32([3]float32{left, near, low}), From32([3]float32{right, far, high})}
}

func widened(low, high, v float32) (float32, float32) {
	if v < low {
		low = v
	}
	if v > high {
		high = v
	}
	return low, high
}

// Add grows the box to hold p.
func (b *Box) Add(p Vec3) { b.grow(&p, &p) }

// Join grows the box to hold other.
func (b *Box) Join(other Box) { b.grow(&other.Min, &other.Max) }

func (b *Box) grow(low, high *Vec3) {
	for k := range 3 {
		if low[k] < b.Min[k] {
			b.Min[k] = low[k]
		}
		if high[k] > b.Max[k] {
			b.Max[k] = high[k]
		}
	}
}

// IsEmpty reports whether the box holds no point.
func (b Box) IsEmpty() bool { return b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2] }

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{Vec3{b.Min[0] - margin, b.Min[1] - margin, b.Min[2] - margin}, Vec3{b.Max[0] + margin, b.Max[1] + margin, b.Max[2] + margin}}
}

// Column returns the box stretched without end up and down, for searches in plan.
func (b Box) Column() Box {
	b.Min[2], b.Max[2] = math.Inf(-1), math.Inf(1)
	return b
}

// Center returns the middle of the box.
func (b Box) Center() Vec3 {
	return Vec3{(b.Min[0] + b.Max[0]) / 2, (b.Min[1] + b.Max[1]) / 2, (b.Min[2] + b.Max[2]) / 2}
}

// Size returns the length of the box along each axis.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Touches reports whether the boxes share a point.
func (b *Box) Touches(other *Box) bool {
	return b.Min[0] <= other.Max[0] && other.Min[0] <= b.Max[0] &&
		b.Min[1] <= other.Max[1] && other.Min[1] <= b.Max[1] &&
		b.Min[2] <= other.Max[2] && other.Min[2] <= b.Max[2]
}

// Contains reports whether p lies in or on the box.
func (b Box) Contains(p Vec3) bool {
	return b.Min[0] <= p[0] && p[0] <= b.Max[0] && b.Min[1] <= p[1] && p[1] <= b.Max[1] && b.Min[2] <= p[2] && p[2] <= b.Max[2]
}
