package seal

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
)

const (
	// hairline is the widest gap that is left alone. The game's own seams are as tight.
	hairline = 0.001
	// tuck is how far a piece reaches into the shell that it meets.
	tuck = 0.003
	// behindDoor keeps a wall behind the face of the door that stands before it.
	behindDoor = 0.05
	// doorSlack is the gap around a door that needs no frame.
	doorSlack = 0.05
)

// wall closes an unused doorway. It does so even behind a door, whose model is
// the game's: it may be smaller than the kit says, or absent.
func (w *workpiece) wall(near *side, o Opening) {
	if near.Open && len(near.doorway.Local.Edges) > 1 {
		w.fence(near)
		return
	}
	local := near.Frame.Inverse()
	// Not before the end of the floor, where the player would walk through it.
	depth := max(near.Rim-tuck, local.Point(near.doorway.Span.At(0.5))[1]-tuck)
	if o.Door != nil {
		depth = max(depth, local.Point(o.At.Position)[1]+behindDoor)
	}
	w.plug(&near.hole, depth)
}

// plug closes a hole with a wall at some Y of its frame.
func (w *workpiece) plug(h *hole, depth float64) {
	box := around(h.Frame, h).Grown(h.backing())
	w.sheet(h.Surfaces(), h.Frame, corners(box, depth))
	w.sleeve(h.Surfaces(), h.Frame, corners(box, h.Rim-2*tuck), corners(box, depth))
}

// fence closes an outdoor seam, which can bend and climb, edge by edge.
func (w *workpiece) fence(near *side) {
	mesh, local := near.doorway.Room.Floor.Placed(near.doorway.Room.Placement), near.Frame.Inverse()
	down, up := geom.Vec3{0, 0, -1}, geom.Vec3{0, 0, near.High[1]}
	for _, index := range near.doorway.Edges {
		edge := mesh.Edge(index)
		left, right := local.Point(edge.B), local.Point(edge.A)
		w.sheet(near.Surfaces(), near.Frame, []geom.Vec3{left.Add(down), right.Add(down), right.Add(up), left.Add(up)})
	}
}

// joint closes what the near room would see of the void at a joint: past the
// edge of a smaller hole, and between two shells that do not touch.
func (w *workpiece) joint(near, far *side) {
	if !near.Open && !far.Open && !isOriginal(near.doorway) {
		w.sill(near)
	}
	target := far.turned()
	apart := !near.Open && !far.Open &&
		slices.ContainsFunc(far.rimIn(near.Frame), func(p geom.Vec3) bool { return p[1] > near.Rim+hairline })
	switch {
	case far.Open && !(near.Open && near.exceeds(target, 0.5)):
		return // outdoors, only a much narrower seam needs walls beside it
	case !apart && !near.exceeds(target, hairline):
		return
	}
	box := around(target.Frame, &near.hole, target).Grown(min(near.backing(), far.backing()))
	w.frame(near.Surfaces(), target, box, target.Rim+tuck)
	if apart && near.doorway.Room.Row < far.doorway.Room.Row {
		// One sleeve serves both sides.
		end := corners(box, target.Rim+tuck)
		start := slices.Clone(end)
		to := target.Frame.Then(near.Frame.Inverse()).Frame()
		for i := range end {
			end[i] = to.Point(end[i])
			start[i] = geom.Vec3{end[i][0], min(end[i][1], near.Rim-tuck), end[i][2]}
		}
		w.sleeve(near.Surfaces(), near.Frame, start, end)
	}
}

// sill sets a shallow tray under the floor at a seam. Published door frames have
// slivers in their thresholds that face the wrong way.
func (w *workpiece) sill(near *side) {
	const reach, rim, bottom = 0.6, 0.08, 0.16 // low enough to stay under a floor that slopes away
	left, right, floor := near.Low[0]-reach, near.High[0]+reach, near.Low[1]
	profile := []geom.Vec2{{-reach, floor - rim}, {-reach, floor - bottom}, {reach, floor - bottom}, {reach, floor - rim}}
	for i, to := range profile[1:] {
		from := profile[i]
		w.add(near.Surfaces(), near.Frame, []geom.Vec3{{left, from[0], from[1]}, {right, from[0], from[1]}, {right, to[0], to[1]}, {left, to[0], to[1]}})
	}
}

// doorFrame fills the space between a door and an opening that is too large
// for it. far is nil at an unused doorway.
func (w *workpiece) doorFrame(near, far *side, o Opening) {
	if near.Open && (far == nil || far.Open) {
		return
	}
	door, ok := filledBy(o, near, far)
	if !ok || !near.exceeds(door, doorSlack) || far != nil && !far.exceeds(door, doorSlack) {
		return
	}
	if math.Abs(geom.Turn(door.Frame.Rotation, near.Frame.Rotation)) > 90 {
		door = door.turned()
	}
	// The frame need only reach the shell of the room in which the door stands.
	host := near
	if far != nil && (near.Open || !far.Open && near.Frame.Inverse().Point(o.At.Position)[1] > 0) {
		host = far
	}
	w.frame(near.Surfaces(), door, around(door.Frame, &host.hole, door), -2*tuck)
}

// filledBy returns the hole that an opening's door fills. It fails where that is
// the opening itself, or cannot be known.
func filledBy(o Opening, near, far *side) (*hole, bool) {
	door := o.Door
	if door.ModelName != "" {
		leaf := aperture.Rectangle(geom.Vec2{-door.Width / 2, -0.1}, geom.Vec2{door.Width / 2, door.Height})
		leaf.Frame = o.At
		return &hole{leaf}, door.Width > 0 && door.Height > 0
	}
	// The sizes in published kits are up to a metre off. Their doors fill the
	// doorways that they were made for.
	if door == near.doorway.Local.Door || far != nil && door == far.doorway.Local.Door {
		return nil, false
	}
	for g, hook := range door.MadeFor {
		if all, err := aperture.Of(g); err == nil {
			leaf := all[hook]
			leaf.Frame = o.At
			return &hole{leaf}, true
		}
	}
	return nil, false
}
