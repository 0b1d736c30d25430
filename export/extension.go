package export

import (
	_ "embed"
	"maps"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

var (
	madeFromOverride = diag.Kind{
		ID: "package-has-override-files", Severity: diag.Warning,
		Meaning: "The extension changes files that another mod has put in your Override, so its package holds that mod's work. That keeps that mod's changes for players who have it.",
		Remedy:  "Make sure that you may pass those files on, or export from a game without that mod.",
	}
	undoesCommunityPatch = diag.Kind{
		ID: "package-undoes-community-patch", Severity: diag.Warning,
		Meaning: "The Community Patch changes a layout, VIS, walkmesh or model that the extension changes too, and your game lacks its version. No installer can merge those, so its players would lose that fix.",
		Remedy:  "Install the Community Patch and export again. That package suits players with and without it.",
	}
	patchInexact = diag.Kind{
		ID: "patch-inexact", Severity: diag.Warning,
		Meaning: "The installer cannot make one of the extension's changes just as a build does.",
		Remedy:  "Install the package in a copy of the game, and see whether the result will do.",
	}
)

//go:embed communitypatch.txt
var communityPatchFiles string

// newExtension returns the patch that makes a module of the one that it extends.
func newExtension(module *build.Module, inst *game.Installation) (*patch, diag.List, error) {
	changes := module.Changes()
	was, _, err := gamefile.Load(changes.Original)
	if err != nil {
		return nil, nil, err
	}
	now, _, err := gamefile.Load(res.Chain{res.NewSet(slices.Clone(changes.Files)), changes.Original})
	if err != nil {
		return nil, nil, err
	}
	p := newPatch(inst, module.Name, module.Area)
	p.was, p.now, p.prefix, p.ofArea = documents(was), documents(now), p.module+"-", map[res.ID]bool{}
	var findings diag.List
	if !isIniName(p.module) || !isIniName(p.area) {
		findings.Add(notInstallable.New(p.module, "the installer cannot patch this module, whose area is called %q", p.area))
	}
	var replaced []res.Entry
	for _, file := range changes.Files {
		if slices.Contains(modfile.DocumentTypes, file.Type) && file.ID == p.document(file.Type) {
			continue
		}
		if p.files = append(p.files, file); !isIniName(file.Name) {
			findings.Add(notInstallable.New(file.String(), "the installer cannot take a file of this name"))
		}
		p.ofArea[file.ID] = modfile.IsOfArea(p.area, file.ID) && modfile.Uses(now, file.ID)
		if p.ofArea[file.ID] && modfile.Uses(was, file.ID) {
			replaced = append(replaced, file)
		} else if _, isThere := changes.Original.(*modfile.Original).Own.Find(file.Name, file.Type); isThere {
			p.needsArchive = true
		}
	}
	p.unmerged = slices.DeleteFunc(slices.Clone(replaced), func(file res.Entry) bool {
		return slices.ContainsFunc(changes.Shadows, func(shadow res.Entry) bool { return shadow.ID == file.ID })
	})
	if inst != nil {
		p.needsArchive = p.needsArchive || len(modfile.SharedWith(inst, p.module, replaced)) > 0
		findings.Add(p.takeOutOfOverride(inst, changes.Shadows, now)...)
	}
	if lost := p.lostOfCommunityPatch(); len(lost) > 0 {
		findings.Add(undoesCommunityPatch.New(p.module, "players who have the Community Patch would lose its %s", diag.Some(lost)))
	}
	return p, findings, nil
}

// takeOutOfOverride notes what the extension has from the game at hand that not every copy has.
func (p *patch) takeOutOfOverride(inst *game.Installation, shadows []res.Entry, now *gamefile.Area) (findings diag.List) {
	users := modfile.SharedWith(inst, p.module, shadows)
	for _, name := range slices.Sorted(maps.Keys(users)) {
		other := newPatch(inst, res.Fold(name), "")
		other.files, other.prefix = users[name], p.prefix+"shared-"
		p.sharing = append(p.sharing, other)
	}
	var names []string
	for _, file := range shadows {
		if names = append(names, file.String()); file.Type != res.LYT {
			continue
		}
		for _, room := range now.Layout.Rooms {
			_, isLoose := inst.Override().Find(room.Name, res.MDL)
			if _, isShipped := inst.Shipped().Find(room.Name, res.MDL); isLoose && !isShipped && isIniName(res.Fold(room.Name)) {
				p.required = append(p.required, res.NewID(room.Name, res.MDL).String())
			}
		}
	}
	if len(names) > 0 {
		findings.Add(madeFromOverride.New(p.module, "its package is made from your Override's %s", diag.Some(names)))
	}
	if len(p.required) > 0 {
		findings.Add(madeFromOverride.New(p.module, "that layout has rooms that the game lacks, so only players who have %s can install the package", diag.Some(p.required)))
	}
	return findings
}

// lostOfCommunityPatch names the unmerged files that the Community Patch changes.
func (p *patch) lostOfCommunityPatch() (lost []string) {
	theirs := strings.Fields(communityPatchFiles)
	for _, file := range p.unmerged {
		if slices.Contains(theirs, file.String()) {
			lost = append(lost, file.String())
		}
	}
	return lost
}
