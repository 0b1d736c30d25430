package arrange

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/look"
)

// TextureSources returns where a layout's looks find their textures. inst may be nil.
func TextureSources(layout *indoor.Layout, inst *game.Installation) look.Sources {
	sources := look.Sources{ProjectDir: layout.Map.ProjectDir(), Kits: layout.Kits}
	if inst != nil {
		sources.Game = inst
	}
	return sources
}

func applyLooks(ctx context.Context, l *level.Level, layout *indoor.Layout, inst *game.Installation) (diag.List, error) {
	m := layout.Map
	findings, err := coverFloors(ctx, l, m)
	if err != nil {
		return nil, err
	}
	looks, hasAny := look.Looks{Path: m.Path, Map: m.Settings.Look}, !m.Settings.Look.IsZero()
	for i := range m.Rooms {
		own := m.Rooms[i].Extra.Look
		looks.Rooms, hasAny = append(looks.Rooms, own), hasAny || !own.IsZero()
	}
	if !hasAny {
		return findings, nil
	}
	looks.Sources = TextureSources(layout, inst)
	more, err := looks.Apply(ctx, l)
	return append(findings, more...), err
}
