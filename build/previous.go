package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/res"
)

// previous is the module that a build is about to replace.
type previous struct {
	path   string
	own    *res.Set
	record *record
	// files are all but the documents, the map and the record, with their fingerprints.
	files     []*resource
	documents documents // those that it still has
}

// openPrevious reads the record of the file that a build is about to replace. It
// returns nil if nothing is to be kept of it, and fails if something would be lost.
func openPrevious(path string, o Options) (*previous, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, nil
	}
	p := &previous{path: path}
	if err := p.readRecord(); err != nil || o.Fresh {
		return nil, loss(path, err, o.Force)
	}
	return p, nil
}

// readPrevious is openPrevious with the file's content too.
func readPrevious(ctx context.Context, path string, o Options) (*previous, error) {
	p, err := openPrevious(path, o)
	if p == nil {
		return nil, err
	}
	if err := p.readContent(ctx); err != nil {
		return nil, cmp.Or(ctx.Err(), loss(path, err, o.Force))
	}
	return p, nil
}

// loss returns the refusal to replace a file, if there is a cause and no force.
func loss(path string, cause error, force bool) error {
	if cause == nil || force {
		return nil
	}
	return NotOurs.New(path, "replacing this file would lose what it holds: %v", cause)
}

func (p *previous) readRecord() (err error) {
	if p.own, err = erf.Open(p.path); err != nil {
		return fmt.Errorf("it cannot be read as a module (%w)", err)
	}
	entry, ok := p.own.Find(recordID.Name, recordID.Type)
	if !ok {
		return errors.New("kotorkit did not build it")
	}
	p.record, err = decodeRecord(entry)
	return err
}

func (p *previous) readContent(ctx context.Context) error {
	for _, s := range []*snapshot{p.record.Generated, p.record.Output} {
		if err := s.decode(); err != nil {
			return err
		}
	}
	p.documents = documents{}
	for _, entry := range p.own.Entries() {
		switch {
		case entry.ID == recordID || entry.ID == indoor.Stored:
		case slices.Contains(documentTypes, entry.Type) && entry.ID == documentID(p.record.Area, entry.Type):
			document, err := gamefile.Read(entry)
			if err != nil {
				return err
			}
			p.documents[entry.Type] = document
		default:
			p.files = append(p.files, newResource(entry.Name, entry.Type, entry.Data))
		}
	}
	return parallel.For(ctx, len(p.files), func(i int) error {
		_, err := p.files[i].fingerprint()
		return err
	})
}

// changed returns the files that a person has added or changed since base.
func (p *previous) changed(base *snapshot) []*resource {
	return slices.DeleteFunc(slices.Clone(p.files), func(file *resource) bool {
		return base.Files[recordedName(file.ID)] == file.known.Load().String()
	})
}

// addRepainted adds to names the TGAs that a person has changed.
func (p *previous) addRepainted(names map[string]bool) {
	for _, file := range p.changed(p.record.Generated) {
		if file.Type == res.TGA {
			names[file.Name] = true
		}
	}
}

// isEdited reports whether the module is no longer as it was generated.
func (p *previous) isEdited() bool {
	if p == nil {
		return false
	}
	base := p.record.Generated
	return len(p.files) != len(base.Files) || len(p.changed(base)) > 0 || slices.ContainsFunc(documentTypes, func(t res.Type) bool {
		return p.documents[t] == nil || !p.documents[t].Equal(base.decoded[t])
	})
}

// floor returns the floor that the module had, as far as it can be read.
func (p *previous) floor() *floor.Floor {
	l, _, err := level.Load(context.Background(), p.own)
	if err != nil {
		return floor.New(nil)
	}
	return l.Floor
}
