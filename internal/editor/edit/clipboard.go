package edit

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/res"
)

// Duplicate adds a copy of rooms, in the free space to their right.
type Duplicate struct {
	Rooms []int `json:"rooms"`
}

func (e *Duplicate) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	rooms, err := Indices(l, e.Rooms)
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := (&Paste{From: &Clipboard{Map: l.Map, Rooms: rooms}}).apply(ctx, l, m)
	outcome.Name = counted("Duplicate", rooms)
	return outcome, err
}

// A Clipboard is rooms that were copied, by their indices in the map as it was then.
type Clipboard struct {
	Map   *indoor.Map
	Rooms []int
}

// Paste adds copied rooms. Rooms that were cut come back as they were, with their
// ids, their tags and the entry point.
type Paste struct {
	// At is where their middle goes. Without it they go where there is space.
	At   *geom.Vec2 `json:"at"`
	From *Clipboard `json:"-"`
}

func (e *Paste) apply(ctx context.Context, l *indoor.Layout, m *indoor.Map) (Outcome, error) {
	if e.From == nil {
		return Outcome{}, cannot.New("", "nothing has been copied").WithRemedy("Select rooms and copy them first.")
	}
	part := e.From.Map.Copy(e.From.Rooms...)
	copied, _, err := indoor.Resolve(ctx, part, l.Kits)
	if err != nil {
		return Outcome{}, err
	}
	box := boxOf(copied.Rooms)
	step := aside(l, box)
	if e.At != nil {
		step.Position = geom.Flat(e.At.Vec3(0).Sub(box.Center()))
	}
	added := m.Paste(part)
	m.Transform(step, added...)
	_, _, hasEntry := m.Entry()
	for i, index := range added {
		if !hasEntry {
			m.Rooms[index].Extra.Entry = e.From.Map.Rooms[e.From.Rooms[i]].Extra.Entry
		}
	}
	renameRepeatedTags(m, added)
	return Outcome{Name: counted("Paste", added), Select: &Selection{Rooms: IDs(m, added...)}}, nil
}

var copyNumber = regexp.MustCompile(`_\d+$`)

// renameRepeatedTags numbers the tags in the added rooms that another room has:
// a script or an exit finds only the first thing with a tag.
func renameRepeatedTags(m *indoor.Map, added []int) {
	const longest = 32 // the game cuts tags there
	inOthers, taken := map[string]bool{}, map[string]bool{}
	for i := range m.Rooms {
		for _, tag := range tagsOf(&m.Rooms[i]) {
			taken[res.Fold(*tag)] = true
			inOthers[res.Fold(*tag)] = inOthers[res.Fold(*tag)] || !slices.Contains(added, i)
		}
	}
	for _, i := range added {
		for _, tag := range tagsOf(&m.Rooms[i]) {
			if *tag == "" || !inOthers[res.Fold(*tag)] {
				continue
			}
			stem := copyNumber.ReplaceAllString(*tag, "")
			for n := 2; taken[res.Fold(*tag)]; n++ {
				*tag = fmt.Sprintf("%.*s_%d", longest-len(fmt.Sprint("_", n)), stem, n)
			}
			taken[res.Fold(*tag)] = true
		}
	}
}

func tagsOf(room *indoor.Room) (tags []*string) {
	for i := range room.Extra.Objects {
		tags = append(tags, &room.Extra.Objects[i].Tag)
	}
	for i := range room.Extra.Doorways {
		tags = append(tags, &room.Extra.Doorways[i].Tag)
	}
	return tags
}
