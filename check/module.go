package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/gamefile"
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
	// Fresh says that the module has just been compiled from a map, by a builder
	// that has run [Layout] and has read every picture. Neither is done again.
	// Nor are models made that come from [mdl.Model.Files]: their previews serve,
	// and the flaws of their faces, which are the kit's, go untold.
	Fresh bool
	// Thorough has every model and picture of a fresh module read all the same.
	Thorough bool
}

// isTrusted reports whether models and pictures are taken as their builder made them.
func (m Mounted) isTrusted() bool { return m.Fresh && !m.Thorough }

// Opened returns a module that is on disk, as its game sees it.
func Opened(m *game.Module) Mounted {
	return Mounted{Name: m.Name, Own: m.Own(), Files: m.Files, Installation: m.Installation, Source: m}
}

// archiveRules need no area.
var archiveRules = []rule[*module]{checkArchive, checkShadows}

// areaRules run once every room has been surveyed. The slowest come first.
var areaRules = []rule[*module]{
	checkOverlap, checkReach, checkPaths, checkPictures, checkIslands, checkMinimap, checkBlueprints,
	checkFields, checkLayoutText, checkEntry, checkLinks, checkJointWidths,
	checkDoors, checkObjects, checkExits, checkVisibility,
}

// Module checks any module, whoever built it. The error is only ctx's.
func Module(ctx context.Context, mounted Mounted, progress diag.Progress) (diag.List, error) {
	m := &module{Mounted: mounted.settled()}
	var findings diag.List
	var err error
	rules := archiveRules
	if m.Area, findings, err = gamefile.Load(m.Mounted.Source); err != nil {
		findings.Add(diag.From(err))
	} else {
		if m.game = m.Mounted.Game; m.game == 0 {
			m.game = m.Area.Game()
		}
		findings.Add(m.survey(ctx, progress)...)
		rules = slices.Concat(areaRules, rules)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	more, err := apply(ctx, m, rules)
	findings.Add(more...)
	m.excuseRetail(findings)
	return findings.Sorted(), err
}

// excuseRetail makes warnings of the errors in the floors that the game came
// with. Those are known to play, and are not the module's to mend.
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
