package extend

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// addVisibility adds the pairs that have a new row in them, and the original rooms
// that now see each other through new ones. Without a VIS the game draws every room.
func (a *Area) addVisibility(ctx context.Context) error {
	if a.Files.VIS == nil {
		return nil
	}
	sees, err := derive.Visibility(ctx, a.arranged)
	if err != nil {
		return err
	}
	// A sight line through new rooms enters them at one joint and leaves at another.
	var entrances []*level.Room
	for _, j := range a.arranged.Joints {
		if j.A.Room.Original && !j.B.Room.Original {
			entrances = append(entrances, j.B.Room)
		} else if j.B.Room.Original && !j.A.Room.Original {
			entrances = append(entrances, j.A.Room)
		}
	}
	seesNew := func(row int) bool {
		return len(entrances) > 1 && slices.ContainsFunc(entrances, func(r *level.Room) bool { return slices.Contains(sees[row], r.Row) })
	}
	for from, seen := range sees {
		for _, to := range seen {
			if x, y := a.Rows[from], a.Rows[to]; x != level.NoRoom && y != level.NoRoom && (a.isNew(x) || a.isNew(y) || seesNew(from) && seesNew(to)) {
				a.addToVIS(a.Level.Rooms[x].Name, a.Level.Rooms[y].Name)
			}
		}
	}
	return nil
}

func isNamed(name string) func(string) bool {
	return func(other string) bool { return res.Fold(other) == name }
}

func (a *Area) addToVIS(from, to string) {
	table := &a.Files.VIS
	i := slices.IndexFunc(*table, func(r vis.Room) bool { return res.Fold(r.Name) == from })
	if i < 0 {
		i, *table = len(*table), append(*table, vis.Room{Name: from})
	}
	if entry := &(*table)[i]; !slices.ContainsFunc(entry.Sees, isNamed(to)) {
		entry.Sees = append(slices.Clip(entry.Sees), to)
	}
}

func (a *Area) removeFromVIS(name string) {
	a.Files.VIS = slices.DeleteFunc(a.Files.VIS, func(r vis.Room) bool { return res.Fold(r.Name) == name })
	for i := range a.Files.VIS {
		a.Files.VIS[i].Sees = slices.DeleteFunc(a.Files.VIS[i].Sees, isNamed(name))
	}
}
