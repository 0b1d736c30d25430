package roomedit

import "github.com/kotorkit/kotorkit/diag"

var (
	badDrawing = diag.Kind{
		ID: "room-cannot-be-drawn", Severity: diag.Error,
		Meaning: "A room cannot have that outline, height or rise, or would run into another.",
		Remedy:  "Change what the message names. The map is as it was.",
	}
	badCut = diag.Kind{
		ID: "doorway-cannot-be-cut", Severity: diag.Error,
		Meaning: "No doorway fits in the wall near that place.",
		Remedy:  "Choose a stretch of plain wall with level floor before it and nothing behind it. The editor's cutting tool shows them.",
	}
)
