package sight

import (
	"math"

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
	// farthest is how far, in metres, a room counts as seen from outside.
	farthest = 300
	// farthestLevel is the same for a level view, which nearer rooms soon block.
	farthestLevel = 150
)

// An outlook is what a geometry shows of the outside other than by a doorway,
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

var outlookOf = level.Derive(func(g *level.Geometry) (*outlook, error) {
	cut := slicers.Get().(*slicer)
	defer slicers.Put(cut)
	if err := cut.slice(g); err != nil {
		return nil, err
	}
	var found outlook
	for direction, sections := range cut.sections {
		var views [2]prospect
		var count [2]int
		for i := range sections {
			for way, view := range sections[i].prospects(cut.axes[direction]) {
				views[way].join(view)
				if view.open {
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
	margin := geom.Vec3{spacing, spacing, 0}
	view.from = geom.Box{Min: view.from.Min.Sub(margin), Max: view.from.Max.Add(margin)}
	o[sector] = view
}

// A glimpse is a room that a placed room's prospect may show, in the world.
type glimpse struct {
	prospect
	heading float64 // of the sector
	room    *room
}

func (w *world) glimpses(r *room) []glimpse {
	if r.outlook == nil {
		return nil
	}
	var glimpses []glimpse
	for sector, view := range r.outlook {
		if !view.open {
			continue
		}
		g := glimpse{prospect: view, heading: r.Placement.Heading(sectorHeading(sector))}
		g.from = r.Placement.Frame().Box(view.from)
		reach := float64(farthestLevel)
		if view.slope > 0 {
			reach = min(farthest, (w.tree[0].Box.Max[2]-g.from.Min[2])/view.slope)
		}
		swept := geom.BoxOf(geom.Vec3{}, geom.Toward(g.heading-sectorReach).Mul(reach), geom.Toward(g.heading+sectorReach).Mul(reach))
		for i := range w.tree.Touching(geom.Box{Min: g.from.Min.Add(swept.Min), Max: g.from.Max.Add(swept.Max)}.Column()) {
			if g.room = w.rooms[i]; !g.room.drawn.IsEmpty() && g.holdsFrom(g.from) {
				glimpses = append(glimpses, g)
			}
		}
	}
	return glimpses
}

// holdsFrom reports whether, for a camera in some box, the room lies in the
// sector and rises above its lowest line.
func (g *glimpse) holdsFrom(camera geom.Box) bool {
	// Every step from a place of the camera to a point of the room lies in one box.
	steps := geom.Box{Min: g.room.drawn.Min.Sub(camera.Max), Max: g.room.drawn.Max.Sub(camera.Min)}
	distance := math.Hypot(max(steps.Min[0], min(0, steps.Max[0])), max(steps.Min[1], min(0, steps.Max[1])))
	if g.slope > 0 && steps.Max[2] < g.slope*distance {
		return false
	}
	middle, spread := geom.Heading(steps.Center()), 0.0
	for _, corner := range []geom.Vec3{steps.Min, steps.Max, {steps.Min[0], steps.Max[1]}, {steps.Max[0], steps.Min[1]}} {
		spread = max(spread, math.Abs(geom.Turn(middle, geom.Heading(corner))))
	}
	return distance == 0 || math.Abs(geom.Turn(g.heading, middle)) <= spread+sectorReach
}
