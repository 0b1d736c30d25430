package sight

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
)

const (
	sectors     = 2 * directions
	sectorWidth = 360.0 / sectors
	// sectorReach makes sectors overlap, since each is sampled along its middle only.
	sectorReach = 0.6 * sectorWidth
	// The camera's height above the floor.
	lowestEye, highestEye = 1.2, 2.4
)

// An outsideView is the way out of a geometry, other than by a doorway, in one sector of headings.
type outsideView struct {
	open  bool
	slope float64  // of the lowest ray that gets out
	eyes  geom.Box // around the places from which one does
}

func (v *outsideView) join(other outsideView) {
	if !v.open {
		*v = other
	} else if other.open {
		v.slope = min(v.slope, other.slope)
		v.eyes.Join(other.eyes)
	}
}

// viewsOf samples adaptively. Most rooms are closed, which few sections show. One
// that lets a nearly level ray out, but is not open all round, may have small windows.
var viewsOf = level.Derive(func(g *level.Geometry) ([sectors]outsideView, error) {
	views, leaks, err := sampleViews(g, coarse)
	if err == nil && leaks && slices.ContainsFunc(views[:], func(v outsideView) bool { return !v.open }) {
		views, _, err = sampleViews(g, fine)
	}
	return views, err
})

// nearlyLevel is the slope below which a ray goes out by a window, and not by the roof.
const nearlyLevel = 0.15

// sampleViews returns the view in each sector, and whether a nearly level ray got out.
func sampleViews(g *level.Geometry, d density) (views [sectors]outsideView, leaks bool, err error) {
	s := slicers.Get().(*slicer)
	defer slicers.Put(s)
	if err := s.slice(g, d); err != nil {
		return views, false, err
	}
	for direction, sections := range s.sections {
		var joined [2]outsideView
		var count [2]int
		for i := range sections {
			for way, v := range sections[i].views(s.axes[direction]) {
				if v.open {
					joined[way].join(v)
					count[way]++
					leaks = leaks || v.slope < nearlyLevel
				}
			}
		}
		for way, v := range joined {
			// One section alone has run into a crack between two walls.
			if count[way] > 1 {
				views[direction+way*directions] = v.widened()
			}
		}
	}
	return views, leaks, nil
}

// widened adds a margin for what sampling misses: the very lowest ray, and what
// lies between two sections.
func (v outsideView) widened() outsideView {
	margin := geom.Vec3{coarse.spacing, coarse.spacing, 0}
	return outsideView{true, 0.85*v.slope - 0.02, geom.Box{Min: v.eyes.Min.Sub(margin), Max: v.eyes.Max.Add(margin)}}
}

// A placedView is a view of a room in the world.
type placedView struct {
	outsideView
	heading float64 // of its sector
	rooms   []*room // that lie in it, whatever stands between
}

func (w *world) placeViews(r *room) error {
	if !r.HasFloor() {
		return nil
	}
	views, err := viewsOf(r.Geometry)
	for sector, local := range views {
		if !local.open {
			continue
		}
		v := placedView{outsideView: local, heading: r.Placement.Heading(sectorHeading(sector))}
		v.eyes = r.Placement.Frame().Box(v.eyes)
		all := w.tree[0].Box
		all.Join(v.eyes)
		reach := all.Size().Len()
		if v.slope > 0 {
			reach = min(reach, (all.Max[2]-v.eyes.Min[2])/v.slope)
		}
		side := reach / math.Cos(sectorReach*math.Pi/180) // of a triangle round the sector
		swept := geom.BoxOf(geom.Vec3{}, geom.Toward(v.heading-sectorReach).Mul(side), geom.Toward(v.heading+sectorReach).Mul(side))
		for row := range w.tree.Touching(geom.Box{Min: v.eyes.Min.Add(swept.Min), Max: v.eyes.Max.Add(swept.Max)}.Column()) {
			if other := w.rooms[row]; !other.drawn.IsEmpty() && v.shows(other, v.eyes) {
				v.rooms = append(v.rooms, other)
			}
		}
		r.views = append(r.views, v)
	}
	return err
}

// shows reports whether, for a camera in some box, a room lies in the sector and
// rises above the lowest ray.
func (v *placedView) shows(r *room, camera geom.Box) bool {
	// The Minkowski difference holds every step from the camera to a point of the room.
	steps := geom.Box{Min: r.drawn.Min.Sub(camera.Max), Max: r.drawn.Max.Sub(camera.Min)}
	distance := math.Hypot(max(steps.Min[0], min(0, steps.Max[0])), max(steps.Min[1], min(0, steps.Max[1])))
	if v.slope > 0 && steps.Max[2] < v.slope*distance {
		return false
	}
	middle, spread := geom.Heading(steps.Center()), 0.0
	for _, corner := range []geom.Vec3{steps.Min, steps.Max, {steps.Min[0], steps.Max[1]}, {steps.Max[0], steps.Min[1]}} {
		spread = max(spread, math.Abs(geom.Turn(middle, geom.Heading(corner))))
	}
	return distance == 0 || math.Abs(geom.Turn(v.heading, middle)) <= spread+sectorReach
}
