package overlap

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
)

// A Pair is two rooms of a layout that overlap, and a place where they do. A is
// the earlier room.
type Pair struct {
	A, B int
	At   geom.Vec3
	// Floors says that the walkable floors overlap, as seen from above. Otherwise
	// it is a wall, a ceiling or scenery of one room that stands in the other.
	Floors bool
}

// mostPairs is how many earlier rooms are named for one room. It keeps the work
// linear where thousands are piled on one spot.
const mostPairs = 8

// IndexOf returns an index of the layout's rooms under their own numbers. The
// error is only ctx's.
func IndexOf(ctx context.Context, layout *indoor.Layout) (*Index, error) {
	var firsts []*indoor.Placed
	seen := map[*kit.Component]bool{}
	for _, room := range layout.Rooms {
		if room.Component != nil && !seen[room.Component] {
			seen[room.Component], firsts = true, append(firsts, room)
		}
	}
	if _, err := parallel.Map(ctx, firsts, func(room *indoor.Placed) (*Body, error) { return BodyOf(room.Component) }); err != nil {
		return nil, err
	}
	index := &Index{}
	for _, room := range layout.Rooms {
		if room.Component != nil {
			body, _ := BodyOf(room.Component) // it was prepared above
			index.Add(room.Index, body.At(room.Placement))
		}
	}
	return index, nil
}

// Find returns the rooms of a layout that overlap, ordered by the later room.
// Rooms that stand to each other as they did in the game are passed over. The
// error is only ctx's.
func Find(ctx context.Context, layout *indoor.Layout) ([]Pair, error) {
	index, err := IndexOf(ctx, layout)
	if err != nil {
		return nil, err
	}
	pairs, err := parallel.Map(ctx, layout.Rooms, func(room *indoor.Placed) ([]Pair, error) {
		if room.Component == nil {
			return nil, nil
		}
		var pairs []Pair
		solid := &index.members[room.Index].Solid
		for hit := range index.hits(solid, room.Index) {
			if asInGame(layout.Rooms[hit.ID], room) {
				continue
			}
			pair := Pair{A: hit.ID, B: room.Index, At: hit.At}
			if at, shared := solid.SharesFloor(&index.members[hit.ID].Solid); shared {
				pair.At, pair.Floors = at, true
			}
			if pairs = append(pairs, pair); len(pairs) == mostPairs {
				break
			}
		}
		slices.SortFunc(pairs, func(p, q Pair) int { return p.A - q.A })
		return pairs, nil
	})
	return slices.Concat(pairs...), err
}

// asInGame reports whether two rooms of one module stand to each other as they
// did there. Their makers saw to it that this looks right, whatever reaches where.
func asInGame(a, b *indoor.Placed) bool {
	from, to := a.Component.Extra.Source, b.Component.Extra.Source
	if a.Component.Kit != b.Component.Kit || from.Model == "" || to.Model == "" || from.Row == to.Row {
		return false
	}
	relative := b.Placement.Then(a.Placement.Inverse())
	return !relative.FlipX && geom.Round(geom.Turn(0, relative.Rotation), 2) == 0 &&
		geom.Distance(relative.Position, to.Position.Sub(from.Position)) <= indoor.JoinDistance
}
