package game

import "github.com/kotorkit/kotorkit/diag"

// Kinds of finding that other packages tell apart.
var (
	NotAGame = diag.Kind{
		ID: "not-a-game", Severity: diag.Error,
		Meaning: "The folder named as the game does not hold one.",
		Remedy:  "Name the folder that holds chitin.key with --game. `kotorkit games` lists the installations that were found.",
	}
	UnknownModule = diag.Kind{
		ID: "unknown-module", Severity: diag.Error,
		Meaning: "No module has this name or path.",
		Remedy:  "`kotorkit modules` lists the game's modules.",
	}
	SeveralModules = diag.Kind{
		ID: "several-modules", Severity: diag.Error,
		Meaning: "A saved game holds every module that the player has visited, and none was picked.",
		Remedy:  "Put a colon and the module's name after the file's, as in SAVEGAME.sav:danm13.",
	}
)

var (
	damagedArchive = diag.Kind{
		ID: "damaged-archive", Severity: diag.Error,
		Meaning: "An archive of the game or of a module is cut off, or is not what its name says.",
		Remedy:  "Copy or download the file again. For one of the game's own, have Steam or GOG verify the game's files.",
	}
	caseTwins = diag.Kind{
		ID: "case-twins", Severity: diag.Warning,
		Meaning: "Two files or folders of the game have names that differ only in letter case, so only one of them counts.",
		Remedy:  "Keep one of the two. The Linux edition of the game reads only lower-case names.",
	}
	unreadableFolder = diag.Kind{
		ID: "unreadable-folder", Severity: diag.Warning,
		Meaning: "A folder of the game could not be listed, so its files are left out of look-ups.",
		Remedy:  "Make sure that you are allowed to read the folder.",
	}
	unreadableModule = diag.Kind{
		ID: "unreadable-module", Severity: diag.Warning,
		Meaning: "A module in the game's folder is damaged or has no area, so its title is not known.",
		Remedy:  "`kotorkit check` on the module says more. Copy or download it again if it is one that you need.",
	}
	unknownEdition = diag.Kind{
		ID: "unknown-edition", Severity: diag.Warning,
		Meaning: "Nothing in the game's folder tells whether it is K1 or K2.",
		Remedy:  "Say which game a module is for with --target, or have Steam or GOG verify the game's files.",
	}
	unreadableTable = diag.Kind{
		ID: "unreadable-table", Severity: diag.Warning,
		Meaning: "The game's table of doors or of placeables is absent or damaged, so their models are not known.",
		Remedy:  "Name a complete game with --game. `kotorkit which` shows whether a mod in Override has replaced the table.",
	}
)
