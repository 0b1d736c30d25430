package indoor

import "github.com/kotorkit/kotorkit/diag"

var (
	unreadableMap = diag.Kind{
		ID: "unreadable-map", Severity: diag.Error,
		Meaning: "A map file is absent, is not JSON, or holds a value that cannot be.",
		Remedy:  "Check the path, or mend the file at the place named.",
	}
	tileLayout = diag.Kind{
		ID: "tile-layout", Severity: diag.Error,
		Meaning: "The map has a tile_layout. kotorkit keeps it in the file but builds only rooms.",
		Remedy:  "Build this map with the Holocron Toolset, or remove its tile_layout.",
	}
	keysRestored = diag.Kind{
		ID: "keys-restored", Severity: diag.Note,
		Meaning: "The Holocron Toolset drops kotorkit's settings, such as locks, exits and objects, when it saves a map. They were put back from the project's copy.",
		Remedy:  "Nothing to do. Saving the map in kotorkit writes them to it again.",
	}
	staleSetting = diag.Kind{
		ID: "stale-setting", Severity: diag.Warning,
		Meaning: "The map has a setting that cannot apply, such as an exit on a doorway that is joined to a room.",
		Remedy:  "Remove the setting, or change the layout so that it applies.",
	}
	badSetting = diag.Kind{
		ID: "bad-setting", Severity: diag.Error,
		Meaning: "A door, an exit or an object in the map lacks something that it needs, or names what does not exist.",
		Remedy:  "Correct the setting in the editor or in the map file.",
	}
	badModuleID = diag.Kind{
		ID: "bad-module-id", Severity: diag.Error,
		Meaning: "The map's id cannot name a module.",
		Remedy:  "Use up to 16 letters, digits and underscores; 9 or fewer is best.",
	}
)
