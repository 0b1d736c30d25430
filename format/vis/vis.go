// Package vis reads and writes VIS, the text file that says which rooms of an
// area are drawn while the player is in each.
package vis

import (
	"fmt"
	"strconv"

	"github.com/kotorkit/kotorkit/internal/text"
)

// MaxSize is the most bytes in a file: enough for 1,000 rooms that all see each
// other.
const MaxSize = 32 << 20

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
	var table Table
	for number, words := range text.Words(data) {
		switch {
		case words[0][0] == '#':
		case len(words) == 2 && isNumber(words[1]):
			table = append(table, Room{Name: words[0]})
		case len(words) == 1 && table != nil:
			last := &table[len(table)-1]
			last.Sees = append(last.Sees, words[0])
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
