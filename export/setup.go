package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

// A patcher is a program that installs packages.
type patcher int

const (
	holoPatcher patcher = iota // 1.60
	// laterHoloPatcher, of May 2024 and since, puts an archive's old resource back over
	// the one that it has just saved there, and reports success. It can only add.
	laterHoloPatcher
	// tslPatcher cannot make a .mod of .rim files, nor patch a table in an archive.
	tslPatcher
)

// A setup is one way to install a package, which the patchers offer in a list.
type setup struct {
	file, name, description string
	patcher                 patcher
	rims                    bool // it patches .rim files, and makes no .mod of them
}

// setups returns the first alone unless the player's modules are patched.
func (p *pack) setups() []setup {
	setups := []setup{{"changes.ini", "HoloPatcher 1.60", "Use this with HoloPatcher 1.60, on any game.", holoPatcher, false}}
	if len(p.patches) == 0 {
		return setups
	}
	if !slices.ContainsFunc(p.patches, func(other *patch) bool { return !other.canOnlyAdd() }) {
		where := ", on any game."
		if edited := moduleNames(p.patches, func(other *patch) bool { return len(other.edits) > 0 }); edited != "" {
			where = " if your Modules folder has no .mod file for " + edited + ". The community patches leave one: then only version 1.60 will do."
		}
		add(&setups, setup{"changes_later.ini", "HoloPatcher 1.7 or later", "Use this with HoloPatcher 1.7 or later" + where, laterHoloPatcher, false})
	}
	add(&setups, setup{"changes_mod.ini", "TSLPatcher: .mod files",
		"Use this with TSLPatcher if your Modules folder has a .mod file for " + p.patchedModules() + ", as the community patches leave it.", tslPatcher, false})
	if slices.ContainsFunc(p.patches, func(other *patch) bool { return other.rims != nil }) {
		add(&setups, setup{"changes_rim.ini", "TSLPatcher: .rim files",
			"Use this with TSLPatcher if your Modules folder has only .rim files for " + p.patchedModules() + ".", tslPatcher, true})
	}
	return setups
}

// namespaces returns the ini from which the patchers take their list of setups.
func namespaces(setups []setup) []byte {
	var file ini
	list := file.section("Namespaces")
	for i, choice := range setups {
		s := file.section(fmt.Sprint("setup", i+1))
		list.set(fmt.Sprint("Namespace", i+1), s.name)
		s.set("IniName", choice.file)
		s.set("InfoName", infoFile)
		s.set("DataPath", "")
		s.set("Name", choice.name)
		s.set("Description", choice.description)
	}
	return file.bytes()
}

// folders returns the names of the game's modules and Override folders. Where
// letter case counts, HoloPatcher makes a second folder of one that is spelled
// otherwise, so they follow the game at hand, or else the editions for Linux.
func (p *pack) folders() (modules, override string) {
	switch inst := p.installation; {
	case inst != nil && inst.Game == p.game:
		return filepath.Base(inst.ModulesDir()), filepath.Base(inst.OverrideDir())
	case p.game == res.K2:
		return "modules", "override"
	}
	return "modules", "Override"
}

// instructions are the ini of one setup.
type instructions struct {
	ini
	setup
	modules, override string
	required          int // files so far
}

func (p *pack) instructions(choice setup) []byte {
	i := &instructions{setup: choice}
	i.modules, i.override = p.folders()
	settings := i.section("Settings")
	settings.set("WindowCaption", iniText(p.title, p.name))
	settings.set("ConfirmMessage", "N/A")
	settings.set("LogLevel", 3)
	settings.set("InstallerMode", 1) // without it TSLPatcher copies no files
	settings.set("BackupFiles", 1)
	settings.set("LookupGameFolder", 0)
	settings.set("LookupGameNumber", int(p.game))

	var archives []res.Entry
	for _, module := range p.modules() {
		if module.extension == nil {
			add(&archives, res.Entry{ID: res.NewID(module.name, res.MOD)})
		}
	}
	i.install(i.modules, "Replace", new(patch), archives...)
	i.install(i.override, "Replace", new(patch), p.loadScreens()...)
	for n, other := range p.patches {
		i.require(other.required)
		memory := fmt.Sprint("2DAMEMORY", n+1)
		switch choice.patcher {
		case holoPatcher:
			i.patchMOD(other, memory)
		case laterHoloPatcher:
			i.addOnly(other, memory)
		case tslPatcher:
			i.patchEachRun(other)
		}
	}
	return i.bytes()
}

// archive returns the path of a module's file with this ending, or of its .mod
// if it has no .rim files. TSLPatcher documents backslashes; on Linux and macOS,
// HoloPatcher makes a .mod only from a path with a slash.
func (i *instructions) archive(p *patch, ending string) string {
	if p.rims == nil || i.patcher == tslPatcher && !i.rims {
		ending = ".mod"
	}
	if i.patcher == tslPatcher {
		return i.modules + `\` + p.spelled + ending
	}
	return i.modules + "/" + p.spelled + ending
}

// install copies files of a patch to a folder or an archive. With the key File, those that are there stay.
func (i *instructions) install(to, key string, p *patch, files ...res.Entry) {
	if len(files) == 0 {
		return
	}
	list := i.section(i.named("InstallList").list("install_folder", to))
	for _, file := range files {
		name := p.prefix + file.String()
		if list.list(key, name); p.prefix == "" || i.has(name) {
			continue
		}
		if s := i.copyOf(name, p, file); p.ofArea[file.ID] && to != i.override {
			s.set("!OverrideType", "rename") // a copy there would beat ours
		}
	}
}

// copyOf starts a section that installs a file of a patch under its name in the game.
func (i *instructions) copyOf(name string, p *patch, file res.Entry) *section {
	s := i.section(name)
	s.set("!SourceFile", p.prefix+file.String())
	s.set("!SaveAs", file.ID)
	return s
}

// warnOfLosses makes the patcher name each file in Override whose changes the patch is
// about to undo. It renames and replaces in silence, but warns when it puts such a
// file in an archive.
func (i *instructions) warnOfLosses(p *patch, archive string) {
	if len(p.unmerged) == 0 {
		return
	}
	list := i.section(i.named("InstallList").list("install_folder", archive))
	for _, file := range p.unmerged {
		name := p.prefix + "warn-" + file.String()
		list.list("Replace", name)
		i.copyOf(name, p, file).set("!OverrideType", "warn")
	}
}

// installInArchives copies all of a patch's files, after those that other modules need.
func (i *instructions) installInArchives(p *patch, ending string) {
	i.warnOfLosses(p, i.archive(p, ending))
	for _, other := range append(slices.Clip(p.sharing), p) {
		i.install(i.archive(other, ending), "Replace", other, other.files...)
	}
}

// require gives the first file no number, since TSLPatcher knows only that key.
func (i *instructions) require(files []string) {
	settings := i.named("Settings")
	for _, file := range files {
		n := ""
		if i.required++; i.required > 1 {
			n = strconv.Itoa(i.required)
		}
		settings.set("Required"+n, file)
		settings.set("RequiredMsg"+n, "First install the mod that puts "+file+" in Override.")
	}
}

// patchMOD changes the player's .mod, which HoloPatcher makes of the .rim files if there is none.
func (i *instructions) patchMOD(p *patch, memory string) {
	mod := i.archive(p, ".mod")
	i.installInArchives(p, ".mod")
	i.editOnce(p, mod, memory)
	i.expectMark(p, mod)
}

// addOnly replaces nothing in an archive. The area's files go to Override. Edited
// documents are added to the _s.rim, and so beat those of the .rim when the patcher
// makes the .mod of both. That cannot help a player who has a .mod already, who gets
// an error, and an area that still loads since all its rooms are in Override.
func (i *instructions) addOnly(p *patch, memory string) {
	mod := i.archive(p, ".mod")
	archive := mod
	if len(p.edits) > 0 {
		archive = i.archive(p, "_s.rim")
	}
	i.warnOfLosses(p, archive)
	i.install(i.override, "Replace", p, slices.DeleteFunc(slices.Clone(p.files), func(file res.Entry) bool { return !p.ofArea[file.ID] })...)
	i.install(archive, "Replace", p, slices.DeleteFunc(slices.Clone(p.files), func(file res.Entry) bool { return p.ofArea[file.ID] })...)
	if len(p.edits) > 0 {
		i.editOnce(p, archive, memory)
		i.expectMark(p, mod)
		return
	}
	i.install(mod, "Replace", new(patch), p.marker)
	// This fails if the files of another version of the patch have stayed.
	i.changeMarker(p, mod, [2]string{memory, res.Fold(p.mark)})
}

// patchEachRun uses only what TSLPatcher's manual has, and so cannot tell a second run.
func (i *instructions) patchEachRun(p *patch) {
	i.installInArchives(p, "_s.rim")
	for _, t := range modfile.DocumentTypes {
		if len(p.edits[t]) > 0 {
			i.addEdits(i.document(p.sourceOf(t), p, t, i.archive(p, ".rim")), p.edits[t])
		}
	}
}

// editOnce edits the documents, and marks them. The patchers have no conditions. But the
// marker's cell is a number only in the first run, and HoloPatcher drops all edits of a
// document if one sets a byte to anything else.
func (i *instructions) editOnce(p *patch, archive, memory string) {
	i.install(archive, "File", new(patch), p.marker)
	i.changeMarker(p, archive, [2]string{memory, "state"}, [2]string{"state", "this_package_is_installed_already_or_another_that_adds_rooms_here"})
	for _, t := range modfile.DocumentTypes {
		if len(p.edits[t]) == 0 && t != res.GIT {
			continue
		}
		s := i.document(p.sourceOf(t), p, t, archive)
		mark := i.addField(s, "", gff.Field{Label: p.mark, Value: gff.Byte(1)})
		if slices.ContainsFunc(p.edits[t], fieldEdit.appends) || t == res.GIT && p.changesLayout() {
			mark.lines[len(mark.lines)-1] = "Value=" + memory
		}
		i.addEdits(s, p.edits[t])
	}
}

// expectMark fails if the edits have not reached the module.
func (i *instructions) expectMark(p *patch, mod string) {
	i.document(p.module+"-check", p, res.GIT, mod).set(p.mark, 1)
}

// document starts a section that edits one. Only if the archive lacks it is the package's copy taken.
func (i *instructions) document(name string, p *patch, t res.Type, archive string) *section {
	i.named("GFFList").list("File", name)
	s := i.section(name)
	if i.patcher == laterHoloPatcher {
		s.set("!SourceFile", p.sourceOf(t))
	} else {
		s.set("!SourceFile", p.document(t))
	}
	s.set("!SaveAs", p.document(t))
	s.set("!Destination", archive)
	s.set("!OverrideType", "warn")
	return s
}

// changeMarker sets keys for the marker's one row, one after the other.
func (i *instructions) changeMarker(p *patch, archive string, lines ...[2]string) {
	i.named("2DAList").list("Table", p.marker.String())
	table := i.section(p.marker.String())
	table.set("!Destination", archive)
	for n, line := range lines {
		step := i.section(fmt.Sprint(p.marker.Name, "_", n))
		table.list("ChangeRow", step.name)
		step.set("RowIndex", 0)
		step.set(line[0], line[1])
	}
}
