package lighting

import (
	"cmp"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/object"
)

const (
	// lampSize, in metres, sets how soft shadows are.
	lampSize = 0.2
	// These weigh a model's light nodes against its glows. See exposureOf for their sum.
	nodeRange = 1.5
	glowPower = 3
)

// lampOf returns a map's lamp in a frame.
func lampOf(o *level.Object, frame geom.Placement) bake.Lamp {
	color, radius := o.Light()
	return newLamp(frame.Point(o.Position), bake.Linear(color), object.LampPower(radius), radius)
}

func newLamp(position, color geom.Vec3, power, reach float64) bake.Lamp {
	return bake.Lamp{Position: rounded(position), Color: color.Mul(power), Size: lampSize, Range: reach}
}

// rounded keeps the rounding errors of a placement and its inverse out of keys.
func rounded(p geom.Vec3) geom.Vec3 { return geom.RoundVec(p, 4) }

// nodeLamps returns a model's light nodes as lamps.
func nodeLamps(model *mdl.Model) (lamps []bake.Lamp) {
	const maxRadius = 100 // some have thousands, to reach a whole area
	for _, node := range model.Nodes {
		if l := node.Light; l != nil && l.Radius > 0 && l.Multiplier > 0 && geom.InReach(l.Color.Mul(l.Multiplier)) {
			radius := min(l.Radius, maxRadius)
			lamps = append(lamps, newLamp(node.Transform.Origin, bake.Linear(l.Color).Mul(l.Multiplier), object.LampPower(radius)/2, nodeRange*radius))
		}
	}
	return lamps
}

const (
	// The engine lights a creature through OpenGL, which has eight lights. One is
	// left for the area's sun.
	maxOverlap = 7
	// maxNodes is for one room. The most that a retail room was seen to have is 43.
	maxNodes = 32
)

// lightNodes returns the nodes through which a room's lamps light creatures,
// largest first, and how many lamps had to go without.
func lightNodes(room *level.Room, lamps []*level.Object) (nodes []mdl.LightSpec, dropped int) {
	var all []mdl.LightSpec
	for _, o := range lamps {
		color, radius := o.Light()
		all = append(all, mdl.LightSpec{
			Position: rounded(room.Placement.Inverse().Point(o.Position)),
			Light:    mdl.Light{Color: color, Radius: radius, Multiplier: 1},
		})
	}
	slices.SortStableFunc(all, func(a, b mdl.LightSpec) int { return cmp.Compare(b.Radius, a.Radius) })
	for _, node := range all {
		overlap := 0
		for _, other := range nodes {
			if geom.Distance(node.Position, other.Position) < other.Radius {
				overlap++
			}
		}
		if overlap < maxOverlap && len(nodes) < maxNodes {
			nodes = append(nodes, node)
		}
	}
	return nodes, len(all) - len(nodes)
}
