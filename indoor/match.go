package indoor

import (
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/pair"
	"github.com/kotorkit/kotorkit/res"
)

// A roomKey is what tells rooms apart where their ids cannot.
type roomKey struct {
	component string
	position  geom.Vec3
}

func roomKeys(m *Map) []roomKey {
	keys := make([]roomKey, len(m.Rooms))
	for i, r := range m.Rooms {
		// One dialect has "Black Vulkar" and "Hallway 1" for "blackvulkar" and "hallway_1".
		keys[i] = roomKey{strings.ReplaceAll(res.Slug(r.Kit)+"/"+res.Slug(r.Component), "_", ""), geom.RoundVec(r.Position, 2)}
	}
	return keys
}

func (k roomKey) whole() roomKey    { return k }
func (k roomKey) anywhere() roomKey { return roomKey{component: k.component} }

// matchRooms returns for each room of m its index in another version of the
// map, or -1. A room is known by its component and its place, then by its place
// after the step that most rooms have moved by, and last by its order.
func matchRooms(m, other *Map) []int {
	from, to := roomKeys(m), roomKeys(other)
	pairs := pair.New(len(from), len(to))
	pair.By(pairs, from, to, roomKey.whole)
	step := commonStep(pairs, from, to)
	moved := slices.Clone(from)
	for i := range moved {
		moved[i].position = geom.RoundVec(moved[i].position.Add(step), 2)
	}
	pair.By(pairs, moved, to, roomKey.whole)
	pair.By(pairs, from, to, roomKey.anywhere)
	return pairs.To
}

// commonStep returns the step that takes the most unmatched rooms onto one of
// their component. A sample of the rooms votes.
func commonStep(pairs *pair.Pairs, from, to []roomKey) (best geom.Vec3) {
	votes, voters := map[geom.Vec3]int{}, 32
	for i, a := range from {
		if pairs.To[i] >= 0 || voters == 0 {
			continue
		}
		voters--
		for j, b := range to {
			if !pairs.Taken[j] && a.component == b.component {
				step := geom.RoundVec(b.position.Sub(a.position), 2)
				if votes[step]++; votes[step] > votes[best] {
					best = step
				}
			}
		}
	}
	return best
}

// CopyIDs gives the map's rooms and objects the ids that they have in another
// version of it, and the rest ids that neither has used.
func (m *Map) CopyIDs(other *Map) {
	for i, j := range matchRooms(m, other) {
		extra, old := &m.Rooms[i].Extra, RoomExtra{ID: noRoomID}
		if j >= 0 {
			old = other.Rooms[j].Extra
		}
		extra.ID = old.ID
		pairs := pair.New(len(extra.Objects), len(old.Objects))
		pair.By(pairs, extra.Objects, old.Objects, func(o Object) [4]any { return [4]any{o.Kind, o.Template, o.Tag, o.Position} })
		pair.By(pairs, extra.Objects, old.Objects, func(o Object) [3]any { return [3]any{o.Kind, o.Template, o.Tag} })
		pair.By(pairs, extra.Objects, old.Objects, func(o Object) [2]any { return [2]any{o.Kind, o.Position} })
		for k, match := range pairs.To {
			if extra.Objects[k].ID = 0; match >= 0 {
				extra.Objects[k].ID = old.Objects[match].ID
			}
		}
	}
	m.Settings.NextRoom, m.Settings.LastObject = other.Settings.NextRoom, other.Settings.LastObject
	m.assignIDs()
}

// SameMap is the [Map.Similarity] from which two maps count as versions of one.
const SameMap = 0.5

// Similarity says, from 0 to 1, how much two maps look like versions of one. It
// stands in for an identity where a map has none. The area's name, the
// components and their places each count for a third.
func (m *Map) Similarity(other *Map) float64 {
	from, to := roomKeys(m), roomKeys(other)
	score := 0.0
	if m.Name.String() == other.Name.String() {
		score++
	}
	pairs := pair.New(len(from), len(to))
	for _, key := range []func(roomKey) roomKey{roomKey.whole, roomKey.anywhere} {
		pair.By(pairs, from, to, key)
		score += float64(pairs.Count) / float64(max(1, min(len(from), len(to))))
	}
	return score / 3
}
