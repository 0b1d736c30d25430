package view3d

import (
	"context"
	"math"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/render"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

// A Scene is what stands where.
type Scene struct {
	// ID names the scene in questions about it.
	ID int `json:"id"`
	// Instances are those of [scene.Of], in its order, and then creatures and items.
	Instances []Instance    `json:"instances"`
	Fog       *gamefile.Fog `json:"fog"`
	// Rough says that some light is yet to be refined.
	Rough bool `json:"rough"`
	// Findings tell what cannot be shown.
	Findings diag.List `json:"findings"`
}

// An Instance is a shape at a place.
type Instance struct {
	Kind scene.Kind `json:"kind"`
	// Shape is empty if there is nothing to draw.
	Shape string `json:"shape"`
	// Rooms are the ids of those that it is drawn with: none for the sky, and two for a
	// door between them.
	Rooms []int `json:"rooms"`
	// Hook is that of a door's doorway in its first room.
	Hook int `json:"hook"`
	// Object is the id of the object that it shows, or 0.
	Object int `json:"object"`
	// Axes are where X and then Y point, in plan.
	Axes   [4]float64   `json:"axes"`
	Origin geom.Vec3    `json:"origin"`
	Box    [2]geom.Vec3 `json:"box"`
	// Cut is the height above which it goes when ceilings are cut away.
	Cut float64 `json:"cut"`
}

// A world is one level, ready to be shown and walked. It never changes.
type world struct {
	level  *level.Level
	scene  *scene.Scene
	assets *assets
	doors  doors
	// floor is the level's without what its obstacles cover.
	floor     *floor.Floor
	obstacles []level.Obstacle
	view      Scene
}

// newWorld takes from earlier worlds what is known about the shapes that they share.
func newWorld(ctx context.Context, l *level.Level, source Source, earlier []*world) (*world, error) {
	w := &world{level: l, doors: doorsOf(l), view: Scene{Fog: l.Settings.Fog}}

	var fallback res.Source
	inst, err := source.Game()
	if err != nil {
		w.view.Findings.Add(diag.From(err).WithSeverity(diag.Warning))
	} else if inst != nil {
		fallback = inst
	}
	var findings diag.List
	if w.scene, findings, err = scene.Of(ctx, l, inst); err != nil {
		return nil, err
	}
	if err = w.addObjects(ctx, inst); err != nil {
		return nil, err
	}
	textures := scene.NewTextures(fallback)
	if w.assets, err = loadAssets(ctx, l, w.scene, textures, earlier); err != nil {
		return nil, err
	}
	w.view.Findings.Add(findings...)
	w.view.Findings.Add(textures.Findings()...)
	for i := range w.scene.Instances {
		w.view.Instances = append(w.view.Instances, w.instance(i))
	}
	return w, nil
}

func (w *world) instance(i int) Instance {
	in := &w.scene.Instances[i]
	frame := in.Placement.Frame()
	view := Instance{
		Kind: in.Kind, Object: in.Object, Axes: [4]float64{frame.X[0], frame.X[1], frame.Y[0], frame.Y[1]},
		Origin: frame.Origin, Box: [2]geom.Vec3{frame.Origin, frame.Origin}, Cut: geom.Round(math.Min(render.CutOf(in), geom.Reach), 3),
	}
	if m := w.assets.byShape[keyOf(in)]; m != nil {
		box := in.Box()
		view.Shape, view.Box = m.ID, [2]geom.Vec3{rounded(box.Min), rounded(box.Max)}
	}
	if in.Room != level.NoRoom {
		view.Rooms = []int{w.level.Rooms[in.Room].ID}
	}
	if in.Kind == scene.Door {
		doorway := w.level.Doors[i-len(w.level.Rooms)].Doorway
		view.Hook = doorway.Hook
		if doorway.Other != nil {
			view.Rooms = append(view.Rooms, doorway.Other.Room.ID)
		}
	}
	return view
}

// ownerID returns the id of the map's room that a row is drawn with, or [level.NoRoom].
func (w *world) ownerID(row int) int {
	if owner := w.level.Rooms[row].Owner; owner != level.NoRoom {
		return w.level.Rooms[owner].ID
	}
	return level.NoRoom
}

// rounded keeps answers short.
func rounded(p geom.Vec3) geom.Vec3 { return geom.RoundVec(p, 3) }
