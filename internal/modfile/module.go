package modfile

import (
	"context"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// A Module is a module that is not yet a file.
type Module struct {
	Name   string // of its file, and for warp
	Area   string
	Target res.Game
	// Shift is how far the module stands from where the map has it.
	Shift geom.Vec2

	Documents Documents
	// Keys say what in the map each entry of the GIT stands for; see [DoorKey] and
	// [ObjectKey]. An entry without one is known by its tag and its blueprint.
	Keys map[*gff.Struct]string
	// Rows are those of the LYT.
	Rows []gamefile.LayoutRow
	// Files are all resources but the documents, the map and the record.
	Files []res.Entry
	Map   []byte // encoded
	// Override are files that an install puts in the game's Override folder.
	Override []res.Entry

	// Original is the module that this one extends, or nil.
	Original *Original

	// [Project.Apply] sets these.
	edits   edits
	renamed map[string]string // see record.Renamed
}

// Documents are the files whose edits are kept field by field: the IFO, the ARE
// and the GIT, by their type.
type Documents map[res.Type]*gff.File

// DocumentTypes are the types of the [Documents].
var DocumentTypes = []res.Type{res.IFO, res.ARE, res.GIT}

// DocumentID returns the resource of one of an area's [Documents].
func DocumentID(area string, t res.Type) res.ID {
	if t == res.IFO {
		return res.NewID(gamefile.IFOName, t)
	}
	return res.NewID(area, t)
}

func (d Documents) move(step geom.Vec2) { gamefile.Move(step, d[res.IFO], d[res.ARE], d[res.GIT]) }

// Move takes a module that stands where the map has it to where the game will.
func (m *Module) Move(shift geom.Vec2) {
	m.Shift = shift
	m.Documents.move(shift)
	for i, file := range m.Files {
		m.Files[i] = moved(file, m.Area, shift)
	}
}

// moved returns a file with its coordinates moved, if it is part of the area.
func moved(file res.Entry, area string, step geom.Vec2) res.Entry {
	if file.Type == res.WOK || file.Name == area || isDocument(area, file.ID) {
		return gamefile.Moved(file, step)
	}
	return file
}

// Reserved returns the resources of a module with this area that are not among its Files.
func Reserved(area string) []res.ID {
	return []res.ID{indoor.Stored, recordFile, DocumentID(area, res.IFO), DocumentID(area, res.ARE), DocumentID(area, res.GIT)}
}

func isDocument(area string, id res.ID) bool {
	return slices.Contains(DocumentTypes, id.Type) && id == DocumentID(area, id.Type)
}

// LoadScreen returns the files of a module's load screen. They go to Override as
// well, since the game chooses its load screen before it opens the module.
func LoadScreen(module string, resources res.Source) (files []res.Entry) {
	for _, types := range [][]res.Type{texture.Types, {res.TXI}} {
		if entry, ok := resources.Find(gamefile.LoadScreenName(module), types...); ok {
			files = append(files, entry)
		}
	}
	return files
}

// Resources returns what the game reads of the module.
func (m *Module) Resources() *res.Set { return res.NewSet(append(m.documentEntries(), m.Files...)) }

func (m *Module) documentEntries() []res.Entry {
	entries := make([]res.Entry, 0, m.Count())
	for _, t := range DocumentTypes {
		entries = append(entries, res.Entry{ID: DocumentID(m.Area, t), Data: m.Original.encode(DocumentID(m.Area, t), m.Documents)})
	}
	return entries
}

// Count returns how many resources the module's file will hold.
func (m *Module) Count() int {
	const mapAndRecord = 2
	return len(m.Files) + len(DocumentTypes) + mapAndRecord
}

// maxSize is the engine's 2 GB, less a margin for the directory and for the few
// files whose size is not known before they are written.
const maxSize = math.MaxInt32 - 64<<20

// checkSize fails for a module that the game could not read.
func (m *Module) checkSize() error {
	if m.Count() > erf.MaxEntries {
		return tooLarge.New(m.Name, "it would hold %d resources, and the game reads %d from one module", m.Count(), erf.MaxEntries)
	}
	total := int64(len(m.Map))
	for _, file := range m.Files {
		if _, deferred := file.Data.(res.Computed); !deferred {
			size, _ := file.Size() // writing meets the error again
			total += size
		}
	}
	if total > maxSize {
		return tooLarge.New(m.Name, "it would take %.1f GB, and the game reads 2 GB from one module", float64(total)/1e9)
	}
	return nil
}

// Write writes the .mod file to w, with the module's map and its record. It is
// quickest if w can seek.
func (m *Module) Write(ctx context.Context, w io.Writer, progress diag.Progress) error {
	_, err := m.write(ctx, w, progress)
	return err
}

// write is Write, and returns the record's id.
func (m *Module) write(ctx context.Context, w io.Writer, progress diag.Progress) (string, error) {
	entries := append(m.documentEntries(), res.Entry{ID: indoor.Stored, Data: res.Memory(m.Map)})
	step := progress.Stage("Writing "+m.Name+".mod", len(m.Files))
	files := make([]res.Entry, len(m.Files))
	for i, file := range m.Files {
		files[i] = res.Entry{ID: file.ID, Data: checksum.Remembering(file.Data)}
		entries = append(entries, res.Entry{ID: file.ID, Data: watched{files[i].Data, func() error { step(); return ctx.Err() }}})
	}
	encoded := sync.OnceValues(func() ([]byte, error) { return m.encodeRecord(ctx, files) })
	// The record goes last, and is wrapped so that it waits its turn: it has each file's checksum.
	if err := erf.Write(w, erf.MOD, append(entries, res.Entry{ID: recordFile, Data: struct{ res.Data }{res.Computed(encoded)}})); err != nil {
		return "", err
	}
	data, err := encoded()
	return hash(data), err
}

// watched is content that calls before each time that it is written, and fails if that does.
type watched struct {
	res.Data
	before func() error
}

func (d watched) WriteTo(w io.Writer) (int64, error) {
	if err := d.before(); err != nil {
		return 0, err
	}
	return d.Data.WriteTo(w)
}
