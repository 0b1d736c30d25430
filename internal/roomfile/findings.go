package roomfile

import "github.com/kotorkit/kotorkit/diag"

var (
	unreadableRoom = diag.Kind{
		ID: "unreadable-room-file", Severity: diag.Error,
		Meaning: "A file given to `add` is damaged, over a limit, or not a binary MDL, a text MDL or glTF.",
		Remedy:  "Export the room again as glTF 2.0 (.glb) or as an MDL. A binary MDL needs its MDX beside it.",
	}
	noFloor = diag.Kind{
		ID: "room-file-without-floor", Severity: diag.Error,
		Meaning: "A room has no walkmesh, and none could be made from what it draws.",
		Remedy:  "Check that it is in metres and that its floor faces up, or add a mesh named walkmesh that covers the floor.",
	}
	madeWalkmesh = diag.Kind{
		ID: "walkmesh-made", Severity: diag.Note,
		Meaning: "A room had no walkmesh, so one was made from its floor.",
		Remedy:  "Look at it in the editor. To decide for yourself, add a mesh named walkmesh.",
	}
	noDoorways = diag.Kind{
		ID: "room-file-without-doorways", Severity: diag.Warning,
		Meaning: "No doorway was found in a room, so no other can join it yet.",
		Remedy:  "Let the floor reach an opening at least 1 m wide and 1.8 m high, or place the room and use `kotorkit cut`.",
	}
	missingResource = diag.Kind{
		ID: "room-file-lacks-resource", Severity: diag.Warning,
		Meaning: "A room names a texture or a model that is not beside its file, in a kit or in the game, or that is damaged.",
		Remedy:  "Put it beside the room's file, a texture as TGA, TPC or PNG, and add the room again with --force.",
	}
)
