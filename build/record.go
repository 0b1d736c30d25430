package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/format/gff"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/res"
)

// recordID is the resource in which a module says what was generated.
var recordID = res.NewID("kotorkit_record", res.TXT)

const recordFormat = 1

var errDamagedRecord = errors.New("its record of what was generated is damaged")

// A record lets a rebuild tell its own work from a person's.
type record struct {
	Format    int            `json:"format"`
	Area      string         `json:"area"`
	Rooms     []recordedRoom `json:"rooms"`
	Generated *snapshot      `json:"generated"`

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

type recordedRoom struct {
	Number    int       `json:"number"`
	Component string    `json:"component"`
	Position  geom.Vec3 `json:"position"`
}

func recordRoom(room *indoor.Placed, number int) recordedRoom {
	return recordedRoom{number, room.Component.String(), geom.RoundVec(room.Placement.Position, 3)}
}

func (m *Module) encodeRecord(ctx context.Context) (data []byte, err error) {
	r := record{Format: recordFormat, Area: m.Area, Earlier: m.earlier, Outdated: m.outdated}
	for i, room := range m.Plan.Layout.Rooms {
		r.Rooms = append(r.Rooms, recordRoom(room, m.numbers[i]))
	}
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
func (s *snapshot) digest() string { return digest(fmt.Sprintf("%q %x", s.Files, s.Documents), 12) }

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
	case err != nil || r.Generated == nil || slices.ContainsFunc(r.Rooms, func(room recordedRoom) bool { return room.Number < 0 || room.Number > maxRoomNumber }):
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

// maxRoomNumber is the largest that fits in a name.
const maxRoomNumber = 99_999

// numberRooms returns the number that each room has in names and tags: the one
// that it had among the recorded rooms, and otherwise a new one. With none
// recorded, that is its index. A room is known by its component and its place,
// or if it has moved, by its component and its order.
func numberRooms(layout *indoor.Layout, recorded []recordedRoom) []int {
	numbers, used := slices.Repeat([]int{-1}, len(layout.Rooms)), map[int]bool{}
	match := func(key func(recordedRoom) recordedRoom) {
		free := map[recordedRoom][]int{}
		for _, room := range recorded {
			free[key(room)] = append(free[key(room)], room.Number)
		}
		for i, room := range layout.Rooms {
			k := key(recordRoom(room, 0))
			for ; numbers[i] < 0 && len(free[k]) > 0; free[k] = free[k][1:] {
				if number := free[k][0]; !used[number] {
					numbers[i], used[number] = number, true
				}
			}
		}
	}
	match(func(r recordedRoom) recordedRoom { return recordedRoom{Component: r.Component, Position: r.Position} })
	match(func(r recordedRoom) recordedRoom { return recordedRoom{Component: r.Component} })

	// A removed room's number is not given to a new one, which would inherit its edits.
	next := 0
	for _, room := range recorded {
		next = max(next, room.Number+1)
	}
	for i := range numbers {
		for ; numbers[i] < 0; next++ {
			if number := next % (maxRoomNumber + 1); !used[number] {
				numbers[i], used[number] = number, true
			}
		}
	}
	return numbers
}
