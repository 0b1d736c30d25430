package generate

import (
	"context"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/kit"
)

// A template is a component with the measurements that the generator needs.
type template struct {
	*kit.Component
	geometry *level.Geometry
	body     *overlap.Body
	doorways []*localDoorway // without hooks that repeat another
	// passable are the doorways that a player can walk to from the middle of the room.
	passable []*localDoorway
	centre   geom.Vec3 // that middle
	area     int       // of the floor, in square metres
	corridor bool      // otherwise it is a destination: a room worth walking to
}

// resembles reports whether a player would take two templates for the same room.
// Kits hold copies that differ in one door or some furniture.
func (p *template) resembles(other *template) bool {
	return p == other || p.Kit == other.Kit && p.area == other.area && len(p.doorways) == len(other.doorways)
}

// A localDoorway is a doorway of a template, in the template's coordinates, with its heading snapped.
type localDoorway struct {
	kit.Doorway
	template *template
	style    style
	passable bool
	centre   geom.Vec3 // of the template, in the frame of a step
	steps    []step    // to each other passable doorway, plain and mirrored
}

// A step is one way through a template.
type step struct {
	in, out  *localDoorway
	mirrored bool
	// offset and turn lead to the way out, from a doorway at the origin that
	// leads into the template along +X.
	offset geom.Vec3
	turn   angle
	beyond [4]geom.Vec3 // places that a next room would take
}

var templateOf = kit.Derive(func(c *kit.Component) (*template, error) {
	g, err := kitparts.Geometry(c)
	if err != nil {
		return nil, err
	}
	// Geometry has read both.
	mesh, _ := c.Walkmesh()
	doorways, _ := c.Doorways()
	p := &template{Component: c, geometry: g, body: overlap.BodyOf(g)}
	for hook, d := range doorways {
		if d.Hook == hook {
			d.Heading = snapHeading(d.Heading).degrees()
			p.doorways = append(p.doorways, &localDoorway{Doorway: d, template: p, style: styleOf(c, &d)})
		}
	}
	p.analyseFloor(mesh)
	p.corridor = p.isCorridor(mesh)
	for _, in := range p.passable {
		in.steps, in.centre = in.findSteps(), in.attach(pose{}, false).Point(p.centre)
	}
	return p, nil
})

// analyseFloor finds the middle of the floor, its area, and the doorways that can be reached.
func (p *template) analyseFloor(mesh *bwm.Mesh) {
	mesh = mesh.Clone()
	mesh.ClearLinks()
	ground := floor.New([]*bwm.Mesh{mesh})
	middle, ok := ground.Standing(0)
	if !ok {
		return
	}
	area := 0.0
	for _, face := range ground.Ground(0) {
		area += face.Area()
	}
	p.centre, p.area = snapVec(middle.At), roundInt(area)
	reach, _ := ground.Reach(context.Background(), middle, floor.Radius) // fails only with its context
	for _, local := range p.doorways {
		inside := local.Span.At(0.5).Sub(geom.Toward(local.Heading).Mul(2 * floor.Radius))
		spot, ok := ground.Under(inside)
		// A template that is a mere threshold has no place to stand, but is no obstacle.
		threshold := area < 4.137*floor.Radius*local.Width()
		if len(local.Edges) > 0 && local.Width() >= narrowest && (threshold || ok && reach.Contains(spot)) {
			local.passable, p.passable = true, append(p.passable, local)
		}
	}
}

// narrowest is the least width of a doorway that is worth joining.
const narrowest = 3 * floor.Radius

func (d *localDoorway) findSteps() []step {
	const mostWays = 16 // keeps a room with hundreds of doorways from swamping a search
	var steps []step
	for _, mirrored := range []bool{false, true} {
		placement := d.attach(pose{}, mirrored)
		for _, out := range d.template.passable[:min(len(d.template.passable), mostWays)] {
			if out != d {
				end := out.placed(placement, placement.Frame())
				s := step{d, out, mirrored, end.at, end.heading, [...]geom.Vec3{{1, 0, 0}, {4, 2, 0}, {4, -2, 0}, {7, 0, 0}}}
				for i, at := range s.beyond {
					s.beyond[i] = end.placement().Point(at)
				}
				steps = append(steps, s)
			}
		}
	}
	return steps
}

// attach returns the placement that joins this doorway to the one at a pose.
func (d *localDoorway) attach(to pose, mirrored bool) geom.Placement {
	placement := indoor.Attach(&d.Doorway, mirrored, to.at, to.heading.degrees())
	placement.Position = geom.RoundVec(placement.Position, 6) // as the map will store it
	return placement
}

// placed returns where the doorway is after a placement, which has this frame.
func (d *localDoorway) placed(placement geom.Placement, frame geom.Frame) pose {
	return pose{frame.Point(d.Position), snapHeading(placement.Heading(d.Heading))}
}
