package gamefile

import (
	"math"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/res"
)

// MaxDoorRow is the last row of genericdoors.2da that a door can name.
const MaxDoorRow = math.MaxUint8

// The rows of genericdoors.2da that have a spaceship's door, which stands in where no other is known.
const (
	SpaceshipDoorK1 = 48
	SpaceshipDoorK2 = 58 // what the published Endar Spire kit takes for K2
)

// NewBlueprint returns the plainest blueprint of a kind that has any, tagged with its name.
func NewBlueprint(game res.Game, kind Kind, name string) *gff.File {
	file := newFile(fileType(kind.row().blueprint), game)
	file.Root.Set(kind.TemplateLabel(), resRef(name))
	file.Root.Set("Tag", gff.String(res.Fold(name)))
	return file
}

// A UTD is the blueprint of a door.
type UTD struct{ *gff.File }

// NewUTD returns a plain door that anyone can open. row picks its model from
// the game's genericdoors.2da.
func NewUTD(game res.Game, name string, row int) UTD {
	door := UTD{NewBlueprint(game, Door, name)}
	door.SetRow(row)
	word, _ := Localize(tlk.Locale{}, name, gff.NoStrRef, map[int]string{0: "Door", 2: "Porte", 4: "Tür", 6: "Porta", 8: "Puerta", 10: "Drzwi"})
	door.Root.Set("LocName", word)
	return door
}

// DecodeUTD reads a door's blueprint.
func DecodeUTD(data []byte) (UTD, error) {
	file, err := decode(data, res.UTD)
	return UTD{file}, err
}

// Row returns the row of genericdoors.2da that has the door's model. The rows
// differ between the games.
func (d UTD) Row() int { return d.Root.Byte("GenericType") }

// SetRow gives the door the model of another row, up to [MaxDoorRow].
func (d UTD) SetRow(row int) { d.Root.Set("GenericType", gff.Byte(row)) }

// Rename sets the blueprint's name and tag.
func (d UTD) Rename(name string) {
	d.Root.Set("TemplateResRef", resRef(name))
	d.Root.Set("Tag", gff.String(res.Fold(name)))
}

// Static reports whether the door is scenery that never opens.
func (d UTD) Static() bool { return d.Root.Byte("Static") != 0 }

// SetStatic makes the door scenery, or a door again.
func (d UTD) SetStatic(static bool) { d.Root.Set("Static", flag(static)) }

// Locked reports whether the door starts locked.
func (d UTD) Locked() bool { return d.Root.Byte("Locked") != 0 }

// SetLocked locks or unlocks the door.
func (d UTD) SetLocked(locked bool) { d.Root.Set("Locked", flag(locked)) }

// HasStory reports whether the door has a script, a conversation, a lock, a key
// or a trap, or is scenery: anything that ties it to the module it came from.
func (d UTD) HasStory() bool {
	for _, field := range d.Root.Fields {
		if name, ok := field.Value.(gff.ResRef); ok && name != "" && field.Label != "TemplateResRef" && field.Label != "Portrait" {
			return true
		}
	}
	return d.Static() || d.Locked() || d.Root.Byte("KeyRequired") != 0 || d.Root.Byte("TrapFlag") != 0
}

// Clean returns a door for game that looks like d and is as strong, but has none
// of its story. Its name goes too, being a line of one game's dialog.tlk.
func (d UTD) Clean(game res.Game, name string) UTD {
	door := NewUTD(game, name, d.Row())
	for _, label := range []string{"HP", "CurrentHP", "Hardness", "Fort"} {
		if value := d.Root.Value(label); value != nil && gff.TypeName(value) == gff.TypeName(door.Root.Value(label)) {
			door.Root.Set(label, value)
		}
	}
	return door
}

// For returns a copy of the door with every field that game expects, and
// without those that only the other game reads.
func (d UTD) For(game res.Game) UTD {
	door, form := UTD{d.Clone()}, forms()["UTD"]
	for _, field := range form.new(game).Fields {
		if value := door.Root.Value(field.Label); value == nil || gff.TypeName(value) != gff.TypeName(field.Value) {
			door.Root.Set(field.Label, field.Value)
		}
	}
	if game != res.K2 {
		for _, field := range form.k2 {
			door.Root.Delete(field.Label)
		}
	}
	return door
}

// A UTP is the blueprint of a placeable.
type UTP struct{ *gff.File }

// NewUTP returns a piece of scenery. row picks its model from placeables.2da.
func NewUTP(game res.Game, name string, row int) UTP {
	placeable := UTP{NewBlueprint(game, Placeable, name)}
	placeable.Root.Set("Appearance", gff.Dword(row))
	placeable.Root.Set("Static", gff.Byte(1))
	return placeable
}

// Row returns the row of placeables.2da that has the placeable's model.
func (p UTP) Row() int { return int(p.Root.Dword("Appearance")) }

// NewUTW returns the blueprint of a plain waypoint. It serves both games.
func NewUTW(name string) *gff.File { return NewBlueprint(res.K1, Waypoint, name) }

// NewTransitionUTT returns the blueprint of a trigger that takes the player to
// the [Link] of its GIT entry. It serves both games.
func NewTransitionUTT(name string) *gff.File {
	file := NewBlueprint(res.K1, Trigger, name)
	file.Root.Set("Type", gff.Int(1))
	file.Root.Set("Cursor", gff.Byte(1))
	return file
}
