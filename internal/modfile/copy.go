package modfile

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A moduleCopy is a .mod file that kotorkit built, and other tools may have changed.
type moduleCopy struct {
	path      string
	resources *res.Set

	recordID string // the hash of its record
	buildID  string
	record   *record
	format1  *format1Record // if that is what the record was made from
	stored   []byte         // the map that it was built from

	content content // see read
}

var errNotBuilt = errors.New("kotorkit did not build it")

// openCopy reads the record of the module at path. It returns neither a copy nor
// an error if there is no file, or an empty one.
func openCopy(path string) (*moduleCopy, error) {
	info, _ := os.Stat(path) // writing there meets any error again
	if info == nil || !disk.IsFileMode(info.Mode()) || info.Size() == 0 {
		return nil, nil
	}
	resources, err := erf.Open(path)
	if err != nil {
		return nil, fmt.Errorf("it cannot be read as a module (%w)", err)
	}
	c := &moduleCopy{path: path, resources: resources}
	return c, c.readRecord()
}

func (c *moduleCopy) readRecord() error {
	entry, ok := c.resources.Find(recordFile.Name, recordFile.Type)
	if !ok {
		return errNotBuilt
	}
	data, err := entry.Bytes()
	if err != nil {
		return err
	}
	if entry, ok := c.resources.Find(indoor.Stored.Name, indoor.Stored.Type); ok {
		c.stored, _ = entry.Bytes() // see storedMap
	}
	format, err := formatOf(data)
	if err != nil {
		return err
	}
	if format == 1 {
		c.format1, c.record, err = decodeFormat1(data)
	} else {
		c.record, err = decodeRecord(data)
	}
	if err == nil {
		c.recordID, c.buildID = hash(data), buildID(c.stored, c.record.edits)
	}
	return err
}

// storedMap returns the map that the copy was built from.
func (c *moduleCopy) storedMap() (*indoor.Map, error) {
	m, err := indoor.Decode("", c.stored)
	if err != nil {
		return nil, fmt.Errorf("its %s, which tells whose it is, is absent or damaged", indoor.Stored)
	}
	return m, nil
}

// read reads the copy's documents, and takes the checksums of its files.
func (c *moduleCopy) read(ctx context.Context) (err error) {
	var files []res.Entry
	c.content.documents = Documents{}
	for _, entry := range c.resources.Entries() {
		if isDocument(c.record.Area, entry.ID) {
			if c.content.documents[entry.Type], err = gamefile.Read(entry); err != nil {
				return err
			}
		} else if entry.ID != recordFile && entry.ID != indoor.Stored {
			files = append(files, entry)
		}
	}
	c.content.documents.move(c.record.Shift.Mul(-1))
	c.content.files, err = checksums(ctx, files)
	return err
}

// isEdited reports whether a copy that was read is no longer as it was built.
func (c *moduleCopy) isEdited() bool {
	return len(changedKeys(c.record.edits, c.record.updated(c.content, nil).edits)) > 0
}

// withData returns an edit of the copy with its file's content, which has to be
// in memory since the copy may be about to be replaced. It returns nil if the
// copy lacks the file.
func (c *moduleCopy) withData(e *Edit) (*Edit, error) {
	id, _ := e.File()
	for file, key := range c.record.Renamed {
		if key == e.Key {
			id, _ = fileOfKey(file)
		}
	}
	entry, ok := c.resources.Find(id.Name, id.Type)
	if !ok {
		return nil, nil
	}
	data, err := moved(entry, c.record.Area, c.record.Shift.Mul(-1)).Bytes()
	if err != nil {
		return nil, err
	}
	sum, _ := checksum.Of(res.Memory(data)) // memory cannot fail
	return &Edit{Key: e.Key, Action: PutFile, value: gff.String(sum.String()), was: e.was, data: res.Memory(data)}, nil
}
