package extract

import (
	"context"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

// makeWhole gives each room whose floor is drawn by other rows the part of those
// rows that is nearest to it, and takes that part from them. Each face is in one
// model afterwards, so rooms that stand as in the game draw nothing twice.
func (x *extraction) makeWhole(ctx context.Context, floorless []*room) error {
	if x.options.TexturesOnly {
		return nil
	}
	all := slices.Concat(x.rooms, floorless)
	shapes, undrawn := make([]*scene.Shape, len(all)), make([][]geom.Vec3, len(x.rooms))
	if err := parallel.For(ctx, len(x.rooms), func(i int) error {
		shapes[i] = scene.NewShape(all[i].Model, x.module)
		undrawn[i] = leak.Undrawn(all[i].mesh, shapes[i], all[i].origin)
		return nil
	}); err != nil {
		return err
	}
	gains, donors := map[*room]*mesh.Builder{}, map[*room]bool{}
	for i, r := range x.rooms {
		if !leak.LacksFloor(undrawn[i]) {
			continue
		}
		var drawn []geom.Vec3
		var drawers []*room
		for k, other := range all {
			if shapes[k] == nil {
				shapes[k] = scene.NewShape(other.Model, x.module)
			}
			undrawn[i] = slices.DeleteFunc(undrawn[i], func(p geom.Vec3) bool {
				draws := leak.DrawsFloor(shapes[k], p.Sub(other.origin))
				if draws {
					drawn, drawers = append(drawn, p), append(drawers, other)
				}
				return draws
			})
		}
		if leak.LacksFloor(drawn) { // less is a neighbour's threshold
			gains[r] = new(mesh.Builder)
			for _, other := range drawers {
				donors[other] = true
			}
		}
		if leak.LacksFloor(undrawn[i]) {
			x.report.add(absentFloor.New(r.name, "no model of the module draws %d%% of its floor", 100*len(undrawn[i])/leak.FloorSamples))
		}
	}
	if len(donors) == 0 {
		return nil
	}
	involved := slices.DeleteFunc(all, func(r *room) bool { return gains[r] == nil && !donors[r] })
	for _, r := range involved {
		if !x.readVertices(r) {
			delete(gains, r)
			delete(donors, r)
		}
	}
	p, losses := newPartition(x.rooms, gains), map[*room][]mdl.FaceChange{}
	for _, r := range involved {
		if err := ctx.Err(); err != nil {
			return err
		}
		if donors[r] {
			losses[r] = p.shareOut(r)
		}
	}
	for _, r := range involved {
		x.remodel(r, losses[r], gains[r])
	}
	return nil
}

func (x *extraction) readVertices(r *room) bool {
	vertices, err := r.vertices.Bytes()
	var whole *mdl.Model
	if err == nil {
		whole, err = mdl.Decode(r.MDL(), vertices)
	}
	if err != nil {
		x.report.unreadable(r.name+".mdx", err, "the room "+r.name)
		return false
	}
	r.Model = whole
	return true
}

// remodel gives a room's model its changes. gain may be nil.
func (x *extraction) remodel(r *room, losses []mdl.FaceChange, gain *mesh.Builder) {
	var meshes []mdl.MeshSpec
	if gain != nil {
		meshes = gain.Meshes()
	}
	if len(losses)+len(meshes) == 0 {
		return
	}
	model, err := r.WithFaces(losses, meshes)
	if err != nil {
		x.report.unreadable(r.name+".mdl", err, "the room "+r.name)
		return
	}
	r.Model, r.vertices = model, res.Memory(model.MDX())
	if len(meshes) > 0 {
		x.report.add(sharedSurfaces.New(r.name, "other models drew its floor, so its component has their surfaces around it"))
	}
}

// A partition divides space among rooms: a point belongs to the nearest floor.
type partition struct {
	faces []geom.Triangle
	rooms []*room // of each face
	tree  bvh.Tree
	seams []seam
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
	// facing is how far before a face its room is sought, so that each side of a wall goes its own way.
	facing = 0.3
)

func newPartition(rooms []*room, gains map[*room]*mesh.Builder) *partition {
	p := &partition{gains: gains, reach: geom.BoxOf()}
	var boxes []geom.Box
	for _, r := range rooms {
		for face := range r.mesh.Walkable {
			t := r.mesh.Triangle(face)
			p.faces, p.rooms, boxes = append(p.faces, t), append(p.rooms, r), append(boxes, t.Box())
		}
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
	p.tree = bvh.New(boxes)
	return p
}

// roomAt returns the room that a point belongs to, if that takes faces, and else nil.
func (p *partition) roomAt(at geom.Vec3) *room {
	var nearest *room
	least := math.Inf(1)
	for radius := 0.5; radius <= maxAside && least > radius/2; radius *= 2 {
		for i := range p.tree.Touching(geom.BoxOf(at.Sub(geom.Vec3{radius, radius, maxAbove}), at.Add(geom.Vec3{radius, radius, maxAside}))) {
			if d := distanceToFloor(p.faces[i], at); d < least {
				nearest, least = p.rooms[i], d
			}
		}
	}
	if p.gains[nearest] == nil {
		return nil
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
			flat := geom.Segment{A: geom.Flat(edge.A), B: geom.Flat(edge.B)}
			if d := flat.Distance(geom.Flat(p)); d < aside {
				aside, z = d, edge.At(max(0, min(1, flat.Project(geom.Flat(p))))).Z()
			}
		}
	}
	return aside + max(0, p[2]-z)/20 + 4*max(0, z-p[2]-facing)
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
	r, size := p.roomAt(middle.Add(normal.Mul(facing))), box.Size()
	longest := slices.Max(size[:])
	if longest <= fine || longest <= coarse && !slices.ContainsFunc(polygon, func(v mdl.Vertex) bool {
		return p.roomAt(geom.Lerp(v.Position, middle, 0.02).Add(normal.Mul(facing))) != r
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
