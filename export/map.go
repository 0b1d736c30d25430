package export

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/lighting"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
)

// Map returns the subject that is what a build makes of a map.
func Map(m *indoor.Map, kits *kit.Library) Subject { return mapSubject{m, kits} }

type mapSubject struct {
	*indoor.Map
	kits *kit.Library
}

func (m mapSubject) title() string { return cmp.Or(m.Name.String(), m.ID) }

// resolve fails if any room's kit or component is absent.
func (m mapSubject) resolve(ctx context.Context) (*indoor.Layout, diag.List, error) {
	if err := m.Validate(); err != nil {
		return nil, nil, err
	}
	layout, findings, err := indoor.Resolve(ctx, m.Map, m.kits)
	if err == nil && slices.ContainsFunc(layout.Rooms, func(room *indoor.Placed) bool { return room.Component == nil }) {
		err = findings.Err()
	}
	return layout, findings, err
}

func (m mapSubject) labelledScene(ctx context.Context, options Options) (*labelledScene, diag.List, error) {
	layout, findings, err := m.resolve(ctx)
	if err != nil {
		return nil, findings, err
	}
	if len(layout.Rooms) == 0 {
		return nil, nil, nothingToShow.New(m.title(), "the map has no rooms").WithRemedy("Place a room first.")
	}
	l, arranged, err := arrange.Level(ctx, layout, arrange.TargetOf(m.Map, options.Game))
	if err != nil {
		return nil, findings, err
	}
	lit, err := lighting.Light(ctx, l, lighting.Options{Store: lighting.StoreOf(layout.Map.ProjectDir()), Quality: lighting.Draft, Progress: options.Progress})
	if err != nil {
		return nil, findings, err
	}
	s, shown, err := scene.Of(ctx, lit.Level, options.Game)
	if err != nil {
		return nil, findings, err
	}
	labelled := &labelledScene{Scene: s, title: m.title(), marks: []mark{entryMark(l.Entry.Pose)}}
	for i, door := range l.Doors {
		if len(s.Instances[len(l.Rooms)+i].Shape.Meshes) == 0 {
			add(&labelled.plainDoors, door.Doorway.Span)
		}
	}
	for _, exit := range layout.Exits() {
		add(&labelled.marks, mark{label: "To " + exit.Module, at: exit.Doorway.Position, heading: &exit.Doorway.Heading})
	}
	return labelled, asWarnings(slices.Concat(findings, arranged, shown)), nil
}

func (m mapSubject) pack(ctx context.Context, options Options) (*pack, diag.List, error) {
	module, findings, err := build.Compile(ctx, build.Options{
		Map: m.Map, Kits: m.kits, Game: options.Game, Progress: options.Progress, DryRun: options.DryRun,
		Target: options.Target, Slim: options.Slim, Compress: options.Compress,
	})
	if err != nil {
		return nil, findings, err
	}
	p := &pack{name: module.Name, title: m.title(), game: module.Target, resources: module.Resources(), installation: options.Game}
	p.writeModule = func(w io.Writer) error { return module.Write(ctx, w, options.Progress) }
	p.saveEdits = module.SaveEdits
	p.exits = module.Layout.Exits()
	if m.Settings.Extends == nil {
		return p, findings, p.checkReplacement(m.Map)
	}
	var more diag.List
	p.identity = m.Settings.Identity
	p.extension, more, err = newExtension(module, options.Game)
	// The installer sees to those files.
	findings = slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.ID == modfile.OverrideInTheWay.ID })
	return p, append(findings, more...), err
}
