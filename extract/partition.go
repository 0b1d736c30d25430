package extract

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
)

// A partition divides space among rooms: a point belongs to the nearest floor.
type partition struct {
	floors *floorIndex
	seams  []seam
	// gains has the rooms that take faces, and reach is where they may.
	gains map[*room]*mesh.Builder
	reach geom.Box
}

// A seam is the plane of a doorway, in which faces are cut first.
type seam struct {
	mesh.Plane
	box geom.Box
}

// These are in metres.
const (
	// A face that is further than maxAside from every floor, or higher than maxAbove, stays where it is.
	maxAside, maxAbove = 8, 40
	// A polygon is judged by a few points once it is no longer than coarse, and is not cut below fine.
	coarse, fine = 3, 0.12
	// inFront is how far in front of a face its room is sought, so that each side of a wall goes its own way.
	inFront = 0.3
)

func newPartition(floors *floorIndex, rooms []*room, gains map[*room]*mesh.Builder) *partition {
	p := &partition{floors: floors, gains: gains, reach: geom.BoxOf()}
	for _, r := range rooms {
		if gains[r] == nil {
			continue
		}
		p.reach.Join(r.box.Grown(maxAside).Column())
		for _, d := range r.doorways {
			if span := r.mesh.Span(d.Edges); geom.Flat(span.A) != geom.Flat(span.B) {
				p.seams = append(p.seams, seam{mesh.PlaneAt(span.A, mesh.Left(span)), geom.BoxOf(span.A, span.B).Grown(coarse).Column()})
			}
		}
	}
	return p
}

// roomAt returns the room that a point belongs to, if that takes faces, and else nil.
func (p *partition) roomAt(at geom.Vec3) *room {
	if r := p.floors.roomAt(at); p.gains[r] != nil {
		return r
	}
	return nil
}

// A floorIndex has the walkable faces of all rooms.
type floorIndex struct {
	faces []geom.Triangle
	rooms []*room // of each face
	tree  bvh.Tree
}

func newFloorIndex(rooms []*room) *floorIndex {
	f := &floorIndex{}
	var boxes []geom.Box
	for _, r := range rooms {
		for face := range r.mesh.Walkable {
			t := r.mesh.Triangle(face)
			f.faces, f.rooms, boxes = append(f.faces, t), append(f.rooms, r), append(boxes, t.Box())
		}
	}
	f.tree = bvh.New(boxes)
	return f
}

// roomAt returns the room with the nearest floor, or nil if none is near.
func (f *floorIndex) roomAt(at geom.Vec3) (nearest *room) {
	least := math.Inf(1)
	for radius := 0.5; radius <= maxAside && least > radius/2; radius *= 2 {
		for i := range f.tree.Touching(geom.BoxOf(at.Sub(geom.Vec3{radius, radius, maxAbove}), at.Add(geom.Vec3{radius, radius, maxAside}))) {
			if d := distanceToFloor(f.faces[i], at); d < least {
				nearest, least = f.rooms[i], d
			}
		}
	}
	return nearest
}

// distanceToFloor counts height above a floor for little, since walls and
// ceilings are there, and depth below it in full, since that is the storey beneath.
func distanceToFloor(t geom.Triangle, p geom.Vec3) float64 {
	aside := 0.0
	z, over := t.HeightAt(p)
	if !over {
		aside = math.Inf(1)
		for k := range 3 {
			edge := t.Edge(k)
			flat := edge.Flat()
			if d := flat.Distance(geom.Flat(p)); d < aside {
				aside, z = d, edge.At(max(0, min(1, flat.Project(geom.Flat(p))))).Z()
			}
		}
	}
	return aside + max(0, p[2]-z)/20 + 4*max(0, z-p[2]-inFront)
}

// A fragment is a part of a face, with the room that it goes to or nil.
type fragment struct {
	mesh.Polygon
	room *room
}

// divide cuts a polygon of the world where its room changes, and nowhere else.
func (p *partition) divide(polygon mesh.Polygon, normal geom.Vec3) []fragment {
	box := geom.BoxOf(polygon.Corners()...)
	if !box.Touches(&p.reach) {
		return []fragment{{polygon, nil}}
	}
	var middle geom.Vec3
	for _, v := range polygon {
		middle = middle.Add(v.Position.Mul(1 / float64(len(polygon))))
	}
	r, size := p.roomAt(middle.Add(normal.Mul(inFront))), box.Size()
	longest := slices.Max(size[:])
	if longest <= fine || longest <= coarse && !slices.ContainsFunc(polygon, func(v mdl.Vertex) bool {
		return p.roomAt(geom.Lerp(v.Position, middle, 0.02).Add(normal.Mul(inFront))) != r
	}) {
		return []fragment{{polygon, r}}
	}
	var axis geom.Vec3
	axis[slices.Index(size[:], longest)] = 1
	front, back := polygon.Split(mesh.PlaneAt(box.Center(), axis))
	for _, s := range p.seams {
		if !s.box.Touches(&box) {
			continue
		}
		const sliver = 1e-4
		if a, b := polygon.Split(s.Plane); a != nil && b != nil && min(a.Area(), b.Area()) > sliver {
			front, back = a, b
			break
		}
	}
	if front == nil || back == nil {
		return []fragment{{polygon, r}}
	}
	parts := append(p.divide(front, normal), p.divide(back, normal)...)
	if !slices.ContainsFunc(parts, func(f fragment) bool { return f.room != parts[0].room }) {
		return []fragment{{polygon, parts[0].room}}
	}
	return parts
}

// shareOut hands a model's faces to the rooms that they belong to, and returns
// the changes that leave it the rest. What moves or sways stays whole.
func (p *partition) shareOut(from *room) (changes []mdl.FaceChange) {
	for i, node := range from.Nodes {
		m := node.Mesh
		if node.Kind != mdl.KindMesh || !m.Drawn || m.Background || from.Moves(i) {
			continue
		}
		material := mesh.Material{Texture: m.Texture, Glow: m.Glow, Transparency: 1 - m.Alpha}
		if m.HasLightmapUVs() {
			material.Lightmap = m.Lightmap
		}
		kept, given := mdl.MeshSpec{Name: node.Name + "_part"}, false
		faces := make([]int, m.FaceCount)
		for face := range faces {
			faces[face] = face
			polygon := moved(mesh.FaceOf(m, face), from.origin)
			for _, f := range p.divide(polygon, polygon.Normal()) {
				if f.room == nil || f.room == from {
					kept.AddPolygon(moved(f.Polygon, from.origin.Mul(-1))...)
				} else {
					p.gains[f.room].Add(material, moved(f.Polygon, f.room.origin.Mul(-1)))
					given = true
				}
			}
		}
		if given { // the whole mesh is made anew, so that its box shrinks
			changes = append(changes, mdl.FaceChange{Mesh: m, Remove: faces})
			for _, part := range mesh.Fit(kept) {
				changes = append(changes, mdl.FaceChange{Mesh: m, Add: part})
			}
		}
	}
	return changes
}

func moved(polygon mesh.Polygon, step geom.Vec3) mesh.Polygon {
	polygon = slices.Clone(polygon)
	for i := range polygon {
		polygon[i].Position = polygon[i].Position.Add(step)
	}
	return polygon
}
