package mdl

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// k2Extra returns how much longer a mesh header is in this game than in K1.
func k2Extra(game res.Game) int {
	if game == res.K2 {
		return len(k2Fields)
	}
	return 0
}

func (d *decoder) mesh(n *Node, at int) {
	extra := k2Extra(d.Game)
	if !d.fits("a mesh", at, meshSize+extra) {
		return
	}
	b := d.body
	faces := d.array("faces", at+meshFaces, faceSize)
	m := &Mesh{
		Drawn:            b[at+meshRender] != 0 && n.Kind != KindCollision && faces.count > 0,
		Background:       b[at+meshBackground] != 0,
		Diffuse:          realOrZero(b.vector(at + meshDiffuse)),
		Ambient:          realOrZero(b.vector(at + meshAmbient)),
		Glow:             b.color(&n.header, controlMeshGlow),
		Alpha:            b.scalar(&n.header, controlMeshAlpha),
		TransparencyHint: b.int(at + meshTransparency),
		VertexCount:      b.u16(at + meshVertexCount),
		FaceCount:        faces.count,
		at:               at,
		end:              at + meshSize + extra,
		faces:            b[faces.at:][:faces.count*faceSize],
	}
	n.Mesh = m
	m.Texture = d.slot(n, RoleTexture, at+meshTexture, nameSize)
	m.Lightmap = d.slot(n, RoleLightmap, at+meshLightmap, nameSize)
	d.indexList(m)
	if copied := d.pointer(at + meshPositions + extra); isSet(copied) {
		t := d.table("vertices", copied, m.VertexCount, vectorSize)
		m.copied = b[t.at:][:t.count*vectorSize]
	}
	if n.Kind != KindSaber {
		d.rows(n, b.int(at+meshRows+extra))
	}
	d.meshKind(n)
	if d.r.Err() == nil {
		d.checkGeometry(n)
	}
}

// isSet reports whether an offset that has no count leads anywhere.
func isSet(offset int) bool { return offset != 0 && uint32(offset) != math.MaxUint32 }

func realOrZero(v geom.Vec3) geom.Vec3 {
	if !geom.InReach(v) {
		return geom.Vec3{}
	}
	return v
}

func (d *decoder) indexList(m *Mesh) {
	counts := d.array("index counts", m.at+meshIndexCounts, 4)
	lists := d.array("index lists", m.at+meshIndexLists, 4)
	d.pointer(m.at + meshCounters)
	for i := range lists.count {
		if list := d.pointer(lists.at + 4*i); i == 0 && counts.count > 0 {
			m.indices = d.table("indices", list, d.body.int(counts.at), 2)
		}
	}
}

// rows finds the mesh's vertices in the MDX.
func (d *decoder) rows(n *Node, at int) {
	m := n.Mesh
	m.rowsAt, m.rowSize = at, d.body.int(m.at+meshRowSize)
	if d.mdx == nil || m.VertexCount == 0 || m.rowSize == 0 {
		return
	}
	size := m.VertexCount * m.rowSize
	if at > len(d.mdx) || size > len(d.mdx)-at {
		d.failf(m.at, "the vertices of mesh %q lie outside the MDX", n.Name)
	}
	// Exporters leave 0 as well as -1 for a column that is absent, so the flags count too.
	flags := d.body.u32(m.at + meshRowFlags)
	for column, flag := range columnFlags {
		place := d.body.signed(m.at + meshColumns + 4*column)
		if place < 0 || flags&flag == 0 && (place == 0 || place+columnSizes[column] > m.rowSize) {
			place = -1
		} else if place+columnSizes[column] > m.rowSize {
			d.failf(m.at, "the vertices of mesh %q are too short for what they hold", n.Name)
		}
		m.columns[column] = place
	}
	if d.claim(m.at, size) {
		m.rows = d.mdx[at : at+size]
	}
}

// meshKind reads the header that follows the mesh's.
func (d *decoder) meshKind(n *Node) {
	m, at := n.Mesh, n.Mesh.end
	switch {
	case n.Kind == KindSkin && d.fits("a skin", at, skinSize):
		d.pointer(at)
		d.pointer(at + skinBoneMap)
		d.array("bone orientations", at+skinOrientations, quaternionSize)
		d.array("bone positions", at+skinPositions, vectorSize)
		d.pointer(at + skinConstants)
	case n.Kind == KindDangly && d.fits("a dangly mesh", at, danglySize):
		d.pointer(at)
		if positions := d.pointer(at + danglyPositions); isSet(positions) {
			d.table("vertices", positions, m.VertexCount, vectorSize)
		}
	case n.Kind == KindSaber && d.fits("a blade", at, saberSize):
		d.table("vertices", d.pointer(at), m.VertexCount, vectorSize)
		d.pointer(at + 4)
		d.table("normals", d.pointer(at+saberNormals), m.VertexCount, vectorSize)
	case n.Kind == KindCollision && d.fits("a collision mesh", at, collisionSize):
		m.tree = make([]uint32, 0, 2*m.FaceCount)
		d.tree(m, d.pointer(at), 0)
	}
}

// tree notes the place of every node of a collision tree. Whether the tree is
// right is for Verify to say.
func (d *decoder) tree(m *Mesh, at, depth int) {
	if depth > MaxDepth {
		d.failf(at, "its collision tree loops, or is more than %d deep", MaxDepth)
	}
	if !isSet(at) || !d.fits("the collision tree", at, treeSize) {
		return
	}
	m.tree = append(m.tree, uint32(at))
	d.tree(m, d.pointer(at+treeLeft), depth+1)
	d.tree(m, d.pointer(at+treeRight), depth+1)
}

// checkGeometry makes sure that every face and position can be used unchecked.
func (d *decoder) checkGeometry(n *Node) {
	m := n.Mesh
	if m.VertexCount > 0 && m.copied == nil && !m.has(columnPosition) {
		if d.mdx != nil {
			d.failf(m.at, "mesh %q has no positions", n.Name)
		}
		m.VertexCount, m.FaceCount = 0, 0 // they are in the MDX alone
		return
	}
	for at := faceVertices; at < len(m.faces); at += faceSize {
		if v := max(m.faces.u16(at), m.faces.u16(at+2), m.faces.u16(at+4)); v >= m.VertexCount {
			d.failf(m.at, "a face of mesh %q uses vertex %d of %d", n.Name, v, m.VertexCount)
			return
		}
	}
	// Most vertices are so near that no turn can take them out of reach.
	t := &n.Transform
	near := (geom.Reach - t.Origin.Len()) / max(1, t.Axes.Col(0).Len()) / 2
	data, step := m.positions()
	for i := range m.VertexCount {
		if x, y, z := data.xyz(i * step); x*x+y*y+z*z < near*math.Abs(near) {
			continue
		}
		if p := m.Position(i); !isPivot(p) || !geom.InReach(t.Point(p)) {
			d.failf(m.at, "vertex %d of mesh %q lies at no real place", i, n.Name)
			return
		}
	}
}
