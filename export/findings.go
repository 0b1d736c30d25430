package export

import "github.com/kotorkit/kotorkit/diag"

var (
	unknownFormat = diag.Kind{
		ID: "unknown-export-format", Severity: diag.Error,
		Meaning: "The file to export to does not end in .glb, .png or .zip, or that format cannot hold what is exported.",
		Remedy:  "End the name in .glb for a model, .png for a picture, or .zip for an installer's package.",
	}
	badSize = diag.Kind{
		ID: "bad-picture-size", Severity: diag.Error,
		Meaning: "The size asked of a picture is too small or too large.",
		Remedy:  "Give --size a number of pixels within the bounds that the message names, or leave it out.",
	}
	nothingToShow = diag.Kind{
		ID: "nothing-to-export", Severity: diag.Error,
		Meaning: "The map, module or kit has no room that can be read.",
		Remedy:  "The game's own modules keep their rooms in the game: name it with --game. `kotorkit check` tells what else is missing.",
	}
	tooLarge = diag.Kind{
		ID: "export-too-large", Severity: diag.Error,
		Meaning: "The export would be larger than its format allows.",
		Remedy:  "Export part of the map at a time.",
	}
	notInstallable = diag.Kind{
		ID: "not-installable", Severity: diag.Error,
		Meaning: "A module's or an area's name is one that the game or the installers cannot take.",
		Remedy:  "Use 1 to 16 letters, digits and underscores.",
	}
	replacesModule = diag.Kind{
		ID: "replaces-game-module", Severity: diag.Error,
		Meaning: "The map's id is that of one of the game's own modules, so its package would break the story for whoever installs it.",
		Remedy:  "Give the map another id. If it is meant to take that module's place, set replaces_module under its kotorkit key.",
	}
	sharedLoadScreen = diag.Kind{
		ID: "load-screen-shared", Severity: diag.Warning,
		Meaning: "The game knows a load screen by the first 11 characters of the module's id, so the package's also shows for any other module that starts with them, and replaces theirs.",
		Remedy:  "Give the map an id of up to 11 characters.",
	}
	noWayBack = diag.Kind{
		ID: "way-back-impossible", Severity: diag.Error,
		Meaning: "The patch for a way back cannot be written, since the module that it goes into cannot be read.",
		Remedy:  "Name a copy of the target game that has that module with --game, or take the way back out of the map.",
	}
	wayBackOffFloor = diag.Kind{
		ID: "way-back-off-floor", Severity: diag.Error,
		Meaning: "The other module has no floor in front of a way back, so nobody could use it or arrive there.",
		Remedy:  "Move the way back onto that module's floor, and make it face into the room.",
	}
	wayBackBlocked = diag.Kind{
		ID: "way-back-blocked", Severity: diag.Error,
		Meaning: "A way back would stand in a door that the other module needs, or on the waypoint at which the player arrives.",
		Remedy:  "Choose another place for the way back: a wall, or a door that leads nowhere.",
	}
	wayBackDropsScripts = diag.Kind{
		ID: "way-back-drops-scripts", Severity: diag.Warning,
		Meaning: "A way back takes over a door that has scripts or a dialogue. The other module's story may need them.",
		Remedy:  "Choose another door or a wall, unless you know that the door has no part in the story.",
	}
	wayBackTrigger = diag.Kind{
		ID: "way-back-without-door", Severity: diag.Warning,
		Meaning: "The game has no model for any door that could serve as a way back, so the way back is a patch of floor.",
		Remedy:  "Give the exit a door of the target game, or set the way back to be a trigger.",
	}
)
