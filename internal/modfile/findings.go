package modfile

import "github.com/kotorkit/kotorkit/diag"

// The kinds of finding that a person can overrule.
var (
	// NotOurs is overruled by [Options.Force].
	NotOurs = diag.Kind{
		ID: "not-our-module", Severity: diag.Error,
		Meaning: "The job would replace or hide a file that was not built from this map, so it wrote nothing.",
		Remedy:  "Choose another file with -o, or replace this one with --force, which backs it up.",
	}
	// Conflict is overruled by [Options.Prefer].
	Conflict = diag.Kind{
		ID: "edits-conflict", Severity: diag.Error,
		Meaning: "Two copies of the module, or one copy and the project, have changed one thing in different ways. Nothing was written.",
		Remedy:  "Name the one to keep with build --prefer.",
	}
)

var (
	editsTaken = diag.Kind{
		ID: "edits-kept", Severity: diag.Note,
		Meaning: "A copy of the module had been changed with other tools. A build or an export keeps those changes in the project's folder, and every module built from now on has them.",
		Remedy:  "Nothing to do. To drop them, build with --fresh.",
	}
	editWins = diag.Kind{
		ID: "edit-wins", Severity: diag.Warning,
		Meaning: "Both another tool and the map have changed one thing. The other tool's change was kept.",
		Remedy:  "If the map's is wanted, drop the edit in the editor. --fresh drops all changes by other tools.",
	}
	unusedEdit = diag.Kind{
		ID: "unused-edit", Severity: diag.Warning,
		Meaning: "A door, an object or a room that was changed with another tool is no longer in the map. The project keeps the change in case it comes back.",
		Remedy:  "Put it back in the map, or drop the edit in the editor.",
	}
	restored = diag.Kind{
		ID: "file-restored", Severity: diag.Note,
		Meaning: "A generated file that the module needs had been deleted from it, and is back.",
		Remedy:  "Nothing to do.",
	}
	backedUp = diag.Kind{
		ID: "backed-up", Severity: diag.Note,
		Meaning: "Something was replaced or dropped that may be somebody's work, so a copy was made. kotorkit never deletes it.",
		Remedy:  "Delete the copy when you are sure that you do not need it.",
	}
	unreadableCopy = diag.Kind{
		ID: "unreadable-module-copy", Severity: diag.Warning,
		Meaning: "A copy of the module cannot be read, so what other tools changed in it is not taken into the project.",
		Remedy:  "Save it again from the tool that changed it, or delete it.",
	}
	skippedFile = diag.Kind{
		ID: "skipped-project-file", Severity: diag.Warning,
		Meaning: "A file in the project's folder cannot go into the module.",
		Remedy:  "Rename it, or keep it outside that folder.",
	}
	badProject = diag.Kind{
		ID: "unreadable-project", Severity: diag.Error,
		Meaning: "A file in the project's folder cannot be read.",
		Remedy:  "Replace or remove it. The project's kotorkit/backups folder may have an earlier version.",
	}
	tooLarge = diag.Kind{
		ID: "module-too-large", Severity: diag.Error,
		Meaning: "The module would hold more than the game can read from one file.",
		Remedy:  "Split the map into two, and join them with an exit.",
	}
	// CannotInstall is for a game that is absent, is the wrong one, or cannot be written to.
	CannotInstall = diag.Kind{
		ID: "cannot-install", Severity: diag.Error,
		Meaning: "The module could not be put in the game: there is no game, it is the other game, or its folder is read-only.",
		Remedy:  "Copy the built file into the game's modules folder yourself.",
	}
	notInstalled = diag.Kind{
		ID: "not-installed", Severity: diag.Error,
		Meaning: "The game has no module of this id that kotorkit built or installed, so nothing was removed.",
		Remedy:  "Check the id with `kotorkit modules`, and the game with --game.",
	}
)

// keptAs tells where the file that was at path has been backed up.
func keptAs(path, backup string) diag.Finding {
	return backedUp.New(path, "what it held is kept as %s", backup)
}
