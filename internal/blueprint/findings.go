package blueprint

import "github.com/kotorkit/kotorkit/diag"

var (
	unknownTemplate = diag.Kind{
		ID: "unknown-template", Severity: diag.Error,
		Meaning: "An object needs a blueprint, an item, a dialogue or a script that is not where the map says.",
		Remedy:  "Correct the name. For a resource of another module write MODULE/NAME, and put one of your own in the project's folder.",
	}
	noGame = diag.Kind{
		ID: "template-needs-game", Severity: diag.Error,
		Meaning: "An object changes one of the game's blueprints, or borrows from one of its modules, and that game is not at hand.",
		Remedy:  "Name the game's folder with --game.",
	}
	unknownModel = diag.Kind{
		ID: "unknown-model", Severity: diag.Warning,
		Meaning: "The game's table of doors or placeables has no row for an object's model, so the object is left out.",
		Remedy:  "Correct the model's name. Furniture from a kit of the other game may have no model in this one.",
	}
	noStore = diag.Kind{
		ID: "no-store", Severity: diag.Warning,
		Meaning: "A merchant opens a store that the map does not have, so talking to it does nothing.",
		Remedy:  "Place a store with that tag, anywhere in the map.",
	}
	fixedNameClash = diag.Kind{
		ID: "borrowed-name-clash", Severity: diag.Warning,
		Meaning: "Two modules that the map borrows from have different models, textures or sounds of one name. The game finds these by that name alone, so only the first goes in.",
		Remedy:  "Put the one that you want in the project's folder, or borrow from only one of the modules.",
	}
)
