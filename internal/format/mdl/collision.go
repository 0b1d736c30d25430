package mdl

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
)

const collisionName = "walkmesh"

// collisionMesh returns a walkmesh as the mesh of a collision node, without the
// vertices that no face uses.
func collisionMesh(walkmesh *bwm.Mesh) *MeshSpec {
	mesh := &MeshSpec{Name: collisionName, Hidden: true, Faces: make([]Face, len(walkmesh.Faces)), Vertices: make([]Vertex, 0, len(walkmesh.Vertices))}
	index := slices.Repeat([]int{-1}, len(walkmesh.Vertices))
	for i, face := range walkmesh.Faces {
		mesh.Faces[i].Material = int(face.Material)
		for k, v := range face.Vertices {
			if index[v] < 0 {
				index[v] = len(mesh.Vertices)
				mesh.Vertices = append(mesh.Vertices, Vertex{Position: walkmesh.Vertices[v]})
			}
			mesh.Faces[i].Vertices[k] = index[v]
		}
	}
	return mesh
}

func hasFaces(walkmesh *bwm.Mesh) bool { return walkmesh != nil && len(walkmesh.Faces) > 0 }

func checkCollision(walkmesh *bwm.Mesh) error {
	if walkmesh != nil && max(len(walkmesh.Faces), len(walkmesh.Vertices)) > MaxVertices {
		return fmt.Errorf("its walkmesh has more than %d vertices or faces", MaxVertices)
	}
	return nil
}

// A collisionEdit replaces the mesh of a model's collision node.
type collisionEdit struct {
	old  *Mesh
	body block  // the mesh's header and its tables, with offsets that count from the header
	rows splice // of the MDX
}

func (e *edit) planCollision(walkmesh *bwm.Mesh) error {
	if e.from.mdx == nil {
		return errors.New("a collision node cannot be replaced without the MDX")
	}
	if err := checkCollision(walkmesh); err != nil {
		return fmt.Errorf("model %s: %w", e.from.Name, err)
	}
	if e.from.Collision() == nil {
		var err error
		if e.from, err = e.from.withCollisionNode(); err != nil {
			return err
		}
	}
	old, mesh := e.from.Collision(), collisionMesh(walkmesh)
	unplace, node := e.placement.Inverse().Frame(), &old.Node.Transform
	toNode := node.Axes.Inv()
	for i := range mesh.Vertices {
		p := &mesh.Vertices[i].Position
		*p = toNode.Mul3x1(unplace.Point(*p).Sub(node.Origin))
	}
	w := e.from.writer()
	w.mesh(mesh.local(), KindCollision)
	e.collision = &collisionEdit{old, w.body, e.from.rowsOf(old)}
	e.collision.rows.inserted = w.mdx
	e.splices.add(old.at, old.end+collisionSize-old.at, w.body)
	e.from.removeTables(old, &e.splices)
	return nil
}

func (m *Model) writer() *writer {
	return &writer{spec: &Spec{Game: m.Game}, signatures: &signaturesOf[m.Game]}
}

// rowsOf returns the stretch of the MDX that only this mesh uses. If there is
// none, it is the empty one at the end.
func (m *Model) rowsOf(mesh *Mesh) splice {
	end := len(m.mdx)
	for other := range m.Meshes() {
		switch {
		case other == mesh || other.rows == nil:
		case other.rowsAt > mesh.rowsAt:
			end = min(end, other.rowsAt)
		case other.rowsAt+len(other.rows) > mesh.rowsAt:
			return splice{at: len(m.mdx)}
		}
	}
	if mesh.rows == nil {
		return splice{at: len(m.mdx)}
	}
	return splice{at: mesh.rowsAt, removed: end - mesh.rowsAt}
}

// removeTables adds the splices that cut out the bulk of a collision mesh.
func (m *Model) removeTables(mesh *Mesh, list *splices) {
	remove := func(at, size int) {
		if size > 0 {
			list.add(at, size, nil)
		}
	}
	remove(m.body.int(mesh.at+meshFaces), len(mesh.faces))
	remove(m.body.int(mesh.at+meshPositions+k2Extra(m.Game)), len(mesh.copied))
	remove(mesh.indices.at, 2*mesh.indices.count)
	for nodes := slices.Compact(slices.Sorted(slices.Values(mesh.tree))); len(nodes) > 0; {
		run := 1
		for run < len(nodes) && nodes[run] == nodes[run-1]+treeSize {
			run++
		}
		remove(int(nodes[0]), run*treeSize)
		nodes = nodes[run:]
	}
}

func (e *edit) applyCollision(mdl []byte) {
	c := e.collision
	if c == nil {
		return
	}
	out, extra := whole(mdl), k2Extra(e.from.Game)
	at := e.splices.moved(c.old.at)
	copy(out[at:], c.body)
	out.relocateCollision(at, at, extra, c.rows.at)

	growth := len(c.rows.inserted) - c.rows.removed
	for mesh := range e.from.Meshes() {
		if mesh != c.old && mesh.rows != nil && mesh.rowsAt >= c.rows.end() {
			out.setInt(e.splices.moved(mesh.at)+meshRows+extra, mesh.rowsAt+growth)
		}
	}
	block(mdl).setInt(8, len(e.from.mdx)+growth)
	out.setInt(modelMDXSize, len(e.from.mdx)+growth)
}

// relocateCollision adds origin to every offset of the collision mesh whose
// header is at a place, and points it to its rows in the MDX.
func (b block) relocateCollision(at, origin, extra, rows int) {
	relocate := func(pointer int) int {
		b.setInt(pointer, b.int(pointer)+origin)
		return b.int(pointer)
	}
	for _, field := range [...]int{meshFaces, meshIndexCounts, meshCounters, meshPositions + extra} {
		relocate(at + field)
	}
	relocate(relocate(at + meshIndexLists))
	tree := relocate(at + meshSize + extra)
	for i := range 2*b.int(at+meshFaces+4) - 1 {
		if node := tree + i*treeSize; b.signed(node+treeFace) < 0 {
			relocate(node + treeLeft)
			relocate(node + treeRight)
		}
	}
	b.setInt(at+meshRows+extra, rows)
}

// withCollisionNode returns the model with a collision node of one empty face,
// as the root's last child.
func (m *Model) withCollisionNode() (*Model, error) {
	return m.withNodes(collisionMesh(&bwm.Mesh{Vertices: []geom.Vec3{{}}, Faces: []bwm.Face{{}}}).part(KindCollision))
}

// mdx returns the changed MDX.
func (e *edit) mdx() chunks {
	if c := e.collision; c != nil {
		return chunks{e.from.mdx[:c.rows.at], c.rows.inserted, e.from.mdx[c.rows.end():]}
	}
	return chunks{e.from.mdx}
}

// chunks is a [res.Data] that is not copied together until it must be, so that
// the placements of a model share most of its MDX.
type chunks [][]byte

func (p chunks) joined() []byte {
	if len(p) == 1 {
		return p[0]
	}
	return slices.Concat(p...)
}

// Size implements [res.Data].
func (p chunks) Size() (size int64, _ error) {
	for _, chunk := range p {
		size += int64(len(chunk))
	}
	return size, nil
}

// Bytes implements [res.Data].
func (p chunks) Bytes() ([]byte, error) { return p.joined(), nil }

// WriteTo implements [res.Data].
func (p chunks) WriteTo(w io.Writer) (written int64, err error) {
	for _, chunk := range p {
		n, err := w.Write(chunk)
		if written += int64(n); err != nil {
			return written, err
		}
	}
	return written, nil
}
