package rules

import "github.com/kotorkit/kotorkit/diag"

// Kinds of finding about how the rooms of a map stand to each other, as [Layout] reports them.
var (
	NearMiss = diag.Kind{
		ID: "near-miss", Severity: diag.Warning,
		Meaning: "Two doorways of a map almost meet. They are not joined, so both are closed.",
		Remedy:  "Move one of the rooms until the doorways snap together.",
	}
	Overlap = diag.Kind{
		ID: "rooms-overlap", Severity: diag.Warning,
		Meaning: "The floors of two rooms overlap as seen from above. The game knows only one floor at any such place, even where they are storeys apart, so the player cannot walk on the other.",
		Remedy:  "Move one of the rooms, or use a smaller one.",
	}
	Intrusion = diag.Kind{
		ID: "room-intrudes", Severity: diag.Warning,
		Meaning: "A wall, a ceiling or scenery of one room stands inside another, though their floors are apart.",
		Remedy:  "Look at the place in the editor's 3D view, and if it shows, put a room between the two.",
	}
	Unjoined = diag.Kind{
		ID: "room-not-joined", Severity: diag.Warning,
		Meaning: "No chain of doorways leads to a room, so only a script or a transition can bring the player there.",
		Remedy:  "Join the room to the others, or remove it.",
	}
)

// Kinds of finding about a module's files.
var (
	unjudged = diag.Kind{
		ID: "not-judged", Severity: diag.Note,
		Meaning: "Something is not in the kit or the module, and no game was at hand to say whether it has it.",
		Remedy:  "Name the game's folder with --game to have this checked too.",
	}
	unsoundArchive = diag.Kind{
		ID: "unsound-archive", Severity: diag.Error,
		Meaning: "The game would refuse or misread the module's archive.",
		Remedy:  "Save the module again with a tool that writes .mod files, or build it again.",
	}
	unreadResource = diag.Kind{
		ID: "unread-resource", Severity: diag.Warning,
		Meaning: "The module has a file in a place where the game never looks for it.",
		Remedy:  "Put the files into the .mod, or remove the .mod to play the .rim files.",
	}
	shadowed = diag.Kind{
		ID: "shadowed", Severity: diag.Warning,
		Meaning: "The game has a file of the same name that beats the module's: in Override, patch.erf or a texture pack.",
		Remedy:  "Remove the other file, or give the module another id.",
	}
	longName = diag.Kind{
		ID: "name-too-long", Severity: diag.Error,
		Meaning: "A name is longer than the 16 characters that the game reads.",
		Remedy:  "Use a shorter name. A module's id is safe at up to 9 characters.",
	}
	wrongField = diag.Kind{
		ID: "wrong-field", Severity: diag.Warning,
		Meaning: "A field of a GFF file has a type or a value that the game cannot use.",
		Remedy:  "Store the field with the type named, in a GFF editor.",
	}
	missingResource = diag.Kind{
		ID: "missing-resource", Severity: diag.Warning,
		Meaning: "A blueprint, model, script, dialogue or file of the area is named, but is neither in the module nor in the game.",
		Remedy:  "Add the file to the module, or correct the name.",
	}
	missingTexture = diag.Kind{
		ID: "missing-picture", Severity: diag.Warning,
		Meaning: "A texture, a lightmap or the minimap is named, but is nowhere. The surface shows plain or unlit.",
		Remedy:  "Add the texture under that name, or extract the kit again from a game that has it.",
	}
	unsoundTexture = diag.Kind{
		ID: "unsound-picture", Severity: diag.Warning,
		Meaning: "A texture is damaged, or stored in a way that the game misreads.",
		Remedy:  "Save it as a TGA of 24 or 32 bits, bottom row first, with sides that are powers of two. Keep a bump map as a TPC.",
	}
	unusedFile = diag.Kind{
		ID: "unused-file", Severity: diag.Note,
		Meaning: "A kit or a module holds files that nothing seems to need.",
		Remedy:  "Remove them to save space, unless something else uses them.",
	}
	unsoundLayout = diag.Kind{
		ID: "unsound-layout", Severity: diag.Error,
		Meaning: "The LYT is written in a way that the game misreads, which ends in an endless load screen or lost rooms.",
		Remedy:  "Save it with Windows line ends, exact counts, all four sections and no blank lines, or build the module again.",
	}
	noDoorHooks = diag.Kind{
		ID: "no-door-hooks", Severity: diag.Note,
		Meaning: "The LYT has no door hooks. The game does not use them, but some editors snap doors to them.",
		Remedy:  "Nothing needs doing.",
	}
	noRooms = diag.Kind{
		ID: "no-rooms", Severity: diag.Error,
		Meaning: "The area has no layout, or no room to stand in.",
		Remedy:  "Add the LYT and its rooms to the module, or build it from a map that has rooms.",
	}
)

// Kinds of finding about rooms.
var (
	wrongGame = diag.Kind{
		ID: "model-of-other-game", Severity: diag.Error,
		Meaning: "A model, or a part of it, is compiled for the other game, which crashes this one.",
		Remedy:  "Build the module for this game with --target, or name the right game with --game.",
	}
	unsoundModel = diag.Kind{
		ID: "unsound-model", Severity: diag.Warning,
		Meaning: "What a model stores twice does not agree. Meshes may vanish or turn black, or the camera may pass through walls.",
		Remedy:  "Export the model again, or build the module again.",
	}
	noWalkmesh = diag.Kind{
		ID: "no-walkmesh", Severity: diag.Error,
		Meaning: "A room's model has a floor, but the room has no WOK.",
		Remedy:  "Add the room's WOK to the module.",
	}
	unsoundWalkmesh = diag.Kind{
		ID: "unsound-walkmesh", Severity: diag.Error,
		Meaning: "A walkmesh is damaged, or its tree, planes, adjacency or perimeter do not fit its faces. The player freezes or falls through.",
		Remedy:  "Build the module again: a build derives all of these anew.",
	}
	floorApart = diag.Kind{
		ID: "floor-apart", Severity: diag.Error,
		Meaning: "A room's walkmesh does not lie on its model, so the player walks in the air or inside walls.",
		Remedy:  "Build the module again. A WOK is in world space, and its model is moved by its row in the LYT.",
	}
	island = diag.Kind{
		ID: "floor-island", Severity: diag.Note,
		Meaning: "A room has floor that nobody can walk onto or off, such as a table top. Whoever is put there is stuck.",
		Remedy:  "Place no creature, waypoint or entry point there.",
	}
)

// Kinds of finding about getting around.
var (
	entryOffFloor = diag.Kind{
		ID: "entry-off-floor", Severity: diag.Error,
		Meaning: "The player would arrive where there is no floor to walk on.",
		Remedy:  "Move the entry point onto the main floor of a room.",
	}
	brokenLink = diag.Kind{
		ID: "broken-link", Severity: diag.Error,
		Meaning: "A doorway in a walkmesh leads to no room, or to one that does not lead back. It is an invisible wall.",
		Remedy:  "Build the module again: a build links all rooms that meet.",
	}
	unreachable = diag.Kind{
		ID: "room-unreachable", Severity: diag.Error,
		Meaning: "Doorways lead to a room, but a walker of a creature's width cannot get there.",
		Remedy:  "Join the room by another doorway, or widen the floor on the way.",
	}
	unpaddedJoint = diag.Kind{
		ID: "unpadded-joint", Severity: diag.Warning,
		Meaning: "A narrow doorway meets a wide one, and the void shows beside it.",
		Remedy:  "Build the module again: a build fills the rest.",
	}
	doorAskew = diag.Kind{
		ID: "door-askew", Severity: diag.Warning,
		Meaning: "A door does not lie across its doorway.",
		Remedy:  "Turn the door. Its Bearing is in radians, and at 0 it is walked through along Y.",
	}
	doubleDoor = diag.Kind{
		ID: "double-door", Severity: diag.Warning,
		Meaning: "Two doors stand in one doorway.",
		Remedy:  "Remove one of them.",
	}
	doorStuck = diag.Kind{
		ID: "door-stuck", Severity: diag.Warning,
		Meaning: "A door between two rooms is static, so it never opens.",
		Remedy:  "Clear Static in the door's blueprint, unless the way is meant to be shut.",
	}
	doorToNowhere = diag.Kind{
		ID: "door-to-nowhere", Severity: diag.Warning,
		Meaning: "A door opens onto the void.",
		Remedy:  "Set Static in the door's blueprint, or give the door a link.",
	}
	// BrokenExit is the kind of finding for a link that leads nowhere.
	BrokenExit = diag.Kind{
		ID: "broken-exit", Severity: diag.Warning,
		Meaning: "A door or a trigger leads to a module or a tag that is not there, or to itself.",
		Remedy:  "Install the other module, or correct or clear LinkedToModule and LinkedTo.",
	}
	offFloor = diag.Kind{
		ID: "object-adrift", Severity: diag.Warning,
		Meaning: "A creature, a waypoint or a door stands where there is no floor.",
		Remedy:  "Move it onto a floor.",
	}
	unsoundVIS = diag.Kind{
		ID: "unsound-vis", Severity: diag.Warning,
		Meaning: "The VIS is written in a way that the game may misread.",
		Remedy:  "List only rooms of the layout, with Windows line ends, or build the module again.",
	}
	floorUndrawn = diag.Kind{
		ID: "floor-undrawn", Severity: diag.Warning,
		Meaning: "A part of a room's walkable floor has nothing drawn under it, so the player walks on the void.",
		Remedy:  "Add the model that draws this floor to the layout, or take that part out of the walkmesh.",
	}
	voidShows = diag.Kind{
		ID: "void-shows", Severity: diag.Note,
		Meaning: "From a room's floor one looks out of the area, through a gap in its model or at a sky that is not there. The game shows black there, or the fog's colour.",
		Remedy:  "Give the area a sky if the room is open to it. Otherwise close the gap in the model, or back it with black.",
	}
	hiddenRoom = diag.Kind{
		ID: "room-hidden", Severity: diag.Warning,
		Meaning: "The VIS does not draw a room from where it can be seen, so the void shows in its place.",
		Remedy:  "Add the pair to the VIS, or build the module again.",
	}
	unsoundPaths = diag.Kind{
		ID: "unsound-paths", Severity: diag.Warning,
		Meaning: "The PTH points past its own lists, is not sorted by X, or has one-way links.",
		Remedy:  "Build the module again: a build lays the paths anew.",
	}
	pathsOffFloor = diag.Kind{
		ID: "paths-off-floor", Severity: diag.Warning,
		Meaning: "Points or links of the PTH leave the floor, so creatures run into walls.",
		Remedy:  "Move the points onto the floor, or build the module again.",
	}
	pathsIncomplete = diag.Kind{
		ID: "paths-incomplete", Severity: diag.Warning,
		Meaning: "The PTH does not lead into every room, so party members and enemies stick at corners there.",
		Remedy:  "Add points in those rooms, or build the module again.",
	}
	wrongMinimap = diag.Kind{
		ID: "wrong-minimap", Severity: diag.Warning,
		Meaning: "The minimap is blank, or the ARE's values put the player's marker off its drawing.",
		Remedy:  "Build the module again: a build draws the minimap and works out its values.",
	}
)

// Kinds of finding about kits.
var (
	brokenKitFile = diag.Kind{
		ID: "broken-kit", Severity: diag.Error,
		Meaning: "A file that a kit calls for is missing or cannot be read.",
		Remedy:  "Download or extract the kit again.",
	}
	floorless = diag.Kind{
		ID: "component-without-floor", Severity: diag.Warning,
		Meaning: "A component has no walkable face.",
		Remedy:  "Move its model to the kit's skyboxes or models folder, or extract the kit again with kotorkit.",
	}
	hookAdrift = diag.Kind{
		ID: "hook-adrift", Severity: diag.Warning,
		Meaning: "A hook does not lie on the rim of its room's floor. A build bridges a gap of up to 1.5 m.",
		Remedy:  "Move the hook to the middle of its doorway, in the editor.",
	}
	looseHook = diag.Kind{
		ID: "loose-hook", Severity: diag.Warning,
		Meaning: "A hook is repeated, or its rotation or edge does not fit its doorway. kotorkit goes by the walkmesh, but other builders will shut or turn the doorway.",
		Remedy:  "Remove the hook and add it again in the editor, or extract the kit again with kotorkit.",
	}
	wrongHookDoor = diag.Kind{
		ID: "wrong-hook-door", Severity: diag.Warning,
		Meaning: "A hook names a door that the kit lacks, or that was never its own.",
		Remedy:  "Choose the hook's door in the editor, or extract the kit again with kotorkit.",
	}
	doubtfulDoor = diag.Kind{
		ID: "doubtful-door", Severity: diag.Warning,
		Meaning: "A kit's door was not measured, still has its module's scripts, lock or key, or has no blueprint of its own for K2.",
		Remedy:  "Extract the kit again with kotorkit.",
	}
	wrongThumbnail = diag.Kind{
		ID: "wrong-plan-picture", Severity: diag.Warning,
		Meaning: "A component's PNG is damaged or does not show its floor. Only the Holocron Toolset uses it.",
		Remedy:  "Draw it at 10 pixels a metre with the component's origin in the middle, or extract the kit again.",
	}
)
