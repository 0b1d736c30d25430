package object

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// MaxCorners limits an outline. The game's own have a dozen or two at most.
const MaxCorners = 256

// reversed returns an outline that runs the other way from the same first corner.
func reversed(outline []Corner) []Corner {
	outline = slices.Clone(outline)
	slices.Reverse(outline[min(1, len(outline)):])
	return outline
}

// signedArea is positive for corners that run counter-clockwise (the shoelace formula).
func signedArea(corners []geom.Vec3) (area float64) {
	for i := 2; i < len(corners); i++ {
		area += geom.Side(corners[0], corners[i-1], corners[i]) / 2
	}
	return area
}

// crossing returns where two sides of an outline cross in plan, if any do.
func crossing(corners []geom.Vec3) (geom.Vec3, bool) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		for j := i + 2; j < len(corners); j++ {
			c, d := corners[j], corners[(j+1)%len(corners)]
			fromA, fromB := geom.Side(c, d, a), geom.Side(c, d, b)
			if fromA*fromB < 0 && geom.Side(a, b, c)*geom.Side(a, b, d) < 0 {
				return geom.Lerp(a, b, fromA/(fromA-fromB)), true
			}
		}
	}
	return geom.Vec3{}, false
}

// outlineLift is how far above the floor the game's own outlines lie.
const outlineLift = 0.025

// Stands reports whether a build sets the object on the floor. Placeables, items,
// sounds and cameras may be on a wall or in the air.
func (o Object) Stands() bool {
	return o.Has("on_floor") || !o.Exact && slices.Contains([]gamefile.Kind{gamefile.Creature, gamefile.Door, gamefile.Store, gamefile.Waypoint}, o.Kind)
}

// Settled returns the object as a build places it. One that stands, spawn points
// and corners without a height rest on the floor, whose height under a point
// floor gives. Outlines run counter-clockwise, as the game's own do.
func (o Object) Settled(floor func(geom.Vec3) (float64, bool)) Object {
	rest := func(p geom.Vec3) geom.Vec3 {
		if height, ok := floor(p); ok {
			p[2] = height
		}
		return p
	}
	o.Outline, o.Spawns = slices.Clone(o.Outline), slices.Clone(o.Spawns)
	for i, corner := range o.Outline {
		if step := corner.Vec(); len(corner) < 3 {
			o.Outline[i] = Corner{step[0], step[1], rest(o.Position.Add(step))[2] + outlineLift - o.Position[2]}
		}
	}
	if o.Stands() {
		o.Position = rest(o.Position)
	}
	if o.Exact {
		return o
	}
	for i, spawn := range o.Spawns {
		o.Spawns[i].Position = rest(spawn.Position)
	}
	if signedArea(o.Corners()) < 0 {
		o.Outline = reversed(o.Outline)
	}
	return o
}
