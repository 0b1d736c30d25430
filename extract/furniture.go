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
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// addFurniture records with each component the placeables and sounds that stood in it.
func (x *extraction) addFurniture(ctx context.Context) error {
	finder := blueprint.FinderFor(x.level, nil)
	footprints, byRoom := obstacle.NewFootprints(finder), map[*room][]furniture{}
	for _, o := range x.level.Objects {
		if !geom.InReach(geom.Vec3{o.Facing}) || o.Kind != gamefile.Placeable && o.Kind != gamefile.Sound {
			continue
		}
		if r := x.roomAround(o.Position); r != nil && len(byRoom[r]) < kit.MaxFurniture {
			if piece, ok := x.furnitureOf(o, finder); ok {
				piece.Position = geom.RoundVec(r.local(o.Position), 4)
				byRoom[r] = append(byRoom[r], furniture{piece, footprints.Of(o.Object)})
			}
		}
	}
	return parallel.For(ctx, len(x.rooms), func(i int) error {
		r := x.rooms[i]
		for _, piece := range r.keepPassable(ctx, nil, byRoom[r]) {
			r.component.Extra.Furniture = append(r.component.Extra.Furniture, piece.Furniture)
		}
		return nil
	})
}

type furniture struct {
	kit.Furniture
	footprint []level.Obstacle
}

// keepPassable adds to kept each further piece that leaves the doorways connected.
// Rubble and force fields go when the story says so, and there is none now. Few
// pieces are in the way, so they are sought by bisection.
func (r *room) keepPassable(ctx context.Context, kept, further []furniture) []furniture {
	all := slices.Concat(kept, further)
	var obstacles []level.Obstacle
	for _, piece := range all {
		obstacles = append(obstacles, piece.footprint...)
	}
	covers := slices.ContainsFunc(further, func(piece furniture) bool { return len(piece.footprint) > 0 })
	if !covers || !obstacle.Parts(ctx, r.mesh, obstacle.Cut(r.mesh, obstacles)) {
		return all
	}
	if len(further) == 1 {
		return kept
	}
	half := len(further) / 2
	return r.keepPassable(ctx, r.keepPassable(ctx, kept, further[:half]), further[half:])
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
