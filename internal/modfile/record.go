package modfile

import (
	"context"
	"errors"
	"iter"
	"maps"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// recordFile is the resource in which a module has its record.
var recordFile = res.NewID("kotorkit_record", res.TXT)

const recordFormat = 2

var errDamagedRecord = errors.New("its record of what was built is damaged")

// A record is a module's content at one time, and the edits that went into it.
// The one inside a module depends on nothing but the map, its kits and its
// project, so that those give the same bytes wherever they are built.
type record struct {
	Format int       `json:"format"`
	Module string    `json:"module"`
	Area   string    `json:"area"`
	Shift  geom.Vec2 `json:"shift,omitzero"`
	// Files has the checksum of each, by its [fileKey].
	Files map[string]string `json:"files"`
	// Renamed has the key of the edit that each file comes from, where that has
	// the name of an earlier id of the map.
	Renamed map[string]string `json:"renamed,omitempty"`
	// Keys has the keys of each list's entries, in their order, by its label.
	Keys map[string][]string `json:"keys"`
	// GFF has the documents by their extensions, and the edits.
	GFF map[string][]byte `json:"gff"`

	documents Documents // in the map's coordinates
	edits     edits
}

const editsName = "edits"

func hash(data []byte) string { return text.Hash(string(data), 12) }

func encodeEdits(set edits, more ...gff.Field) []byte {
	return gff.New("GFF", append(more, gff.Field{Label: "Edits", Value: set.encode()})...).Encode()
}

func (m *Module) encodeRecord(ctx context.Context, files []res.Entry) (data []byte, err error) {
	r := &record{Module: m.Name, Area: m.Area, Shift: m.Shift, Renamed: m.renamed, Keys: map[string][]string{}, edits: m.edits}
	if r.Files, err = checksums(ctx, files); err != nil {
		return nil, err
	}
	for _, l := range lists() {
		if entries := l.in(m.Documents); len(entries) > 0 {
			r.Keys[l.label] = l.keys(entries, m.Area, m.Keys)
		}
	}
	return r.encodeWith(m.Documents)
}

func checksums(ctx context.Context, files []res.Entry) (map[string]string, error) {
	found, err := parallel.Map(ctx, files, func(file res.Entry) (checksum.Sum, error) { return checksum.Of(file.Data) })
	byKey := make(map[string]string, len(files))
	for i, f := range found {
		byKey[fileKey(files[i].ID)] = f.String()
	}
	return byKey, err
}

// encode returns a record that was decoded or derived.
func (r *record) encode() ([]byte, error) {
	shifted := Documents{}
	for t, document := range r.documents {
		shifted[t] = document.Clone()
	}
	shifted.move(r.Shift)
	return r.encodeWith(shifted)
}

func (r *record) encodeWith(shifted Documents) ([]byte, error) {
	stored := *r
	stored.Format, stored.GFF = recordFormat, map[string][]byte{editsName: encodeEdits(r.edits)}
	for t, document := range shifted {
		stored.GFF[t.String()] = document.Encode()
	}
	return json.Marshal(stored, json.Deterministic(true))
}

// formatOf returns the format of a record, or an error if it is none that can be read.
func formatOf(data []byte) (int, error) {
	var header struct {
		Format int `json:"format"`
	}
	switch err := json.Unmarshal(data, &header); {
	case err != nil || header.Format < 1:
		return 0, errDamagedRecord
	case header.Format > recordFormat:
		return 0, errors.New("a newer kotorkit built it")
	}
	return header.Format, nil
}

func decodeRecord(data []byte) (*record, error) {
	r := new(record)
	err := json.Unmarshal(data, r)
	if err != nil || !res.IsPlainName(r.Area) || !geom.InReach(geom.Vec3{r.Shift[0], r.Shift[1]}) {
		return nil, errDamagedRecord
	}
	if r.documents, err = decodeDocuments(r.GFF); err != nil {
		return nil, err
	}
	r.documents.move(r.Shift.Mul(-1))
	file, err := gff.Decode(r.GFF[editsName])
	if err == nil {
		r.edits, err = decodeEdits(file.Root.List("Edits"))
	}
	if err != nil {
		return nil, errDamagedRecord
	}
	for _, l := range lists() {
		if len(r.Keys[l.label]) != len(l.in(r.documents)) {
			return nil, errDamagedRecord
		}
	}
	for _, keys := range []iter.Seq[string]{maps.Keys(r.Files), maps.Values(r.Renamed)} {
		for key := range keys {
			if _, ok := fileOfKey(key); !ok {
				return nil, errDamagedRecord
			}
		}
	}
	return r, nil
}

func decodeDocuments(byExtension map[string][]byte) (d Documents, err error) {
	d = Documents{}
	for _, t := range DocumentTypes {
		if d[t], err = gff.Decode(byExtension[t.String()]); err != nil {
			return nil, errDamagedRecord
		}
	}
	return d, nil
}
