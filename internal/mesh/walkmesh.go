package mesh

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

// A Walkmesh collects the faces of a WOK, a DWK or a PWK. The zero value is empty.
type Walkmesh struct {
	Triangles []geom.Triangle
	Materials []bwm.Material
}

// Add adds a flat, convex polygon.
func (w *Walkmesh) Add(material bwm.Material, corners ...geom.Vec3) {
	for i := 2; i < len(corners); i++ {
		if t := (geom.Triangle{corners[0], corners[i-1], corners[i]}); t.Area() > minArea {
			w.Triangles, w.Materials = append(w.Triangles, t), append(w.Materials, material)
		}
	}
}

// Wall adds an upright, unwalkable face that looks to the left of the line from a to b.
func (w *Walkmesh) Wall(a, b geom.Vec3, height float64) {
	up := geom.Vec3{0, 0, height}
	w.Add(bwm.NonWalk, b, a, a.Add(up), b.Add(up))
}

// Mesh returns the faces welded into a walkmesh, without links.
func (w *Walkmesh) Mesh() *bwm.Mesh { return bwm.New(w.Triangles, w.Materials) }

// FirstLink is the link on a component's first doorway, as the published kits count them.
const FirstLink = 20

// snap is within how many metres a point counts as lying on an edge or a vertex of a walkmesh.
const snap = 0.002

// splitEdge puts a vertex on an edge of the floor that has no neighbour. Other
// edges keep their links, though one of them gets another number.
func splitEdge(m *bwm.Mesh, edge, vertex int) {
	face, k := &m.Faces[edge/3], edge%3
	next, last := (k+1)%3, (k+2)%3
	half := *face
	half.Vertices[k], half.Links[last] = vertex, bwm.NoLink
	face.Vertices[next], face.Links[next] = vertex, bwm.NoLink
	m.AddFloor(half)
}

// within reports whether p lies on an edge, away from its ends.
func within(edge geom.Segment, p geom.Vec3, tolerance float64) bool {
	on := edge.Nearest(p)
	return geom.Distance(on, p) < tolerance && min(geom.Distance(on, edge.A), geom.Distance(on, edge.B)) > snap
}

// Stitch removes the T-junctions of a floor: faces that only touch become neighbours.
func Stitch(m *bwm.Mesh) {
	perimeter := slices.Concat(m.Perimeter()...)
	var vertices []int
	var boxes []geom.Box
	for _, edge := range perimeter {
		from, _ := m.Ends(edge)
		vertices, boxes = append(vertices, from), append(boxes, geom.BoxOf(m.Vertices[from]))
	}
	tree := bvh.New(boxes)
	type ends [2]int
	open := map[ends]bool{}
	for _, edge := range perimeter {
		from, to := m.Ends(edge)
		open[ends{from, to}] = true
	}
	// Faces that a split adds come last, so the loop reaches them too.
	for edge := 0; edge < 3*m.Walkable; edge++ {
		from, to := m.Ends(edge)
		if !open[ends{from, to}] {
			continue
		}
		for i := range tree.Touching(geom.BoxOf(m.Vertices[from], m.Vertices[to]).Grown(snap)) {
			if v := vertices[i]; within(m.Edge(edge), m.Vertices[v], snap) && !slices.Contains(m.Faces[edge/3].Vertices[:], v) {
				splitEdge(m, edge, v)
				delete(open, ends{from, to})
				open[ends{from, v}], open[ends{v, to}] = true, true
				edge--
				break
			}
		}
	}
}

// Link gives a link to the part of the floor's perimeter that runs along a line,
// either way, within a tolerance. It splits edges where the line ends, and
// returns the length that it has linked.
func Link(m *bwm.Mesh, along geom.Segment, tolerance float64, link int) (length float64) {
	parallel := func(edge geom.Segment) bool {
		cosine := edge.Direction().Dot(along.Direction())
		return max(cosine, -cosine) > 0.9
	}
	for _, end := range []geom.Vec3{along.A, along.B} {
		for _, edge := range slices.Concat(m.Perimeter()...) {
			if e := m.Edge(edge); parallel(e) && within(e, end, tolerance) {
				splitEdge(m, edge, m.AddVertex(e.Nearest(end)))
				break
			}
		}
	}
	for _, edge := range slices.Concat(m.Perimeter()...) {
		e := m.Edge(edge)
		share := along.Project(e.At(0.5))
		if parallel(e) && 0 < share && share < 1 && max(along.Distance(e.A), along.Distance(e.B)) < tolerance+snap {
			m.SetLink(edge, link)
			length += e.Length()
		}
	}
	return length
}

// Enclose stands an unwalkable wall on each edge of the floor's perimeter that
// has no link, and for which height is above zero.
func Enclose(m *bwm.Mesh, height func(geom.Segment) float64) {
	for _, edge := range slices.Concat(m.Perimeter()...) {
		e := m.Edge(edge)
		if up := (geom.Vec3{0, 0, height(e)}); m.Link(edge) == bwm.NoLink && up[2] > 0 {
			a, b := m.Ends(edge)
			aboveA, aboveB := m.AddVertex(e.A.Add(up)), m.AddVertex(e.B.Add(up))
			m.Faces = append(m.Faces, bwm.NewFace(b, a, aboveA, bwm.NonWalk), bwm.NewFace(b, aboveA, aboveB, bwm.NonWalk))
		}
	}
}
