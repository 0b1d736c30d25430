package mdl

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A FaceChange takes some faces out of a mesh, and puts others in their place.
type FaceChange struct {
	Mesh   *Mesh // of the model
	Remove []int
	// Add is in the model's space. It becomes a mesh of its own that has the old
	// one's textures, colours and settings.
	Add MeshSpec
}

// The stretches of a mesh header that say how it looks: its colours, and how its texture slides.
var meshLooks = [...][2]int{{meshDiffuse, meshTexture}, {232, meshRowSize}}

// WithFaces returns the model after changes to its faces, and with more meshes.
// All else keeps its bytes.
func (m *Model) WithFaces(changes []FaceChange, meshes []MeshSpec) (*Model, error) {
	if m.mdx == nil {
		return nil, errors.New("faces cannot be changed without the MDX")
	}
	mdl := slices.Clone(m.mdl)
	var parts []*part
	var errs []error
	for _, c := range changes {
		c.Mesh.removeFaces(whole(mdl), c.Remove)
		if len(c.Add.Faces) > 0 {
			parts, errs = append(parts, m.partLike(c.Mesh, c.Add)), append(errs, c.Add.check())
		}
	}
	for i := range meshes {
		if len(meshes[i].Faces) > 0 {
			parts, errs = append(parts, meshes[i].part(KindMesh)), append(errs, meshes[i].check())
		}
	}
	if err := cmp.Or(errs...); err != nil {
		return nil, fmt.Errorf("model %s: %w", m.Name, err)
	}
	trimmed, err := decode(mdl, m.mdx)
	if err != nil || len(parts) == 0 {
		return trimmed, err
	}
	return trimmed.withNodes(parts...)
}

// removeFaces closes up the faces and the index list in out, a copy of the model's body.
func (m *Mesh) removeFaces(out block, remove []int) {
	numbers := make([]int, m.FaceCount)
	for _, face := range remove {
		numbers[face] = noNeighbour
	}
	kept := 0
	for face := range numbers {
		if numbers[face] != noNeighbour {
			numbers[face], kept = kept, kept+1
		}
	}
	if kept == 0 { // no real mesh is empty
		out[m.at+meshRender] = 0
		return
	}
	faces, hasIndices := out[out.int(m.at+meshFaces):], m.indices.count == 3*m.FaceCount
	for face, number := range numbers {
		if number == noNeighbour {
			continue
		}
		record := faces[number*faceSize:]
		copy(record, m.faces[face*faceSize:][:faceSize])
		for k := range 3 {
			if neighbour := record.u16(faceNeighbours + 2*k); neighbour < len(numbers) {
				record.setU16(faceNeighbours+2*k, numbers[neighbour])
			}
		}
		if hasIndices {
			copy(out[m.indices.at+6*number:], record[faceVertices:][:6])
		}
	}
	out.setInt(m.at+meshFaces+4, kept)
	out.setInt(m.at+meshFaces+8, kept)
	if hasIndices {
		out.setInt(out.int(m.at+meshIndexCounts), 3*kept)
	}
}

// partLike returns a mesh node with the faces of spec and the looks of old.
func (m *Model) partLike(old *Mesh, spec MeshSpec) *part {
	spec.Texture, spec.Glow, spec.Transparency, spec.Background = old.Texture, old.Glow, 1-old.Alpha, old.Background
	if old.HasLightmapUVs() {
		spec.Lightmap = old.Lightmap
	}
	p := spec.part(KindMesh)
	write := p.write
	p.write = func(w *writer) {
		at := len(w.body)
		write(w)
		for _, stretch := range append(meshLooks[:], [2]int{meshK2Fields, meshK2Fields + k2Extra(m.Game)}) {
			copy(w.body[at+stretch[0]:], m.body[old.at+stretch[0]:old.at+stretch[1]])
		}
	}
	return p
}

// withNodes returns the model with more nodes, as the root's last children.
func (m *Model) withNodes(parts ...*part) (*Model, error) {
	root, names := m.Nodes[0].at, m.nameTable
	if names.count+len(parts) >= MaxNodes {
		return nil, fmt.Errorf("model %s would have more than %d nodes", m.Name, MaxNodes)
	}
	children := table{m.body.int(root + nodeChildren), m.body.int(root + nodeChildren + 4)}
	lastName := m.nameAt(names.count - 1)
	namesEnd := lastName + bytes.IndexByte(m.body[lastName:], 0) + 1
	var packed []byte
	nameOffsets := make([]int, len(parts))
	for i, p := range parts {
		p.number, nameOffsets[i] = names.count+i, len(packed)
		packed = append(append(packed, cmp.Or(p.name, fmt.Sprintf("part%d", p.number))...), 0)
	}
	var list splices
	list.add(names.at+4*names.count, 0, make([]byte, 4*len(parts)))
	list.add(namesEnd, 0, packed)
	if children.count > 0 {
		list.add(children.at+4*children.count, 0, make([]byte, 4*len(parts)))
	}
	if err := list.settle(); err != nil {
		return nil, err
	}
	w := m.writer()
	w.body, w.mdx = list.apply(nil, m)[prefixSize:], slices.Clone(m.mdx)
	for range m.Meshes() {
		w.meshes++
	}
	root, names.at, children.at = list.moved(root), list.moved(names.at), list.moved(children.at)
	if children.count == 0 {
		children.at = w.reserve(4 * len(parts))
	}
	for i, p := range parts {
		w.body.setInt(names.at+4*(names.count+i), list.moved(namesEnd-1)+1+nameOffsets[i])
		w.body.setInt(children.at+4*(children.count+i), len(w.body))
		w.node((&part{}).adopt(p), 0, root)
	}
	extend := func(array int, t table) {
		w.body.setInt(array, t.at)
		w.body.setInt(array+4, t.count+len(parts))
		w.body.setInt(array+8, t.count+len(parts))
	}
	extend(modelNames, names)
	extend(root+nodeChildren, children)
	w.body.setInt(headerNodeCount, w.body.int(headerNodeCount)+len(parts))
	w.body.setInt(modelMDXSize, len(w.mdx))
	return decode(w.files())
}
