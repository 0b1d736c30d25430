package build

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/sight"
	"github.com/kotorkit/kotorkit/kit"
)

// Visibility returns for each row the other rows that are drawn from it, in
// order. Every pair is mutual. It is computed at each call.
func (p *Plan) Visibility(ctx context.Context) ([][]int, error) {
	rooms, err := sight.Rooms(ctx, p.Layout)
	if err != nil {
		return nil, err
	}
	sees := make([][]int, len(p.Rows))
	for room, seen := range rooms {
		sees[room] = slices.Clone(seen)
	}
	for row := len(rooms); row < len(p.Rows); row++ {
		if owner := p.Rows[row].Room; owner != scene.NoRoom {
			sees[row] = append(slices.Clone(rooms[owner]), owner)
			slices.Sort(sees[row])
		} else {
			for room := range rooms {
				sees[row] = append(sees[row], room)
			}
		}
		for _, room := range sees[row] {
			sees[room] = append(sees[room], row)
		}
	}
	return sees, nil
}

var tracksOf = kit.Derive(func(c *kit.Component) (*floor.Tracks, error) {
	mesh, err := c.Walkmesh()
	if err != nil {
		return nil, err
	}
	return floor.NewTracks(mesh), nil
})

// Paths returns the net that party members and enemies follow, over all the
// floor that can be reached from the entry. It is computed at each call.
func (p *Plan) Paths(ctx context.Context) (floor.Graph, error) {
	if !p.hasEntry {
		return floor.Graph{}, nil
	}
	rooms, err := parallel.Map(ctx, p.Layout.Rooms, func(room *indoor.Placed) (floor.PlacedTracks, error) {
		if room.Component == nil {
			return floor.PlacedTracks{}, nil
		}
		tracks, err := tracksOf(room.Component)
		return floor.PlacedTracks{Tracks: tracks, Placement: room.Placement}, err
	})
	if err != nil {
		return floor.Graph{}, err
	}
	return p.floor.Paths(p.start, rooms), nil
}
