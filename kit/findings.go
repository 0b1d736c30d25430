package kit

import "github.com/kotorkit/kotorkit/diag"

// Kinds of finding that other packages tell apart.
var (
	UnknownKit = diag.Kind{
		ID: "unknown-kit", Severity: diag.Error,
		Meaning: "A map or a command names a kit that is in none of the kit folders.",
		Remedy:  "Name the folder that holds the kit with --kits, or extract the kit again. `kotorkit kits` lists those that are found.",
	}
	UnknownComponent = diag.Kind{
		ID: "unknown-component", Severity: diag.Error,
		Meaning: "A map or a command names a component that its kit does not have.",
		Remedy:  "Correct the name, or use the edition of the kit that the map was made with.",
	}
	Exists = diag.Kind{
		ID: "kit-exists", Severity: diag.Error,
		Meaning: "A kit of this id is already in the folder, and was left as it is.",
		Remedy:  "Give the new kit another id with --id, or replace the old one with --force.",
	}
)

var (
	notAKit = diag.Kind{
		ID: "not-a-kit", Severity: diag.Note,
		Meaning: "A JSON file in a kit folder does not describe a kit of rooms, and was skipped.",
		Remedy:  "Move the file elsewhere if it does not belong there.",
	}
	unreadableKit = diag.Kind{
		ID: "unreadable-kit", Severity: diag.Warning,
		Meaning: "A kit's JSON file or folder could not be read, so the kit was skipped.",
		Remedy:  "Correct the file at the place named, or download or extract the kit again.",
	}
	zippedKit = diag.Kind{
		ID: "zipped-kit", Severity: diag.Warning,
		Meaning: "A kit is still in the ZIP, 7z or RAR file that it was downloaded as.",
		Remedy:  "Unzip it into the kits folder.",
	}
	duplicateKit = diag.Kind{
		ID: "duplicate-kit", Severity: diag.Note,
		Meaning: "Two kits have the same id. The one in the folder named first is used.",
		Remedy:  "Remove one of them, or give it another id.",
	}
	filesKept = diag.Kind{
		ID: "kit-files-kept", Severity: diag.Note,
		Meaning: "A kit was extracted again, and the files that you had changed or replaced in it stayed as they were.",
		Remedy:  "To have the game's version of a file, delete it and extract again.",
	}
	backedUp = diag.Kind{
		ID: "kit-backed-up", Severity: diag.Note,
		Meaning: "What --force replaced of a kit was moved to the folder .backups beside it.",
		Remedy:  "Copy back what you want from there, and delete the rest.",
	}
	missingFile = diag.Kind{
		ID: "missing-kit-file", Severity: diag.Error,
		Meaning: "A file that a kit's JSON calls for is not in the kit's folder.",
		Remedy:  "Download or extract the kit again.",
	}
	damagedFile = diag.Kind{
		ID: "damaged-kit-file", Severity: diag.Error,
		Meaning: "A model or a walkmesh of a kit cannot be read.",
		Remedy:  "Download or extract the kit again. If it came through Git, make sure that line ends were not converted.",
	}
	badKitID = diag.Kind{
		ID: "bad-kit-id", Severity: diag.Error,
		Meaning: "A kit's id cannot be the name of its folder.",
		Remedy:  "Choose an id of lower-case letters, digits and underscores.",
	}
	notMendable = diag.Kind{
		ID: "kit-not-mendable", Severity: diag.Error,
		Meaning: "A change to a kit was refused.",
		Remedy:  "Open the kit again and repeat the change. A module that is used as a kit must be extracted first.",
	}
)
