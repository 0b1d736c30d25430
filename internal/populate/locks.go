package populate

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/assets"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A lock shuts off a subtree of the rooms. Where loops lead into that, it has
// several doors, which one key opens.
type lock struct {
	first  *room
	behind []*room
	doors  []*indoor.Doorway
	// awkward counts what speaks against it: more doors than one, and doorways that had none.
	awkward int
}

// lock chooses the locks, and puts each key where the locks before it let the player go.
func (d *dungeon) lock() error {
	if d.Locks == 0 {
		return nil
	}
	candidates := d.candidates()
	var locks []*lock
	for len(locks) < d.Locks {
		best := d.choose(candidates)
		if best == nil {
			return cannotLock.New("", "the map has a place for %s, not for %d", diag.Plural(len(locks), "lock"), d.Locks)
		}
		outer := best.first.zone
		for _, r := range best.behind {
			if r.zone == outer {
				r.zone = best
			}
		}
		locks = append(locks, best)
		candidates = slices.DeleteFunc(candidates, best.sharesDoorWith)
	}
	// A lock that another is behind is nearer the entry, and so opens first.
	slices.SortStableFunc(locks, func(a, b *lock) int { return a.first.depth - b.first.depth })
	number := 0
	for i, l := range locks {
		var key string
		for key == "" || d.hasKey(key) {
			number++
			key = fmt.Sprintf("%s_key_%d", assets.AreaName(res.Fold(d.m.ID)), number)
		}
		for _, doorway := range l.doors {
			setting := d.layout.Setting(doorway)
			setting.Locked, setting.Key = true, key
			d.m.SetDoorway(doorway, setting)
		}
		r := d.roomForKey(locks[:i])
		r.contents = append(r.contents, key)
	}
	return nil
}

func (d *dungeon) hasKey(key string) bool {
	return slices.ContainsFunc(d.m.Rooms, func(r indoor.Room) bool {
		return slices.ContainsFunc(r.Extra.Doorways, func(s indoor.DoorwaySetting) bool { return s.Key != "" && (key == "" || s.Key == key) })
	})
}

// candidates returns a lock for each subtree that holds nothing yet, and whose every way in can have a door.
func (d *dungeon) candidates() (locks []*lock) {
	hasDoors := slices.ContainsFunc(d.layout.UsedKits(), func(k *kit.Kit) bool { return len(k.Doors) > 0 })
	// Shutting a loop could take away the way to a key that the map has already.
	shutsLoops := !d.hasKey("")
	byRoom := make([]*lock, len(d.layout.Rooms))
	for _, r := range slices.Backward(d.rooms) {
		for above := r; above.parent != nil; above = above.parent {
			if byRoom[above.Index] == nil {
				byRoom[above.Index] = &lock{first: above}
			}
			byRoom[above.Index].behind = append(byRoom[above.Index].behind, r)
		}
	}
	for _, r := range d.rooms[1:] {
		l, inside, possible := byRoom[r.Index], map[*indoor.Placed]bool{}, hasDoors
		for _, r := range l.behind {
			inside[r.Placed], possible = true, possible && r.empty
		}
		for _, r := range l.behind {
			for _, doorway := range r.Doorways {
				if doorway.Other == nil || inside[doorway.Other.Room] {
					continue
				}
				setting := d.layout.Setting(doorway)
				possible = possible && !setting.NoDoor && setting.Key == ""
				if l.doors = append(l.doors, doorway); !hasDoor(doorway) && !hasDoor(doorway.Other) {
					l.awkward++
				}
			}
		}
		if l.awkward += 2 * (len(l.doors) - 1); possible && (shutsLoops || len(l.doors) == 1) {
			locks = append(locks, l)
		}
	}
	return locks
}

func hasDoor(d *indoor.Doorway) bool { return d.Local.Door != nil && !d.Extra().Doorless }

func (l *lock) sharesDoorWith(other *lock) bool {
	return slices.ContainsFunc(l.doors, func(d *indoor.Doorway) bool {
		return slices.Contains(other.doors, d) || slices.Contains(other.doors, d.Other)
	})
}

// choose returns the lock that parts a zone most evenly, and leaves a room for a key before all locks.
func (d *dungeon) choose(candidates []*lock) (best *lock) {
	sizes, keyRooms := map[*lock]int{}, 0
	for _, r := range d.rooms {
		if sizes[r.zone]++; r.zone == nil && r.takesContainer() {
			keyRooms++
		}
	}
	most := 0
	for _, l := range candidates {
		far, left := 0, keyRooms
		for _, r := range l.behind {
			if r.zone == l.first.zone {
				far++
			}
			if r.zone == nil && r.takesContainer() {
				left--
			}
		}
		score := 1 + (100+d.random.IntN(20))*min(far, sizes[l.first.zone]-far)/(1+2*l.awkward)
		if left > 0 && score > most {
			best, most = l, score
		}
	}
	return best
}

// roomForKey returns the best room that the opened locks lead to: one without a
// key, behind the last of them, a dead end, and deep, in that order.
func (d *dungeon) roomForKey(opened []*lock) *room {
	rank := func(r *room) []int {
		return []int{-len(r.contents), slices.Index(opened, r.zone), -min(r.joints, 2), r.depth}
	}
	rooms := slices.DeleteFunc(slices.Clone(d.rooms), func(r *room) bool {
		return r.zone != nil && !slices.Contains(opened, r.zone) || !r.takesContainer()
	})
	return slices.MaxFunc(rooms, func(a, b *room) int { return slices.Compare(rank(a), rank(b)) })
}
