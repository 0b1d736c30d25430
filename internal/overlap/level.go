package overlap

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

// A Pair is two rooms of a level that overlap, and a place where they do. A is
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

// loadedMargin allows for the grid of a module's room. Its rotation is baked into
// its vertices, so its cells lie otherwise than those of the same room in a map,
// and what just fitted there would be found to intrude.
const loadedMargin = 1

// IndexOf returns an index of the level's walkable rooms under their rows. The
// error is only ctx's.
func IndexOf(ctx context.Context, l *level.Level) (*Index, error) {
	var distinct []*level.Geometry
	seen := map[*level.Geometry]bool{}
	for _, room := range l.Rooms {
		if room.HasFloor() && !seen[room.Geometry] {
			seen[room.Geometry], distinct = true, append(distinct, room.Geometry)
		}
	}
	if _, err := parallel.Map(ctx, distinct, bodyOf); err != nil {
		return nil, err
	}
	index := &Index{}
	for _, room := range l.Rooms {
		if room.HasFloor() {
			solid := BodyOf(room.Geometry).At(room.Placement)
			if l.Files != nil {
				solid.margin = loadedMargin
			}
			index.Add(room.Row, solid)
		}
	}
	return index, nil
}

// Find returns the rooms of a level that overlap, ordered by the later room.
// Rooms that stand to each other as they did in the game are passed over. The
// error is only ctx's.
func Find(ctx context.Context, l *level.Level) ([]Pair, error) {
	index, err := IndexOf(ctx, l)
	if err != nil {
		return nil, err
	}
	pairs, err := parallel.Map(ctx, l.Rooms, func(room *level.Room) ([]Pair, error) {
		if !room.HasFloor() {
			return nil, nil
		}
		var pairs []Pair
		solid := &index.members[room.Row].Solid
		for hit := range index.hits(solid, room.Row) {
			if level.AsInGame(l.Rooms[hit.ID], room) {
				continue
			}
			pair := Pair{A: hit.ID, B: room.Row, At: hit.At}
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
