package mdl

import (
	"bytes"
	"fmt"
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A Flaw is something that a model stores twice or derives, and has wrong. The
// game trusts these, so they show as vanishing meshes, black faces or a camera
// that passes through walls.
type Flaw struct {
	Part   Part
	Node   string
	Reason string // a clause for people, with the node as its subject
}

func (f Flaw) String() string { return fmt.Sprintf("%q %s", f.Node, f.Reason) }

// A Part is what a [Flaw] is in.
type Part string

// The parts that [Model.Verify] looks at.
const (
	PartController Part = "controller" // a node's place, against its header
	PartSignature  Part = "signature"  // the game that a mesh or an animation is for
	PartPositions  Part = "positions"  // the MDL's copy, against the MDX
	PartIndices    Part = "indices"    // the list that is drawn, against the faces
	PartBounds     Part = "bounds"     // a mesh's box and sphere
	PartPlanes     Part = "planes"     // the faces' planes
	PartWinding    Part = "winding"    // the faces' fronts, against the normals
	PartTree       Part = "tree"       // the collision tree
)

// slack is how far, in metres, a stored value may be from the true one.
const slack = 0.011

var meshChecks = []struct {
	part  Part
	check func(*Model, *Mesh) (reason string)
}{
	{PartSignature, (*Model).verifySignature},
	{PartPositions, (*Model).verifyPositions},
	{PartIndices, (*Model).verifyIndices},
	{PartBounds, (*Model).verifyBounds},
	{PartPlanes, (*Model).verifyPlanes},
	{PartTree, (*Model).verifyTree},
}

// Verify returns the model's flaws, at most one for each part of each node. Retail
// rooms have none; models from modders' tools often have stale bounds.
func (m *Model) Verify() []Flaw {
	var flaws []Flaw
	note := func(part Part, node, reason string) {
		if reason != "" {
			flaws = append(flaws, Flaw{part, node, reason})
		}
	}
	for i := range m.Nodes {
		n := &m.Nodes[i]
		note(PartController, n.Name, m.verifyControllers(n))
		if n.Mesh == nil || n.Kind == KindSaber { // the engine makes a blade's faces
			continue
		}
		for _, c := range meshChecks {
			note(c.part, n.Name, c.check(m, n.Mesh))
		}
	}
	for _, a := range m.Animations {
		if m.body.u32(a.at) != signaturesOf[m.Game].animation[0] {
			note(PartSignature, a.Name, "is an animation for another game than its model")
		}
	}
	note(PartWinding, m.Name, m.verifyWinding())
	return flaws
}

func (m *Model) verifyControllers(n *Node) string {
	for c := range m.body.controllers(&n.header) {
		switch {
		case !c.fits(&n.header):
			return "has a controller whose values lie outside its data"
		case c.count > 1:
		case c.isPosition() && !within(geom.Distance(m.body.vector(c.values), n.Position), slack):
			return "has one position in its header and another in its controller"
		case c.isOrientation() && !within(1-math.Abs(m.body.orientation(c, 0).Normalize().Dot(n.Orientation.Normalize())), 1e-3):
			return "has one orientation in its header and another in its controller"
		}
	}
	return ""
}

// within is false for NaN.
func within(difference, limit float64) bool { return math.Abs(difference) <= limit }

func (m *Model) verifySignature(mesh *Mesh) string {
	own := &signaturesOf[m.Game]
	if first := m.body.u32(mesh.at); first != own.mesh[0] && first != own.skin[0] && first != own.dangly[0] {
		return "is a mesh for another game than its model"
	}
	return ""
}

func (m *Model) verifyPositions(mesh *Mesh) string {
	data, step := mesh.positions()
	for i := range len(mesh.copied) / vectorSize {
		copied := mesh.copied[i*vectorSize:][:vectorSize]
		if !bytes.HasPrefix(data[i*step:], copied) && !within(geom.Distance(copied.vector(0), mesh.Position(i)), slack) {
			return fmt.Sprintf("has vertex %d at one place in the MDL and at another in the MDX", i)
		}
	}
	return ""
}

func (m *Model) verifyIndices(mesh *Mesh) string {
	if !mesh.Drawn || mesh.FaceCount == 0 {
		return ""
	}
	if mesh.indices.count != 3*mesh.FaceCount {
		return fmt.Sprintf("draws %d triangles, but has %d faces", mesh.indices.count/3, mesh.FaceCount)
	}
	for i := range mesh.FaceCount {
		at, v := mesh.indices.at+6*i, mesh.Face(i).Vertices
		drawn := [3]int{m.body.u16(at), m.body.u16(at + 2), m.body.u16(at + 4)}
		if drawn != v && drawn != [3]int{v[1], v[2], v[0]} && drawn != [3]int{v[2], v[0], v[1]} {
			return fmt.Sprintf("draws face %d with other vertices than it has", i)
		}
	}
	return ""
}

func (m *Model) verifyBounds(mesh *Mesh) string {
	box := m.body.box(mesh.at + meshBox).Grown(slack)
	center, radius := m.body.vector(mesh.at+meshCenter), m.body.float(mesh.at+meshRadius)*1.001+slack
	data, step := mesh.positions()
	for i := range mesh.VertexCount {
		x, y, z := data.xyz(i * step)
		switch dx, dy, dz := x-center[0], y-center[1], z-center[2]; {
		case !box.Contains(geom.Vec3{x, y, z}):
			return "reaches outside its bounding box"
		case !within(dx*dx+dy*dy+dz*dz, radius*radius):
			return "reaches outside its bounding sphere"
		}
	}
	return ""
}

// corners returns face i in the node's space.
func (m *Mesh) corners(i int) (t geom.Triangle) {
	data, step := m.positions()
	a, b, c := m.Corners(i)
	t[0][0], t[0][1], t[0][2] = data.xyz(a * step)
	t[1][0], t[1][1], t[1][2] = data.xyz(b * step)
	t[2][0], t[2][1], t[2][2] = data.xyz(c * step)
	return t
}

// verifyPlanes passes over slivers, whose planes rounding can turn anywhere.
func (m *Model) verifyPlanes(mesh *Mesh) string {
	const sliver = 1e-3 // square metres
	wrong := 0
	for i := range mesh.FaceCount {
		t := mesh.corners(i)
		if t.Area() < sliver {
			continue
		}
		normal := mesh.faces.vector(i * faceSize)
		off := normal.Dot(t[0]) + mesh.faces.float(i*faceSize+faceDistance)
		if !within(1-normal.Dot(t.Normal()), 0.1) || !within(off, 5*slack) {
			wrong++
		}
	}
	if wrong == 0 {
		return ""
	}
	return fmt.Sprintf("has %d of %d faces whose planes do not fit their corners", wrong, mesh.FaceCount)
}

// verifyWinding judges the model as a whole, since artists bend single normals
// on purpose. A sample of each mesh is enough for that.
func (m *Model) verifyWinding() string {
	const sample = 32
	with, against := 0, 0
	for mesh := range m.Meshes() {
		if !mesh.Drawn || !mesh.HasNormals() {
			continue
		}
		for i := 0; i < mesh.FaceCount; i += 1 + mesh.FaceCount/sample {
			if d := mesh.corners(i).Normal().Dot(mesh.Normal(mesh.Face(i).Vertices[0])); d > 0 {
				with++
			} else if d < 0 {
				against++
			}
		}
	}
	if against > with {
		return "is inside out: most of its faces look away from their normals"
	}
	return ""
}

func (m *Model) verifyTree(mesh *Mesh) string {
	if mesh.Node.Kind != KindCollision {
		return ""
	}
	reached := make([]bool, mesh.FaceCount)
	for _, place := range mesh.tree {
		at := int(place)
		box := m.body.box(at).Grown(slack)
		holds := func(inner geom.Box) bool { return box.Contains(inner.Min) && box.Contains(inner.Max) }
		if face := m.body.signed(at + treeFace); face >= mesh.FaceCount {
			return fmt.Sprintf("has a collision tree that names face %d of %d", face, mesh.FaceCount)
		} else if face >= 0 {
			if reached[face] = holds(mesh.corners(face).Box()); !reached[face] {
				return fmt.Sprintf("has a collision tree whose box misses face %d", face)
			}
		}
		for _, child := range []int{m.body.int(at + treeLeft), m.body.int(at + treeRight)} {
			if isSet(child) && !holds(m.body.box(child).Grown(-slack)) {
				return "has a collision tree with a box that reaches outside its parent's"
			}
		}
	}
	for face, found := range reached {
		if !found {
			return fmt.Sprintf("has a collision tree that leaves out face %d", face)
		}
	}
	return ""
}
