package extract

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// decimals is how exact a kit's coordinates are: to the micrometre.
const decimals = 6

// A room is a row of the layout whose model could be read.
type room struct {
	model
	row      int
	origin   geom.Vec3 // of the model, in the world
	checksum string    // see [kit.Source]

	// The rest is set only for a room with a floor.
	mesh      *bwm.Mesh // in the world
	box       geom.Box  // around mesh
	doorways  []*doorway
	component *kit.Component
	previous  *kit.Component // its edition in the previous kit, or nil
}

// centre returns where the component's origin lies in the world.
func (r *room) centre() geom.Vec3 {
	if r.previous != nil {
		source := r.previous.Extra.Source
		return geom.RoundVec(source.Position.Add(geom.RoundVec(r.origin, decimals).Sub(source.Origin)), decimals)
	}
	return geom.RoundVec(r.box.Center(), decimals)
}

// local takes a point of the world into the component's frame.
func (r *room) local(p geom.Vec3) geom.Vec3 { return geom.RoundVec(p.Sub(r.centre()), decimals) }

// addRooms makes a component of each room with a floor, and sky or scenery of the others.
func (x *extraction) addRooms(ctx context.Context) error {
	rows := slices.DeleteFunc(slices.Clone(x.level.Rooms), func(r *level.Room) bool { return r.Kind == level.Placeholder })
	if len(rows) > kit.MaxComponents {
		return tooMuch.New(x.area.Name+".lyt", "it has %d rooms, and a kit holds %d", len(rows), kit.MaxComponents)
	}
	models, err := x.readRoomModels(ctx, rows)
	if err != nil {
		return err
	}
	var floorless []*room
	meshes := make([]*bwm.Mesh, len(x.level.Rooms))
	origins := map[string]geom.Vec3{}
	for _, row := range rows {
		r := &room{model: models[row.Name], row: row.Row, origin: row.Placement.Position}
		// A walkmesh lies in the world, so a model's second row has no floor of its own.
		origin, repeated := origins[r.name]
		origins[r.name], x.stored[r.name] = r.origin, true
		if repeated && origin == r.origin || !x.usable(r.model, "the layout "+x.area.Name) {
			continue
		}
		x.kit.Extra.Game = cmp.Or(x.kit.Extra.Game, r.Game)
		if err := row.WalkmeshErr; err != nil {
			x.report.unreadable(r.name+".wok", err, "the room "+r.name)
		} else if !repeated {
			r.mesh = row.Walkmesh
		}
		if r.mesh == nil || r.mesh.Walkable == 0 {
			floorless = append(floorless, r)
			continue
		}
		if r.box, r.doorways = r.mesh.Box(), doorwaysOf(r, row); len(r.doorways) > kit.MaxHooks {
			return tooMuch.New(r.name+".wok", "it has %d doorways, and a component holds %d", len(r.doorways), kit.MaxHooks)
		}
		x.rooms, meshes[r.row] = append(x.rooms, r), r.mesh
	}
	x.floor = floor.New(meshes)
	if err := x.makeWhole(ctx, floorless); err != nil {
		return err
	}
	x.addComponents()
	x.addFloorless(floorless)
	return nil
}

// readRoomModels reads each different model of the rows.
func (x *extraction) readRoomModels(ctx context.Context, rows []*level.Room) (map[string]model, error) {
	models := map[string]model{}
	for _, row := range rows {
		models[row.Name] = model{}
	}
	names := slices.Sorted(maps.Keys(models))
	step := x.options.Progress.Stage("Reading "+x.module.Name, len(names))
	read, err := parallel.Map(ctx, names, func(name string) (model, error) {
		defer step()
		return x.readModel(name), nil
	})
	for i, m := range read {
		models[names[i]] = m
	}
	return models, err
}

func (x *extraction) addComponents() {
	reverbs := x.reverbs()
	for _, r := range x.nameComponents() {
		r.component.Extra.Reverb = reverbs[r.name]
		r.component.Extra.Source = kit.Source{
			Model: r.name, Row: r.row, Origin: geom.RoundVec(r.origin, decimals), Position: r.centre(), Checksum: r.checksum,
		}
		if x.options.combined || r.previous != nil && r.previous.Extra.Source.Module != "" {
			r.component.Extra.Source.Module = res.Fold(x.module.Name)
		}
		for _, d := range r.doorways {
			r.component.Hooks = append(r.component.Hooks, x.hookOf(d))
		}
		id, mesh := r.component.ID, r.centredWalkmesh()
		x.put(kit.Root, id, res.WOK, res.Computed(func() ([]byte, error) { return mesh.Encode(), nil }))
		x.put(kit.Root, id, res.MDL, edited(r.Model, mdl.Changes{Placement: geom.Placement{Position: r.local(r.origin)}}))
		x.put(kit.Root, id, res.MDX, r.vertices)
		x.addDependencies(r.model)
		if !x.options.TexturesOnly {
			x.kit.Put(kit.Root, id+".png", res.Computed(func() ([]byte, error) { return minimap.Component(mesh), nil }))
			x.kit.AddComponent(r.component)
		}
	}
}

// centredWalkmesh returns the walkmesh in the component's frame. Each doorway's
// edges carry the number of its first, in place of the neighbour's row.
func (r *room) centredWalkmesh() *bwm.Mesh {
	mesh := r.mesh.Placed(geom.Placement{Position: r.centre().Mul(-1)})
	mesh.Position = mesh.Position.Add(r.local(r.origin)) // it follows the model's collision node
	mesh.ClearLinks()
	for _, d := range r.doorways {
		for _, edge := range d.Edges {
			mesh.SetLink(edge, d.Edges[0])
		}
	}
	return mesh
}

// edited returns the MDL of a model after changes that leave its MDX as it is.
func edited(m *mdl.Model, changes mdl.Changes) res.Data {
	structure, _, err := m.Files(changes)
	if err != nil {
		return res.Computed(func() ([]byte, error) { return nil, err })
	}
	return structure
}

// floorBox returns the box around all floors.
func (x *extraction) floorBox() geom.Box {
	box := geom.BoxOf()
	for _, r := range x.rooms {
		box.Join(r.box)
	}
	return box
}

// roomAt returns the room with a floor in this row of the layout, or nil.
func (x *extraction) roomAt(row int) *room {
	if i, ok := slices.BinarySearchFunc(x.rooms, row, func(r *room, row int) int { return r.row - row }); ok {
		return x.rooms[i]
	}
	return nil
}

// floorAt returns the floor at p, give or take a metre in height.
func (x *extraction) floorAt(p geom.Vec3) (floor.Spot, bool) {
	spot, ok := x.floor.Under(p)
	return spot, ok && geom.Distance(spot.At, p) < 1
}
