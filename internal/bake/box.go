package bake

import "github.com/kotorkit/kotorkit/geom"

// A box is its lower and upper bound on X, then on Y and on Z. They are whole
// numbers of boxUnit, since the min and max of those need no branch.
type box [6]int32

const (
	boxUnit = 1.0 / 8192 // metres
	// maxBound lets the sum of two bounds, and the difference of two such sums, fit.
	maxBound = 1 << 28
	huge     = 1e30
)

var emptyBox = box{maxBound, -maxBound, maxBound, -maxBound, maxBound, -maxBound}

// boxAround leaves a margin, which keeps rounding from losing a hit at the rim.
func boxAround(points ...vec) box {
	b := emptyBox
	for _, p := range points {
		for axis, at := range [...]float32{p.x, p.y, p.z} {
			units := int32(max(-maxBound, min(int64(at/boxUnit), maxBound)))
			b[2*axis], b[2*axis+1] = min(b[2*axis], units-2), max(b[2*axis+1], units+2)
		}
	}
	return b
}

func (b *box) join(other *box) {
	b[0], b[2], b[4] = min(b[0], other[0]), min(b[2], other[2]), min(b[4], other[4])
	b[1], b[3], b[5] = max(b[1], other[1]), max(b[3], other[3]), max(b[5], other[5])
}

func inMetres(x, y, z int32) vec { return vec{float32(x), float32(y), float32(z)}.scale(boxUnit) }

func (b *box) size() vec   { return inMetres(b[1]-b[0], b[3]-b[2], b[5]-b[4]) }
func (b *box) center() vec { return inMetres(b[0]+b[1], b[2]+b[3], b[4]+b[5]).scale(0.5) }

func (b *box) halfArea() float32 {
	x, y, z := float32(b[1]-b[0]), float32(b[3]-b[2]), float32(b[5]-b[4])
	return x*y + y*z + z*x
}

func (b *box) inMetres() geom.Box {
	return geom.Box{Min: inMetres(b[0], b[2], b[4]).vec3(), Max: inMetres(b[1], b[3], b[5]).vec3()}
}

func (b *box) placed(at geom.Placement) box {
	moved := at.Frame().Box(b.inMetres())
	return boxAround(toVec(moved.Min), toVec(moved.Max))
}
