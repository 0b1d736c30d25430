// Package populate makes a dungeon of a map: furniture, enemies that grow in
// number with depth, loot in the dead ends, and locks whose keys lie before them.
package populate

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Options say what goes into the rooms.
type Options struct {
	Furnish bool     `json:"furnish"`
	Enemies []string `json:"enemies"` // templates of creatures
	Loot    []string `json:"loot"`    // items
	Locks   int      `json:"locks"`
}

// IsZero reports whether the options ask for nothing.
func (o Options) IsZero() bool { return !o.Furnish && len(o.Enemies)+len(o.Loot) == 0 && o.Locks == 0 }

// MaxLocks keeps a key's name within a ResRef.
const MaxLocks = 99

var (
	cannotLock = diag.Kind{
		ID: "too-many-locks", Severity: diag.Error,
		Meaning: "The map has too few doors that cut it, or too few rooms for their keys. Nothing was written.",
		Remedy:  "Ask for fewer locks or more rooms, or use a kit that has doors.",
	}
	leftEmpty = diag.Kind{
		ID: "nothing-placed", Severity: diag.Warning,
		Meaning: "Furniture, enemies or loot were asked for, and no room could take any.",
		Remedy:  "Ask for more rooms.",
	}
)

// A dungeon is a map while it is being filled.
type dungeon struct {
	Options
	layout *indoor.Layout
	m      *indoor.Map
	finder *blueprint.Finder
	game   *game.Installation
	random *rand.Rand
	rooms  []*room // those that the entry leads to, breadth first
	entry  geom.Vec3

	findings diag.List
}

// Map returns a copy of a map with its empty rooms filled. inst and project say
// what templates there are, and may be nil. The same seed gives the same map.
func Map(ctx context.Context, m *indoor.Map, kits *kit.Library, options Options, seed uint64, inst *game.Installation, project res.Source) (*indoor.Map, diag.List, error) {
	if options.Locks < 0 || options.Locks > MaxLocks {
		return nil, nil, cannotLock.New("", "a map has 0 to %d locks, not %d", MaxLocks, options.Locks)
	}
	layout, _, err := indoor.Resolve(ctx, m, kits)
	if err != nil {
		return nil, nil, err
	}
	d := &dungeon{
		Options: options, layout: layout, m: m.Clone(), game: inst,
		finder: blueprint.NewFinder(inst, project), random: rand.New(rand.NewPCG(seed, 0)), //nolint:gosec // a seed must repeat
	}
	enemies, loot := d.readEnemies(), d.readLoot()
	if err := d.findings.Err(); err != nil {
		return nil, d.findings, err
	}
	if err := d.survey(ctx, obstacle.NewFootprints(d.finder)); err != nil {
		return nil, nil, err
	}
	if err := d.lock(); err != nil {
		return nil, d.findings, err
	}
	d.dealLoot(loot)
	d.placeContainers()
	d.placeEnemies(enemies)
	return d.m, d.findings, nil
}

// doubt reports a template that cannot be read. A plain name may be a file that
// the project is yet to get, so that is only a warning.
func (d *dungeon) doubt(template string, err error) {
	switch module, name := gamefile.SplitTemplate(template); {
	case module != "" || name == "" || len(name) > res.MaxNameLength:
		d.findings.Add(diag.From(err))
	case d.game != nil:
		d.findings.Add(diag.From(err).WithSeverity(diag.Warning))
	}
}

const hostile = 1 // a row of repute.2da

// readEnemies returns each enemy as an object, the weakest first.
func (d *dungeon) readEnemies() []indoor.Object {
	var enemies []indoor.Object
	ratings := map[string]float64{}
	for _, template := range d.Enemies {
		enemy := indoor.Object{Kind: gamefile.Creature, Template: res.Fold(template)}
		if file, err := d.finder.Read(gamefile.Creature, template); err != nil {
			d.doubt(template, err)
		} else {
			ratings[enemy.Template] = file.Root.Float("ChallengeRating")
			if !d.finder.IsOwn(template, res.UTC) { // a modder's scripts are meant for this map
				enemy.Story = new(false)
			}
			if !gff.Equal(file.Root.Value("FactionID"), gff.Word(hostile)) {
				enemy.Faction = new(hostile)
			}
		}
		enemies = append(enemies, enemy)
	}
	slices.SortStableFunc(enemies, func(a, b indoor.Object) int { return cmp.Compare(ratings[a.Template], ratings[b.Template]) })
	return enemies
}

func (d *dungeon) readLoot() (loot []string) {
	for _, item := range d.Loot {
		if _, err := d.finder.Find(item, res.UTI); err != nil {
			d.doubt(item, err)
		}
		loot = append(loot, res.Fold(item))
	}
	return loot
}

const (
	mostEnemies = 3 // in a room
	// Enemies are at least safeDepth rooms and safeDistance metres from the entry.
	safeDepth, safeDistance = 2, 15
)

func (d *dungeon) placeEnemies(enemies []indoor.Object) {
	if len(enemies) == 0 {
		return
	}
	placed, deepest := 0, d.rooms[len(d.rooms)-1].depth
	for _, r := range d.rooms {
		if !r.empty || r.depth < safeDepth {
			continue
		}
		// Stochastic rounding keeps the mean in step with the depth.
		count := (mostEnemies*r.depth + d.random.IntN(deepest)) / deepest
		for _, i := range d.random.Perm(len(r.spots.open)) {
			pose := geom.Pose{Position: r.spots.open[i]}
			if count == 0 || !r.isFree(pose.Position) || millimetres(r.Placement.Point(pose.Position), d.entry) < 1000*safeDistance {
				continue
			}
			// Each is as strong as the depth calls for, or now and then one step weaker.
			enemy := enemies[max(0, min(len(enemies)*r.depth/deepest, len(enemies)-1)-d.random.IntN(3)/2)]
			enemy.Pose = pose
			enemy.Facing = geom.Round(geom.Heading(r.way.Local.Position.Sub(pose.Position)), 0)
			d.add(r, enemy)
			count, placed = count-1, placed+1
		}
	}
	if placed == 0 {
		d.findings.Add(leftEmpty.New("", "no empty room is far enough from the entry for an enemy"))
	}
}

// dealLoot gives every dead end an item or more, and every item a dead end.
func (d *dungeon) dealLoot(loot []string) {
	if len(loot) == 0 {
		return
	}
	rooms := slices.DeleteFunc(slices.Clone(d.rooms[1:]), func(r *room) bool { return !r.takesContainer() })
	if len(rooms) == 0 {
		d.findings.Add(leftEmpty.New("", "no empty room has a place for loot"))
		return
	}
	ends := slices.DeleteFunc(slices.Clone(rooms), func(r *room) bool { return r.joints > 1 })
	if len(ends) == 0 {
		ends = rooms[len(rooms)-1:]
	}
	slices.Reverse(ends) // the deepest get the most
	d.random.Shuffle(len(loot), func(i, j int) { loot[i], loot[j] = loot[j], loot[i] })
	for i := range max(len(loot), len(ends)*3/2) {
		r := ends[i%len(ends)]
		r.contents = append(r.contents, loot[i%len(loot)])
	}
}

func (d *dungeon) placeContainers() {
	container := d.container()
	for _, r := range d.rooms {
		if len(r.contents) > 0 {
			container.Pose, _ = r.containerPose()
			container.Inventory = r.contents
			if container.Model == footlockerModel { // the game's own stand with the wall to their right
				container.Facing = geom.Wrap(container.Facing - 90)
			}
			d.add(r, container)
		}
	}
}

// The footlocker of both games, and its row of placeables.2da.
const footlockerModel, footlockerRow = "plc_footlker", 39

// container returns a footlocker, or the nearest thing that the game has.
func (d *dungeon) container() indoor.Object {
	const closed = 2
	container := indoor.Object{Kind: gamefile.Placeable, Model: footlockerModel, Name: "Footlocker", Fields: indoor.Fields{"Appearance": footlockerRow, "AnimationState": closed, "PartyInteract": 1}}
	if d.game == nil {
		return container
	}
	table, _ := game.Placeables(d.game)
	for _, word := range []string{footlockerModel, "locker", "box", "crate"} {
		for row, model := range table {
			if _, found := d.game.Find(model, res.MDL); found && strings.Contains(model, word) {
				container.Model, container.Fields = model, container.Fields.With("Appearance", row)
				return container
			}
		}
	}
	return container
}

// add puts an object, given in the room's frame, into the map.
func (d *dungeon) add(r *room, o indoor.Object) {
	d.m.AddObject(r.Index, o)
	objects := d.m.Rooms[r.Index].Extra.Objects
	objects[len(objects)-1].Pose = o.Pose // AddObject takes it for the world's
	r.taken = append(r.taken, o.Position)
}

// millimetres returns a distance as a whole number, on which all processors agree.
func millimetres(a, b geom.Vec3) int { return int(geom.Round(1000*geom.Distance(a, b), 0)) }
