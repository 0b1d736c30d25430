package build

import (
	"context"
	"io"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// A Module is a built module that is not yet a file. Models are made, and
// pictures read from their kits, only as they are asked for.
type Module struct {
	Name   string // of its file, and for warp
	Area   string
	Target res.Game
	Layout *indoor.Layout

	documents documents
	files     []*resource // all but the documents, the map and the record
	storedMap []byte
	level     *level.Level
	deferred  []res.Data // of files, which are made when they are first needed

	// These are set where a person's edits were carried over.
	generated *Module  // the module without them
	output    *Module  // without those that only the installed copy has; nil if that leaves none
	earlier   []string // see record.Earlier
	outdated  []string // see record.Outdated
}

// Resources returns what the game reads of the module.
func (m *Module) Resources() *res.Set {
	entries := m.documentEntries()
	for _, file := range m.files {
		entries = append(entries, file.Entry)
	}
	return res.NewSet(entries)
}

func (m *Module) documentEntries() []res.Entry {
	entries := make([]res.Entry, 0, m.count())
	for _, t := range documentTypes {
		entries = append(entries, res.Entry{ID: documentID(m.Area, t), Data: res.Memory(m.documents[t].Encode())})
	}
	return entries
}

// Write writes the .mod file to w, with the module's map and a record of what
// was generated. It is quickest if w can seek.
func (m *Module) Write(ctx context.Context, w io.Writer, progress diag.Progress) error {
	entries := append(m.documentEntries(), res.Entry{ID: indoor.Stored, Data: res.Memory(m.storedMap)})
	step := progress.Stage("Writing "+m.Name+".mod", len(m.files))
	for _, file := range m.files {
		entries = append(entries, res.Entry{ID: file.ID, Data: watched{file, func() error { step(); return ctx.Err() }}})
	}
	// The record goes last, and waits its turn, since it has each file's fingerprint.
	record := struct{ res.Data }{res.Computed(sync.OnceValues(func() ([]byte, error) { return m.encodeRecord(ctx) }))}
	return erf.Write(w, erf.MOD, append(entries, res.Entry{ID: recordID, Data: record}))
}

// watched is content that asks before it is written.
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
