package modfile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// A format1Record is from before projects, when each build carried the edits
// over from the file that it replaced.
type format1Record struct {
	Format int `json:"format"`
	// Shift is there once a repair has moved the area.
	Shift geom.Vec2 `json:"shift,omitzero"`
	Area  string    `json:"area"`
	Rooms []struct {
		Number int `json:"number"` // in tags and ResRefs
	} `json:"rooms"`
	Generated *format1Content `json:"generated"`
	// Output is the built file with the edits that it had kept, if any. In an
	// installed copy it tells which edits came from the built one.
	Output *format1Content `json:"output"`
	// Earlier has the digest of each Output that the built file had before.
	Earlier []string `json:"earlier"`
}

type format1Content struct {
	Files     map[string]string `json:"files"`
	Documents map[string][]byte `json:"documents"`
}

func (c *format1Content) digest() string {
	return text.Hash(fmt.Sprintf("%q %x", c.Files, c.Documents), 12)
}

func (c *format1Content) decode() (decoded content, err error) {
	decoded.files = map[string]string{}
	for name, sum := range c.Files {
		if _, ok := fileOfKey(filePrefix + name); !ok {
			return decoded, errDamagedRecord
		}
		decoded.files[filePrefix+name] = sum
	}
	decoded.documents, err = decodeDocuments(c.Documents)
	return decoded, err
}

// decodeFormat1 also returns what was generated, as a record without edits.
func decodeFormat1(data []byte) (*format1Record, *record, error) {
	old := new(format1Record)
	if json.Unmarshal(data, old) != nil || old.Generated == nil || !res.IsPlainName(old.Area) || !geom.InReach(geom.Vec3{old.Shift[0], old.Shift[1]}) {
		return nil, nil, errDamagedRecord
	}
	generated, err := old.Generated.decode()
	if err != nil {
		return nil, nil, err
	}
	r := &record{Area: old.Area, Shift: old.Shift, Files: generated.files, Keys: map[string][]string{}, documents: generated.documents, edits: edits{}}
	for _, l := range lists() {
		r.Keys[l.label] = l.keys(l.in(r.documents), r.Area, nil)
	}
	return old, r, nil
}

// encode returns the record with the content of r as what was generated.
func (old *format1Record) encode(r *record) ([]byte, error) {
	now := *old
	now.Shift, now.Generated = r.Shift, &format1Content{map[string]string{}, map[string][]byte{}}
	for file, sum := range r.Files {
		now.Generated.Files[strings.TrimPrefix(file, filePrefix)] = sum
	}
	for t, document := range r.documents {
		now.Generated.Documents[t.String()] = document.Encode()
	}
	return json.Marshal(now, json.Deterministic(true))
}

// numbered returns the stored map with the numbers that its rooms were built under as their ids.
func (old *format1Record) numbered(stored *indoor.Map) *indoor.Map {
	m := stored.Clone()
	for i, room := range old.Rooms[:min(len(old.Rooms), len(m.Rooms))] {
		m.Rooms[i].Extra.ID, m.Settings.NextRoom = room.Number, max(m.Settings.NextRoom, room.Number+1)
	}
	return m
}

// follows reports whether the built file of this record once had the edits of other's.
func (old *format1Record) follows(other *format1Record) bool {
	return old.Output != nil && other.Output != nil &&
		(old.Output.digest() == other.Output.digest() || slices.Contains(old.Earlier, other.Output.digest()))
}

var roomFile = regexp.MustCompile(`^(.*_r)(\d+)(\.\w+)$`)

// upgrade gives the record of a copy of format 1 the keys that its doors, objects
// and rooms have in the map as it is now.
func (c *moduleCopy) upgrade(stored, now *indoor.Map) {
	r, numbered, matched := c.record, c.format1.numbered(stored), stored.Clone()
	matched.CopyIDs(now)
	r.Module, r.Renamed = res.Fold(stored.ID), map[string]string{}
	ids, objects := map[int]int{}, map[gamefile.Kind][]int{}
	for i, room := range matched.Rooms {
		ids[numbered.Rooms[i].Extra.ID] = room.Extra.ID
		for _, o := range room.Extra.Objects {
			objects[o.Kind] = append(objects[o.Kind], o.ID)
		}
	}
	for _, l := range lists() {
		keys := r.Keys[l.label]
		for i, entry := range l.in(r.documents) {
			var number, hook int
			if _, err := fmt.Sscanf(entry.Text("Tag"), "door_%d_%d", &number, &hook); err == nil && l.kind == gamefile.Door {
				keys[i] = DoorKey(ids[number], hook)
			} else if _, err := fmt.Sscanf(keys[i], "r%d", &number); err == nil && l == roomList {
				keys[i] = fmt.Sprint("r", ids[number])
			} else if i < len(objects[l.kind]) { // the map's objects came first, in their order
				keys[i] = ObjectKey(objects[l.kind][i])
			}
		}
	}
	for file := range r.Files {
		if parts := roomFile.FindStringSubmatch(file); parts != nil && parts[1] == filePrefix+r.Area+"_r" {
			if number, _ := strconv.Atoi(parts[2]); ids[number] != number {
				r.Renamed[file] = fmt.Sprint(parts[1], ids[number], parts[3])
			}
		}
	}
}

// pinBlueprints makes the doors whose blueprint was edited name it in an edit of
// their own. Doors shared blueprints then, and may now get others.
func (r *record) pinBlueprints() {
	l, _ := listOf(res.GIT, gamefile.Door.List())
	for i, entry := range l.in(r.documents) {
		template, _ := gamefile.Object{Kind: l.kind, Struct: entry}.Template()
		file, key := r.edits[fileKey(template)], l.prefix()+r.Keys[l.label][i]
		if file == nil || file.Action != PutFile || file.was == nil || r.edits[key] != nil && r.edits[key].Action != ChangeEntry {
			continue
		}
		e := Edit{Key: key, Action: ChangeEntry, label: l.describe(entry), value: new(gff.Struct)}
		if old := r.edits[key]; old != nil {
			e.value, e.was = gff.Clone(old.value), old.was
		}
		e.value.(*gff.Struct).Set(l.kind.TemplateLabel(), gff.ResRef(template.Name))
		r.edits[key] = &e
	}
}

// upgrade makes copies of format 1 comparable, and puts the most advanced first.
func (j *Job) upgrade(copies []*moduleCopy) {
	advance := func(c *moduleCopy) int {
		if c.format1 == nil {
			return 0
		}
		return len(c.format1.Earlier)
	}
	slices.SortStableFunc(copies, func(a, b *moduleCopy) int { return advance(b) - advance(a) })
	for _, c := range copies {
		if c.format1 == nil {
			continue
		}
		stored, err := c.storedMap()
		if err != nil {
			continue // it was named with Prefer, and its entries are known by their tags
		}
		c.upgrade(stored, j.Map)
	}
}
