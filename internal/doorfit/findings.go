package doorfit

import "github.com/kotorkit/kotorkit/diag"

var (
	damagedDoor = diag.Kind{
		ID: "damaged-kit-door", Severity: diag.Error,
		Meaning: "The blueprint of a kit's door cannot be read.",
		Remedy:  "Download or extract the kit again.",
	}
	doorReplaced = diag.Kind{
		ID: "door-replaced", Severity: diag.Warning,
		Meaning: "The target game's table of doors lacks a door's model. A module cannot add to that table, so another model stands in.",
		Remedy:  "Choose another door for the joints, or add a row for the model to genericdoors.2da in Override and build again.",
	}
	doorUnchecked = diag.Kind{
		ID: "door-unchecked", Severity: diag.Warning,
		Meaning: "A door comes from the other game, whose table of doors differs, so it may look like another.",
		Remedy:  "Name the target game's folder with --game.",
	}
)
