package document

import "github.com/kotorkit/kotorkit/diag"

// The reasons for which a save asks before it overwrites.
var (
	ChangedOnDisk = diag.Kind{
		ID: "changed-on-disk", Severity: diag.Error,
		Meaning: "The map's file was changed by another program while the editor had it open.",
		Remedy:  "Load that version, save under another name, or overwrite it.",
	}
	FileExists = diag.Kind{
		ID: "file-exists", Severity: diag.Error,
		Meaning: "The editor was asked to write under a name that another file has.",
		Remedy:  "Choose another name, or replace the file.",
	}
)

var (
	unopened = diag.Kind{
		ID: "unopened-map", Severity: diag.Error,
		Meaning: "The editor could not read a map's file.",
		Remedy:  "Check that the file is still there, and that you may read it.",
	}
	refused = diag.Kind{
		ID: "impossible-edit", Severity: diag.Error,
		Meaning: "An edit would have made a map that cannot be opened again, so it was not made.",
		Remedy:  "Use a smaller value.",
	}
)

func message(err error) string { return diag.From(err).Message }
