package generate

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
)

// Finish returns the layout's map with a room at each open doorway of a corridor,
// other than exits. Where no room has the space, a corridor may lead to one; where
// that fails too, there is a warning. Of the options it heeds Kits, Exclude, Size
// and Seed.
func Finish(ctx context.Context, layout *indoor.Layout, options Options) (*Result, diag.List, error) {
	options.Include = nil
	if err := options.checkStyle(); err != nil {
		return nil, nil, err
	}
	g, findings, err := newGrower(ctx, layout, options)
	if err != nil {
		return nil, findings, err
	}
	ends := slices.DeleteFunc(g.openDoorways(), func(d *doorway) bool { return !d.room.template.corridor })
	if len(ends) == 0 {
		return g.result(nil), append(findings, finished.New(layout.Map.Path, "no corridor is open")), nil
	}
	if !g.hasDestinations {
		return nil, findings, BadRequest.New(g.pool.subject, "there are only corridors, and no room to end them in").WithRemedy("Add a kit that has rooms.")
	}
	slices.SortStableFunc(ends, func(a, b *doorway) int { return b.deadEndLength() - a.deadEndLength() })
	rooms, left, err := g.finish(ctx, ends)
	if err != nil {
		return nil, findings, err
	}
	for _, d := range left {
		findings.Add(unfinished.New(layout.Rooms[d.room.index].Doorway(d.local.Hook).String(), "no room has the space there").Near(d.at).In(d.room.index))
	}
	return g.result(rooms), findings, nil
}

// finish returns the rooms that end the most doorways, and the doorways that are
// left. One room can take another's space, so those that were left go first in
// the next attempt, and the rooms get smaller.
func (g *grower) finish(ctx context.Context, ends []*doorway) (rooms []*room, left []*doorway, err error) {
	const attempts = 5
	for attempt := range attempts {
		g.truncate(g.fixed)
		g.sizePenalty = 1 + 25*attempt
		var failed []*doorway
		for _, d := range ends {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			if !g.end(d) {
				failed = append(failed, d)
			}
		}
		if attempt == 0 || len(failed) < len(left) {
			rooms, left = slices.Clone(g.rooms[g.fixed:]), failed
		}
		if len(failed) == 0 {
			break
		}
		ends = slices.Concat(failed, slices.DeleteFunc(ends, func(d *doorway) bool { return slices.Contains(failed, d) }))
	}
	return rooms, left, nil
}

// end joins a room to a doorway, directly or by one corridor, as well matched as can be.
func (g *grower) end(d *doorway) bool {
	const corridors = 4
	destination := preference{noCorridor: true, doorwayBonus: -jitter}
	for _, g.tolerance = range []Match{Exact, OtherFrame, OtherSize} {
		if len(g.rooms)+2 > indoor.MaxRooms {
			return false
		}
		if g.extend(d, destination) {
			return true
		}
		for i := 0; i < corridors && g.extend(d, preference{corridor: true, plainCorridor: true}); i++ {
			corridor := g.rooms[len(g.rooms)-1]
			if slices.ContainsFunc(corridor.doorways, func(far *doorway) bool { return far.isOpen() && g.extend(far, destination) }) {
				return true
			}
			g.truncate(corridor.index)
		}
	}
	return false
}
