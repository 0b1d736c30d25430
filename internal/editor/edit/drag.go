package edit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/roomedit"
)

// A Drag is a gesture that mirrors, turns and moves rooms about their middle,
// or that brings in a new one. The page asks where it would land at each step,
// and sends the same value as an edit at the end.
type Drag struct {
	Rooms []int `json:"rooms,omitempty"`
	// New is a component to add instead. Step is then where its middle goes.
	New *ComponentRef `json:"new,omitzero"`

	Step  geom.Vec3 `json:"step"`
	Turn  float64   `json:"turn"`
	FlipX bool      `json:"flipX"`
	FlipY bool      `json:"flipY"`

	// Reach is from how far doorways attract, in metres. Grid and Angle are
	// the steps that the first room keeps to otherwise. Zero turns each off.
	Reach float64 `json:"reach"`
	Grid  float64 `json:"grid"`
	Angle float64 `json:"angle"`
	// Hidden are the rooms that the page does not show. They do not attract.
	Hidden []int `json:"hidden,omitempty"`
}

// A Landing is where a drag leaves its rooms.
type Landing struct {
	// By is applied to each room's placement. For a new room it is the placement.
	By Placement `json:"by"`
	// Joint is the doorway that they have snapped to, if any.
	Joint *DoorwayRef `json:"joint"`
}

// Land returns where the drag would leave its rooms.
func (e *Drag) Land(ctx context.Context, l *indoor.Layout) (Landing, error) {
	moving, err := e.moving(ctx, l)
	if err != nil {
		return Landing{}, err
	}
	if !geom.InReach(e.Step) || !geom.InReach(geom.Vec3{e.Turn, e.Reach, e.Grid}) {
		return Landing{}, cannot.New("", "that is over %d m away", geom.Reach).WithRemedy("Stay nearer to the map.")
	}
	middle := geom.Flat(boxOf(moving).Center())
	by := e.free(moving[0].Placement, middle)
	if matches := e.matches(l, moving, by, middle); len(matches) > 0 {
		return Landing{Placement(matches[0].by), new(RefOf(matches[0].fixed))}, nil
	}
	if e.Grid > 0 && e.Step != (geom.Vec3{}) {
		at := by.Point(moving[0].Placement.Position)
		by.Position = by.Position.Add(geom.Vec3{nearest(at[0], e.Grid) - at[0], nearest(at[1], e.Grid) - at[1]})
	}
	if step, ok := roomedit.Snap(ctx, l, moving, by, e.Reach); ok && e.Reach > 0 {
		by.Position = by.Position.Add(step)
	}
	return Landing{By: Placement(by)}, nil
}

func nearest(x, step float64) float64 { return math.Round(x/step) * step }

// moving returns the rooms that the drag holds. A new one stands at the origin.
func (e *Drag) moving(ctx context.Context, l *indoor.Layout) ([]*indoor.Placed, error) {
	if e.New == nil {
		rooms, err := Indices(l, e.Rooms)
		if err != nil {
			return nil, err
		}
		first := slices.Index(IDs(l.Map, rooms...), e.Rooms[0]) // Grid and Angle go by it
		rooms[0], rooms[first] = rooms[first], rooms[0]
		return pick(l, rooms), nil
	}
	c, err := e.New.In(l.Kits)
	if err != nil {
		return nil, err
	}
	alone := indoor.New("alone", "")
	alone.Add(c, geom.Placement{})
	layout, findings, err := indoor.Resolve(ctx, alone, l.Kits)
	if err := cmp.Or(err, findings.Err()); err != nil {
		return nil, err
	}
	return layout.Rooms, nil
}

// free returns the gesture's placement before any doorway or the grid has pulled.
func (e *Drag) free(first geom.Placement, middle geom.Vec3) geom.Placement {
	turn := e.Turn
	if e.Angle > 0 && turn != 0 {
		turn = nearest(first.Rotation+turn, e.Angle) - first.Rotation
	}
	by := indoor.About(middle, geom.Placement{Rotation: turn, FlipX: e.FlipX, FlipY: e.FlipY})
	by.Position = by.Position.Add(e.Step)
	if e.New != nil {
		by.Position = by.Position.Sub(middle)
	}
	return by
}

// A match is one way to snap, with how far it is from where the pointer has the rooms.
type match struct {
	by    geom.Placement
	fixed *indoor.Doorway
	cost  float64
}

// matches returns the ways to snap, best first. A doorway attracts one that is
// brought near it. It also attracts a single room that is held about where it
// would lie, however that room is turned.
func (e *Drag) matches(l *indoor.Layout, moving []*indoor.Placed, by geom.Placement, middle geom.Vec3) []match {
	if e.Reach <= 0 {
		return nil
	}
	held := map[*indoor.Placed]bool{}
	for _, room := range moving {
		held[room] = true
	}
	targets, tree := e.targets(l, held)
	var matches []match
	for _, room := range moving {
		for _, d := range room.Doorways {
			if d.Other != nil && held[d.Other.Room] {
				continue
			}
			at, search := by.Point(d.Position), e.Reach
			if len(moving) == 1 {
				search += 2 * planDistance(d.Position, middle)
			}
			for i := range tree.Touching(geom.BoxOf(at).Grown(search).Column()) {
				fixed := targets[i]
				joined := joining(d, fixed, by.Mirrored())
				distance := planDistance(at, fixed.Position)
				if len(moving) == 1 {
					distance = min(distance, planDistance(by.Point(middle), joined.Point(middle)))
				}
				if turn := math.Abs(geom.Turn(by.Heading(d.Heading)+180, fixed.Heading)); distance <= e.Reach {
					matches = append(matches, match{joined, fixed, distance/e.Reach + turn/90})
				}
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.cost, b.cost) })
	return matches
}

// targets returns the doorways that are open once the held rooms are lifted.
func (e *Drag) targets(l *indoor.Layout, held map[*indoor.Placed]bool) ([]*indoor.Doorway, bvh.Tree) {
	var targets []*indoor.Doorway
	var points []geom.Box
	hiddenIDs := slices.Sorted(slices.Values(e.Hidden))
	for d := range l.Doorways() {
		_, hidden := slices.BinarySearch(hiddenIDs, d.Room.ID)
		if !hidden && !held[d.Room] && (d.Other == nil || held[d.Other.Room]) {
			targets, points = append(targets, d), append(points, geom.BoxOf(d.Position))
		}
	}
	return targets, bvh.New(points)
}

func planDistance(a, b geom.Vec3) float64 { return geom.Flat(a.Sub(b)).Len() }

func (e *Drag) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	landing, err := e.Land(ctx, l)
	if err != nil {
		return Outcome{}, err
	}
	if e.New != nil {
		return (&Add{ComponentRef: *e.New, Placement: landing.By}).apply(ctx, l, m)
	}
	rooms, _ := Indices(l, e.Rooms) // Land has checked them
	m.Transform(geom.Placement(landing.By), rooms...)
	verb := "Move"
	switch still := e.Step == (geom.Vec3{}); {
	case still && (e.FlipX || e.FlipY):
		verb = "Mirror"
	case still:
		verb = "Turn"
	}
	return Outcome{Name: counted(verb, rooms)}, nil
}
