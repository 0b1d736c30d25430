package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// recordID is the resource in which a module says what was generated.
var recordID = res.NewID("kotorkit_record", res.TXT)

const recordFormat = 1

var errDamagedRecord = errors.New("its record of what was generated is damaged")

// A record lets a rebuild tell its own work from a person's.
type record struct {
	Format    int       `json:"format"`
	Area      string    `json:"area"`
	Generated *snapshot `json:"generated"`

	// Output is the built file with the edits that it has kept, if any. Against
	// it, an installed copy shows which edits were made to that copy alone.
	Output *snapshot `json:"output,omitzero"`
	// Earlier has a digest of each Output that the built file had before, so that
	// a copy of another file is never taken for one of this.
	Earlier []string `json:"earlier,omitempty"`
	// Outdated lists the edited files that have since been generated differently.
	Outdated []string `json:"outdated,omitempty"`
}

// A snapshot is a module at one time.
type snapshot struct {
	Files     map[string]string `json:"files"`     // file name to fingerprint
	Documents map[string][]byte `json:"documents"` // extension to content

	decoded documents
}

func (m *Module) encodeRecord(ctx context.Context) (data []byte, err error) {
	r := record{Format: recordFormat, Area: m.Area, Earlier: m.earlier, Outdated: m.outdated}
	if r.Generated, err = cmp.Or(m.generated, m).snapshot(ctx); err != nil {
		return nil, err
	}
	if m.output != nil {
		if r.Output, err = m.output.snapshot(ctx); err != nil {
			return nil, err
		}
	}
	return json.Marshal(r, json.Deterministic(true))
}

func (m *Module) snapshot(ctx context.Context) (*snapshot, error) {
	s := &snapshot{Files: make(map[string]string, len(m.files)), Documents: map[string][]byte{}}
	fingerprints, err := parallel.Map(ctx, m.files, (*resource).fingerprint)
	if err != nil {
		return nil, err
	}
	for i, file := range m.files {
		s.Files[recordedName(file.ID)] = fingerprints[i].String()
	}
	for t, document := range m.documents {
		s.Documents[t.String()] = document.Encode()
	}
	return s, nil
}

// remembered is how many earlier outputs a record lists.
const remembered = 200

// history returns the digests of the outputs that the recorded file has had.
func (r *record) history() []string {
	if r.Output == nil || slices.Contains(r.Earlier, r.Output.digest()) {
		return r.Earlier
	}
	return append(slices.Clone(r.Earlier[max(0, len(r.Earlier)-remembered):]), r.Output.digest())
}

// digest relies on maps being printed in the order of their keys.
func (s *snapshot) digest() string { return text.Hash(fmt.Sprintf("%q %x", s.Files, s.Documents), 12) }

// recordedName is a resource's file name as valid text, whatever bytes it has.
func recordedName(id res.ID) string { return url.PathEscape(id.String()) }

func decodeRecord(data res.Data) (*record, error) {
	content, err := data.Bytes()
	if err != nil {
		return nil, err
	}
	r := new(record)
	switch err := json.Unmarshal(content, r); {
	case r.Format > recordFormat:
		return nil, errors.New("a newer kotorkit built it")
	case err != nil || r.Generated == nil:
		return nil, errDamagedRecord
	}
	return r, nil
}

// decode reads the documents of a snapshot, which may be nil.
func (s *snapshot) decode() (err error) {
	if s == nil {
		return nil
	}
	s.decoded = documents{}
	for _, t := range documentTypes {
		if s.decoded[t], err = gff.Decode(s.Documents[t.String()]); err != nil {
			return errDamagedRecord
		}
	}
	return nil
}
