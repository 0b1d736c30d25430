package arrange_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

// A judge walks a built module by the engine's rule, from its files alone. It
// uses nothing of packages floor, aperture and seal: it tries points, and floods grids.
type judge struct {
	*level.Level
	src    res.Source
	ground []ground
	index  bvh.Tree
	walls  []bvh.Tree // for each row, over its unwalkable faces
}

type ground struct {
	geom.Triangle
	row int
}

// A player's size in appearance.2da, and the margin that the engine adds above and below.
const radius, height, margin = 0.35, 1.6, 0.1

func newJudge(t testing.TB, src res.Source) *judge {
	l, _, err := level.Load(t.Context(), src)
	if err != nil {
		t.Fatal(err)
	}
	j := &judge{Level: l, src: src, walls: make([]bvh.Tree, len(l.Rooms))}
	var boxes []geom.Box
	for row, room := range l.Rooms {
		var walls []geom.Box
		for face := 0; room.Walkmesh != nil && face < len(room.Walkmesh.Faces); face++ {
			if triangle := room.Walkmesh.Triangle(face); face < room.Walkmesh.Walkable {
				j.ground, boxes = append(j.ground, ground{triangle, row}), append(boxes, triangle.Box())
			} else {
				walls = append(walls, triangle.Box())
			}
		}
		j.walls[row] = bvh.New(walls)
	}
	j.index = bvh.New(boxes)
	return j
}

func flat(s geom.Segment) geom.Segment { return geom.Segment{A: geom.Flat(s.A), B: geom.Flat(s.B)} }

func touches(t geom.Triangle, feet geom.Vec3) bool {
	return min(flat(t.Edge(0)).Distance(geom.Flat(feet)), flat(t.Edge(1)).Distance(geom.Flat(feet)), flat(t.Edge(2)).Distance(geom.Flat(feet))) < radius
}

// stand reports whether a body has room with its feet between two heights under p.
func (j *judge) stand(p geom.Vec3, lowest, highest float64) bool {
	for i := range j.index.Touching(geom.Box{Min: geom.Vec3{p[0], p[1], lowest}, Max: geom.Vec3{p[0], p[1], highest}}) {
		z, over := j.ground[i].HeightAt(p)
		if !over || z < lowest || z > highest {
			continue
		}
		row, feet, free := j.ground[i].row, geom.Vec3{p[0], p[1], z}, true
		mesh := j.Rooms[row].Walkmesh
		for wall := range j.walls[row].Touching(geom.Box{Min: feet.Sub(geom.Vec3{radius, radius, margin}), Max: feet.Add(geom.Vec3{radius, radius, height + margin})}) {
			if mesh.Faces[mesh.Walkable+wall].Material.Solid() && touches(mesh.Triangle(mesh.Walkable+wall), feet) {
				free = false
			}
		}
		if free {
			return true
		}
	}
	return false
}

// A link is a row of edges that lead from one room to another.
type link struct {
	from, to int
	geom.Segment
}

func (j *judge) links() (links []link) {
	for row, room := range j.Rooms {
		if room.Walkmesh != nil {
			for _, run := range room.Walkmesh.Runs() {
				links = append(links, link{row, run.Link, room.Walkmesh.Span(run.Edges)})
			}
		}
	}
	return links
}

// lightBars is the mesh that floats in one doorway of the Endar Spire, and reaches
// half a metre into the next room.
const lightBars = "Object2892"

// walkedThrough tells where a body can stand with its centre in something that
// is drawn: scenery and pieces, and the rooms' own walls at their
// links. Farther in, the game's rooms have chairs and pipes that stop nobody.
func (j *judge) walkedThrough(t testing.TB) (faults []string) {
	for row, room := range j.Rooms {
		shape, err := scene.ShapeOf(room.Model)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(room.Name, "_sky") {
			continue
		}
		boxes := []geom.Box{shape.Box}
		if room.Walkmesh != nil && room.Walkmesh.Walkable > 0 {
			boxes = nil
			for _, l := range j.links() {
				if l.from == row {
					boxes = append(boxes, geom.BoxOf(l.A.Sub(room.Placement.Position), l.B.Sub(room.Placement.Position)).Grown(1.5))
				}
			}
		}
		for _, box := range boxes {
			var found []geom.Vec3
			for face := range shape.Near(box) {
				for k := range face.Triangle {
					face.Triangle[k] = face.Triangle[k].Add(room.Placement.Position)
				}
				within := func(p geom.Vec3) bool { return box.Contains(p.Sub(room.Placement.Position)) }
				if p, ok := j.standsIn(face.Triangle, within); ok && face.Mesh.Opaque() && face.Mesh.Name != lightBars &&
					!slices.ContainsFunc(found, func(q geom.Vec3) bool { return geom.Distance(p, q) < 5 }) {
					found = append(found, p)
					faults = append(faults, fmt.Sprintf("a body can stand in %s of %s at %.2f", face.Mesh.Name, room.Name, p))
				}
			}
		}
	}
	return faults
}

// standsIn returns a point of a steep face that is between the knees and the head of a body's centre line.
func (j *judge) standsIn(t geom.Triangle, within func(geom.Vec3) bool) (geom.Vec3, bool) {
	const knee, levels, pitch = 0.5, 0.5, 0.1
	box := t.Box()
	if math.Abs(t.Normal()[2]) > 0.7 {
		return geom.Vec3{}, false
	}
	for z := math.Ceil(box.Min[2]/levels) * levels; z < box.Max[2]; z += levels {
		var ends []geom.Vec3
		for k := range 3 {
			if s := t.Edge(k); s.A[2] <= z != (s.B[2] <= z) {
				ends = append(ends, s.At((z-s.A[2])/(s.B[2]-s.A[2])))
			}
		}
		under, overFloor := geom.BoxOf(ends[0].Sub(geom.Vec3{0, 0, knee}), ends[1].Sub(geom.Vec3{0, 0, height})), false
		for range j.index.Touching(under) {
			overFloor = true
			break
		}
		if !overFloor {
			continue
		}
		steps := math.Ceil(geom.Distance(ends[0], ends[1]) / pitch)
		for i := range int(steps) {
			if p := geom.Lerp(ends[0], ends[1], (float64(i)+0.5)/steps); within(p) {
				if j.stand(p, z-height, z-knee) {
					return p, true
				}
			}
		}
	}
	return geom.Vec3{}, false
}

// closedDoor returns the faces of a door's walkmesh, in the world. There are none
// for a door whose model the game lacks.
func (j *judge) closedDoor(t testing.TB, door level.Door) (faces []geom.Triangle) {
	read := func(name string, kind res.Type) []byte {
		entry, ok := j.src.Find(name, kind)
		if !ok {
			t.Fatalf("door %s: no %s", door.Tag, res.NewID(name, kind))
		}
		return must(entry.Bytes())
	}
	model, _ := must(game.Doors(j.src)).Model(must(gamefile.DecodeUTD(read(door.Template, res.UTD))).Row())
	if _, ok := j.src.Find(model, res.MDL); !ok {
		return nil
	}
	mesh := must(bwm.Decode(read(model+"0", res.DWK))).Placed(door.Placement())
	for face := range mesh.Faces {
		faces = append(faces, mesh.Triangle(face))
	}
	return faces
}

// gets reports whether a body gets from one side of a link to the other, past some faces.
func (j *judge) gets(l link, past []geom.Triangle) bool {
	const pitch, depth = 0.1, 12
	along := geom.Unit(geom.Flat(l.Direction()))
	out, half := geom.Vec3{along[1], -along[0]}, int(l.Length()/2/pitch)
	type cell struct{ x, y int }
	seen := map[cell]bool{}
	var todo []cell
	for x := -half; x <= half; x++ {
		todo = append(todo, cell{x, -depth})
	}
	for len(todo) > 0 {
		c := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; seen[c] || c.x < -half || c.x > half || c.y < -depth {
			continue
		}
		seen[c] = true
		p := l.At(0.5).Add(along.Mul(pitch * float64(c.x))).Add(out.Mul(pitch * (float64(c.y) + 0.5)))
		if !j.stand(p, p[2]-1, p[2]+1) || slices.ContainsFunc(past, func(t geom.Triangle) bool { return touches(t, p) }) {
			continue
		}
		if c.y == depth {
			return true
		}
		todo = append(todo, cell{c.x - 1, c.y}, cell{c.x + 1, c.y}, cell{c.x, c.y - 1}, cell{c.x, c.y + 1})
	}
	return false
}

// wrongWays tells of each link that cannot be passed although no locked door
// stands in it, or can although one does. It also counts the locked doors.
func (j *judge) wrongWays(t testing.TB) (faults []string, locked int) {
	for _, l := range j.links() {
		if l.from > l.to {
			continue
		}
		var static, shut []geom.Triangle
		for _, door := range j.Doors {
			if l.Distance(door.Position) < 1 && door.Static {
				static = append(static, j.closedDoor(t, door)...)
			} else if l.Distance(door.Position) < 1 && door.Locked {
				shut, locked = append(shut, j.closedDoor(t, door)...), locked+1
			}
		}
		if !j.gets(l, static) {
			faults = append(faults, fmt.Sprintf("nobody gets from %s to %s at %.2f", j.Rooms[l.from].Name, j.Rooms[l.to].Name, l.At(0.5)))
		} else if shut != nil && j.gets(l, shut) {
			faults = append(faults, fmt.Sprintf("a body gets round the locked door of %s at %.2f", j.Rooms[l.from].Name, l.At(0.5)))
		}
	}
	return faults, locked
}

// disagreements tells of each room whose collision node is not its walkmesh, and of each seam that may have a gap.
func (j *judge) disagreements() (faults []string) {
	for row, room := range j.Rooms {
		mesh := room.Walkmesh
		if mesh == nil {
			continue
		}
		node := must(room.Model.Load()).Collision()
		for face := range mesh.Faces {
			if node.FaceCount != len(mesh.Faces) || geom.Distance(node.Triangle(face).Center().Add(room.Placement.Position), mesh.Triangle(face).Center()) > 0.001 {
				faults = append(faults, fmt.Sprintf("the collision node of %s is not its walkmesh", room.Name))
				break
			}
		}
		for _, run := range mesh.Runs() {
			other := j.Rooms[run.Link].Walkmesh
			for _, edge := range run.Edges {
				s, isWelded := flat(mesh.Edge(edge)), false
				for back := range 3 * other.Walkable {
					isWelded = isWelded || other.Link(back) == row && flat(other.Edge(back)) == geom.Segment{A: s.B, B: s.A}
				}
				if overlaps := isOver(other, s.At(0.01)) && isOver(other, s.At(0.99)); !isWelded && !overlaps {
					faults = append(faults, fmt.Sprintf("the seam of %s at %.2f is neither welded nor overlapped", room.Name, s.At(0.5)))
				}
			}
		}
	}
	return faults
}

func isOver(mesh *bwm.Mesh, p geom.Vec3) (over bool) {
	for face := 0; face < mesh.Walkable && !over; face++ {
		_, over = mesh.Triangle(face).HeightAt(p)
	}
	return over
}

// expectSound fails the test for each fault, and returns the number of locked doors.
func (j *judge) expectSound(t testing.TB) (locked int) {
	t.Helper()
	faults, locked := j.wrongWays(t)
	for _, fault := range slices.Concat(j.walkedThrough(t), faults, j.disagreements()) {
		t.Error(fault)
	}
	return locked
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
