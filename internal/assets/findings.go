package assets

import "github.com/kotorkit/kotorkit/diag"

var (
	unplaceableModel = diag.Kind{
		ID: "unplaceable-model", Severity: diag.Error,
		Meaning: "A kit's model cannot be mirrored, turned or converted as the map asks.",
		Remedy:  "Place the room without mirroring it, or use another room.",
	}
	damagedTexture = diag.Kind{
		ID: "damaged-kit-picture", Severity: diag.Warning,
		Meaning: "A kit's texture or lightmap cannot be read. The game shows its own of that name, if it has one.",
		Remedy:  "Download or extract the kit again, or save the image anew as a TGA or a PNG.",
	}
	borrowedTexture = diag.Kind{
		ID: "borrowed-texture", Severity: diag.Warning,
		Meaning: "A kit lacks a texture that its models name, and another kit's of that name went into the module. It is a note if the game lacks it too.",
		Remedy:  "Name the game's folder with --game, so that the game's texture is used where it has one.",
	}
	skippedFile = diag.Kind{
		ID: "skipped-kit-file", Severity: diag.Warning,
		Meaning: "A file that a kit wants in every module cannot go in: the game would not read it, or its name is taken.",
		Remedy:  "Rename the file, or remove it from the kit's always folder.",
	}
)
