package tour

import "github.com/kotorkit/kotorkit/diag"

var (
	inTheWay = diag.Kind{
		ID: "demo-folder-taken", Severity: diag.Error,
		Meaning: "The folder for the demo game holds another game.",
		Remedy:  "Give the demo a folder of its own.",
	}
	changedKit = diag.Kind{
		ID: "demo-kit-changed", Severity: diag.Error,
		Meaning: "The demo's kit no longer has a room that the demo's map needs.",
		Remedy:  "Move the kit out of the way, or give the demo a new folder.",
	}
)
