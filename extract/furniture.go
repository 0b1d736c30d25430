package extract

import (
	"context"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// addFurniture records with each component the placeables and sounds that stood in it.
func (x *extraction) addFurniture(ctx context.Context) error {
	finder := blueprint.FinderFor(x.level, nil)
	footprints, standing := obstacle.NewFootprints(finder), map[*room][]level.Obstacle{}
	byRoom := map[*room][]level.Object{}
	for _, o := range x.level.Objects {
		if r := x.roomAround(o.Position); r != nil && geom.InReach(geom.Vec3{o.Facing}) && (o.Kind == gamefile.Placeable || o.Kind == gamefile.Sound) {
			byRoom[r], standing[r] = append(byRoom[r], o), append(standing[r], footprints.Of(o.Object)...)
		}
	}
	for _, r := range x.rooms {
		blocks := func(obstacles []level.Obstacle) bool {
			return obstacle.Parts(ctx, r.mesh, obstacle.Cut(r.mesh, obstacles))
		}
		// Rubble and force fields go when the story says so, and there is none now.
		isBlocked := blocks(standing[r])
		var kept []level.Obstacle
		for _, o := range byRoom[r] {
			piece, ok := x.furnitureOf(o, finder)
			more := append(kept, footprints.Of(o.Object)...) //nolint:gocritic // kept takes it only if the piece stays
			if ok && len(r.component.Extra.Furniture) < kit.MaxFurniture && (!isBlocked || !blocks(more)) {
				piece.Position = geom.RoundVec(r.local(o.Position), 4)
				kept, r.component.Extra.Furniture = more, append(r.component.Extra.Furniture, piece)
			}
		}
	}
	return ctx.Err()
}

// roomAround returns the room whose floor is under p, or else the nearest within
// arm's length, as for something on a wall.
func (x *extraction) roomAround(p geom.Vec3) *room {
	const farthest = 0.75
	for radius := 0.0; radius <= farthest && geom.InReach(p); radius += 0.25 {
		for heading := 0.0; heading < 360; heading += 45 {
			if spot, ok := x.floor.Under(p.Add(geom.Toward(heading).Mul(radius))); ok {
				return x.roomAt(spot.Row)
			}
		}
	}
	return nil
}

// furnitureOf returns an object without its story, unless nothing is left of it.
func (x *extraction) furnitureOf(o level.Object, finder *blueprint.Finder) (kit.Furniture, bool) {
	file, err := finder.Read(o.Kind, o.Template)
	if err != nil {
		return kit.Furniture{}, false
	}
	piece := kit.Furniture{Kind: string(o.Kind), Model: finder.Appearance(file, nil).Model}
	// A script starts an inactive sound, and one without a place belongs to the whole area.
	if o.Kind == gamefile.Sound && (file.Root.Byte("Active") == 0 || file.Root.Byte("Positional") == 0) ||
		o.Kind == gamefile.Placeable && (piece.Model == "" || strings.Contains(piece.Model, "invis")) {
		return piece, false
	}
	plain := gamefile.NewBlueprint(res.K1, o.Kind, "")
	piece.Fields = gamefile.Fields{}
	for label, value := range gamefile.Diff(plain, file) {
		if value != nil && (o.Kind == gamefile.Sound && !isNaming(label) || label == "AnimationState" || label == "Static") {
			piece.Fields[label] = value
		}
	}
	if o.Kind == gamefile.Placeable {
		piece.Fields["Appearance"], piece.Facing = float64(gamefile.UTP{File: file}.Row()), geom.Wrap(geom.Round(o.Facing, 2))
	}
	return piece, len(piece.Fields) > 0
}

// isNaming reports whether a field only tells blueprints apart for their makers.
func isNaming(label string) bool {
	return slices.Contains([]string{"TemplateResRef", "Tag", "Comment", "LocName", "PaletteID"}, label)
}
