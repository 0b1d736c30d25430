package aperture

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A Passage is a stretch of X in a doorway's frame.
type Passage struct{ Left, Right float64 }

// Width returns how wide the passage is.
func (p Passage) Width() float64 { return p.Right - p.Left }

// IsShut reports whether nobody fits through.
func (p Passage) IsShut() bool { return p.Width() < 2*floor.Radius }

// The heights between which a drawn face is in a walker's way.
const (
	KneeHeight = 0.3
	HeadHeight = 1.6
	// waistHeight is above stairs that a room draws on beyond its seam.
	waistHeight = 0.9
)

const (
	// brush is how far a face may reach in from the side of a passage and not narrow it.
	brush = 0.1
	// passageDepth is how far beyond a seam a room's own wall can stand. Floors end
	// up to a metre before their walls.
	passageDepth = 1.2
	// hullDepth is the same where nothing says that there is a doorway. Some walls curve far out.
	hullDepth = 4
	// steep is the most upward part of the normal of a face that is a wall.
	steep = 0.7
)

// Way returns the box that bodies sweep in the passage, between two values of Y.
func (p Passage) Way(from, to float64) geom.Box {
	return geom.Box{Min: geom.Vec3{p.Left + brush, from, KneeHeight}, Max: geom.Vec3{p.Right - brush, to, HeadHeight}}
}

// Narrowed returns what is left of the passage beside the steep faces that reach
// into a box: from the first gap that a walker fits through to the last, or
// else the widest gap.
func (p Passage) Narrowed(faces iter.Seq[geom.Triangle], way geom.Box) Passage {
	var blocked []Passage
	var buffers [2][8]geom.Vec3
	for t := range faces {
		part := t[:]
		for k := 1; k < 3; k++ {
			var axis geom.Vec3
			axis[k] = 1
			part = geom.Clip(buffers[1][:0], geom.Clip(buffers[0][:0], part, axis, way.Min[k]), axis.Mul(-1), -way.Max[k])
		}
		if box := geom.BoxOf(part...); box.Max[0] > way.Min[0] && box.Min[0] < way.Max[0] && math.Abs(t.Normal()[2]) < steep {
			blocked = append(blocked, Passage{box.Min[0], box.Max[0]})
		}
	}
	slices.SortFunc(blocked, func(a, b Passage) int { return cmp.Compare(a.Left, b.Left) })
	var left Passage
	from := p.Left
	for _, b := range append(blocked, Passage{p.Right, p.Right}) {
		if gap := (Passage{from, b.Left}); left.IsShut() && gap.Width() > left.Width() {
			left = gap
		} else if !gap.IsShut() {
			left.Right = gap.Right
		}
		from = max(from, b.Right)
	}
	if blocked == nil {
		return p
	}
	return left
}

// Beside returns what a shape leaves of the passage, where frame takes the
// doorway's frame to the shape's. Glass, glows and light shafts do not count.
func (p Passage) Beside(shape *scene.Shape, frame geom.Placement, way geom.Box) Passage {
	return p.Narrowed(func(yield func(geom.Triangle) bool) {
		for face := range (doorwayView{shape: shape, frame: frame}).faces(way) {
			if math.Abs(face.Triangle.Normal()[2]) < steep && face.Mesh.Opaque() && !yield(face.Triangle) {
				return
			}
		}
	}, way)
}

// passage returns what the room's own model leaves of the doorway's floor, which ends at some Y.
func (s doorwayView) passage(floorEnd float64, isMarked bool) Passage {
	p := Passage{s.left, s.right}
	p = p.Beside(s.shape, s.frame, p.Way(min(0, floorEnd), max(0, floorEnd)+overshoot))
	beyond := p.Way(0, passageDepth)
	if beyond.Min[2] = waistHeight; !isMarked {
		beyond = p.Way(0, hullDepth)
	}
	if p.IsShut() || p.Beside(s.shape, s.frame, beyond).IsShut() {
		return Passage{}
	}
	return p
}

// IsBlockedBy reports whether a shape, such as a door that is scenery, stands
// across the doorway. at places it in the frame that [Aperture.Frame] leads to.
func (a *Aperture) IsBlockedBy(shape *scene.Shape, at geom.Placement) bool {
	p := a.Passage
	return !p.IsShut() && p.Beside(shape, a.Frame.Then(at.Inverse()), p.Way(-passageDepth, passageDepth)).Width() < p.Width()*3/4
}
