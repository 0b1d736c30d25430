// Package mdl reads, edits and writes the binary models of both games.
//
// A model is two files. The MDX holds the vertices; the MDL holds all else: a
// tree of nodes (meshes, lights, emitters, the collision mesh), animations, and
// a second copy of the positions.
//
// [Decode] checks the files and returns a view of them. [Model.Edit] and
// [Model.Files] patch a copy, so bytes that this package does not understand
// survive. [New] makes a model from nothing, and [Compile] from text. The
// Xbox's models are refused.
//
// The layout is that of real rooms and doors of both games; the names of fields
// follow KotorBlender and reone.
package mdl

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// A Model is a view of an MDL and its MDX. It is safe for concurrent use, and
// callers must not change it.
type Model struct {
	Name       string // inside the file; in published kits it is not the file's
	Game       res.Game
	Class      Class
	Supermodel string // in lower case; empty if there is none
	Nodes      []Node // the root first, and each parent before its children
	Animations []Animation

	mdl, mdx  []byte
	body      block    // mdl without its prefix
	nameTable table    // offsets of the nodes' names
	pointers  []uint32 // the place of every offset in body
	slots     []slot   // the place of every name of another resource
	variants  variants
}

// A Class says what a model is for.
type Class uint8

// The classes that areas use. Rooms have either of the first two.
const (
	ClassOther     Class = 0
	ClassEffect    Class = 1
	ClassCharacter Class = 4
	ClassDoor      Class = 8
	ClassPlaceable Class = 32
)

// A Kind says what a node is.
type Kind uint16

const (
	flagNode Kind = 1 << iota
	flagLight
	flagEmitter
	_
	flagReference
	flagMesh
	flagSkin
	_
	flagDangly
	flagCollision
	_
	flagSaber
)

// The kinds of node.
const (
	KindDummy     = flagNode
	KindLight     = flagNode | flagLight
	KindEmitter   = flagNode | flagEmitter
	KindReference = flagNode | flagReference // shows another model
	KindMesh      = flagNode | flagMesh
	KindSkin      = KindMesh | flagSkin
	KindDangly    = KindMesh | flagDangly    // sways in the wind
	KindCollision = KindMesh | flagCollision // a room's walkmesh again, with a tree
	KindSaber     = KindMesh | flagSaber
)

// A Node is one part of a model, at rest.
type Node struct {
	Name        string
	Kind        Kind
	Parent      int        // index in Model.Nodes; -1 for the root
	Position    geom.Vec3  // relative to the parent
	Orientation mgl64.Quat // relative to the parent
	Transform   Transform  // from the node's space to the model's

	Mesh      *Mesh  // nil unless the kind is one of the meshes
	Light     *Light // nil unless the kind is KindLight
	Reference string // the model that a KindReference shows, in lower case

	header
	isPortal bool
}

// portalName is the node that the engine cuts off a door, with all below it,
// unless the door leads to another area.
const portalName = "trans"

// IsPortal reports whether the node is a part of a door that shows only where
// the door leads to another area.
func (n *Node) IsPortal() bool { return n.isPortal }

// A header is where a node lies, in the model's tree or in an animation's.
type header struct {
	at          int
	nameIndex   int
	controllers table
	data        table // the controllers' floats
}

// A Light shines on creatures, doors and meshes without a lightmap.
type Light struct {
	Color      geom.Vec3 // red, green and blue, from 0 to 1
	Radius     float64
	Multiplier float64
}

// An Animation moves some of a model's nodes.
type Animation struct {
	Name   string
	Start  string  // the name of the node below which it plays
	Length float64 // seconds

	at    int
	nodes []header
}

// A Transform takes points from a node's space to the model's.
type Transform struct {
	Axes   mgl64.Mat3 // turns and scales
	Origin geom.Vec3
}

// Point returns where p lies in the model.
func (t *Transform) Point(p geom.Vec3) geom.Vec3 { return t.Axes.Mul3x1(p).Add(t.Origin) }

// Direction returns the unit vector along which v points in the model.
func (t *Transform) Direction(v geom.Vec3) geom.Vec3 { return geom.Unit(t.Axes.Mul3x1(v)) }

// child returns the transform of a node that hangs below t.
func (t *Transform) child(position geom.Vec3, orientation mgl64.Quat, scale float64) Transform {
	return Transform{t.Axes.Mul3(orientation.Normalize().Mat4().Mat3().Mul(scale)), t.Point(position)}
}

// MDL returns the bytes of the first file. Callers must not change them.
func (m *Model) MDL() []byte { return m.mdl }

// MDX returns the bytes of the second file, or nil for a model from [Inspect].
// Callers must not change them.
func (m *Model) MDX() []byte { return m.mdx }

// MDXSize returns how long the model's MDX must be, so that one who has only
// inspected the MDL can tell a wrong MDX without reading it.
func (m *Model) MDXSize() int64 { return int64(block(m.mdl).int(8)) }

// Meshes yields every mesh, drawn or not, in the order of the nodes.
func (m *Model) Meshes() iter.Seq[*Mesh] {
	return func(yield func(*Mesh) bool) {
		for i := range m.Nodes {
			if mesh := m.Nodes[i].Mesh; mesh != nil && !yield(mesh) {
				return
			}
		}
	}
}

// Collision returns a room's own copy of its walkmesh, or nil if it has none.
func (m *Model) Collision() *Mesh {
	for mesh := range m.Meshes() {
		if mesh.Node.Kind == KindCollision {
			return mesh
		}
	}
	return nil
}

// Box returns the smallest box around the drawn meshes, in the model's space, but
// for a door's portal. It is measured at each call, as the box in the file's header is not real.
func (m *Model) Box() geom.Box {
	box := geom.BoxOf()
	for mesh := range m.Meshes() {
		if mesh.Drawn && !mesh.Node.isPortal {
			box.Join(mesh.Box())
		}
	}
	return box
}
