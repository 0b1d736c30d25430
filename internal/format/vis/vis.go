// Package vis reads and writes VIS, the text file that says which rooms of an
// area are drawn while the player is in each.
package vis

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// The limits of a file.
const (
	MaxSize  = res.MaxTextSize // bytes
	MaxRooms = 16_384          // as many as a layout has
)

// A Table is the content of a VIS file. The engine makes every pair mutual and
// ignores the case of names.
type Table []Room

// A Room is a room and the rooms seen from it.
type Room struct {
	Name string
	Sees []string
}

// Decode reads a table by the shape of its lines: a name and a count start an
// entry. The counts themselves are wrong in many of the game's own files.
func Decode(data []byte) (Table, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("damaged VIS: it is larger than the limit of %d MB", MaxSize>>20)
	}
	content := string(text.Decode(data))
	var table Table
	// A large area has a line for every pair of rooms, so all entries share one list.
	seen := make([]string, 0, min(strings.Count(content, "\n")+1, len(content)/8))
	first, number := 0, 0
	for line := range strings.Lines(content) {
		number++
		name, count := strings.TrimSpace(line), ""
		if blank := strings.IndexFunc(name, unicode.IsSpace); blank >= 0 {
			name, count = name[:blank], strings.TrimSpace(name[blank:])
		}
		switch {
		case name == "" || name[0] == '#':
		case count == "" && table != nil:
			seen = append(seen, name)
			table[len(table)-1].Sees = seen[first:len(seen):len(seen)]
		case len(table) == MaxRooms:
			return nil, fmt.Errorf("damaged VIS at line %d: it has more entries than the limit of %d", number, MaxRooms)
		case isNumber(count):
			table, first = append(table, Room{Name: name}), len(seen)
		default:
			return nil, fmt.Errorf("damaged VIS at line %d: an entry must start with a room and a count, and go on with one room a line", number)
		}
	}
	return table, nil
}

func isNumber(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err == nil
}

// Encode returns the file with exact counts and the line ends that the engine
// needs. Names must hold no blanks.
func (t Table) Encode() []byte {
	var out []byte
	for _, room := range t {
		out = fmt.Appendf(out, "%s %d\r\n", room.Name, len(room.Sees))
		for _, seen := range room.Sees {
			out = append(append(append(out, "  "...), seen...), "\r\n"...)
		}
	}
	return out
}
