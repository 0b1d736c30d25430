package document

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// A file is where a document is saved, and what it last saw there.
type file struct {
	path string
	hash string // empty if there was no file
}

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// read returns the map at path, and the file as it was in that same read.
func read(path string) (*indoor.Map, file, error) {
	data, err := jsonfile.Read(path)
	if err != nil {
		return nil, file{}, unopened.Wrap(path, err)
	}
	m, err := indoor.Decode(path, data)
	if err == nil {
		m.RestoreKeys()
	}
	return m, file{path, hashOf(data)}, err
}

// Open returns the document for the map file at path.
func Open(drafts Drafts, path string) (*Document, error) {
	m, f, err := read(path)
	if err != nil {
		return nil, err
	}
	return newDocument(drafts, m, f)
}

// Path returns the document's file, or "" if it has none yet.
func (d *Document) Path() string { return d.file.path }

// A DiskState says how a file compares with what the document last saw in it.
type DiskState string

// The states of a file.
const (
	Unchanged DiskState = ""
	Changed   DiskState = "changed"
	Missing   DiskState = "missing"
)

// Disk looks at the document's file. It goes by content, since times are coarse
// on some disks and a file that was only touched is no conflict.
func (d *Document) Disk() DiskState {
	if d.file.path == "" {
		return Unchanged
	}
	data, err := jsonfile.Read(d.file.path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && d.file.hash == "":
		return Unchanged
	case errors.Is(err, fs.ErrNotExist):
		return Missing
	case err != nil || hashOf(data) != d.file.hash:
		return Changed
	}
	return Unchanged
}

// Reload takes the map from the file again, as a step that can be undone.
func (d *Document) Reload() error {
	m, f, err := read(d.file.path)
	if err != nil {
		return err
	}
	if err := d.Apply("Load from disk", m); err != nil {
		return err
	}
	d.file, d.clean = f, d.encoded
	d.keepDraft()
	return nil
}

// Save writes the map to path, which becomes its file. Without overwrite it
// replaces only what the document itself last read or wrote. A map that leaves
// its old file behind becomes another map, with an identity of its own.
func (d *Document) Save(ctx context.Context, path string, overwrite bool) error {
	m := d.Map()
	if path != d.file.path && d.file.hash != "" {
		m.NewIdentity()
	}
	encoded, err := m.Encode()
	if err != nil {
		return err
	}
	err = safefile.Write(ctx, path, func(out *os.File) error {
		// In here, no other editor can save between the look and the write.
		if !overwrite {
			if err := d.conflict(path); err != nil {
				return err
			}
		}
		_, err := out.Write(encoded)
		return err
	})
	if err != nil {
		return err
	}
	d.draft.remove()
	if path != d.file.path {
		d.draft.release()
		d.draft = d.draft.drafts.begin(path)
	}
	d.file, d.clean = file{path, hashOf(encoded)}, encoded
	if m.Settings.Identity == d.Map().Settings.Identity {
		return nil
	}
	return d.Rewrite(func(old *indoor.Map) *indoor.Map {
		renamed := *old
		renamed.Settings.Identity = m.Settings.Identity
		return &renamed
	})
}

// RewriteFile is [Document.Rewrite] for the saved map, which would be wrong if
// the unsaved changes were discarded. It leaves a file alone that another program has changed.
func (d *Document) RewriteFile(ctx context.Context, change func(*indoor.Map) *indoor.Map) error {
	saved, f, err := read(d.file.path)
	if err != nil || f != d.file {
		return nil //nolint:nilerr // there is no such file, or the person is being told of the change
	}
	before, errBefore := saved.Encode()
	after, errAfter := change(saved).Encode()
	if err := cmp.Or(errBefore, errAfter); err != nil || bytes.Equal(before, after) {
		return err
	}
	if err := safefile.WriteData(ctx, d.file.path, res.Memory(after)); err != nil {
		return err
	}
	d.file.hash, d.clean = hashOf(after), after
	d.keepDraft()
	return nil
}

func (d *Document) conflict(path string) error {
	if path == d.file.path {
		if d.Disk() == Changed {
			return ChangedOnDisk.New(path, "another program has changed the file since it was opened")
		}
		return nil
	}
	return Vacant(path)
}

// Vacant returns a [FileExists] finding if something is at path.
func Vacant(path string) error {
	if disk.Exists(path) {
		return FileExists.New(path, "there is already a file of this name")
	}
	return nil
}
