package build

import "github.com/kotorkit/kotorkit/diag"

// NotOurs is the kind of finding that [Options.Force] overrides.
var NotOurs = diag.Kind{
	ID: "not-our-module", Severity: diag.Error,
	Meaning: "The build would replace or hide a file that kotorkit did not build, so it wrote nothing there.",
	Remedy:  "Choose another file with -o, or replace this one with --force.",
}

// Findings about the module's resources.
var (
	badLoadScreen = diag.Kind{
		ID: "bad-load-screen", Severity: diag.Error,
		Meaning: "The map's load screen cannot be read.",
		Remedy:  "Put a PNG, JPEG, TGA or TPC picture in the map's folder, and give its path from there.",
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
	tooLarge = diag.Kind{
		ID: "module-too-large", Severity: diag.Error,
		Meaning: "The module would hold more than the game can read from one file.",
		Remedy:  "Split the map into two, and join them with an exit.",
	}
)

// Findings about replacing a module.
var (
	editsKept = diag.Kind{
		ID: "edits-kept", Severity: diag.Note,
		Meaning: "The module had been changed with other tools, and the rebuilt one has those changes too.",
		Remedy:  "Nothing to do. To drop them, build with --fresh.",
	}
	editWins = diag.Kind{
		ID: "edit-wins", Severity: diag.Warning,
		Meaning: "Both another tool and the map have changed one thing. The other tool's change was kept.",
		Remedy:  "Change it with that tool if the map's is wanted. --fresh drops all changes by other tools.",
	}
	stranded = diag.Kind{
		ID: "stranded-object", Severity: diag.Warning,
		Meaning: "Something that was placed with another tool has no floor under it, now that rooms have moved or gone.",
		Remedy:  "Move it with that tool. What is placed in the map itself moves with its room.",
	}
	restored = diag.Kind{
		ID: "file-restored", Severity: diag.Note,
		Meaning: "A generated file that the module needs had been deleted from it, and is back.",
		Remedy:  "Nothing to do.",
	}
	cannotInstall = diag.Kind{
		ID: "cannot-install", Severity: diag.Error,
		Meaning: "The module could not be put in the game: there is no game, it is the other game, or its folder is read-only.",
		Remedy:  "Copy the built file into the game's modules folder yourself.",
	}
)
