package modfile

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// An Action is what an edit does to the module that the map generates.
type Action string

// The actions. An entry is an object of the GIT or a room of the ARE.
const (
	PutFile     Action = "file"
	RemoveFile  Action = "remove file"
	SetField    Action = "field"
	AddEntry    Action = "add"
	ChangeEntry Action = "change"
	RemoveEntry Action = "remove"
)

// An Edit is one thing that a project adds to its map's module, changes in it or
// takes out of it. Positions are the map's, without a module's shift.
type Edit struct {
	// Key names the thing, alike in the project and in every copy of the module:
	// "file/k_enter.ncs", "are/Map/MapZoom", "git/Door List/door 2:0".
	Key    string
	Action Action
	// Path is where the project has a file. It is empty until the file is saved.
	Path string

	// value is a field's value, a whole added entry, or the changed fields of an
	// entry. For a file it is the checksum.
	value gff.Value
	// was is the same of what the map generated when the edit was made, if anything.
	was gff.Value
	// label names an entry for people.
	label string
	data  res.Data // of a file
}

// edits are all edits of a project or of a copy of its module, by their keys.
type edits map[string]*Edit

func (set edits) sorted() []*Edit {
	return slices.SortedFunc(maps.Values(set), func(a, b *Edit) int { return strings.Compare(a.Key, b.Key) })
}

const filePrefix = "file/"

// fileKey is valid text whatever bytes the name has.
func fileKey(id res.ID) string { return filePrefix + url.PathEscape(id.String()) }

// File returns the resource that the edit puts in or takes out, if any.
func (e *Edit) File() (res.ID, bool) { return fileOfKey(e.Key) }

func fileOfKey(key string) (res.ID, bool) {
	escaped, ok := strings.CutPrefix(key, filePrefix)
	name, err := url.PathUnescape(escaped)
	if !ok || err != nil {
		return res.ID{}, false
	}
	return parseFileName(name)
}

// parseFileName is the inverse of [res.ID.String], which gives a type without an
// extension as its number.
func parseFileName(name string) (res.ID, bool) {
	dot := strings.LastIndexByte(name, '.')
	t, ok := res.TypeOf(name[dot+1:])
	if number, err := strconv.ParseUint(name[dot+1:], 10, 16); err == nil {
		t, ok = res.Type(number), true
	}
	if !ok || dot < 0 {
		return res.ID{}, false
	}
	return res.NewID(name[:dot], t), true
}

// Object returns the object that the edit adds to the GIT, if it does.
func (e *Edit) Object() (gamefile.Object, bool) {
	_, rest, _ := strings.Cut(e.Key, "/")
	label, _, _ := strings.Cut(rest, "/")
	l, _ := listOf(res.GIT, label)
	entry, _ := e.value.(*gff.Struct)
	return gamefile.Object{Kind: l.kind, Struct: entry.Clone()}, e.Action == AddEntry && l.kind != ""
}

// String names the edit for people.
func (e *Edit) String() string {
	name := e.label
	if id, ok := e.File(); ok {
		name = id.String()
	} else if name == "" {
		_, name, _ = strings.Cut(e.Key, "/")
	}
	if e.Action == RemoveFile || e.Action == RemoveEntry {
		return "the removal of " + name
	}
	return name
}

// sameEdit reports whether two edits of one key, which may be nil, have the same effect.
func sameEdit(a, b *Edit) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Action == b.Action && (a.value == nil && b.value == nil || gamefile.Alike(a.value, b.value) && gamefile.Alike(b.value, a.value))
}

// encode returns the edits as a GFF list, since GFF can hold any field's value as it is.
func (set edits) encode() gff.List {
	list := gff.List{}
	for _, e := range set.sorted() {
		s := new(gff.Struct)
		s.Set("Key", gff.String(e.Key))
		s.Set("Action", gff.String(e.Action))
		if e.label != "" {
			s.Set("Name", gff.String(e.label))
		}
		if e.value != nil {
			s.Set("Value", e.value)
		}
		if e.was != nil {
			s.Set("Was", e.was)
		}
		list = append(list, s)
	}
	return list
}

func decodeEdits(list gff.List) (edits, error) {
	set := edits{}
	for _, s := range list {
		e := &Edit{Key: s.Text("Key"), Action: Action(s.Text("Action")), label: s.Text("Name"), value: s.Value("Value"), was: s.Value("Was")}
		if !e.isValid() || !utf8.ValidString(e.Key) { // a record has keys in JSON
			return nil, fmt.Errorf("its edit %q is damaged", e.Key)
		}
		set[e.Key] = e
	}
	return set, nil
}

func (e *Edit) isValid() bool {
	_, isFile := e.File()
	_, isEntry := e.value.(*gff.Struct)
	switch e.Action {
	case PutFile:
		_, ok := e.value.(gff.String)
		return isFile && ok
	case RemoveFile:
		return isFile
	case SetField:
		return !isFile && e.value != nil
	case AddEntry, ChangeEntry:
		return !isFile && isEntry
	}
	return !isFile && e.Action == RemoveEntry
}
