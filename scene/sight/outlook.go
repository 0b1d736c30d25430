package sight

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
)

const (
	sectors     = 2 * directions
	sectorWidth = 360.0 / sectors
	// The camera's height above the floor.
	lowestEye, highestEye = 1.2, 2.4
	// farthest is how far, in metres, a room counts as seen from outside.
	farthest = 300
)

// An outlook is what a component shows of the outside other than by a doorway,
// for each sector of headings in its frame.
type outlook [sectors]prospect

// A prospect is the view out in one sector.
type prospect struct {
	open  bool
	slope float64  // of the lowest line
	from  geom.Box // around the places from which one sees out
}

func (p *prospect) join(other prospect) {
	if !p.open {
		*p = other
	} else if other.open {
		p.slope = min(p.slope, other.slope)
		p.from.Join(other.from)
	}
}

var outlookOf = kit.Derive(func(c *kit.Component) (*outlook, error) {
	cut, err := slice(c)
	if err != nil {
		return nil, err
	}
	var found outlook
	for direction, sections := range cut.sections {
		var views [2]prospect
		var count [2]int
		for i := range sections {
			for way, view := range sections[i].prospects(cut.axes[direction]) {
				if views[way].join(view); view.open {
					count[way]++
				}
			}
		}
		for way, view := range views {
			// One section alone has most likely run into a crack between two walls.
			if count[way] > 1 {
				found.add(direction+way*directions, view)
			}
		}
	}
	if found == (outlook{}) {
		return nil, nil
	}
	return &found, nil
})

// add records a view with a margin for what sampling misses: the very lowest
// line, and what lies between two sections.
func (o *outlook) add(sector int, view prospect) {
	view.slope = 0.85*view.slope - 0.02
	view.from = view.from.Grown(spacing)
	o[sector] = view
}

// A glimpse is a room that is seen from outside, and the headings in which it lies.
type glimpse struct {
	room            int
	heading, spread float64
}

func (w *world) glimpses(r *room) []glimpse {
	if r.outlook == nil {
		return nil
	}
	var glimpses []glimpse
	frame := r.Placement.Frame()
	for sector, view := range r.outlook {
		if !view.open {
			continue
		}
		from, heading := frame.Box(view.from), r.Placement.Heading(sectorHeading(sector))
		reach := float64(farthest)
		if view.slope > 0 {
			reach = min(reach, (w.tree[0].Box.Max[2]-from.Min[2])/view.slope)
		}
		for i := range w.tree.Touching(from.Grown(reach).Column()) {
			other := w.rooms[i].drawn
			// Every step from a place of the camera to a point of the other room lies in one box.
			steps := geom.Box{Min: other.Min.Sub(from.Max), Max: other.Max.Sub(from.Min)}
			g, distance := glimpseOf(steps)
			// Sectors overlap, since each was sampled along its middle only.
			if !other.IsEmpty() && math.Abs(geom.Turn(heading, g.heading)) <= g.spread+0.75*sectorWidth &&
				(view.slope <= 0 || steps.Max[2]-spacing >= view.slope*distance) {
				g.room = i
				glimpses = append(glimpses, g)
			}
		}
	}
	return glimpses
}

// glimpseOf returns the headings in which a box lies from the origin, and its
// distance in plan.
func glimpseOf(box geom.Box) (g glimpse, distance float64) {
	nearest := geom.Vec2{max(box.Min[0], min(0, box.Max[0])), max(box.Min[1], min(0, box.Max[1]))}
	if nearest == (geom.Vec2{}) {
		return glimpse{spread: 180}, 0
	}
	g.heading = geom.Heading(box.Center())
	for _, corner := range []geom.Vec3{box.Min, box.Max, {box.Min[0], box.Max[1]}, {box.Max[0], box.Min[1]}} {
		g.spread = max(g.spread, math.Abs(geom.Turn(g.heading, geom.Heading(corner))))
	}
	return g, nearest.Len()
}
