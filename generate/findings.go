package generate

import "github.com/kotorkit/kotorkit/diag"

// The kinds of error that a caller may want to tell apart.
var (
	// BadRequest is a job that cannot succeed, and so was not tried.
	BadRequest = diag.Kind{
		ID: "impossible-layout", Severity: diag.Error,
		Meaning: "No layout can be what was asked for, so none was tried.",
		Remedy:  "Change what the message names.",
	}
	// Shortfall is a search that ended before it had all that was asked for.
	Shortfall = diag.Kind{
		ID: "layout-shortfall", Severity: diag.Error,
		Meaning: "The generator did not reach the rooms, the loops or the named rooms that were asked for. Nothing was written.",
		Remedy:  "Try another seed, fewer loops, a larger size, or one more kit.",
	}
	// NoConnection is two doorways between which no way was found.
	NoConnection = diag.Kind{
		ID: "no-connection", Severity: diag.Error,
		Meaning: "No run of rooms joins two doorways, with or without a connector.",
		Remedy:  "Clear the way between them, allow more rooms, or choose doorways that are nearer to each other.",
	}
)

var (
	notOpen = diag.Kind{
		ID: "doorway-not-open", Severity: diag.Error,
		Meaning: "A room was to be joined to a doorway that is in use, or that a player cannot walk to.",
		Remedy:  "Choose an open doorway.",
	}
	leftOut = diag.Kind{
		ID: "unusable-room", Severity: diag.Warning,
		Meaning: "The generator did without a component that is damaged, or whose doorways cannot be walked to.",
		Remedy:  "`kotorkit check` on the kit tells more.",
	}
	unfinished = diag.Kind{
		ID: "unfinished-corridor", Severity: diag.Warning,
		Meaning: "No room has the space to stand at an open doorway of a corridor. A build closes it with a door that never opens.",
		Remedy:  "Move what is in the way, connect the doorway to another, or leave it.",
	}
	tightFit = diag.Kind{
		ID: "tight-fit", Severity: diag.Warning,
		Meaning: "Two doorways were joined, but only by rooms whose walls reach into others. The floors are clear, so it can be walked.",
		Remedy:  "Look at the place in the editor's 3D view. If a wall shows, move the room that is in the way and connect again.",
	}
	finished = diag.Kind{
		ID: "nothing-to-finish", Severity: diag.Note,
		Meaning: "No corridor of the map has an open doorway.",
		Remedy:  "Nothing needs doing.",
	}
)
