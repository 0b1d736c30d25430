package build

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/modfile"
)

// NotOurs is the kind of finding that [Options.Force] overrides.
var NotOurs = modfile.NotOurs

// Findings about the module's resources.
var (
	badLoadScreen = diag.Kind{
		ID: "bad-load-screen", Severity: diag.Error,
		Meaning: "The map's load screen cannot be read.",
		Remedy:  "Put a PNG, JPEG, TGA, TPC or DDS image in the map's folder, and give its path from there.",
	}
	notSlimmed = diag.Kind{
		ID: "not-slimmed", Severity: diag.Warning,
		Meaning: "--slim needs the target game, to see what it has already.",
		Remedy:  "Name that game's folder with --game.",
	}
	stranded = diag.Kind{
		ID: "stranded-object", Severity: diag.Warning,
		Meaning: "Something that was placed with another tool has no floor under it, now that rooms have moved or gone.",
		Remedy:  "Move it with that tool. What is placed in the map itself moves with its room.",
	}
)
