package export

import (
	"archive/zip"
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/klauspost/compress/flate"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// A pack is a module with all that an installer does besides copying it.
type pack struct {
	name, title string
	game        res.Game
	resources   *res.Set
	writeModule func(io.Writer) error
	patches     []*patch
}

// dataFolder is where both patchers look, beside their own program.
const dataFolder = "tslpatchdata/"

// The two setups. Only HoloPatcher can make a .mod of a module that is still
// .rim files, so for TSLPatcher there is a second that patches those.
const (
	modSetup = "changes.ini"
	rimSetup = "changes_rim.ini"
	infoFile = "info.rtf"
)

func (p *pack) hasRIMSetup() bool {
	return slices.ContainsFunc(p.patches, func(other *patch) bool { return other.hasRIM })
}

// loadScreen returns the files that go to Override as well: the game may choose
// its load screen before it opens the module.
func (p *pack) loadScreen() (files []res.Entry) {
	for _, types := range [][]res.Type{{res.TPC, res.TGA}, {res.TXI}} {
		if entry, ok := p.resources.Find(build.LoadScreenName(p.name), types...); ok {
			files = append(files, entry)
		}
	}
	return files
}

// setup returns the instructions that patch the other modules' .mod or .rim files.
func (p *pack) setup(rims bool) []byte {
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
				files.list("Replace", entry.ID.String())
			}
		}
	}
	install("Modules", res.Entry{ID: res.NewID(p.name, res.MOD)})
	install("Override", p.loadScreen()...)
	if len(p.patches) == 0 {
		return file.bytes()
	}
	edits := file.section("GFFList")
	for _, other := range p.patches {
		areaFile, blueprintFile := other.module+".mod", other.module+".mod"
		if rims && other.hasRIM {
			areaFile, blueprintFile = other.module+".rim", other.module+"_s.rim"
		}
		install(`Modules\`+blueprintFile, other.blueprints...)
		file.addObjects(edits, other, `Modules\`+areaFile)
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
	for _, object := range other.objects {
		i.addField(s, object.Kind.List(), gff.Field{Value: object.Struct})
	}
}

func choiceOfSetups() []byte {
	var file ini
	list := file.section("Namespaces")
	for i, setup := range []struct{ ini, name, description string }{
		{modSetup, "Standard", "Use this with HoloPatcher. With TSLPatcher, use it if the modules that it links to are .mod files, as the community patches leave them."},
		{rimSetup, "For TSLPatcher and an unmodded game", "Patches the .rim files of the modules that it links to. The game ignores these where a .mod of the same name exists."},
	} {
		s := file.section(fmt.Sprint("setup", i+1))
		list.set(fmt.Sprint("Namespace", i+1), s.name)
		s.set("IniName", setup.ini)
		s.set("InfoName", infoFile)
		s.set("DataPath", "")
		s.set("Name", setup.name)
		s.set("Description", setup.description)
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
	put(dataFolder+modSetup, res.Memory(p.setup(false)))
	if p.hasRIMSetup() {
		put(dataFolder+rimSetup, res.Memory(p.setup(true)))
		put(dataFolder+"namespaces.ini", res.Memory(choiceOfSetups()))
	}
	loose := p.loadScreen()
	for _, other := range p.patches {
		loose = append(loose, other.blueprints...)
	}
	for _, entry := range loose {
		put(dataFolder+entry.ID.String(), entry)
	}
	return append(files, packedFile{dataFolder + p.name + ".mod", p.writeModule})
}

func (p *pack) write(ctx context.Context, w io.Writer, deflate bool) error {
	buffered := bufio.NewWriterSize(w, 256<<10)
	archive := zip.NewWriter(buffered)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
	for _, file := range p.files() {
		// A fixed date makes equal packages of equal modules.
		header := &zip.FileHeader{Name: file.path, Modified: time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)}
		if header.SetMode(0o644); deflate {
			header.Method = zip.Deflate
		}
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
