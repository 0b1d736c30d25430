package rules

import (
	"context"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

// A module is what the rules of [Module] look at.
type module struct {
	Mounted
	*gamefile.Area

	level *level.Level
	built *Built
	// skipsModels says that only their presence matters.
	skipsModels bool
	game        res.Game
	rooms       []*room // by layout row
	floor       *floor.Floor
	floors      int // how many rooms have one
	// whole says that no room is absent, so that a place without floor has none
	// in the game either.
	whole bool
	// ownLayout says that the module brings its rooms, where the games' own
	// modules only name them.
	ownLayout bool
	// reach is what a walker gets to from the entry; nil if that is on no floor.
	reach func() *floor.Reach
	// scene is what the module draws; nil if the check was cancelled.
	scene func() *scene.Scene
	// textures gives the names that rooms need, and what is wrong with those.
	textures func() (map[string]bool, diag.List)
	cost     func() engine.Cost
}

// A room is what is kept of a layout row, without its model.
type room struct {
	*level.Room
	mesh        *bwm.Mesh // nil if there is none that can be read
	runs        []bwm.Run
	flaws       diag.List   // of its WOK
	present     bool        // neither its model nor its walkmesh is absent or unreadable
	madeOf      *level.Room // whose model is taken on trust for this one's
	isCopy      bool        // of an earlier room that is taken on trust
	retail      bool        // its walkmesh is one that the game came with
	textureRefs []mdl.TextureRef
	shows       []string // other models
	meshes      int      // that are drawn
}

func (r *room) isPlaceholder() bool { return r.Kind == level.Placeholder }

func (r *room) hasFloor() bool { return r.mesh != nil && r.mesh.Walkable > 0 }

// place gives a finding the room, and a point in it if it has none.
func (r *room) place(f diag.Finding) diag.Finding {
	f = f.In(r.Row)
	switch {
	case f.At != nil:
		return f
	case r.hasFloor():
		return f.Near(r.mesh.Triangle(0).Center())
	}
	return f.Near(r.Placement.Position)
}

func (m *module) find(name string, types ...res.Type) (res.Entry, bool) {
	return m.Mounted.Source.Find(name, types...)
}

// owns reports whether the game takes a resource from the module itself.
func (m *module) owns(entry res.Entry) bool {
	own, ok := m.Own.Find(entry.Name, entry.Type)
	return ok && own.Origin == entry.Origin
}

// isShipped reports whether the game takes a resource from what it came with.
func (m *module) isShipped(entry res.Entry) bool {
	if m.Installation == nil {
		return false
	}
	shipped, ok := m.Installation.Shipped().Find(entry.Name, entry.Type)
	return ok && shipped.Origin == entry.Origin
}

const ifoFile = gamefile.IFOName + ".ifo"

// file returns the name of one of the area's files.
func (m *module) file(t res.Type) string { return res.NewID(m.Area.Name, t).String() }

func (m *module) names(rows []int) string {
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = m.rooms[row].Name
	}
	return diag.Some(names)
}

// isMinigame reports whether the area is a race or a turret game, where nobody walks.
func (m *module) isMinigame() bool { return m.ARE.Root.Struct("MiniGame") != nil }

// survey reads each room once, and returns what is wrong within single rooms.
func (m *module) survey(ctx context.Context, progress diag.Progress) diag.List {
	_, m.ownLayout = m.Own.Find(m.Area.Name, res.LYT)
	m.ownLayout = m.ownLayout && m.gameRows() == 0
	for _, r := range m.level.Rooms {
		m.rooms = append(m.rooms, &room{Room: r})
	}
	step := progress.Stage("Checking rooms", len(m.rooms))
	m.trustModels()
	findings := gather(ctx, m.rooms, func(r *room) diag.List {
		defer step()
		if r.isPlaceholder() {
			return nil
		}
		findings := append(m.surveyWalkmesh(r), m.surveyModel(r)...)
		for i, f := range findings {
			findings[i] = r.place(f)
		}
		return findings
	})

	m.whole = m.Layout != nil && (m.ownLayout || !m.lacksListedRoom())
	for _, r := range m.rooms {
		m.whole = m.whole && r.present
		if r.hasFloor() {
			m.floors++
		}
	}
	m.floor, m.textures = m.level.Floor, sync.OnceValues(func() (map[string]bool, diag.List) { return m.followTextures(ctx) })
	m.scene = sync.OnceValue(func() *scene.Scene {
		world, _, _ := scene.Of(ctx, m.level, nil) // other rules tell what it lacks
		return world
	})
	m.reach = sync.OnceValue(func() *floor.Reach {
		entry, ok := m.floor.Under(m.IFO.Entry().Position)
		if !ok {
			return nil
		}
		reach, _ := m.floor.Reach(ctx, entry, floor.Radius) // nil if ctx has ended
		return reach
	})
	return findings
}

// lacksListedRoom reports whether the ARE knows a room that the layout does not.
func (m *module) lacksListedRoom() bool {
	rows := m.rowsByName()
	for _, name := range m.ARE.Rooms() {
		if _, ok := rows[name]; !ok {
			return true
		}
	}
	return false
}

func (m *module) rowsByName() map[string]int {
	rows := make(map[string]int, len(m.rooms))
	for _, r := range m.rooms {
		if _, twice := rows[r.Name]; !twice && !r.isPlaceholder() {
			rows[r.Name] = r.Row
		}
	}
	return rows
}

func (m *module) surveyWalkmesh(r *room) diag.List {
	entry, ok := m.find(r.Name, res.WOK)
	if !ok {
		r.present = true // scenery needs none, which the model will tell
		return nil
	}
	r.retail = !m.ownLayout && m.isShipped(entry)
	if r.WalkmeshErr != nil {
		return diag.List{unsoundWalkmesh.New(entry.String(), "%s", diag.From(r.WalkmeshErr).Message)}
	}
	r.mesh, r.present = r.Walkmesh, true
	for _, d := range r.Doorways {
		r.runs = append(r.runs, d.Run)
	}
	r.flaws = judgeWalkmesh(entry.String(), entry, r.mesh)
	return slices.Clone(r.flaws)
}
