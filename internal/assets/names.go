package assets

import (
	"fmt"

	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// maxAreaName leaves room for "lbl_map" before the name, and for any suffix of
// a [Namer] after it.
const maxAreaName = res.MaxNameLength - len("lbl_map")

// AreaName returns the name of a module's area. A long one is shortened by a
// hash, so that modules whose ids start alike do not share names.
func AreaName(module string) string {
	if len(module) <= maxAreaName {
		return module
	}
	const kept = 4
	return module[:kept] + text.Hash(module, maxAreaName-kept)
}

// The letters that tell a module's resources apart.
const (
	roomLetter      = 'r'
	pieceLetter     = 'p' // every other row
	textureLetter   = 't'
	lightmapLetter  = 'l'
	modelLetter     = 'm' // a model that another shows
	DoorLetter      = 'd'
	BlueprintLetter = 'b' // one that several objects share
)

// A Namer hands out the names of one module's resources.
type Namer struct {
	area   string
	taken  map[string]bool
	shared map[string]string
}

// NewNamer returns a namer whose names start with an area's.
func NewNamer(area string) *Namer {
	return &Namer{area: area, taken: map[string]bool{}, shared: map[string]string{}}
}

// Name returns a new name for the thing that identity describes. It does not
// depend on what else the module holds, so what a person has changed under a
// name is still the same thing after the map has grown.
func (n *Namer) Name(letter rune, identity string) string {
	// Four digits leave room for the NUL in a model's 16-byte slots.
	const digits = 4
	for try := 0; ; try++ {
		name := fmt.Sprintf("%s_%c%s", n.area, letter, text.Hash(fmt.Sprint(res.Fold(identity), " ", try), digits))
		if !n.taken[name] {
			n.taken[name] = true
			return name
		}
	}
}

// Shared is [Namer.Name], but gives one identity the same name each time.
func (n *Namer) Shared(letter rune, identity string) string {
	key := string(letter) + res.Fold(identity)
	if n.shared[key] == "" {
		n.shared[key] = n.Name(letter, identity)
	}
	return n.shared[key]
}

// Rows names each row of a map's level, after the id of the room that it is or belongs to.
func (n *Namer) Rows(l *level.Level) []string {
	names := make([]string, len(l.Rooms))
	for i, room := range l.Rooms {
		switch {
		case room.Owners != nil:
			names[i] = n.Name(pieceLetter, room.Model.Path)
		case room.Kind == level.Walkable:
			names[i] = fmt.Sprintf("%s_%c%d", n.area, roomLetter, room.ID)
		case room.Kind == level.Sky:
			names[i] = n.area + "_sky"
		default:
			names[i] = n.Name(pieceLetter, fmt.Sprint(l.Rooms[room.Owner].ID, " ", room.Model))
		}
	}
	return names
}
