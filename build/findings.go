package build

import "github.com/kotorkit/kotorkit/diag"

// NotOurs is the kind of finding that [Options.Force] overrides.
var NotOurs = diag.Kind{
	ID: "not-our-module", Severity: diag.Error,
	Meaning: "The build would replace or hide a file that kotorkit did not build, so it wrote nothing there.",
	Remedy:  "Choose another file with -o, or replace this one with --force.",
}

// Findings about the plan.
var (
	noFloor = diag.Kind{
		ID: "no-floor", Severity: diag.Error,
		Meaning: "The map has no place for the player to stand.",
		Remedy:  "Add a room to the map.",
	}
	unwalkableJoint = diag.Kind{
		ID: "unwalkable-joint", Severity: diag.Error,
		Meaning: "Two hooks meet, but nobody could walk from the one room into the other.",
		Remedy:  "Turn one of the rooms so that the doorways face each other, or move the kit's hook to the edge of the floor.",
	}
	entryMoved = diag.Kind{
		ID: "entry-moved", Severity: diag.Warning,
		Meaning: "The map's entry point is off the floor or shut in, so the build chose a place in the same room.",
		Remedy:  "Set the entry point again, on open floor.",
	}
	unknownSky = diag.Kind{
		ID: "unknown-sky", Severity: diag.Error,
		Meaning: "The map names a sky that is in no kit's skyboxes folder.",
		Remedy:  "Correct the map's skybox, or name the folder of the kit that has it with --kits.",
	}
	missingScenery = diag.Kind{
		ID: "missing-scenery", Severity: diag.Warning,
		Meaning: "A model that belongs to a room is not in its kit.",
		Remedy:  "Extract the kit again.",
	}
	doorlessExit = diag.Kind{
		ID: "exit-without-door", Severity: diag.Error,
		Meaning: "An exit to another module is a door, and there is none to put there.",
		Remedy:  "Choose a door of another kit for the doorway.",
	}
	nothingToLock = diag.Kind{
		ID: "nothing-to-lock", Severity: diag.Warning,
		Meaning: "A joint is set to be locked, but has no door.",
		Remedy:  "Choose a door for the joint, or unlock it.",
	}
)

// Findings about the module's resources.
var (
	unplaceableModel = diag.Kind{
		ID: "unplaceable-model", Severity: diag.Error,
		Meaning: "A kit's model cannot be mirrored, turned or converted as the map asks.",
		Remedy:  "Place the room without mirroring it, or use another room.",
	}
	damagedPicture = diag.Kind{
		ID: "damaged-kit-picture", Severity: diag.Warning,
		Meaning: "A kit's texture or lightmap cannot be read. The game shows its own of that name, if it has one.",
		Remedy:  "Download or extract the kit again, or save the picture anew as a TGA.",
	}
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
	skippedFile = diag.Kind{
		ID: "skipped-kit-file", Severity: diag.Warning,
		Meaning: "A file that a kit wants in every module cannot go in: the game would not read it, or its name is taken.",
		Remedy:  "Rename the file, or remove it from the kit's always folder.",
	}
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
