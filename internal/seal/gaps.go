package seal

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
)

const (
	// tolerance is the widest gap that is left alone. The game's own seams are as tight.
	tolerance = 0.001
	// overlap is how far a piece reaches into the shell that it meets.
	overlap = 0.003
	// behindDoor keeps a wall behind the face of the door that stands before it.
	behindDoor = 0.05
	// doorSlack is the gap around a door that needs no frame.
	doorSlack = 0.05
	// noticeable is by how much two openings must differ for the wall between them to be looked at.
	noticeable = 0.2
	// wallThickness is how far from its floor a room is taken to reach.
	wallThickness = 0.5
	// deepestRelief is how far the bands of a wall may step back behind a hole.
	deepestRelief = 0.3
)

// wall closes an unused doorway. It does so even behind a door, whose model is
// the game's: it may be smaller than the kit says, or absent.
func (w *pieceBuilder) wall(near *side, o Opening) {
	if near.Open && len(near.doorway.Local.Edges) > 1 {
		w.fence(near)
		return
	}
	local := near.Frame.Inverse()
	// Not before the end of the floor, where the player would walk through it.
	depth := max(near.Rim-overlap, local.Point(near.doorway.Span.At(0.5))[1]-overlap)
	if o.Door != nil {
		depth = max(depth, local.Point(o.At.Position)[1]+behindDoor)
	}
	w.plug(&near.hole, depth, o.Door == nil)
}

// plug closes a hole with a wall at some Y of its frame. seen says that no door hides it.
func (w *pieceBuilder) plug(h *hole, depth float64, seen bool) {
	box := around(h.Frame, h).Grown(h.backing())
	box.Min[0], box.Max[0] = w.freeUpTo(h, h.Low[0], box.Min[0], h.Rim), w.freeUpTo(h, h.High[0], box.Max[0], h.Rim)
	box.Join(around(h.Frame, h))
	if seen && !h.Open && !w.isOverOtherRoom(h.Frame, geom.Vec3{h.Center[0], depth + deepestRelief + wallThickness}) {
		depth = w.addRelief(h, box, depth)
	} else {
		w.addWall(h.Frame, corners(box, depth))
	}
	w.sleeve(h.Frame, corners(box, h.Rim-2*overlap), corners(box, depth))
}

// freeUpTo returns how far along X, from one value towards another, a sheet can
// reach before it stands in another room. Its side comes forward to some Y.
func (w *pieceBuilder) freeUpTo(near *hole, from, to, front float64) float64 {
	const pitch = 0.25
	for gone := pitch; gone < math.Abs(to-from)+wallThickness; gone += pitch {
		x := from + math.Copysign(gone, to-from)
		if w.isOverOtherRoom(near.Frame, geom.Vec3{x, near.Rim - pitch}) || w.isOverOtherRoom(near.Frame, geom.Vec3{x, front - pitch}) {
			return from + math.Copysign(max(0, gone-wallThickness), to-from)
		}
	}
	return to
}

// slits closes the gaps in the room's own wall beside a doorway: narrow ones
// each with a strip, and all but cracks with one sheet behind them.
func (w *pieceBuilder) slits(near *side) {
	// Slits are measured at a few heights, and can be wider between.
	const crack, strip, margin = 0.05, 0.5, 1.0
	backing, leftEnd, rightEnd := geom.BoxOf(), near.Rim, near.Rim
	for _, s := range near.Slits() {
		along := geom.Unit(s.Right.Sub(s.Left).Vec3(0)).Mul(overlap)
		left, right := s.Left.Vec3(s.Low-overlap).Sub(along), s.Right.Vec3(s.Low-overlap).Add(along)
		up := geom.Vec3{0, 0, s.High - s.Low + 2*overlap}
		if s.Width() <= strip {
			w.add(near.Frame, []geom.Vec3{left, right, right.Add(up), left.Add(up)})
		}
		if s.Width() > crack && min(left[1], right[1]) > -margin {
			backing.Join(geom.BoxOf(left, right.Add(up)).Grown(margin))
			if left[0] < near.Low[0] {
				leftEnd = min(leftEnd, left[1])
			}
			if right[0] > near.High[0] {
				rightEnd = min(rightEnd, right[1])
			}
		}
	}
	if !backing.IsEmpty() {
		backing.Min[0] = w.freeUpTo(&near.hole, near.Low[0], backing.Min[0], leftEnd)
		backing.Max[0] = w.freeUpTo(&near.hole, near.High[0], backing.Max[0], rightEnd)
		backing.Join(around(near.Frame, &near.hole))
		w.frame(&near.hole, backing, near.Rim-2*overlap, false)
		// Its sides come forward to where the walls end, against glancing views.
		back, left, right := corners(backing, near.Rim), corners(backing, leftEnd), corners(backing, rightEnd)
		w.add(near.Frame, []geom.Vec3{left[0], back[0], back[3], left[3]})
		w.add(near.Frame, []geom.Vec3{back[1], right[1], right[2], back[2]})
	}
}

// fence closes an outdoor seam, which can bend and climb, edge by edge.
func (w *pieceBuilder) fence(near *side) {
	mesh, local := near.doorway.Room.Floor.Placed(near.doorway.Room.Placement), near.Frame.Inverse()
	down, up := geom.Vec3{0, 0, -1}, geom.Vec3{0, 0, near.High[1]}
	for _, index := range near.doorway.Edges {
		edge := mesh.Edge(index)
		left, right := local.Point(edge.B), local.Point(edge.A)
		w.addWall(near.Frame, []geom.Vec3{left.Add(down), right.Add(down), right.Add(up), left.Add(up)})
	}
}

// joint closes what the near room would see of the void at a joint: past the
// edge of a smaller hole, and between two shells that do not touch.
func (w *pieceBuilder) joint(near, far *side) {
	if !near.Open && !far.Open && !near.doorway.IsAsInGame() {
		w.sill(near)
	}
	target := far.turned()
	apart := !near.Open && !far.Open &&
		slices.ContainsFunc(far.rimIn(near.Frame), func(p geom.Vec3) bool { return p[1] > near.Rim+tolerance })
	switch {
	case far.Open && !(near.Open && near.exceeds(target, 0.5)):
		return // outdoors, only a much narrower seam needs walls beside it
	case !apart && !near.exceeds(target, tolerance):
		return
	}
	box := around(target.Frame, &near.hole, target).Grown(min(near.backing(), far.backing()))
	w.frame(target, box, target.Rim+overlap, near.exceeds(target, noticeable))
	if apart && near.doorway.Room.Row < far.doorway.Room.Row {
		// One sleeve serves both sides.
		end := corners(box, target.Rim+overlap)
		start := slices.Clone(end)
		to := target.Frame.Then(near.Frame.Inverse()).Frame()
		for i := range end {
			end[i] = to.Point(end[i])
			start[i] = geom.Vec3{end[i][0], min(end[i][1], near.Rim-overlap), end[i][2]}
		}
		w.sleeve(near.Frame, start, end)
	}
}

// sill sets a shallow tray under the floor at a seam. Published door frames have
// slivers in their thresholds that face the wrong way.
func (w *pieceBuilder) sill(near *side) {
	const reach, rim, bottom = 0.6, 0.08, 0.16 // low enough to stay under a floor that slopes away
	left, right, floor := near.Low[0]-reach, near.High[0]+reach, near.Low[1]
	profile := []geom.Vec2{{-reach, floor - rim}, {-reach, floor - bottom}, {reach, floor - bottom}, {reach, floor - rim}}
	for i, to := range profile[1:] {
		from := profile[i]
		w.add(near.Frame, []geom.Vec3{{left, from[0], from[1]}, {right, from[0], from[1]}, {right, to[0], to[1]}, {left, to[0], to[1]}})
	}
}

// doorFrame fills the space between a door and an opening that is too large
// for it. far is nil at an unused doorway.
func (w *pieceBuilder) doorFrame(near, far *side, o Opening) {
	door, ok := needsFrame(o, near, far)
	if !ok {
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
	w.frame(door, around(door.Frame, &host.hole, door), -2*overlap, near.exceeds(door, noticeable))
}

// needsFrame returns the hole that a door fills, if that leaves a gap.
func needsFrame(o Opening, near, far *side) (*hole, bool) {
	if near.Open && (far == nil || far.Open && !o.IsLocked) {
		return nil, false
	}
	door, ok := filledBy(o, near, far)
	return door, ok && near.exceeds(door, doorSlack) && (far == nil || far.exceeds(door, doorSlack))
}

// IsNarrowedByDoor reports whether a frame round the door will stand on the floor.
func (o Opening) IsNarrowedByDoor() bool {
	const unnoticed = 0.2 // a body stays farther than this from the sides anyway
	near, err := sideOf(o.Doorway)
	if err != nil || o.Door == nil {
		return false
	}
	var far *side
	half := near.Floor.Width() / 2
	if o.Doorway.Other != nil {
		if far, err = sideOf(o.Doorway.Other); err != nil {
			return false
		}
		half = min(half, far.Floor.Width()/2)
	}
	door, ok := needsFrame(o, near, far)
	return ok && max(door.Outside(geom.Vec2{half, aperture.KneeHeight}), door.Outside(geom.Vec2{half, aperture.HeadHeight})) > unnoticed
}

// filledBy returns the hole that an opening's door fills. It fails where that is
// the opening itself, or cannot be known.
func filledBy(o Opening, near, far *side) (*hole, bool) {
	door := o.Door
	if size := cmp.Or(o.Size, geom.Vec2{door.Width, door.Height}); door.ModelName != "" || o.Size != (geom.Vec2{}) {
		leaf := aperture.Rectangle(geom.Vec2{-size[0] / 2, -0.1}, geom.Vec2{size[0] / 2, size[1]})
		leaf.Frame = o.At
		return &hole{leaf}, size[0] > 0 && size[1] > 0
	}
	// The sizes in published kits are up to a metre off. Their doors fill the
	// doorways that they were made for.
	isOwn := func(s *side) bool { return s != nil && !s.Open && door == s.doorway.Local.Door }
	if isOwn(near) || isOwn(far) {
		return nil, false
	}
	for g, hook := range door.MadeFor {
		if all, err := aperture.Of(g); err == nil && !all[hook].Passage.IsShut() {
			leaf := all[hook]
			leaf.Frame = o.At
			return &hole{leaf}, true
		}
	}
	return nil, false
}
