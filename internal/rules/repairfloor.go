package rules

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/res"
)

// repairWalkmeshes writes anew each WOK whose tree, adjacency, perimeter, planes or
// header are wrong. Encoding derives all those from the faces.
func repairWalkmeshes(_ context.Context, r *repairer) error {
	for _, room := range r.rooms {
		entry, _ := r.find(room.Name, res.WOK)
		if room.mesh == nil || room.retail || room.flaws == nil {
			continue
		}
		mesh := room.mesh.Clone()
		if mesh.Object = false; isUpsideDown(mesh) {
			mesh.TurnOver()
		}
		if data := mesh.Encode(); !res.SameBytes(entry, res.Memory(data)) {
			r.put(room.Name, res.WOK, data)
			r.report(entry.String(), "written anew, since %s", room.flaws[0].Message)
		}
	}
	return nil
}

// repairLinks removes the links that lead nowhere, links the floors that touch, and welds seams.
func repairLinks(ctx context.Context, r *repairer) error {
	for _, room := range r.rooms {
		if !room.hasFloor() {
			continue
		}
		room.Walkmesh = room.mesh.Clone()
		for _, run := range room.runs {
			if !room.retail && r.leadsNowhere(room, run) {
				for _, edge := range run.Edges {
					room.Walkmesh.SetLink(edge, bwm.NoLink)
				}
				r.report(room.Name+".wok", "a link to row %d removed, whose floor is not behind it", run.Link)
			}
		}
	}
	joints, err := r.unlinked(ctx)
	for _, j := range r.level.Joints {
		a, b := r.rooms[j.A.Room.Row], r.rooms[j.B.Room.Row]
		if gap, _ := r.floor.Gap(a.Row, j.A.Edges); gap > floor.WidestSeam && !a.retail && !b.retail {
			joints = append(joints, j)
		}
	}
	unwalkable := derive.Links(joints)
	for _, j := range joints {
		if !slices.Contains(unwalkable, j) {
			r.report(j.A.Room.Name+".wok", "linked with %s at %.1f, %.1f", j.B.Room.Name, j.A.Position[0], j.A.Position[1])
		}
	}
	return err
}

// leadsNowhere reports whether the room that a link names is known not to lie behind it.
func (m *module) leadsNowhere(r *room, run bwm.Run) bool {
	if run.Link < 0 || run.Link >= len(m.rooms) || run.Link == r.Row {
		return true
	}
	other := m.rooms[run.Link]
	if !other.hasFloor() {
		return !other.isPlaceholder() && other.present
	}
	rim := slices.Concat(other.mesh.Perimeter()...)
	return !slices.ContainsFunc(run.Edges, func(edge int) bool { return other.mesh.Distance(rim, r.mesh.Edge(edge).At(0.5)) <= linkReach })
}

func repairEntry(ctx context.Context, r *repairer) error {
	entry := r.IFO.Entry()
	spot, onFloor := r.floor.Under(entry.Position)
	if len(checkEntry(ctx, r.module)) == 0 || !onFloor && !r.whole {
		return nil // it may be in a room that is absent
	}
	if !onFloor {
		var places []floor.Spot
		for _, room := range r.rooms {
			if standing, ok := r.floor.Standing(room.Row); ok {
				places = append(places, standing)
			}
		}
		if places == nil {
			return nil
		}
		spot = slices.MinFunc(places, func(a, b floor.Spot) int {
			return cmp.Compare(geom.Distance(a.At, entry.Position), geom.Distance(b.At, entry.Position))
		})
	}
	entry.Position = spot.At
	r.IFO.SetEntry(entry)
	r.report(ifoFile, "the entry point moved onto the floor of %s, at %.1f, %.1f, %.1f", r.rooms[spot.Row].Name, spot.At[0], spot.At[1], spot.At[2])
	return nil
}

// repairPaths lays new paths where the old are absent or wrong. An area that lies
// too far south-west for any is moved first.
func repairPaths(ctx context.Context, r *repairer) error {
	if r.floors == 0 || r.isMinigame() {
		return nil
	}
	points := r.PTH.Points()
	why, areSafe := "it had none", engine.AreSafe(points, geom.Vec2{})
	switch faults := checkPaths(ctx, r.module); {
	case !areSafe:
		why = "some of its points would crash the game"
	case len(faults) > 0:
		why = faults[0].Message
	case len(points) > 0 || r.floors < 2:
		return nil
	}
	if _, err := r.PTH.Links(); !r.whole && len(points) > 0 && err == nil && areSafe {
		return nil // they serve rooms that are not at hand
	}
	r.level.Obstacles = obstacle.Find(r.level, blueprint.FinderFor(r.level, nil))
	graph, err := derive.Paths(ctx, r.level)
	if err != nil {
		return err
	}
	paths := gamefile.NewPTH(graph.Points, graph.Links)
	shift := engine.Shift(graph.Points, geom.Vec2{})
	if shift == (geom.Vec2{}) && paths.Equal(r.PTH.File) {
		return nil // these are the best that can be had
	}
	r.put(r.Area.Name, res.PTH, paths.Encode())
	r.report(r.file(res.PTH), "laid anew with %s, since %s", diag.Plural(len(graph.Points), "point"), why)
	if shift == (geom.Vec2{}) {
		return nil
	}
	r.report(r.Area.Name, "the whole area moved by %.0f, %.0f, out of the ground where paths crash the game; scripts that hold coordinates need the same", shift[0], shift[1])
	r.move(shift)
	return nil
}

// move moves all that holds coordinates, with the paths that have just been put.
func (r *repairer) move(shift geom.Vec2) {
	ids := []res.ID{res.NewID(gamefile.IFOName, res.IFO), res.NewID(r.Area.Name, res.ARE), res.NewID(r.Area.Name, res.GIT), res.NewID(r.Area.Name, res.LYT)}
	for _, name := range slices.Sorted(maps.Keys(r.rowsByName())) {
		ids = append(ids, res.NewID(name, res.WOK))
	}
	for _, id := range ids {
		if entry, ok := r.find(id.Name, id.Type); ok {
			r.pending = append(r.pending, res.Entry{ID: id, Data: entry.Data})
		}
	}
	for i, file := range r.pending {
		r.pending[i] = gamefile.Moved(file, shift)
	}
}
