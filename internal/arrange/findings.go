package arrange

import "github.com/kotorkit/kotorkit/diag"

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
	blockedDoorway = diag.Kind{
		ID: "blocked-doorway", Severity: diag.Error,
		Meaning: "A joint or an exit is at a hook that has a wall drawn across it, so the player would walk through the wall.",
		Remedy:  "Cut a doorway there, or move the kit's hook to an opening.",
	}
	noDoorway = diag.Kind{
		ID: "hook-off-doorway", Severity: diag.Warning,
		Meaning: "A hook lies too far from the edge of its room's floor to be a doorway.",
		Remedy:  "Move the kit's hook to the middle of its doorway, in the editor.",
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
