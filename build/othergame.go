package build

import (
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

var rowsDropped = diag.Kind{
	ID: "settings-for-other-game", Severity: diag.Warning,
	Meaning: "The map's music, ambient sound or camera is a row of one game's table, and the module is for the other game, where that row is something else or nothing.",
	Remedy:  "Make the other game the map's target, and choose them again from its tables.",
}

// settingsFor returns the settings of a map that is made for one game, without
// what would mean something else in the target.
func settingsFor(target res.Game, m *indoor.Map, settings gamefile.Settings) (gamefile.Settings, diag.List) {
	if m.Target == 0 || m.Target == target {
		return settings, nil
	}
	var dropped []string
	drop := func(name string, row *int) {
		if *row != 0 {
			dropped, *row = append(dropped, name), 0
		}
	}
	drop("music", &settings.Audio.Music)
	drop("battle music", &settings.Audio.BattleMusic)
	drop("ambient sound", &settings.Audio.Ambient)
	drop("camera style", &settings.Atmosphere.Camera)
	if dropped == nil {
		return settings, nil
	}
	return settings, diag.List{rowsDropped.New(m.Path, "these were chosen for %s, and are left out for %s: %s", m.Target.Title(), target.Title(), strings.Join(dropped, ", ")).
		On(diag.Target{Kind: diag.MapTarget, Key: "sound"})}
}
