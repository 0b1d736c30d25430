package export

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Module returns the subject that is a module as it stands, with all that other
// tools have added to it. kits is needed only to package one whose map has a way
// back, and may be nil.
func Module(module *game.Module, kits *kit.Library) Subject {
	return moduleSubject{module, cmp.Or(kits, kit.NewLibrary())}
}

type moduleSubject struct {
	*game.Module
	kits *kit.Library
}

func (m moduleSubject) title(a *gamefile.Area) string {
	return cmp.Or(m.Installation.Localized(a.ARE.Name()), m.Name)
}

func (m moduleSubject) labelledScene(ctx context.Context, _ Options) (*labelledScene, diag.List, error) {
	l, findings, err := level.Load(ctx, m.Module)
	if err != nil {
		return nil, findings, err
	}
	a := l.Files
	s, shown, err := scene.Of(ctx, l, nil)
	labelled := &labelledScene{Scene: s, title: m.title(a), marks: []mark{entryMark(a.IFO.Entry())}}
	for _, object := range a.GIT.All() {
		if link, ok := object.Link(); ok && link.Module != "" {
			add(&labelled.marks, mark{label: "To " + link.Module, at: object.Pose().Position})
		}
	}
	return labelled, asWarnings(append(findings, shown...)), err
}

func (m moduleSubject) pack(ctx context.Context, options Options) (*pack, diag.List, error) {
	a, findings, err := gamefile.Load(m.Module)
	if err != nil {
		return nil, findings, err
	}
	p := &pack{name: res.Fold(m.Name), title: m.title(a), game: a.Game(), resources: m.Own(), writeModule: m.writeMOD}
	p.installation = cmp.Or(m.Installation, options.Game)
	if !res.IsPlainName(p.name) {
		return nil, nil, notInstallable.New(m.Files[0], "the game cannot load a module that is called %q", m.Name)
	}
	entry, built := m.Own().Find(indoor.Stored.Name, indoor.Stored.Type)
	if !built {
		return p, findings, nil
	}
	stored, err := indoor.LoadStored(entry)
	if err == nil {
		err = p.checkReplacement(stored)
	}
	if err != nil {
		return nil, findings, err
	}
	exits, unresolved, err := m.waysBack(ctx, stored)
	findings.Add(unresolved...)
	if err != nil {
		return nil, findings, err
	}
	p.exits = exits
	return p, findings, nil
}

// writeMOD copies a .mod, which hides any other archives, or else makes one.
func (m moduleSubject) writeMOD(w io.Writer) error {
	if strings.EqualFold(filepath.Ext(m.Files[0]), ".mod") {
		_, err := res.File(m.Files[0]).WriteTo(w)
		return err
	}
	return erf.Write(w, erf.MOD, m.Own().Entries())
}

// waysBack returns the exits of the map that a built module carries, if any has a way back.
func (m moduleSubject) waysBack(ctx context.Context, stored *indoor.Map) ([]indoor.PlacedExit, diag.List, error) {
	if !slices.ContainsFunc(stored.Rooms, hasWayBack) {
		return nil, nil, nil
	}
	layout, findings, err := mapSubject{stored, m.kits}.resolve(ctx)
	if err != nil {
		return nil, findings, err
	}
	return layout.Exits(), nil, nil
}

func hasWayBack(room indoor.Room) bool {
	return slices.ContainsFunc(room.Extra.Doorways, func(d indoor.DoorwaySetting) bool { return d.Exit != nil && d.Exit.WayBack != nil })
}
