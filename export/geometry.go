package export

import (
	"cmp"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// yUp takes a vector from the game's space, where Z is up, to glTF's, where Y is.
func yUp(v geom.Vec3) [3]float32 { return geom.To32(geom.Vec3{v[0], v[2], 0 - v[1]}) }

// A geometry is the vertices and triangles of one primitive, as glTF stores them.
type geometry struct {
	count              int // of vertices
	box                geom.Box
	positions, normals binio.Writer
	uvs                [2]binio.Writer // on the texture and on the lightmap
	indices            []int
}

func (g *geometry) addPosition(p geom.Vec3) {
	g.positions.Vec3(yUp(p))
	g.box.Add(geom.From32(yUp(p)))
	g.count++
}

// addUV turns V over: glTF counts from the top row.
func (g *geometry) addUV(set int, uv geom.Vec2) {
	g.uvs[set].F32(float32(uv[0]))
	g.uvs[set].F32(float32(1 - uv[1]))
}

func packMeshes(meshes []*scene.Mesh, textured, lightmapped bool) *geometry {
	g := &geometry{box: geom.BoxOf()}
	for _, mesh := range meshes {
		for i := range mesh.FaceCount() {
			c := mesh.Corners(i)
			g.indices = append(g.indices, g.count+c[0], g.count+c[1], g.count+c[2])
		}
		var derived []geom.Vec3
		for i := range mesh.VertexCount() {
			g.addPosition(mesh.Point(i))
			normal := mesh.Normal(i)
			if normal == (geom.Vec3{}) { // glTF allows only unit normals
				if derived == nil {
					derived = faceNormals(mesh)
				}
				normal = cmp.Or(derived[i], geom.Vec3{0, 0, 1})
			}
			g.normals.Vec3(yUp(normal))
			// The second set cannot be had without the first.
			if textured || lightmapped {
				g.addUV(0, mesh.UV(i))
			}
			if lightmapped {
				g.addUV(1, mesh.LightmapUV(i))
			}
		}
	}
	return g
}

// faceNormals returns for each vertex the normal of one of its faces.
func faceNormals(mesh *scene.Mesh) []geom.Vec3 {
	normals := make([]geom.Vec3, mesh.VertexCount())
	for i := range mesh.FaceCount() {
		face := mesh.Face(i)
		for _, vertex := range face.Corners {
			normals[vertex] = cmp.Or(normals[vertex], face.Triangle.Normal())
		}
	}
	return normals
}

func packWalkmesh(walkmesh *bwm.Mesh, faces []bwm.Face) *geometry {
	g := &geometry{box: geom.BoxOf()}
	numbers := make([]int, len(walkmesh.Vertices)) // each used vertex's index, plus 1
	for _, face := range faces {
		for _, vertex := range face.Vertices {
			if numbers[vertex] == 0 {
				g.addPosition(walkmesh.Vertices[vertex])
				numbers[vertex] = g.count
			}
			g.indices = append(g.indices, numbers[vertex]-1)
		}
	}
	return g
}

func (d *gltfDocument) addPrimitive(g *geometry, material int) gltfPrimitive {
	p := gltfPrimitive{Attributes: map[string]int{}, Material: material}
	attribute := func(name, kind string, content []byte) {
		if len(content) > 0 {
			p.Attributes[name] = add(&d.Accessors, gltfAccessor{View: d.addView(content, glVertices), ComponentType: glFloat, Count: g.count, Type: kind})
		}
	}
	attribute("POSITION", "VEC3", g.positions)
	attribute("NORMAL", "VEC3", g.normals)
	attribute("TEXCOORD_0", "VEC2", g.uvs[0])
	attribute("TEXCOORD_1", "VEC2", g.uvs[1])
	low, high := geom.To32(g.box.Min), geom.To32(g.box.Max)
	positions := &d.Accessors[p.Attributes["POSITION"]]
	positions.Min, positions.Max = low[:], high[:]

	// The highest 16-bit index is reserved.
	indices, componentType := make(binio.Writer, 0, 2*len(g.indices)), glUnsignedShort
	if g.count > math.MaxUint16 {
		componentType = glUnsignedInt
	}
	for _, index := range g.indices {
		if componentType == glUnsignedInt {
			indices.Int(index)
		} else {
			indices.U16(uint16(index))
		}
	}
	p.Indices = add(&d.Accessors, gltfAccessor{View: d.addView(indices, glIndices), ComponentType: componentType, Count: len(g.indices), Type: "SCALAR"})
	return p
}
