package modfile

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/pair"
	"github.com/kotorkit/kotorkit/res"
)

// DoorKey is the key of the door in a doorway, by the id of its room.
func DoorKey(room, hook int) string { return fmt.Sprintf("door %d:%d", room, hook) }

// ObjectKey is the key of the map's object with this id.
func ObjectKey(id int) string { return fmt.Sprint("object ", id) }

// A list is one whose entries are edited one by one: a GIT's objects of one
// kind, or an ARE's rooms.
type list struct {
	document res.Type
	label    string
	kind     gamefile.Kind // empty for rooms
}

var roomList = list{document: res.ARE, label: "Rooms"}

func lists() []list {
	all := []list{roomList}
	for _, kind := range gamefile.ListedKinds() {
		all = append(all, list{res.GIT, kind.List(), kind})
	}
	return all
}

func listOf(document res.Type, label string) (list, bool) {
	for _, l := range lists() {
		if l.document == document && l.label == label {
			return l, true
		}
	}
	return list{}, false
}

// prefix starts the key of each edit to the list.
func (l list) prefix() string { return l.document.String() + "/" + l.label + "/" }

func (l list) in(d Documents) gff.List { return d[l.document].Root.List(l.label) }

func (l list) describe(entry *gff.Struct) string {
	if l == roomList {
		return "room " + res.Fold(entry.Text("RoomName"))
	}
	return gamefile.Object{Kind: l.kind, Struct: entry}.String()
}

// name is what a person knows an entry by.
func (l list) name(entry *gff.Struct) string {
	if l == roomList {
		return res.Fold(entry.Text("RoomName"))
	}
	return gamefile.Object{Kind: l.kind, Struct: entry}.Name()
}

func (l list) nameAndPlace(entry *gff.Struct) string {
	if l == roomList {
		return l.name(entry)
	}
	return gamefile.Object{Kind: l.kind, Struct: entry}.NameAndPlace()
}

// match pairs the entries of two versions of the list.
func (l list) match(before, after gff.List) *pair.Pairs {
	if l == roomList {
		pairs := pair.New(len(before), len(after))
		pair.By(pairs, before, after, l.name)
		return pairs
	}
	return gamefile.Match(l.kind.Objects(before), l.kind.Objects(after))
}

// keys returns the key of each entry: the given one, or else one made of its name.
func (l list) keys(entries gff.List, area string, given map[*gff.Struct]string) []string {
	keys, counts := make([]string, len(entries)), map[string]int{}
	for i, entry := range entries {
		switch name := l.name(entry); {
		case l == roomList:
			keys[i] = roomKey(area, name)
		case given[entry] != "":
			keys[i] = given[entry]
		default:
			counts[name]++
			keys[i] = fmt.Sprint(url.PathEscape(name), " ", counts[name])
		}
	}
	return keys
}

// roomKey leaves out the area's name, which changes with the map's id.
func roomKey(area, room string) string {
	return url.PathEscape(strings.TrimPrefix(res.Fold(room), area+"_"))
}
