package extend

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
)

// addWalkmesh gives a new room its walkmesh, and an original one the changes that
// the map has made to its kit's.
func (a *Area) addWalkmesh(room *level.Room) error {
	if room.Walkmesh == nil {
		return nil
	}
	if !room.Original {
		mesh := room.Walkmesh.Clone()
		mesh.ClearLinks()
		for _, run := range room.Walkmesh.Runs() {
			for _, edge := range run.Edges {
				mesh.SetLink(edge, a.Rows[run.Link])
			}
		}
		a.Level.Rooms[a.Rows[room.Row]].Walkmesh = mesh
		return nil
	}
	component, err := a.imported(room)
	if err != nil {
		return err
	}
	imported, err := component.Walkmesh()
	if err != nil {
		return err
	}
	imported = imported.Placed(room.Placement)
	isJoined := slices.ContainsFunc(room.Doorways, func(d *level.Doorway) bool { return d.Other != nil && !d.Other.Room.Original })
	if !isJoined && slices.Equal(imported.Vertices, room.Walkmesh.Vertices) && slices.EqualFunc(imported.Faces, room.Walkmesh.Faces, isSameFace) {
		return nil
	}
	row := a.Rows[room.Row]
	if row == level.NoRoom || a.Level.Rooms[row].Walkmesh == nil {
		return moduleChanged.New(room.Name, "the module no longer has this room").In(room.Row)
	}
	original := a.Rooms[row]
	mesh, ok := mergeFaces(original.Walkmesh, imported, room.Walkmesh)
	if !ok {
		return moduleChanged.New(room.Name+".wok", "its floor is not the kit's, where the map changes it").In(room.Row)
	}
	a.link(mesh, original, room)
	for face := original.Walkmesh.Walkable; face < len(original.Walkmesh.Faces); face++ {
		if was := original.Walkmesh.Faces[face]; !slices.ContainsFunc(mesh.Faces, func(f bwm.Face) bool { return isSameFace(f, was) }) {
			a.opened = append(a.opened, original.Name)
			break
		}
	}
	original.Walkmesh = mesh
	return nil
}

func isSameFace(a, b bwm.Face) bool { return a.Vertices == b.Vertices && a.Material == b.Material }

// mergeFaces is a three-way merge: it returns theirs without the faces that ours
// has taken out of base, and with those that it has added. It fails if theirs lacks
// a face that is to go. The result has no links.
func mergeFaces(theirs, base, ours *bwm.Mesh) (*bwm.Mesh, bool) {
	merged := theirs.Clone()
	// A face is known by its corners' places, since the meshes may number them differently.
	places := slices.Clone(theirs.Vertices)
	keys := func(m *bwm.Mesh) (keys [][4]int) {
		numbers := make([]int, len(m.Vertices))
		for i, v := range m.Vertices {
			if numbers[i] = indexNear(places, v); numbers[i] < 0 {
				numbers[i], places = len(places), append(places, v)
			}
		}
		for i, f := range m.Faces {
			keys = append(keys, [4]int{numbers[f.Vertices[0]], numbers[f.Vertices[1]], numbers[f.Vertices[2]], min(1, max(0, m.Walkable-i))})
		}
		return keys
	}
	theirKeys, baseKeys, ourKeys := keys(theirs), keys(base), keys(ours)
	for _, key := range baseKeys {
		if !slices.Contains(ourKeys, key) && !slices.Contains(theirKeys, key) {
			return nil, false
		}
	}
	var floor, walls []bwm.Face
	add := func(face bwm.Face, isFloor bool) {
		if isFloor {
			floor = append(floor, face)
		} else {
			walls = append(walls, face)
		}
	}
	for i, face := range theirs.Faces {
		if slices.Contains(ourKeys, theirKeys[i]) || !slices.Contains(baseKeys, theirKeys[i]) {
			add(face, i < theirs.Walkable)
		}
	}
	for i, face := range ours.Faces {
		if slices.Contains(baseKeys, ourKeys[i]) {
			continue
		}
		for k, index := range face.Vertices {
			v := ours.Vertices[index]
			if index >= len(merged.Vertices) || geom.Distance(merged.Vertices[index], v) > samePlace {
				if face.Vertices[k] = indexNear(merged.Vertices, v); face.Vertices[k] < 0 {
					face.Vertices[k] = merged.AddVertex(v)
				}
			}
		}
		add(face, i < ours.Walkable)
	}
	merged.Faces, merged.Walkable = slices.Concat(floor, walls), len(floor)
	merged.ClearLinks()
	return merged, true
}

func indexNear(points []geom.Vec3, p geom.Vec3) int {
	return slices.IndexFunc(points, func(q geom.Vec3) bool { return geom.Distance(p, q) <= samePlace })
}

// link gives a merged walkmesh the links that the original had, but for those of
// doorways that now lead elsewhere, and the map's new ones.
func (a *Area) link(mesh *bwm.Mesh, original, room *level.Room) {
	const onEdge = 10 * samePlace
	perimeter := slices.Concat(mesh.Perimeter()...)
	copyRun := func(from *bwm.Mesh, edges []int, row int) {
		for _, edge := range perimeter {
			if from.Distance(edges, mesh.Edge(edge).At(0.5)) < onEdge {
				mesh.SetLink(edge, row)
			}
		}
	}
	isTaken := func(run bwm.Run) bool {
		return slices.ContainsFunc(room.Doorways, func(d *level.Doorway) bool {
			isSet := !a.layout.Map.Rooms[room.Row].Doorway(d.Hook).IsDefault()
			return (d.Other == nil && isSet || d.Other != nil && !d.Other.Room.Original) && original.Walkmesh.Distance(run.Edges, d.Position) < level.JoinDistance
		})
	}
	for _, run := range room.Walkmesh.Runs() {
		copyRun(room.Walkmesh, run.Edges, a.Rows[run.Link])
	}
	for _, run := range original.Walkmesh.Runs() {
		if !isTaken(run) {
			copyRun(original.Walkmesh, run.Edges, run.Link)
		}
	}
}
