package generate

import (
	"context"

	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/kit"
)

// A piece is a component with all that laying it out takes.
type piece struct {
	*kit.Component
	body  *overlap.Body
	ports []*port // one for each doorway
	// passable are the ports that a player can walk to from the middle of the room.
	passable []*port
	standing geom.Vec3 // that middle
	area     int       // of the floor, in square metres
	hall     bool      // it is a way to somewhere, not a place of its own
}

// resembles reports whether a player would take two pieces for the same room.
// Kits hold copies that differ in one door or some furniture.
func (p *piece) resembles(other *piece) bool {
	return p == other || p.Kit == other.Kit && p.area == other.area && len(p.ports) == len(other.ports)
}

// A port is a doorway of a piece, with its heading squared.
type port struct {
	kit.Doorway
	piece    *piece
	style    style
	passable bool
	middle   geom.Vec3 // of the piece, in the frame of a step
	steps    []step    // to each other passable port, plain and mirrored
}

// A step is one way through a piece.
type step struct {
	in, out  *port
	mirrored bool
	// offset and turn lead to the way out, from a doorway at the origin that
	// leads into the piece along +X.
	offset geom.Vec3
	turn   angle
	beyond [4]geom.Vec3 // places that a next room would take
}

var pieceOf = kit.Derive(func(c *kit.Component) (*piece, error) {
	body, err := overlap.BodyOf(c)
	if err != nil {
		return nil, err
	}
	// BodyOf has read both.
	mesh, _ := c.Walkmesh()
	doorways, _ := c.Doorways()
	p := &piece{Component: c, body: body}
	for hook, d := range doorways {
		if d.Hook == hook {
			d.Heading = squared(d.Heading).degrees()
			p.ports = append(p.ports, &port{Doorway: d, piece: p, style: styleOf(c, &d)})
		}
	}
	p.walk(mesh)
	p.hall = p.isHall(mesh)
	for _, in := range p.passable {
		in.steps, in.middle = in.findSteps(), in.attach(pose{}, false).Point(p.standing)
	}
	return p, nil
})

// walk finds the middle of the floor, its area, and the ports that can be reached.
func (p *piece) walk(mesh *bwm.Mesh) {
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
	p.standing, p.area = snapVec(middle.At), whole(area)
	reach, _ := ground.Reach(context.Background(), middle, floor.Radius) // fails only with its context
	for _, port := range p.ports {
		inside := port.Span.At(0.5).Sub(geom.Toward(port.Heading).Mul(2 * floor.Radius))
		spot, ok := ground.Under(inside)
		// A piece that is a mere threshold has no place to stand, but is no obstacle.
		threshold := area < 4.137*floor.Radius*port.Width()
		if len(port.Edges) > 0 && port.Width() >= narrowest && (threshold || ok && reach.Contains(spot)) {
			port.passable, p.passable = true, append(p.passable, port)
		}
	}
}

// narrowest is the least width of a doorway that is worth joining.
const narrowest = 3 * floor.Radius

func (p *port) findSteps() []step {
	const mostWays = 16 // keeps a room with hundreds of doorways from swamping a search
	var steps []step
	for _, mirrored := range []bool{false, true} {
		placement := p.attach(pose{}, mirrored)
		for _, out := range p.piece.passable[:min(len(p.piece.passable), mostWays)] {
			if out != p {
				end := out.placed(placement, placement.Frame())
				s := step{p, out, mirrored, end.at, end.heading, [...]geom.Vec3{{1, 0, 0}, {4, 2, 0}, {4, -2, 0}, {7, 0, 0}}}
				for i, at := range s.beyond {
					s.beyond[i] = end.placement().Point(at)
				}
				steps = append(steps, s)
			}
		}
	}
	return steps
}

// attach returns the placement that joins the port to a doorway.
func (p *port) attach(to pose, mirrored bool) geom.Placement {
	placement := indoor.Attach(&p.Doorway, mirrored, to.at, to.heading.degrees())
	placement.Position = geom.RoundVec(placement.Position, 6) // as the map will store it
	return placement
}

// placed returns where the port is after a placement, which has this frame.
func (p *port) placed(placement geom.Placement, frame geom.Frame) pose {
	return pose{frame.Point(p.Position), squared(placement.Heading(p.Heading))}
}
