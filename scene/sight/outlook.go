package sight

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/scene"
	"github.com/kotorkit/kotorkit/scene/aperture"
)

const (
	sectors     = 16
	sectorWidth = 360.0 / sectors
	// The camera's height above the floor.
	lowestEye, highestEye = 1.2, 2.6
	// Rays are sampled between these slopes. Steeper ones meet no other room.
	lowestSlope, highestSlope = -0.15, 1
	// firstRays tell whether a room is closed; moreRays measure one that is not.
	firstRays, moreRays = 300, 1500
	// farthest is how far, in metres, a room counts as seen from outside.
	farthest = 300
)

// An outlook holds, for each sector of headings in a component's frame, the
// lowest slope at which one sees out other than by a doorway. It is infinite
// where one does not.
type outlook [sectors]float64

var outlookOf = kit.Derive(func(c *kit.Component) (*outlook, error) {
	probe, err := newProbe(c)
	if err != nil || len(probe.areas) == 0 {
		return nil, err
	}
	var found outlook
	for i := range found {
		found[i] = math.Inf(1)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i, rays := 0, firstRays; i < rays; i++ {
		sector, low := i%sectors, random.Float64()
		// Most rays are nearly level, since those are the ones that meet rooms.
		slope := lowestSlope + low*low*(min(highestSlope, found[sector])-lowestSlope)
		direction := geom.Toward((float64(sector) + random.Float64()) * sectorWidth)
		direction[2] = slope
		if probe.seesOut(geom.Ray{Origin: probe.eye(random), Direction: direction}) {
			found[sector], rays = slope, moreRays
		}
	}
	if math.IsInf(slices.Min(found[:]), 1) {
		return nil, nil
	}
	return found.widened(), nil
})

// widened allows for what sampling misses: the very lowest line, and the rims
// of a window that reach into the next sector.
func (o *outlook) widened() *outlook {
	var wide outlook
	for i := range o {
		wide[i] = 0.7*min(o[(i+sectors-1)%sectors], o[i], o[(i+1)%sectors]) - 0.02
	}
	return &wide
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
	local := r.Placement.Inverse()
	for i := range w.tree.Touching(r.Box.Grown(farthest)) {
		other := w.rooms[i].drawn
		if other.IsEmpty() {
			continue
		}
		// Every step from a point of this room to a point of the other lies in one box.
		steps := geom.Box{Min: other.Min.Sub(r.Box.Max), Max: other.Max.Sub(r.Box.Min)}
		g, distance := glimpseOf(steps)
		rise := steps.Max[2] - lowestEye
		heading := local.Heading(g.heading)
		for sector, slope := range r.outlook {
			if math.Abs(geom.Turn(heading, (float64(sector)+0.5)*sectorWidth)) <= g.spread+sectorWidth/2 &&
				!math.IsInf(slope, 1) && (slope <= 0 || rise >= slope*distance) {
				g.room = i
				glimpses = append(glimpses, g)
				break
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

// A probe casts rays in one component. A tree over all of its faces would cost
// more than the rays do, so it has one over the large faces only, which stop
// nearly all of them.
type probe struct {
	floor  *bwm.Mesh
	areas  []float64 // of the floor's faces, summed up
	shape  *scene.Shape
	large  *scene.Patch
	meshes geom.Tree
	holes  []aperture.Aperture
	frames []geom.Frame // from the component's to each hole's
}

const largeFace = 0.2 // square metres

func newProbe(c *kit.Component) (p *probe, err error) {
	p = new(probe)
	if p.holes, err = aperture.Of(c); err != nil {
		return nil, err
	}
	// aperture.Of has read all three.
	p.floor, _ = c.Walkmesh()
	p.shape, _ = scene.ShapeOf(c.Model)
	doorways, _ := c.Doorways()
	for _, d := range doorways {
		p.frames = append(p.frames, aperture.Frame(d.Position, d.Heading).Inverse().Frame())
	}
	total := 0.0
	for face := range p.floor.Walkable {
		total += p.floor.Triangle(face).Area()
		p.areas = append(p.areas, total)
	}
	var large []scene.Face
	boxes := make([]geom.Box, len(p.shape.Meshes))
	for i, mesh := range p.shape.Meshes {
		boxes[i] = mesh.Box
		for j := range mesh.FaceCount() {
			if face := mesh.Face(j); face.Triangle.Area() > largeFace {
				large = append(large, face)
			}
		}
	}
	p.large, p.meshes = scene.NewPatch(large), geom.NewTree(boxes)
	return p, nil
}

// eye returns a random place for the camera.
func (p *probe) eye(random *rand.Rand) geom.Vec3 {
	face, _ := slices.BinarySearch(p.areas, random.Float64()*p.areas[len(p.areas)-1])
	t := p.floor.Triangle(face)
	eye := geom.Lerp(t[0], geom.Lerp(t[1], t[2], random.Float64()), math.Sqrt(random.Float64()))
	eye[2] += lowestEye + random.Float64()*(highestEye-lowestEye)
	return eye
}

// seesOut reports whether a ray leaves the room by a real opening that is no
// doorway. The game's rooms have hairline cracks, which a ray beside it tells apart.
func (p *probe) seesOut(ray geom.Ray) bool {
	beside := geom.Ray{Origin: ray.Origin.Add(geom.Vec3{0.09, 0.06, -0.08}), Direction: ray.Direction}
	return !p.takesDoorway(ray) && p.escapes(ray) && p.escapes(beside) && !p.takesDoorway(beside)
}

func (p *probe) takesDoorway(ray geom.Ray) bool {
	for i, frame := range p.frames {
		origin, direction := frame.Point(ray.Origin), frame.Direction(ray.Direction)
		hole := &p.holes[i]
		// A floor can reach a little beyond its shell.
		if hole.Open || origin[1] > 1 || direction[1] <= 0 && origin[1] < hole.Rim {
			continue
		}
		at := origin.Add(direction.Mul(max(0, (hole.Rim-origin[1])/direction[1])))
		if hole.Low[0] <= at[0] && at[0] <= hole.High[0] && hole.Low[1] <= at[2] && at[2] <= hole.High[1] {
			return true
		}
	}
	return false
}

func (p *probe) escapes(ray geom.Ray) bool {
	if _, hit := p.large.Cast(ray, math.Inf(1), scene.Filter{FrontOnly: true, OpaqueOnly: true}); hit {
		return false
	}
	stopped := false
	p.meshes.Cast(ray, math.Inf(1), func(i int, limit float64) float64 {
		mesh := p.shape.Meshes[i]
		for j := 0; j < mesh.FaceCount() && !stopped && mesh.Opaque(); j++ {
			face := mesh.Face(j)
			crossing, ok := face.Triangle.Cross(&ray)
			stopped = ok && crossing.Front
		}
		if stopped {
			return -1
		}
		return limit
	})
	return !stopped
}
