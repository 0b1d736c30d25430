package export

import (
	"archive/zip"
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/deflate"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

// A pack is a module with all that an installer does besides copying it.
type pack struct {
	name, title string
	game        res.Game
	resources   *res.Set
	writeModule func(io.Writer) error
	// saveEdits keeps in a map's project what was taken from its module. It may be nil.
	saveEdits func(context.Context) error
	exits     []indoor.PlacedExit
	// extension, unless it is nil, is installed in place of the module's file.
	extension *extension
	// companions are the other modules of the same package, for which patches holds too.
	companions []*pack
	patches    []*patch
	// installation is the copy of the game that is at hand, or nil.
	installation *game.Installation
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

// dataFolder is where both patchers look, beside their own program.
const dataFolder = "tslpatchdata/"

const infoFile = "info.rtf"

// A setup is one way to install a package, which the patchers offer in a list.
type setup struct {
	file, name, description string
	separator               string // in paths
	rims                    bool
}

// setups returns the first alone unless other modules are patched. Only
// HoloPatcher can make a .mod of a module that is still .rim files, and on Linux
// and macOS only from a path with a slash. TSLPatcher documents backslashes.
func (p *pack) setups() []setup {
	setups := []setup{{"changes.ini", "HoloPatcher", "Use this with HoloPatcher, on any game.", "/", false}}
	if len(p.extensions()) > 0 {
		return setups
	}
	if len(p.patches) > 0 {
		add(&setups, setup{"changes_mod.ini", "TSLPatcher: .mod files",
			"Use this with TSLPatcher if your Modules folder has a .mod file for " + p.others() + ", as the community patches leave it.", `\`, false})
	}
	if slices.ContainsFunc(p.patches, func(other *patch) bool { return other.hasRIM }) {
		add(&setups, setup{"changes_rim.ini", "TSLPatcher: .rim files",
			"Use this with TSLPatcher if your Modules folder has only .rim files for " + p.others() + ".", `\`, true})
	}
	return setups
}

// others lists the modules that are patched.
func (p *pack) others() string {
	var names []string
	for _, other := range p.patches {
		names = append(names, other.module)
	}
	return strings.Join(names, ", ")
}

func (p *pack) instructions(way setup) []byte {
	var file ini
	settings := file.section("Settings")
	settings.set("WindowCaption", iniText(p.title, p.name))
	settings.set("ConfirmMessage", "N/A")
	settings.set("LogLevel", 3)
	settings.set("InstallerMode", 1) // without it TSLPatcher copies no files
	settings.set("BackupFiles", 1)
	settings.set("LookupGameFolder", 0)
	settings.set("LookupGameNumber", int(p.game))

	folders := file.section("InstallList")
	install := func(folder string, entries ...res.Entry) {
		if len(entries) > 0 {
			files := file.section(folders.list("install_folder", folder))
			for _, entry := range entries {
				files.list("Replace", entry.String())
			}
		}
	}
	modules, override := p.folders()
	var archives []res.Entry
	for _, module := range p.modules() {
		if module.extension == nil {
			add(&archives, res.Entry{ID: res.NewID(module.name, res.MOD)})
		}
	}
	install(modules, archives...)
	install(override, p.loadScreens()...)
	for i, e := range p.extensions() {
		file.addExtension(e, modules, i+1)
	}
	for _, other := range p.patches {
		areaFile, blueprintFile := other.spelled+".mod", other.spelled+".mod"
		if way.rims && other.hasRIM {
			areaFile, blueprintFile = other.spelled+".rim", other.spelled+"_s.rim"
		}
		install(modules+way.separator+blueprintFile, other.blueprints...)
		file.addObjects(file.named("GFFList"), other, modules+way.separator+areaFile)
	}
	return file.bytes()
}

// addObjects makes the patcher add to the GIT in an archive.
func (i *ini) addObjects(edits *section, other *patch, archive string) {
	git := res.NewID(other.area.Name, res.GIT).String()
	name := git
	if i.has(name) { // several of the game's modules share one area's name
		name = fmt.Sprintf("%d_%s", len(i.sections), git)
	}
	edits.list("File", name)
	s := i.section(name)
	if name != git {
		s.set("!SourceFile", git)
		s.set("!SaveAs", git)
	}
	s.set("!Destination", archive)
	s.set("!OverrideType", "warn")
	for _, index := range slices.Sorted(maps.Keys(other.changedDoors)) {
		for _, field := range other.changedDoors[index].Fields {
			s.setField(fmt.Sprintf(`%s\%d\%s`, gamefile.Door.List(), index, field.Label), field.Value)
		}
	}
	for _, object := range other.objects {
		i.addField(s, object.Kind.List(), gff.Field{Value: object.Struct})
	}
}

func choiceOf(setups []setup) []byte {
	var file ini
	list := file.section("Namespaces")
	for i, way := range setups {
		s := file.section(fmt.Sprint("setup", i+1))
		list.set(fmt.Sprint("Namespace", i+1), s.name)
		s.set("IniName", way.file)
		s.set("InfoName", infoFile)
		s.set("DataPath", "")
		s.set("Name", way.name)
		s.set("Description", way.description)
	}
	return file.bytes()
}

// A packedFile is one file of the zip.
type packedFile struct {
	path  string
	write func(io.Writer) error
}

func (p *pack) files() []packedFile {
	var files []packedFile
	put := func(path string, data res.Data) {
		add(&files, packedFile{path, func(w io.Writer) error {
			_, err := data.WriteTo(w)
			return err
		}})
	}
	notes := p.notes()
	put("README.txt", res.Memory(notes.text()))
	put(dataFolder+infoFile, res.Memory(notes.rtf()))
	setups := p.setups()
	for _, way := range setups {
		put(dataFolder+way.file, res.Memory(p.instructions(way)))
	}
	if len(setups) > 1 {
		put(dataFolder+"namespaces.ini", res.Memory(choiceOf(setups)))
	}
	loose := p.loadScreens()
	for _, other := range p.patches {
		loose = append(loose, other.blueprints...)
	}
	for _, entry := range loose {
		put(dataFolder+entry.String(), entry)
	}
	for _, module := range p.modules() {
		if module.extension == nil {
			add(&files, packedFile{dataFolder + module.name + ".mod", module.writeModule})
			continue
		}
		packed := module.extension.packed()
		for _, path := range slices.Sorted(maps.Keys(packed)) {
			put(dataFolder+path, packed[path])
		}
	}
	return files
}

func (p *pack) loadScreens() []res.Entry {
	var screens []res.Entry
	for _, module := range p.modules() {
		screens = append(screens, modfile.LoadScreen(module.name, module.resources)...)
	}
	return res.NewSet(screens).Entries() // ids that start alike share one
}

func (p *pack) write(ctx context.Context, w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 256<<10)
	archive := zip.NewWriter(buffered)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return deflate.NewWriter(w, deflate.Default), nil })
	for _, file := range p.files() {
		// A fixed date makes equal packages of equal modules.
		header := &zip.FileHeader{Name: file.path, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := file.write(stoppable{ctx, entry}); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return buffered.Flush()
}

// A stoppable is a writer that fails once its context ends.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(content []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(content)
}
