package build

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"

	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

// maxAreaName leaves room for "lbl_map" before the name, and for any suffix of
// a [namer] after it.
const maxAreaName = res.MaxNameLength - len("lbl_map")

// areaName returns the name of a module's area. A long one is shortened by a
// hash, so that modules whose ids start alike do not share names.
func areaName(module string) string {
	if len(module) <= maxAreaName {
		return module
	}
	const kept = 4
	return module[:kept] + digest(module, maxAreaName-kept)
}

// digest returns up to 12 letters and digits that stand for text.
func digest(text string, length int) string {
	sum := sha256.Sum256([]byte(text))
	digits := strconv.FormatUint(binary.BigEndian.Uint64(sum[:])|1<<63, 36)
	return digits[len(digits)-length:]
}

// The letters that tell a module's resources apart.
const (
	roomLetter     = 'r'
	pieceLetter    = 'p' // every other row
	textureLetter  = 't'
	lightmapLetter = 'l'
	modelLetter    = 'm' // a model that another shows
	doorLetter     = 'd'
)

// A namer hands out the names of one module's resources.
type namer struct {
	area  string
	taken map[string]bool
}

// name returns a new name for the thing that identity describes. It does not
// depend on what else the module holds, so what a person has changed under a
// name is still the same thing after the map has grown.
func (n *namer) name(letter rune, identity string) string {
	// Four digits leave room for the NUL in a model's 16-byte slots.
	const digits = 4
	for try := 0; ; try++ {
		name := fmt.Sprintf("%s_%c%s", n.area, letter, digest(fmt.Sprint(res.Fold(identity), " ", try), digits))
		if !n.taken[name] {
			n.taken[name] = true
			return name
		}
	}
}

// rows names each row of the plan. numbers has one for each room.
func (n *namer) rows(p *Plan, numbers []int) []string {
	names := make([]string, len(p.Rows))
	for i, row := range p.Rows {
		switch row.Kind {
		case scene.Room:
			names[i] = fmt.Sprintf("%s_%c%d", n.area, roomLetter, numbers[row.Room])
		case scene.Sky:
			names[i] = n.area + "_sky"
		default:
			names[i] = n.name(pieceLetter, fmt.Sprint(numbers[row.Room], " ", row.Model))
		}
	}
	return names
}
