package lighting

import "github.com/kotorkit/kotorkit/diag"

// NotBaked is the kind of finding for a build that had to bake.
var NotBaked = diag.Kind{
	ID: "not-baked", Severity: diag.Note,
	Meaning: "The light of some rooms has changed since the last bake, or there was none. Each build bakes them itself, roughly.",
	Remedy:  "Run `kotorkit bake` on the map for smoother light and quicker builds.",
}

var (
	notLit = diag.Kind{
		ID: "not-lit", Severity: diag.Warning,
		Meaning: "A model could not be given new lightmaps, so lamps do not show on it.",
		Remedy:  "`kotorkit check` of its kit tells what is damaged. A mesh with too many vertices must be split.",
	}
	lightmapLacking = diag.Kind{
		ID: "lamp-without-lightmap", Severity: diag.Warning,
		Meaning: "A lamp's light is added to a room's lightmaps, and the kit leaves one of those to the game.",
		Remedy:  "Set the room to \"relight\", or extract the kit again so that it has all its lightmaps.",
	}
	tooManyLamps = diag.Kind{
		ID: "too-many-lamps", Severity: diag.Note,
		Meaning: "More lamps overlap than the engine can show on a creature. All are baked, and the largest light creatures too.",
		Remedy:  "Use fewer lamps, or smaller ones.",
	}
	unstored = diag.Kind{
		ID: "bake-not-stored", Severity: diag.Error,
		Meaning: "A lightmap could not be written to the project's folder.",
		Remedy:  "Make room on the disk, or move the map to a folder that you may write to. The rooms that were finished are kept.",
	}
)
