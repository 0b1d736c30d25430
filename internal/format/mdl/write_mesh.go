package mdl

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
)

func (m *MeshSpec) part(kind Kind) *part {
	p := &part{name: m.Name, kind: kind, position: m.Pivot, write: func(w *writer) { w.mesh(m.local(), kind) }}
	if kind == KindMesh {
		p.properties = []property{
			fixed(controlScale, 1), fixed(controlMeshAlpha, 1-m.Transparency), fixed(controlMeshGlow, m.Glow[:]...),
		}
	}
	return p
}

// local returns the mesh as it is stored: about its pivot, rounded, and with
// every normal. All that is derived from it then fits the stored numbers.
func (m MeshSpec) local() *MeshSpec {
	given := m.Vertices
	m.Vertices = slices.Clone(given)
	for i := range m.Vertices {
		v := &m.Vertices[i]
		v.Position = geom.From32(geom.To32(v.Position.Sub(m.Pivot)))
		dropDust(v.Position[:])
		dropDust(v.UV[:])
		dropDust(v.LightmapUV[:])
	}
	for i, face := range m.Faces {
		for _, v := range face.Vertices {
			if given[v].Normal == (geom.Vec3{}) {
				m.Vertices[v].Normal = m.Vertices[v].Normal.Add(m.triangle(i).Normal())
			}
		}
	}
	for i := range m.Vertices {
		m.Vertices[i].Normal = cmp.Or(geom.Unit(m.Vertices[i].Normal), geom.Vec3{0, 0, 1})
		dropDust(m.Vertices[i].Normal[:])
	}
	return &m
}

// dropDust zeroes what is left of a sum that should have cancelled. Processors
// that fuse a*b+c leave other dust, and near zero even 32 bits would show it.
func dropDust(values []float64) {
	const dust = 1e-9
	for i, value := range values {
		if -dust < value && value < dust {
			values[i] = 0
		}
	}
}

func (m *MeshSpec) triangle(face int) geom.Triangle {
	v := m.Faces[face].Vertices
	return geom.Triangle{m.Vertices[v[0]].Position, m.Vertices[v[1]].Position, m.Vertices[v[2]].Position}
}

// neighbours returns the face across each edge, or noNeighbour. Faces meet where
// their corners lie together, even if the vertices differ in normal or UV.
func (m *MeshSpec) neighbours() []int32 {
	place := m.places()
	across := slices.Repeat([]int32{noNeighbour}, 3*len(m.Faces))
	// The edges that start at a place and have no neighbour yet form a linked list.
	latest, before := slices.Repeat([]int32{-1}, len(place)), make([]int32, len(across))
	end := func(edge int32) int32 { return place[m.Faces[edge/3].Vertices[(edge+1)%3]] }
	for edge := range int32(len(across)) {
		from, link := place[m.Faces[edge/3].Vertices[edge%3]], &latest[end(edge)]
		for tries := 0; *link >= 0 && end(*link) != from && tries < mostFan; tries++ {
			link = &before[*link]
		}
		if other := *link; other >= 0 && end(other) == from && other/3 != edge/3 {
			across[edge], across[other], *link = other/3, edge/3, before[other]
		} else {
			before[edge], latest[from] = latest[from], edge
		}
	}
	return across
}

// mostFan bounds the search among the edges at one place.
const mostFan = 256

// places returns for each vertex the first that lies where it does.
func (m *MeshSpec) places() []int32 {
	first, place := make(map[[3]uint32]int32, len(m.Vertices)/2), make([]int32, len(m.Vertices))
	for i := range m.Vertices {
		var key [3]uint32
		for k, c := range geom.To32(m.Vertices[i].Position) {
			key[k] = math.Float32bits(c + 0) // the sum turns -0 into 0
		}
		number, known := first[key]
		if !known {
			number, first[key] = int32(i), int32(i)
		}
		place[i] = number
	}
	return place
}

// sizes returns about how many bytes the mesh takes in the MDL and in the MDX, but for a tree.
func (m *MeshSpec) sizes() (mdl, mdx int) {
	const headers, row = 640, 40
	return headers + len(m.Faces)*(faceSize+6) + len(m.Vertices)*vectorSize, (len(m.Vertices) + 2) * row
}

func (w *writer) mesh(m *MeshSpec, kind Kind) {
	const unknown, unknownByte = 212, 224 // the same in every real mesh
	extra := k2Extra(w.spec.Game)
	if size, _ := m.sizes(); kind == KindCollision {
		w.body = slices.Grow(w.body, size+2*len(m.Faces)*treeSize)
	}
	at := w.reserve(meshSize + extra)
	b := w.body
	b.setSignature(at, w.signatures.mesh)
	b.setVector(at+meshDiffuse, geom.Vec3{1, 1, 1})
	b.setVector(at+meshAmbient, geom.Vec3{1, 1, 1})
	b.setInt(at+meshTransparency, m.TransparencyHint)
	b.setName(at+meshTexture, nameSize, cmp.Or(m.Texture, noName))
	b.setName(at+meshLightmap, nameSize, m.Lightmap)
	b.setInt(at+unknown, -1)
	b.setInt(at+unknown+4, -1)
	b[at+unknownByte] = 3
	b.setU16(at+meshVertexCount, len(m.Vertices))
	b.setFlag(at+meshLightmapped, m.Lightmap != "")
	b.setFlag(at+meshBackground, m.Background)
	b.setFlag(at+meshRender, !m.Hidden)
	copy(b[at+meshK2Fields:], k2Fields[:extra])
	b.setInt(at+meshRows+extra, len(w.mdx))
	w.rows(at, m)
	w.bounds(at, m, extra)

	if kind == KindCollision {
		root := w.reserve(collisionSize)
		w.body.setInt(root, len(w.body))
		w.tree(m)
	}
	w.faces(at, m)
	w.vertices(at, m, extra)
}

func (w *writer) bounds(at int, m *MeshSpec, extra int) {
	box, radius, area := geom.BoxOf(), 0.0, 0.0
	for i := range m.Vertices {
		box.Add(m.Vertices[i].Position)
	}
	center := box.Center()
	for i := range m.Vertices {
		radius = max(radius, geom.Distance(m.Vertices[i].Position, center))
	}
	for i := range m.Faces {
		area += m.triangle(i).Area()
	}
	w.body.setBox(at+meshBox, box)
	w.body.setFloat(at+meshRadius, radius)
	w.body.setVector(at+meshCenter, center)
	w.body.setFloat(at+meshArea+extra, area)
}

func (w *writer) faces(at int, m *MeshSpec) {
	faces, across := w.array(at+meshFaces, len(m.Faces), faceSize), m.neighbours()
	for i, face := range m.Faces {
		record, triangle := w.body[faces+i*faceSize:], m.triangle(i)
		// Products of rounded numbers are exact, so all processors agree on the distance.
		normal := geom.From32(geom.To32(triangle.Normal()))
		dropDust(normal[:])
		record.setVector(0, normal)
		record.setFloat(faceDistance, -normal.Dot(triangle[0]))
		record.setInt(faceMaterial, face.Material)
		for k, v := range face.Vertices {
			record.setU16(faceNeighbours+2*k, int(across[3*i+k]))
			record.setU16(faceVertices+2*k, v)
		}
	}
}

// vertices writes the MDL's copy of the positions, and the index list.
func (w *writer) vertices(at int, m *MeshSpec, extra int) {
	count := w.array(at+meshIndexCounts, 1, 4)
	positions := w.reserve(len(m.Vertices) * vectorSize)
	list := w.array(at+meshIndexLists, 1, 4)
	counter := w.array(at+meshCounters, 1, 4)
	indices := w.reserve(len(m.Faces) * 6)

	w.meshes++
	w.body.setInt(count, 3*len(m.Faces))
	w.body.setInt(at+meshPositions+extra, positions)
	w.body.setInt(list, indices)
	w.body.setInt(counter, meshCounter(w.meshes))
	for i, v := range m.Vertices {
		w.body.setVector(positions+i*vectorSize, v.Position)
	}
	for i, face := range m.Faces {
		for k, v := range face.Vertices {
			w.body.setU16(indices+6*i+2*k, v)
		}
	}
}

// meshCounter returns the number that the game's compiler gave its nth mesh:
// 98 down to 0, then 100, 199 down to 101, 200, 399 down to 301, and so on.
func meshCounter(n int) int {
	hundreds := n / 100
	switch top := 100 << min(hundreds, 20); {
	case hundreds == 0:
		return 99 - n
	case n%100 == 0:
		return top - n
	default:
		return top - n%100
	}
}

// rows writes the mesh's vertices into the MDX, and their layout into its header.
func (w *writer) rows(at int, m *MeshSpec) {
	columns := []int{columnPosition, columnNormal, columnUV}
	if m.Lightmap != "" {
		columns = append(columns, columnLightmapUV)
	}
	for column := range columnCount {
		w.body.setInt(at+meshColumns+4*column, -1)
	}
	size, flags := 0, uint32(0)
	for _, column := range columns {
		w.body.setInt(at+meshColumns+4*column, size)
		size, flags = size+columnSizes[column], flags|columnFlags[column]
	}
	w.body.setInt(at+meshRowSize, size)
	w.body.setU32(at+meshRowFlags, flags)
	w.body.setU16(at+meshTextureCount, len(columns)-2)

	// A mesh ends with one more row, far away, and on a multiple of 16 bytes.
	first := len(w.mdx)
	w.mdx = append(w.mdx, make([]byte, (size*(len(m.Vertices)+1)+15)&^15)...)
	for i, v := range m.Vertices {
		row := w.mdx[first+i*size:]
		floats := [...]float64{
			v.Position[0], v.Position[1], v.Position[2], v.Normal[0], v.Normal[1], v.Normal[2],
			v.UV[0], v.UV[1], v.LightmapUV[0], v.LightmapUV[1],
		}
		for k, f := range floats[:size/4] {
			row.setFloat(4*k, f)
		}
	}
	w.mdx.setVector(first+len(m.Vertices)*size, geom.Vec3{1e7, 1e7, 1e7})
}

// treeMargin gives the box of a level face some height, as in retail trees.
const treeMargin = 0.01

func (w *writer) tree(m *MeshSpec) {
	boxes := make([]geom.Box, len(m.Faces))
	for i := range boxes {
		boxes[i] = m.triangle(i).Box().Grown(treeMargin)
	}
	tree := bvh.New(boxes)
	first := w.reserve(len(tree) * treeSize)
	for i, node := range tree {
		record := w.body[first+i*treeSize:]
		record.setBox(0, node.Box)
		record.setInt(treeFace, int(node.Item))
		if node.Item < 0 {
			record.setInt(treeLeft, first+int(node.Left)*treeSize)
			record.setInt(treeRight, first+int(node.Right)*treeSize)
			record.setInt(treePlane, planeX<<node.Axis)
		}
	}
}
