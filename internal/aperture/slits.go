package aperture

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// A Slit is an upright gap in the wall beside a doorway, through which the void
// shows. Kit authors pasted door frames into walls that do not quite meet them,
// and some rooms leave a whole wall to their neighbour in the game.
type Slit struct {
	// Left and Right are its sides as the room sees them, as (X, Y).
	Left, Right geom.Vec2
	Low, High   float64
}

const (
	// slitReach is how far beside a hole slits are sought, and slitDepth how far before it.
	slitReach, slitDepth = 5, 2.5
	// A gap wider than widestSlit is a missing wall if it is near the doorway's
	// plane and under a ceiling, and otherwise a view.
	widestSlit, missingWallDepth = 1.0, 1.0
	narrowestSlit                = 0.002
	// slitPitch is how far apart the walls are sliced.
	slitPitch, slitSlices = 1.25, 4
)

// Width returns how far apart the slit's sides are.
func (s Slit) Width() float64 { return s.Left.Sub(s.Right).Len() }

// Slits returns those beside a hole that [Of] found.
func (a *Aperture) Slits() []Slit {
	slits := slices.Clone(a.slits())
	for i := 0; a.isMirrored && i < len(slits); i++ {
		s := &slits[i]
		s.Left, s.Right = geom.Vec2{-s.Right[0], s.Right[1]}, geom.Vec2{-s.Left[0], s.Left[1]}
	}
	return slits
}

// slits slices the walls at some heights, and takes the visibility polygon of
// each slice from a few places before the doorway.
func (s doorwayView) slits(hole *Aperture) (slits []Slit) {
	if hole.Open {
		return nil
	}
	box := geom.Box{Min: geom.Vec3{hole.Low[0] - slitReach, -slitDepth, 0}, Max: geom.Vec3{hole.High[0] + slitReach, overshoot, slitPitch * slitSlices}}
	var walls [slitSlices][]geom.Segment
	for face := range s.faces(box) {
		for i := range walls {
			if wall, ok := slice(&face.Triangle, slitPitch*(float64(i)+0.5)); ok {
				walls[i] = append(walls[i], wall)
			}
		}
	}
	eyes := [...]geom.Vec2{{s.left, -1}, {hole.Center[0], -2}, {s.right, -1}}
	for i := range walls {
		low, high := slitPitch*float64(i), slitPitch*float64(i+1)
		for _, eye := range eyes {
			for _, gap := range gapsSeen(eye.Vec3((low+high)/2), walls[i], hole, box) {
				known := slices.IndexFunc(slits, func(k Slit) bool {
					return k.High >= low && max(k.Left.Sub(gap.Left).Len(), k.Right.Sub(gap.Right).Len()) < narrowestSlit
				})
				if known >= 0 {
					slits[known].High = high
				} else if s.isSlit(eye.Vec3((low+high)/2), gap) {
					gap.Low, gap.High = low, high
					slits = append(slits, gap)
				}
			}
		}
	}
	return slits
}

// slice returns where a triangle crosses a height, with its front on the left.
func slice(t *geom.Triangle, z float64) (s geom.Segment, ok bool) {
	for k := range 3 {
		from, to := &t[k], &t[(k+1)%3]
		if from[2] <= z == (to[2] <= z) {
			continue
		}
		if at := geom.Lerp(*from, *to, (z-from[2])/(to[2]-from[2])); from[2] <= z {
			s.A, ok = at, true
		} else {
			s.B = at
		}
	}
	return s, ok
}

// gapsSeen returns the gaps between the walls that face an eye.
func gapsSeen(place geom.Vec3, walls []geom.Segment, hole *Aperture, box geom.Box) (gaps []Slit) {
	const ofHole, ofWall = 0, 1
	eye := place.Vec2()
	from := func(p geom.Vec3) point { return pointOf(p.Vec2().Sub(eye)) }
	view := newVisibility(from(box.Min), from(box.Max))
	if place[2] < hole.High[1] {
		view.block(wedge{from(geom.Vec3{hole.High[0], overshoot / 2}), from(geom.Vec3{hole.Low[0], overshoot / 2}), ofHole})
	}
	for i, wall := range walls {
		if a, b := from(wall.A), from(wall.B); a.cross(b) > 0 {
			view.block(wedge{a, b, ofWall + i})
		}
	}
	at := func(i int) *wedge { return &view.wedges[i%len(view.wedges)] }
	for i := range view.wedges {
		next := i + 1
		for at(i).blocker >= ofWall && at(next).blocker == window {
			next++
		}
		gap := Slit{Left: at(next).from.vec().Add(eye), Right: at(i).to.vec().Add(eye)}
		if next > i+1 && at(next).blocker >= ofWall && gap.Width() > narrowestSlit {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// isSlit reports whether the void shows through a gap that was not meant to be there.
func (s doorwayView) isSlit(eye geom.Vec3, gap Slit) bool {
	isStopped := func(toward geom.Vec3) bool {
		from := s.frame.Point(eye)
		ray := geom.Ray{Origin: from, Direction: geom.Unit(s.frame.Point(toward).Sub(from))}
		for face := range s.shape.Near(geom.BoxOf(from, ray.At(s.shape.Box.Size().Len()))) {
			if crossing, ok := face.Triangle.Cross(&ray); ok && crossing.Front {
				return true
			}
		}
		return false
	}
	isAhead := gap.Left[0] < gap.Right[0] && min(gap.Left[1], gap.Right[1]) >= -missingWallDepth
	if gap.Width() > widestSlit && !(isAhead && isStopped(eye.Add(geom.Vec3{0, 0, 1}))) {
		return false
	}
	return !isStopped(gap.Left.Add(gap.Right).Mul(0.5).Vec3(eye[2]))
}
