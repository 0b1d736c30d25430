package rules

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/ncs"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/res"
)

var (
	keyOutOfReach = diag.Kind{
		ID: "key-out-of-reach", Severity: diag.Warning,
		Meaning: "A door or a container opens only to a key, and the player cannot get to that key first.",
		Remedy:  "Put the key where the player comes before the lock: in a container, or on an enemy.",
	}
	keyNowhere = diag.Kind{
		ID: "key-nowhere", Severity: diag.Warning,
		Meaning: "A door or a container opens only to a key that nothing in the area holds, and that none of its scripts names.",
		Remedy:  "Put the key in an inventory. If the player brings it from another module, nothing needs doing.",
	}
)

// A holder is an object with a lock, or with items for the player, or both.
type holder struct {
	gamefile.Object
	key   string   // the tag that it needs, in lower case
	gives []string // the tags of its items
}

// checkLocks plays the area: it walks as far as locked doors allow, takes every
// key on the way, opens what those fit, and goes on until nothing more opens.
func checkLocks(ctx context.Context, m *module) (findings diag.List) {
	tags := itemTags{m, map[string]string{}}
	holders := m.holders(tags)
	if !m.whole || m.level.Entry.Room == level.NoRoom || !slices.ContainsFunc(holders, func(h holder) bool { return h.key != "" }) {
		return nil
	}
	inArea, held := map[string]bool{}, tags.namedByScripts()
	for _, h := range holders {
		for _, tag := range h.gives {
			inArea[tag] = true
		}
	}
	for _, h := range holders {
		if h.key != "" && !inArea[h.key] && !held[h.key] {
			findings.Add(m.excuseScripted(near(h.Object, keyNowhere.New(h.String(), "it needs the key %s, which is nowhere in the area", h.key))))
		}
	}
	// A key from elsewhere is taken to be at hand, so that one fault is told once.
	opens := func(h holder) bool { return held[h.key] || !inArea[h.key] }
	var reached func(holder) bool
	for found := true; found; {
		shut := slices.DeleteFunc(slices.Clone(holders), func(h holder) bool { return h.Kind != gamefile.Door || opens(h) })
		if reached = m.walkWith(ctx, shut); reached == nil {
			return nil
		}
		found = false
		for _, h := range holders {
			if slices.ContainsFunc(h.gives, func(tag string) bool { return !held[tag] }) && h.Kind != gamefile.Item && opens(h) && reached(h) {
				for _, tag := range h.gives {
					held[tag] = true
				}
				found = true
			}
		}
		if !slices.ContainsFunc(holders, func(h holder) bool { return !opens(h) }) {
			return findings
		}
	}
	for _, h := range holders {
		if !opens(h) {
			with := holders[slices.IndexFunc(holders, func(other holder) bool { return slices.Contains(other.gives, h.key) })]
			why := "cannot get to or open first"
			if with.Kind == gamefile.Item {
				why = "cannot pick up from the ground"
			}
			findings.Add(m.excuseScripted(near(h.Object, keyOutOfReach.New(h.String(), "its key %s is with the %s at %.1f, which the player %s",
				h.key, with.Object, with.Pose().Position, why))))
		}
	}
	return findings
}

// excuseScripted makes a note of a finding in one of the game's own areas, whose scripts
// move the player and open doors.
func (m *module) excuseScripted(f diag.Finding) diag.Finding {
	if !m.ownLayout {
		f.Severity = diag.Note
	}
	return f
}

// holders returns the objects that have a lock with a key, or any items.
func (m *module) holders(tags itemTags) []holder {
	var holders []holder
	known := map[res.ID]holder{}
	for _, o := range m.GIT.All() {
		id, ok := o.Template()
		if !ok || !slices.Contains(holdingKinds, o.Kind) || !geom.InReach(o.Pose().Position) {
			continue
		}
		h, seen := known[id]
		if !seen {
			root := m.blueprint(id)
			if root.Byte("Locked") != 0 && root.Byte("KeyRequired") != 0 && (o.Kind != gamefile.Door || root.Byte("Static") == 0) {
				h.key = res.Fold(root.Text("KeyName"))
			}
			h.gives = tags.givenBy(o.Kind, root)
			known[id] = h
		}
		if h.Object = o; h.key != "" || len(h.gives) > 0 {
			holders = append(holders, h)
		}
	}
	return holders
}

var holdingKinds = []gamefile.Kind{gamefile.Creature, gamefile.Door, gamefile.Encounter, gamefile.Item, gamefile.Placeable, gamefile.Store}

// blueprint returns nil for one that is absent or damaged, which checkBlueprints reports.
func (m *module) blueprint(id res.ID) *gff.Struct {
	if entry, ok := m.find(id.Name, id.Type); ok {
		if file, err := gamefile.Read(entry); err == nil {
			return file.Root
		}
	}
	return nil
}

// itemTags reads the tag of each item once.
type itemTags struct {
	*module
	byName map[string]string
}

func (t itemTags) of(item string) string {
	id := res.NewID(item, res.UTI)
	if _, known := t.byName[id.Name]; !known {
		t.byName[id.Name] = res.Fold(t.blueprint(id).Text("Tag"))
	}
	return t.byName[id.Name]
}

// givenBy returns the tags of the items that the player can have from an object.
func (t itemTags) givenBy(kind gamefile.Kind, root *gff.Struct) (tags []string) {
	if kind == gamefile.Item {
		tags = append(tags, res.Fold(root.Text("Tag")))
	}
	isContainer := kind == gamefile.Placeable && root.Byte("HasInventory") != 0 && root.Byte("Useable") != 0 && root.Byte("Static") == 0
	for _, item := range slices.Concat(root.List("ItemList"), root.List("Equip_ItemList")) {
		if isContainer || kind == gamefile.Store || item.Byte("Dropable") != 0 {
			tags = append(tags, t.of(item.ResRef("InventoryRes")+item.ResRef("EquippedRes")))
		}
	}
	if kind == gamefile.Encounter {
		for _, creature := range root.List("CreatureList") {
			tags = append(tags, t.givenBy(gamefile.Creature, t.blueprint(res.NewID(creature.ResRef("ResRef"), res.UTC)))...)
		}
	}
	return slices.DeleteFunc(tags, func(tag string) bool { return tag == "" })
}

// namedByScripts returns the tags of the items that the module's scripts may hand out.
func (t itemTags) namedByScripts() map[string]bool {
	tags := map[string]bool{}
	for _, entry := range t.Own.Entries() {
		if entry.Type == res.NCS {
			script, _ := entry.Bytes()
			constants, _ := ncs.Strings(script)
			for _, s := range constants {
				if !s.IsTag && len(s.Text) <= res.MaxNameLength {
					tags[t.of(s.Text)] = true
				}
			}
		}
	}
	return tags
}

// walkWith returns whether the player gets to an object while these doors are
// shut. It returns nil if that cannot be told.
func (m *module) walkWith(ctx context.Context, shut []holder) func(holder) bool {
	var barriers []level.Obstacle
	for _, door := range shut {
		barriers = append(barriers, m.barrierAt(door.Object))
	}
	open, err := obstacle.Floor(ctx, m.level, barriers)
	if err != nil {
		return nil
	}
	var reaches []*floor.Reach
	reached := func(p geom.Vec3) bool {
		spot, ok := standingPlace(open, p)
		return ok && slices.ContainsFunc(reaches, func(r *floor.Reach) bool { return r.Contains(spot) })
	}
	for starts := []geom.Vec3{m.level.Entry.Position}; len(starts) > 0; starts = starts[1:] {
		start, ok := standingPlace(open, starts[0])
		if !ok || reached(starts[0]) {
			continue
		}
		reach, err := open.Reach(ctx, start, 0)
		if err != nil {
			return nil
		}
		reaches = append(reaches, reach)
		for _, lift := range m.level.Lifts() {
			if reached(lift.Door.Position) && !slices.ContainsFunc(shut, func(h holder) bool { return h.Struct == lift.Door.Entry.Struct }) {
				starts = append(starts, lift.To.Position)
			}
		}
	}
	if reaches == nil {
		return nil
	}
	return func(h holder) bool { return reached(h.Pose().Position) }
}

// barrierAt returns a shut door as a thin slab from wall to wall.
func (m *module) barrierAt(door gamefile.Object) level.Obstacle {
	const step, widest, thick = 0.25, 8, 0.1
	pose := door.Pose()
	var line geom.Segment
	if i := slices.IndexFunc(m.level.Doors, func(d level.Door) bool { return d.Entry.Struct == door.Struct }); m.level.Doors[i].Doorway != nil {
		d := m.level.Doors[i].Doorway
		line = d.Room.Walkmesh.Span(d.Run.Edges)
	} else {
		end := func(heading float64) geom.Vec3 {
			at := pose.Position
			for range int(widest / step) {
				at = at.Add(geom.Toward(heading).Mul(step))
				if spot, ok := m.floor.Under(at); !ok || math.Abs(spot.At[2]-at[2]) > 1 {
					break
				}
			}
			return at
		}
		line = geom.Segment{A: end(pose.Facing - 90), B: end(pose.Facing + 90)}
	}
	across, along := mesh.Left(line).Mul(thick), line.Direction().Mul(thick)
	a, b := line.A.Sub(along), line.B.Add(along)
	return level.Obstacle{Outline: []geom.Vec3{a.Sub(across), b.Sub(across), b.Add(across), a.Add(across)}}
}

// standingPlace returns the floor from which something at p is used: under it, or
// else the nearest within two metres, as for a locker in a wall.
func standingPlace(f *floor.Floor, p geom.Vec3) (floor.Spot, bool) {
	for radius := 0.0; radius <= 2; radius += 0.25 {
		for heading := 0.0; heading < 360; heading += 30 {
			if spot, ok := f.Under(p.Add(geom.Toward(heading).Mul(radius))); ok && !f.ShutIn(spot) {
				return spot, true
			}
		}
	}
	return floor.Spot{}, false
}
