package extract

import "github.com/kotorkit/kotorkit/diag"

var (
	absentTexture = diag.Kind{
		ID: "picture-not-in-game", Severity: diag.Warning,
		Meaning: "A model or a TXI of the module names a texture or a lightmap that neither the module nor the game has.",
		Remedy:  "The rest of the kit works. If you have the texture, put it in the kit's textures or lightmaps folder as a TGA or a PNG.",
	}
	absentUnseenTexture = diag.Kind{
		ID: "unseen-picture-not-in-game", Severity: diag.Note,
		Meaning: "A texture is absent, but only meshes that are never drawn name it.",
		Remedy:  "Nothing needs doing.",
	}
	absentResource = diag.Kind{
		ID: "resource-not-in-game", Severity: diag.Warning,
		Meaning: "The module names a layout, a model, a walkmesh or a blueprint that neither it nor the game has. The kit is made without it.",
		Remedy:  "If the module comes with other files, install them in the game first. Check that --game names the game that the module is for.",
	}
	absentPWK = diag.Kind{
		ID: "placeable-without-walkmesh", Severity: diag.Note,
		Meaning: "A placeable's model has no PWK, so creatures walk through it. Many of the games' own are like that.",
		Remedy:  "Nothing needs doing.",
	}
	unreadableResource = diag.Kind{
		ID: "unreadable-resource", Severity: diag.Warning,
		Meaning: "A resource of the module or the game is damaged, or has a name that no file can have. The kit is made without it.",
		Remedy:  "`kotorkit which` shows where it comes from. Remove or replace a bad copy in Override.",
	}
	unknownRow = diag.Kind{
		ID: "unknown-model-row", Severity: diag.Warning,
		Meaning: "A door or a placeable names a row that the game's table lacks, so its model is not known.",
		Remedy:  "If the module comes with its own genericdoors.2da or placeables.2da, install it in the game first.",
	}
	sharedSurfaces = diag.Kind{
		ID: "surfaces-moved", Severity: diag.Note,
		Meaning: "In the game, other rooms' models draw this room's floor, walls or ceiling. The part of them that bounds the room was moved into its component.",
		Remedy:  "Nothing needs doing.",
	}
	absentFloor = diag.Kind{
		ID: "floor-not-in-module", Severity: diag.Warning,
		Meaning: "A room's model does not draw its floor, and neither does any other of the module's layout.",
		Remedy:  "Extract the whole module that the room is from, or have a floor generated: kotorkit look MAP ROOM --add-floor.",
	}
	noRooms = diag.Kind{
		ID: "no-components", Severity: diag.Note,
		Meaning: "The module has no room with a floor, so the kit has no components.",
		Remedy:  "Other kits can still use its textures and skies.",
	}
	standInDoor = diag.Kind{
		ID: "stand-in-door", Severity: diag.Note,
		Meaning: "The other game lacks one of the module's doors, so the kit's blueprint for that game names another.",
		Remedy:  "Nothing needs doing unless you build for the other game.",
	}
	strayDoor = diag.Kind{
		ID: "door-at-no-doorway", Severity: diag.Note,
		Meaning: "A door of the module stands where no two rooms meet. At the edge of a floor it becomes scenery, so that it leaves no hole; elsewhere it is left out.",
		Remedy:  "To have a working door there, place a door in the map, or use `kotorkit import --content`, which keeps the module's own.",
	}
	needsGame = diag.Kind{
		ID: "module-needs-game", Severity: diag.Error,
		Meaning: "The module holds no rooms or textures of its own. The games' modules leave those to the installation.",
		Remedy:  "Name the game's folder with --game.",
	}
	tooMuch = diag.Kind{
		ID: "too-much-for-a-kit", Severity: diag.Error,
		Meaning: "The module has more rooms, doorways or doors than a kit can hold.",
		Remedy:  "It is most likely damaged. Copy or download it again.",
	}
	badID = diag.Kind{
		ID: "unusable-kit-id", Severity: diag.Error,
		Meaning: "The id for a kit has no letters or digits, or two modules would get the same one.",
		Remedy:  "Extract the module on its own, and give it an id of letters, digits and underscores with --id.",
	}
	nothingToImport = diag.Kind{
		ID: "nothing-to-import", Severity: diag.Error,
		Meaning: "The module has no room with a floor, so there is no map to make of it.",
		Remedy:  "Check that --game names the game that the module is for. `kotorkit extract` takes just its textures.",
	}
	kitReused = diag.Kind{
		ID: "kit-reused", Severity: diag.Note,
		Meaning: "The folder already has this module's kit, so the imported map uses that.",
		Remedy:  "Add --force to extract it again, for example after installing a texture mod.",
	}
	notImported = diag.Kind{
		ID: "not-imported", Severity: diag.Note,
		Meaning: "A map holds rooms, doors and settings, but not the story of the area that it was imported from.",
		Remedy:  "Place what you want in the editor, or add it to the built module with a module editor.",
	}
	seamLost = diag.Kind{
		ID: "seam-not-imported", Severity: diag.Warning,
		Meaning: "Two rooms are linked in the module, but their doorways do not face each other one to one, so the map does not join them there.",
		Remedy:  "Open the map in the editor, and look whether the rooms are joined elsewhere.",
	}
)
