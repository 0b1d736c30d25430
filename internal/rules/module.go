package rules

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// Mounted is a module in its game.
type Mounted struct {
	// Name is the module's file name without extension.
	Name string
	// Own is what the module's archives hold.
	Own *res.Set
	// Files are the paths of those archives, if they are on disk.
	Files []string
	// Installation supplies what the module lacks. If it is nil, or not of Game,
	// what is left to the game is not judged.
	Installation *game.Installation
	// Game is the one that the module is for. Zero means the installation's, or
	// else the one that the module's files suggest.
	Game res.Game
	// Source is the whole look-up order. Nil means Own and then Installation.
	Source res.Source
}

// A scope says which modules a rule applies to. Several can be combined.
type scope int

const (
	// anyModule is also those without an area.
	anyModule scope = 0
	withArea  scope = 1 << iota
	// ownRooms bring their layout, where the games' own modules only name theirs.
	ownRooms
	// notJustBuilt leaves out a module that has just been built, where the rules of
	// [Layout] say it better or the build has seen to it.
	notJustBuilt
	// withModels leaves out a module whose models are taken on trust.
	withModels
)

// moduleRules run once every room has been surveyed. The slowest come first.
var moduleRules = []struct {
	check rule[*module]
	scope scope
}{
	{checkVoid, withArea | withModels},
	{checkLinksAreOpen, withArea | withModels},
	{checkFarRooms, withArea | notJustBuilt},
	{checkFloorDrawn, withArea | withModels | notJustBuilt},
	{checkUnlinked, withArea | notJustBuilt},
	{checkRoomOverlap, withArea | ownRooms | notJustBuilt},
	{checkReach, withArea},
	{checkLinkedToEntry, withArea | notJustBuilt},
	{checkPaths, withArea},
	{checkTextures, withArea},
	{checkUnusedTextures, withArea | ownRooms | notJustBuilt},
	{checkIslands, withArea},
	{checkMinimap, withArea},
	{checkBlueprints, withArea},
	{checkFields, withArea},
	{checkLayoutText, withArea},
	{checkDoorHooks, withArea | ownRooms | notJustBuilt},
	{checkEntry, withArea},
	{checkLinks, withArea},
	{checkSeams, withArea},
	{checkJointWidths, withArea | ownRooms | notJustBuilt},
	{checkDoors, withArea},
	{checkObjects, withArea},
	{checkLocks, withArea},
	{checkObstacles, withArea | ownRooms},
	{checkExits, withArea},
	{checkVisibility, withArea},
	{checkCost, withArea},
	{checkPathSlots, withArea},
	{checkRoomList, withArea},
	{checkAreaMessage, withArea},
	{checkArchive, anyModule},
	{checkWorkshop, anyModule},
	{checkLoadScreen, anyModule},
	{checkShadows, anyModule},
}

// Built says that a module has just been built from a map.
type Built struct {
	// Level, unless it is nil, is the one that the module was made of. Its models
	// then stand in for the module's, which are not made, and textures are not read
	// again. So the flaws of their faces and pixels, which are the kit's, go untold.
	Level *level.Level
	// Trusted takes models and textures on trust even without a Level.
	Trusted bool
}

// Module checks any module. built is nil for one from elsewhere. The error is only ctx's.
func Module(ctx context.Context, mounted Mounted, built *Built, progress diag.Progress) (diag.List, error) {
	findings, _, err := Survey(ctx, mounted, built, progress)
	return findings, err
}

// Survey is [Module], and also tells what the area costs the game.
func Survey(ctx context.Context, mounted Mounted, built *Built, progress diag.Progress) (diag.List, engine.Cost, error) {
	m := &module{Mounted: mounted.settled(), built: built}
	var findings diag.List
	var err error
	var applies scope
	if m.level, findings, err = level.Load(ctx, m.Mounted.Source); err != nil {
		findings.Add(diag.From(err))
	} else {
		if m.Area, m.game = m.level.Files, m.Mounted.Game; m.game == 0 {
			m.game = m.Area.Game()
		}
		findings.Add(m.survey(ctx, progress)...)
		applies = m.scope()
	}
	if err := ctx.Err(); err != nil {
		return nil, engine.Cost{}, err
	}
	m.cost = sync.OnceValue(func() engine.Cost { return m.measure(ctx) })
	var rules []rule[*module]
	for _, row := range moduleRules {
		if row.scope&^applies == 0 {
			rules = append(rules, row.check)
		}
	}
	more, err := apply(ctx, m, rules)
	findings.Add(more...)
	findings = m.excuseGameVIS(findings)
	m.excuseRetail(findings)
	if built == nil {
		offerRepairs(findings)
	}
	return findings.Sorted(), m.cost(), err
}

func (m *module) scope() scope {
	s := withArea
	if m.ownLayout {
		s |= ownRooms
	}
	if m.built == nil {
		s |= notJustBuilt
	}
	if !m.isTrusted() {
		s |= withModels
	}
	return s
}

// isTrusted reports whether models and textures are taken as their builder made them.
func (m *module) isTrusted() bool { return m.built != nil && (m.built.Level != nil || m.built.Trusted) }

// excuseRetail makes warnings of the errors in the floors that the game came
// with. Those are known to play, and are not the module's to repair.
func (m *module) excuseRetail(findings diag.List) {
	for i, f := range findings {
		ofFloor := slices.Contains([]string{unsoundWalkmesh.ID, floorApart.ID, brokenLink.ID, unreachable.ID}, f.ID)
		if ofFloor && !slices.ContainsFunc(f.Rooms, func(row int) bool { return !m.rooms[row].retail }) {
			findings[i].Severity = diag.Warning
		}
	}
}

// settled fills in what was left to follow from the rest.
func (m Mounted) settled() Mounted {
	if m.Installation != nil {
		m.Game = cmp.Or(m.Game, m.Installation.Game)
		if cmp.Or(m.Installation.Game, m.Game) != m.Game {
			m.Installation = nil
		}
	}
	switch {
	case m.Source != nil:
	case m.Installation != nil:
		m.Source = res.Chain{m.Own, m.Installation}
	default:
		m.Source = m.Own
	}
	return m
}

// isSurelyMissing reports whether a resource that was not found cannot be in the
// game either: the game is at hand, or the name is made from a new area's.
func (m *module) isSurelyMissing(name string) bool {
	return m.Installation != nil || m.ownLayout && (strings.HasPrefix(name, m.Area.Name+"_") || strings.HasPrefix(name, gamefile.MinimapName(m.Area.Name)))
}

// absent returns a finding whose subject was not found. It becomes a note if the
// game may have the thing.
func (m *module) absent(f diag.Finding) diag.Finding {
	if !m.isSurelyMissing(f.Subject) {
		f.ID, f.Severity, f.Remedy = unjudged.ID, unjudged.Severity, unjudged.Remedy
	}
	return f
}
