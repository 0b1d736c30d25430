package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

var (
	madeFromOverride = diag.Kind{
		ID: "package-has-override-files", Severity: diag.Warning,
		Meaning: "The extension changes files that another mod has put in your Override, so its package holds that mod's work. That keeps that mod's changes for players who have it.",
		Remedy:  "Make sure that you may pass those files on, or export from a game without that mod.",
	}
	patchInexact = diag.Kind{
		ID: "patch-inexact", Severity: diag.Warning,
		Meaning: "The installer cannot make one of the extension's changes just as a build does.",
		Remedy:  "Install the package in a copy of the game, and see whether the result will do.",
	}
)

// An extension is what an installer changes in the player's own copy of a module.
type extension struct {
	module, area string
	spelled      string // the module's name as its files have it
	// files replace the module's, or are new to it.
	files []res.Entry
	// edits are those of the IFO, the ARE and the GIT.
	edits map[res.Type][]fieldEdit
	// shared are files from Override, by the other modules that use them.
	shared map[string][]res.Entry
	// required are the files that players must have in Override.
	required []string
	// marker is a table that the installer puts in the module, and that tells a second run from the first.
	marker res.Entry
}

func newExtension(module *build.Module, m *indoor.Map, inst *game.Installation) (*extension, diag.List, error) {
	changes := module.Changes()
	e := &extension{module: module.Name, area: module.Area, spelled: module.Name, edits: map[res.Type][]fieldEdit{}}
	was, _, err := gamefile.Load(changes.Original)
	if err != nil {
		return nil, nil, err
	}
	now, _, err := gamefile.Load(res.Chain{res.NewSet(slices.Clone(changes.Files)), changes.Original})
	if err != nil {
		return nil, nil, err
	}
	var findings diag.List
	for t, files := range map[res.Type][2]*gff.File{res.IFO: {was.IFO.File, now.IFO.File}, res.ARE: {was.ARE.File, now.ARE.File}, res.GIT: {was.GIT.File, now.GIT.File}} {
		var d differ
		d.structs("", files[0].Root, files[1].Root)
		if e.edits[t] = d.edits; len(d.inexact) > 0 {
			findings.Add(patchInexact.New(e.document(t).String(), "%s", diag.Some(slices.Compact(d.inexact))))
		}
	}
	for _, file := range changes.Files {
		if _, isDocument := e.edits[file.Type]; isDocument && file.ID == e.document(file.Type) {
			continue
		}
		if e.files = append(e.files, file); !isIniName(file.Name) {
			findings.Add(notInstallable.New(file.String(), "the installer cannot take a file of this name"))
		}
	}
	if !isIniName(e.module) || !isIniName(e.area) {
		findings.Add(notInstallable.New(e.module, "the installer cannot patch this module, whose area is called %q", e.area))
	}
	table, err := (&twoda.Table{Columns: []string{"state"}, Rows: []twoda.Row{{Label: "0", Cells: []string{"1"}}}}).Encode()
	e.marker = res.Entry{ID: res.NewID("kotorkit_"+text.Hash(cmp.Or(m.Settings.Identity, e.module), 6), res.TwoDA), Data: res.Memory(table)}
	if inst != nil {
		findings.Add(e.lookAt(inst, changes.Shadows, now)...)
	}
	return e, findings.Sorted(), err
}

// lookAt notes what the extension has from the game at hand that not every copy has.
func (e *extension) lookAt(inst *game.Installation, shadows []res.Entry, now *gamefile.Area) (findings diag.List) {
	if own, err := inst.Module(e.module); err == nil {
		e.spelled = own.Name
	}
	e.shared = modfile.SharedWith(inst, e.module, shadows)
	var names []string
	for _, file := range shadows {
		if names = append(names, file.String()); file.Type != res.LYT {
			continue
		}
		for _, room := range now.Layout.Rooms {
			_, isLoose := inst.Override().Find(room.Name, res.MDL)
			if _, isShipped := inst.Shipped().Find(room.Name, res.MDL); isLoose && !isShipped && isIniName(res.Fold(room.Name)) {
				e.required = append(e.required, res.NewID(room.Name, res.MDL).String())
			}
		}
	}
	if len(names) > 0 {
		findings.Add(madeFromOverride.New(e.module, "its package is made from your Override's %s", diag.Some(names)))
	}
	if len(e.required) > 0 {
		findings.Add(madeFromOverride.New(e.module, "that layout has rooms that the game lacks, so only players who have %s can install the package", diag.Some(e.required)))
	}
	return findings
}

func (e *extension) document(t res.Type) res.ID {
	if t == res.IFO {
		return res.NewID(gamefile.IFOName, t)
	}
	return res.NewID(e.area, t)
}

// packed returns the extension's files by their paths in the package's data folder.
func (e *extension) packed() map[string]res.Data {
	files := map[string]res.Data{}
	for _, file := range append(slices.Clip(e.files), e.marker) {
		files[e.module+"/"+file.String()] = file
	}
	for _, shared := range e.shared {
		for _, file := range shared {
			files[e.sharedFolder()+"/"+file.String()] = file
		}
	}
	return files
}

func (e *extension) sharedFolder() string { return e.module + "-shared" }

// addExtension makes HoloPatcher extend a module. token is a number that nothing else in the ini uses.
func (i *ini) addExtension(e *extension, modules string, token int) {
	install := func(module, from, key string, files ...res.Entry) {
		s := i.section(i.named("InstallList").list("install_folder", modules+"/"+module+".mod"))
		s.set("!SourceFolder", from)
		for _, file := range files {
			s.list(key, file.String())
			// A copy in Override would beat ours.
			if modfile.IsOfArea(e.area, file.ID) && !i.has(file.String()) {
				i.section(file.String()).set("!OverrideType", "rename")
			}
		}
	}
	for _, other := range slices.Sorted(maps.Keys(e.shared)) {
		install(other, e.sharedFolder(), "Replace", e.shared[other]...)
	}
	install(e.spelled, e.module, "File", e.marker)
	install(e.spelled, e.module, "Replace", e.files...)
	for _, file := range e.required {
		n := i.named("Settings").list("Required", file)[len("Required"):]
		i.named("Settings").set("RequiredMsg"+n, "First install the mod that puts "+file+" in Override.")
	}

	archive := modules + "/" + e.spelled + ".mod"
	patchOf := func(name string, t res.Type) *section {
		i.named("GFFList").list("File", name)
		s := i.section(name)
		s.set("!SourceFile", e.document(t))
		s.set("!SaveAs", e.document(t))
		s.set("!Destination", archive)
		return s
	}
	// The patchers have no conditions. But the marker's cell is a number only in the
	// first run, and HoloPatcher drops a whole patch that sets a byte to anything else.
	memory := fmt.Sprint("2DAMEMORY", token)
	i.named("2DAList").list("Table", e.marker.String())
	table := i.section(e.marker.String())
	table.set("!Destination", archive)
	for n, line := range [][2]string{{memory, "state"}, {"state", "this_package_is_installed_already_so_nothing_was_added_again"}} {
		step := i.section(fmt.Sprint(e.marker.Name, "_", n))
		table.list("ChangeRow", step.name)
		step.set("RowIndex", 0)
		step.set(line[0], line[1])
	}
	for _, t := range []res.Type{res.IFO, res.ARE, res.GIT} {
		if len(e.edits[t]) == 0 && t != res.GIT {
			continue
		}
		s := patchOf(e.module+"_"+e.document(t).String(), t)
		mark := i.addField(s, "", gff.Field{Label: markLabel, Value: gff.Byte(1)})
		if slices.ContainsFunc(e.edits[t], fieldEdit.appends) {
			mark.lines[len(mark.lines)-1] = "Value=" + memory
		}
		for _, edit := range e.edits[t] {
			i.addField(s, edit.path, edit.Field)
		}
	}
	// This fails if the patch before it was lost.
	patchOf(e.module+"_check", res.GIT).set(markLabel, 1)
}

// markLabel is a field that the installer adds to each file that it patches. A
// HoloPatcher that loses patches misses it later, and shows the player just this label.
const markLabel = "Use_Version_1_60"

// extensions returns those of the package's modules that are extensions.
func (p *pack) extensions() (all []*extension) {
	for _, module := range p.modules() {
		if module.extension != nil {
			all = append(all, module.extension)
		}
	}
	return all
}

const extensionNote = "Use HoloPatcher 1.60. Builds made since May 2024 cannot patch a module, and report an error: restore their backup then. " +
	"TSLPatcher cannot install this package. Install it after the Community Patch and any other mod of the same area. " +
	"It renames the files in Override that would hide its changes to old_NAME. A second run reports an error and adds nothing twice. " +
	"A saved game keeps its own copy of each module that it has visited, so play from a save that has not been there yet."
