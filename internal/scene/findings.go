package scene

import "github.com/kotorkit/kotorkit/diag"

// LeftOut is the kind of finding for a part that cannot be shown.
var LeftOut = diag.Kind{
	ID: "not-shown", Severity: diag.Warning,
	Meaning: "A model, a walkmesh or a texture is absent or damaged, so a view or an export goes without it.",
	Remedy:  "Doors, placeables and some textures are the game's own: name the game with --game. `kotorkit check` tells more.",
}

func leftOut(subject string, cause error) diag.Finding {
	return LeftOut.New(subject, "%s", diag.From(cause).Message)
}
