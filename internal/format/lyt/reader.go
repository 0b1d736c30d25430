package lyt

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/text"
)

// Decode reads a layout however it was saved: with any line ends, blank lines,
// comments, letter case and counts. The engine is stricter; see [Verify].
func Decode(data []byte) (*Layout, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("damaged LYT: it is larger than the limit of %d MB", MaxSize>>20)
	}
	layout, begun, section := &Layout{}, false, -1
	for number, words := range text.Words(data) {
		keyword := strings.ToLower(words[0])
		switch {
		case keyword == beginWord:
			begun = true
		case !begun && keyword == sourceWord && len(words) > 1:
			layout.Source = words[1]
		case !begun || keyword[0] == '#':
		case keyword == doneWord:
			return layout, nil
		case slices.Contains(sectionWords[:], keyword):
			section = slices.Index(sectionWords[:], keyword)
		default:
			if err := layout.addRow(section, words); err != nil {
				return nil, fmt.Errorf("damaged LYT at line %d: %w", number, err)
			}
		}
	}
	if !begun {
		return nil, fmt.Errorf("damaged LYT: it has no line %q", beginWord)
	}
	return nil, fmt.Errorf("damaged LYT: it is cut off before the line %q", doneWord)
}

var errTooManyRows = fmt.Errorf("a section has more rows than the limit of %d", MaxRows)

func (l *Layout) addRow(section int, words []string) error {
	switch section {
	case -1:
		return fmt.Errorf("%.40q stands where %q belongs", words[0], sectionWords[0])
	case doorHookSection:
		return l.addDoorHook(words)
	}
	rooms := l.roomSections()[section]
	if len(*rooms) == MaxRows {
		return errTooManyRows
	}
	room := Room{Name: words[0]}
	if err := parseNumbers(words[1:], room.Position[:]); err != nil {
		return err
	}
	*rooms = append(*rooms, room)
	return nil
}

func (l *Layout) addDoorHook(words []string) error {
	if len(l.DoorHooks) == MaxRows {
		return errTooManyRows
	}
	var v [8]float64
	// Counted from the end, since some tools write door names with blanks.
	names := len(words) - len(v)
	if names < 2 {
		return errors.New("a door hook needs a room, a name and 8 numbers")
	}
	if err := parseNumbers(words[names:], v[:]); err != nil {
		return err
	}
	l.DoorHooks = append(l.DoorHooks, DoorHook{
		Room: words[0], Name: strings.Join(words[1:names], "_"),
		Flag: int(v[0]), Position: geom.Vec3(v[1:4]), Orientation: [4]float64(v[4:]),
	})
	return nil
}

func parseNumbers(words []string, into []float64) error {
	if len(words) < len(into) {
		return fmt.Errorf("the row needs %d numbers after its name, and has %d", len(into), len(words))
	}
	for i := range into {
		value, err := strconv.ParseFloat(words[i], 64)
		if err != nil || math.IsNaN(value) || math.Abs(value) > geom.Reach {
			return fmt.Errorf("%.40q is not a number within %d, written with a decimal point", words[i], geom.Reach)
		}
		into[i] = value
	}
	return nil
}
