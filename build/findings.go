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
	economised = diag.Kind{
		ID: "module-nearly-full", Severity: diag.Warning,
		Meaning: "To stay within what the game reads from one module, the walls across unused doorways have no walkmesh. They still stop the player and the camera, but creatures may see through them.",
		Remedy:  "Split the map into two, and join them with an exit.",
	}
	stranded = diag.Kind{
		ID: "stranded-object", Severity: diag.Warning,
		Meaning: "Something that was placed with another tool has no floor under it, now that rooms have moved or gone.",
		Remedy:  "Move it with that tool. What is placed in the map itself moves with its room.",
	}
)
