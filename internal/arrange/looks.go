package arrange

import (
	"context"
	"reflect"
	"slices"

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
	looks, hasAny := look.Looks{Path: m.Path, Map: m.Settings.Look}, !m.Settings.Look.IsZero()
	for i := range m.Rooms {
		own := m.Rooms[i].Extra.Look
		looks.Rooms, hasAny = append(looks.Rooms, own), hasAny || !own.IsZero()
	}
	if !hasAny {
		return nil, nil
	}
	looks.Sources = TextureSources(layout, inst)
	return looks.Apply(ctx, l)
}

// WithoutLooks returns a layout with just the part of its looks that changes
// seals and floors. [WithLooks] adds the rest to its level.
func WithoutLooks(layout *indoor.Layout) *indoor.Layout {
	plain, m := new(*layout), layout.Map.Clone()
	plain.Map, m.Settings.Look = m, look.Look{AddFloor: m.Settings.Look.AddFloor}
	for i := range m.Rooms {
		m.Rooms[i].Extra.Look = look.Look{AddFloor: m.Rooms[i].Extra.Look.AddFloor}
	}
	return plain
}

// SameButForLooks reports whether two layouts have the same level [WithoutLooks].
func SameButForLooks(a, b *indoor.Layout) bool {
	return a.Kits == b.Kits && slices.EqualFunc(a.Rooms, b.Rooms, func(a, b *indoor.Placed) bool { return a.Component == b.Component }) &&
		reflect.DeepEqual(WithoutLooks(a).Map, WithoutLooks(b).Map)
}

// WithLooks returns a copy of the level of a layout [WithoutLooks] that has
// them. The error is only ctx's.
func WithLooks(ctx context.Context, plain *level.Level, layout *indoor.Layout, inst *game.Installation) (*level.Level, diag.List, error) {
	l := plain.Clone()
	findings, err := applyLooks(ctx, l, layout, inst)
	return l, findings, err
}
