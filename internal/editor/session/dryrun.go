package session

import (
	"context"
	"io"
	"slices"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/internal/wayback"
	"github.com/kotorkit/kotorkit/res"
)

// dryRun returns what Build, Install, Export and a check of the result would
// find, by running them without writing. It leaves out what known says already.
func (s *Session) dryRun(ctx context.Context, m *indoor.Map, layout *indoor.Layout, known diag.List) diag.List {
	s.files.Lock()
	defer s.files.Unlock()
	inst, err := s.Game()
	if err != nil {
		return withError(nil, err)
	}
	options := build.Options{Map: m, Kits: layout.Kits, Game: inst, DryRun: true}
	module, findings, err := build.Compile(ctx, options)
	if err != nil {
		return withoutKnown(withError(findings, err), known)
	}
	compiled := slices.Clone(findings)
	packaged := checkWaysBackInstalled(ctx, layout, inst)
	findings.Add(packaged...)

	// The rules for any module name rooms in other words than those for a map, and
	// would tell an overlap twice. So they add only the kinds that are not told yet.
	var checked diag.List
	if m.Settings.Extends == nil {
		checked, _ = check.Module(ctx, check.Mounted{Name: module.Name, Own: module.Resources(), Installation: inst, Game: module.Target}, nil)
	}
	inherited, _ := module.Inherited(ctx, inst)
	findings.Add(inherited...)
	told := slices.Concat(known, packaged)
	for _, f := range checked {
		if f.At != nil {
			f = f.Near(f.At.Sub(module.Shift.Vec3(0)))
		}
		sameThing := func(other diag.Finding) bool {
			return other.ID == f.ID && other.Subject == f.Subject && other.Severity == f.Severity
		}
		if !slices.ContainsFunc(told, func(other diag.Finding) bool { return isAbout(other, f) }) && !slices.ContainsFunc(compiled, sameThing) {
			findings.Add(f)
		}
	}

	options.Install = inst != nil
	_, built, err := build.Build(ctx, options)
	if modfile.CannotInstall.Matches(err) { // Build and Export still work
		findings.Add(diag.From(err).WithSeverity(diag.Warning).On(diag.Target{Kind: diag.MapTarget, Key: "target_game_type"}))
		options.Install = false
		_, built, err = build.Build(ctx, options)
	}
	findings.Add(withError(built, err)...)
	findings.Add(withError(export.Write(ctx, io.Discard, export.Map(m, layout.Kits), export.ZIP, export.Options{Game: inst, DryRun: true}))...)
	return withoutKnown(findings, known)
}

// isAbout reports whether a finding about the map stands for one about its module.
func isAbout(ofMap, ofModule diag.Finding) bool {
	sameKind := ofMap.ID == ofModule.ID || ofMap.ID == needsPackage.ID && ofModule.ID == rules.BrokenExit.ID
	return sameKind && ofMap.Severity == ofModule.Severity
}

// withoutKnown returns the findings that are not among known.
func withoutKnown(findings, known diag.List) diag.List {
	told := map[[3]string]bool{}
	for _, f := range known {
		told[[3]string{f.ID, f.Subject, f.Message}] = true
	}
	return slices.DeleteFunc(findings, func(f diag.Finding) bool { return told[[3]string{f.ID, f.Subject, f.Message}] })
}

// checkWaysBackInstalled finds the exits whose way back the game does not have yet.
func checkWaysBackInstalled(ctx context.Context, layout *indoor.Layout, inst *game.Installation) (findings diag.List) {
	for _, exit := range layout.Exits() {
		if exit.WayBack == nil || inst == nil {
			continue
		}
		module, err := inst.Module(exit.Module)
		if err != nil {
			continue // a build reports it
		}
		if l, _, err := level.Load(ctx, module); err == nil && !wayback.IsInstalled(l, res.Fold(layout.Map.ID), exit) {
			effect := "there is no way back from there"
			if exit.Waypoint == "" {
				effect = "the exit has no place to arrive at"
			}
			d := exit.Doorway
			findings.Add(needsPackage.New(d.String(), "%s in your game does not have this exit's way back yet, so %s", exit.Module, effect).
				Near(d.Position).In(d.Room.Index).On(d.Target("exit.way_back")))
		}
	}
	return findings
}

var needsPackage = diag.Kind{
	ID: "exit-needs-package", Severity: diag.Warning,
	Meaning: "An exit has a way back, which only an installer package adds to the other module. Install copies just the map's own module.",
	Remedy:  "Export the installer package, and run it on your game with HoloPatcher or TSLPatcher.",
}
