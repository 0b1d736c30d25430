package lyt

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/internal/text"
)

// maxName is the longest name that fits the engine's buffer.
const maxName = 19

// A Flaw is a way in which a file that [Decode] reads differs from what the
// engine reads.
type Flaw struct {
	Fatal   bool // the area cannot load, or loads without some of its rooms
	Message string
}

// Verify returns the flaws in the text of a file that [Decode] accepts. The
// engine takes each line by its position and expects two bytes after it.
func Verify(data []byte) []Flaw {
	layout, err := Decode(data)
	if err != nil {
		return []Flaw{{true, err.Error()}}
	}
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		return []Flaw{{true, "it is saved as UTF-16, which the game cannot read"}}
	}
	if !text.IsCRLF(data) {
		return []Flaw{{true, "it lacks Windows line ends (CRLF), without which the game hangs"}}
	}
	lines := strings.Split(string(data), "\r\n")
	begin := slices.Index(lines, beginWord)
	if begin < 0 || !slices.Contains(lines[begin:], doneWord) {
		return []Flaw{{true, fmt.Sprintf("%q and %q must be in lower case and alone on their lines, without blanks", beginWord, doneWord)}}
	}
	return append(layout.verifySections(lines, begin+1), verifyNames(data, begin+1)...)
}

// verifySections follows the engine through the lines from at on, among which
// doneWord must be. Once the rooms are read, a slip spoils only what an ordinary
// area does not use.
func (l *Layout) verifySections(lines []string, at int) []Flaw {
	for section, rows := range [...]int{len(l.Rooms), len(l.Tracks), len(l.Obstacles), len(l.DoorHooks)} {
		want := []string{sectionWords[section], strconv.Itoa(rows)}
		if !slices.EqualFunc(strings.Fields(lines[at]), want, strings.EqualFold) {
			return []Flaw{{section == 0, fmt.Sprintf("line %d should read %q", at+1, strings.Join(want, " "))}}
		}
		for range rows {
			at++
			if line := strings.TrimSpace(lines[at]); line == "" || line[0] == '#' || line == doneWord {
				return []Flaw{{section == 0, fmt.Sprintf("line %d holds no row, but the game takes it for one", at+1)}}
			}
		}
		at++
	}
	return nil
}

func verifyNames(data []byte, after int) (flaws []Flaw) {
	for number, words := range text.Words(data) {
		for _, word := range words[:min(2, len(words))] {
			if _, err := strconv.ParseFloat(word, 64); number > after && len(word) > maxName && word[0] != '#' && err != nil {
				flaws = append(flaws, Flaw{true, fmt.Sprintf("line %d has the name %.40q, and the game has room for %d characters", number, word, maxName)})
			}
		}
	}
	return flaws
}
