// Package lyt reads and writes LYT, the text file that says which room models
// make up an area and where each stands.
package lyt

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// Limits, each far above what the game holds.
const (
	MaxSize = res.MaxTableSize // bytes in a file
	MaxRows = 16_384           // in one section; a module cannot hold more resources
)

// Placeholder is the name in a row that holds no room. It keeps its index.
const Placeholder = "****"

// A Layout is the content of a LYT file.
type Layout struct {
	Source    string // the authoring file that the header names, or ""
	Rooms     []Room // walkmesh transitions are indices into this
	Tracks    []Room // of swoop races
	Obstacles []Room // of swoop races
	DoorHooks []DoorHook
}

// A Room is a model and its place. A layout cannot turn a room.
type Room struct {
	Name     string // as it is spelled; the engine ignores case
	Position geom.Vec3
}

// IsPlaceholder reports whether the row holds no room.
func (r Room) IsPlaceholder() bool { return r.Name == Placeholder }

// A DoorHook marks where a door belongs. The engine takes doors from the GIT
// alone; hooks serve editors.
type DoorHook struct {
	Room, Name  string
	Flag        int // 0 in every known file
	Position    geom.Vec3
	Orientation [4]float64 // w, x, y, z
}

// The words that frame the file and its sections.
const (
	sourceWord = "filedependancy"
	beginWord  = "beginlayout"
	doneWord   = "donelayout"
)

// sectionWords is in the order in which the engine takes the sections.
var sectionWords = [...]string{"roomcount", "trackcount", "obstaclecount", "doorhookcount"}

const doorHookSection = 3

func (l *Layout) roomSections() [doorHookSection]*[]Room {
	return [...]*[]Room{&l.Rooms, &l.Tracks, &l.Obstacles}
}

// Encode returns the file in the one form that the engine reads. Names must
// hold no blanks. Numbers keep the precision of the game's 32-bit floats.
func (l *Layout) Encode() []byte {
	out := []byte("#MAXLAYOUT ASCII\r\n")
	if l.Source != "" {
		out = fmt.Appendf(out, "%s %s\r\n", sourceWord, l.Source)
	}
	out = append(out, beginWord+"\r\n"...)
	for i, rooms := range l.roomSections() {
		out = fmt.Appendf(out, "   %s %d\r\n", sectionWords[i], len(*rooms))
		for _, room := range *rooms {
			out = fmt.Appendf(out, "      %s%s\r\n", room.Name, numbers(room.Position[:]))
		}
	}
	out = fmt.Appendf(out, "   %s %d\r\n", sectionWords[doorHookSection], len(l.DoorHooks))
	for _, h := range l.DoorHooks {
		out = fmt.Appendf(out, "      %s %s %d%s%s\r\n", h.Room, h.Name, h.Flag, numbers(h.Position[:]), numbers(h.Orientation[:]))
	}
	return append(out, doneWord+"\r\n"...)
}

// numbers returns each value after a blank.
func numbers(values []float64) string {
	var b strings.Builder
	for _, value := range values {
		word := strconv.FormatFloat(value, 'g', -1, 32)
		if !strings.ContainsAny(word, ".e") {
			word += ".0"
		}
		b.WriteString(" " + word)
	}
	return b.String()
}
