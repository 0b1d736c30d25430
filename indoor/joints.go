package indoor

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/level"
)

// When two doorways are joined.
const (
	// JoinDistance is how far apart two doorways that face each other may be.
	JoinDistance = level.JoinDistance
	// JoinAngle is by how many degrees they may fail to face each other.
	JoinAngle = 15
	// touchDistance joins hooks whichever way they face, as the Toolset does.
	touchDistance = 0.001
	// nearDistance is within what open doorways look as if they were meant to meet.
	nearDistance = 0.9
	// mostNeighbours bounds the work where thousands of rooms are piled on one spot.
	mostNeighbours = 16
)

// Skew returns by how many degrees the doorways fail to face each other.
func (p Pair) Skew() float64 { return math.Abs(geom.Turn(p.A.Heading+180, p.B.Heading)) }

// Gap returns how far apart the doorways are.
func (p Pair) Gap() float64 { return geom.Distance(p.A.Position, p.B.Position) }

type candidate struct {
	Pair
	gap float64
}

// join fills in the joints and the near misses. Each doorway joins one other:
// the nearest that faces it.
func (l *Layout) join() {
	candidates := l.candidates()
	for _, c := range candidates {
		if c.A.Other == nil && c.B.Other == nil && (c.gap <= touchDistance || c.gap <= JoinDistance && c.Skew() <= JoinAngle) {
			c.A.Other, c.B.Other = c.B, c.A
		}
	}
	missed := map[*Doorway]bool{}
	for _, c := range candidates {
		if c.A.Other == nil && c.B.Other == nil && !missed[c.A] && !missed[c.B] && c.Skew() < 90 {
			missed[c.A], missed[c.B] = true, true
			l.NearMisses = append(l.NearMisses, c.Pair)
		}
	}
	for d := range l.Doorways() {
		if d.Other != nil && d.Room.Index < d.Other.Room.Index {
			l.Joints = append(l.Joints, Pair{d, d.Other})
		}
	}
}

// candidates returns the pairs of doorways that lie near each other, best first.
func (l *Layout) candidates() []candidate {
	var owners []*Doorway
	var points []geom.Box
	for _, room := range l.Rooms {
		for _, d := range room.Doorways {
			owners, points = append(owners, d), append(points, geom.BoxOf(d.Position))
			if step := d.Extra().Meets; step != (geom.Vec3{}) {
				owners, points = append(owners, d), append(points, geom.BoxOf(room.Placement.Point(d.Local.Position.Add(step))))
			}
		}
		// Where several hooks share a doorway, a map may have been snapped on any.
		if room.Component != nil && len(room.Doorways) < len(room.Component.Hooks) {
			doorways, _ := room.Component.Doorways()
			for i, hook := range room.Component.Hooks {
				owners = append(owners, room.Doorway(doorways[i].Hook))
				points = append(points, geom.BoxOf(room.Placement.Point(hook.Position())))
			}
		}
	}
	var candidates []candidate
	tree := bvh.New(points)
	for i, a := range owners {
		seen := 0
		for j := range tree.Touching(points[i].Grown(nearDistance)) {
			gap := geom.Distance(points[i].Min, points[j].Min)
			if b := owners[j]; a.Room.Index < b.Room.Index && gap <= nearDistance {
				candidates = append(candidates, candidate{Pair{a, b}, gap})
			}
			if seen++; seen > mostNeighbours {
				break
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(math.Floor(a.Skew()/JoinAngle), math.Floor(b.Skew()/JoinAngle)), cmp.Compare(a.gap, b.gap))
	})
	return candidates
}
