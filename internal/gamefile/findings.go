package gamefile

import "github.com/kotorkit/kotorkit/diag"

var (
	noArea = diag.Kind{
		ID: "no-area", Severity: diag.Error,
		Meaning: "The module has no IFO, or its IFO names an area that it lacks. The game hangs on the load screen.",
		Remedy:  "Make Area_Name in module.ifo the name of the module's ARE file, or put the missing file back.",
	}
	// Damaged is the kind of finding for a file of an area that cannot be read.
	Damaged = diag.Kind{
		ID: "damaged-area-file", Severity: diag.Error,
		Meaning: "A file of the area is cut off, or is not in the format that its name says.",
		Remedy:  "Put back a good copy of the file, or build the module again.",
	}
	// Absent is the kind of finding for a room's model or walkmesh that is nowhere.
	Absent = diag.Kind{
		ID: "missing-room-file", Severity: diag.Error,
		Meaning: "The layout names a room whose model or walkmesh is neither in the module nor in the game.",
		Remedy:  "Add the room's MDL, MDX and WOK to the module, or take the room out of the layout.",
	}
	// BadField is the kind of finding for one of [Fields] that cannot be set.
	BadField = diag.Kind{
		ID: "bad-field", Severity: diag.Error,
		Meaning: "The map sets a GFF field that does not exist, or gives one a value that it cannot hold.",
		Remedy:  "Correct the value in the editor or in the map file.",
	}
	lackingCharacter = diag.Kind{
		ID: "lacking-character", Severity: diag.Warning,
		Meaning: "A text has a character that the game cannot show in that language.",
		Remedy:  "Spell the text without that character, or put it under a language that has it. If your game is a fan translation, set its code page: `kotorkit games --code-page 1251` for Russian.",
	}
)
