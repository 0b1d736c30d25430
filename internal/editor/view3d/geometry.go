package view3d

import (
	"cmp"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A geometry is a shape's meshes, gathered into as few parts as can each be
// drawn with one call.
type geometry struct {
	id       string // of its buffers, which no look changes
	parts    []part
	textures []string // the names that the parts use, sorted
}

type part struct {
	partStyle
	meshes []*scene.Mesh
}

// A partStyle is what the meshes of one part have in common.
type partStyle struct {
	scene.Material
	// leaf marks what goes when a door opens.
	leaf bool
}

// newGeometry takes the model that a shape is of, if it is a row's.
func newGeometry(shape *scene.Shape, of *level.Model, door bool) *geometry {
	var leaves map[*scene.Mesh]bool
	if door {
		leaves = leavesOf(shape)
	}
	original, content := originalOf(shape, of)
	g := &geometry{}
	// Meshes that a look has made alike stay apart, so that the buffers stay as they were.
	index, partOf := map[[2]partStyle]int{}, make([]byte, 0, len(shape.Meshes))
	for m, mesh := range shape.Meshes {
		l := partStyle{drawable(mesh.Material), leaves[mesh]}
		key := [2]partStyle{l, {Material: drawable(original.Meshes[m].Material)}}
		i, known := index[key]
		if !known {
			i, index[key] = len(g.parts), len(g.parts)
			g.parts = append(g.parts, part{partStyle: l})
			g.textures = append(g.textures, l.Texture, l.Lightmap)
		}
		g.parts[i].meshes, partOf = append(g.parts[i].meshes, mesh), binary.AppendUvarint(partOf, uint64(i))
	}
	slices.Sort(g.textures)
	g.textures = slices.DeleteFunc(slices.Compact(g.textures), func(name string) bool { return name == "" })
	g.id = contentHash(func(w io.Writer) { _, _ = w.Write(append(partOf, content...)) }) // writing to a hash cannot fail
	return g
}

// originalOf returns a shape as it is without a look that leaves it all its meshes, and the hash of those.
func originalOf(shape *scene.Shape, of *level.Model) (*scene.Shape, string) {
	if of != nil {
		of = cmp.Or(of.Original, of)
		if original, err := scene.ShapeOf(of); err == nil && len(original.Meshes) == len(shape.Meshes) {
			content, _ := meshesIDOf(of)
			return original, content
		}
	}
	return shape, meshesID(shape)
}

var meshesIDOf = level.Derive(func(m *level.Model) (string, error) {
	shape, err := scene.ShapeOf(m)
	if err != nil {
		return "", err
	}
	return meshesID(shape), nil
})

func meshesID(shape *scene.Shape) string {
	whole := geometry{parts: []part{{meshes: shape.Meshes}}}
	return contentHash(func(w io.Writer) { _, _ = w.Write(whole.buffers()) })
}

// drawable returns a material with levels from 0 to 1, and without a colour
// that its texture hides, which would only keep meshes apart.
func drawable(m scene.Material) scene.Material {
	if m.Texture != "" {
		m.Diffuse = geom.Vec3{1, 1, 1}
	}
	for k := range 3 {
		m.Diffuse[k], m.Glow[k] = clampColor(m.Diffuse[k]), clampColor(m.Glow[k])
	}
	m.Alpha = clampColor(m.Alpha)
	return m
}

func clampColor(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return geom.Round(max(0, min(1, x)), 3)
}

func (p *part) indexCount() (count int) {
	for _, mesh := range p.meshes {
		count += 3 * mesh.FaceCount()
	}
	return count
}

func (p *part) box() geom.Box {
	box := geom.BoxOf()
	for _, mesh := range p.meshes {
		box.Join(mesh.Box)
	}
	return box
}

// vertexSize is that of seven 32-bit floats: a point, and where it lies on the
// texture and on the lightmap.
const vertexSize = 7 * 4

// size returns how many vertices there are, and how many bytes the buffers take.
func (g *geometry) size() (vertices, bytes int) {
	for _, p := range g.parts {
		bytes += 4 * p.indexCount()
		for _, mesh := range p.meshes {
			vertices += mesh.VertexCount()
		}
	}
	return vertices, bytes + vertices*vertexSize
}

// buffers returns all vertices and then the 32-bit indices of part after part.
func (g *geometry) buffers() []byte {
	vertices, bytes := g.size()
	data := make([]byte, bytes)
	points, corners := data[:0], data[vertices*vertexSize:][:0]
	for _, p := range g.parts {
		for _, mesh := range p.meshes {
			first := len(points) / vertexSize
			points = appendVertices(points, mesh)
			for face := range mesh.FaceCount() {
				for _, corner := range mesh.Corners(face) {
					corners = binary.LittleEndian.AppendUint32(corners, uint32(first+corner))
				}
			}
		}
	}
	return data
}

func appendVertices(data []byte, mesh *scene.Mesh) []byte {
	for i := range mesh.VertexCount() {
		var uv, lit geom.Vec2
		if mesh.Texture != "" {
			uv = mesh.UV(i)
		}
		if mesh.Lightmap != "" {
			lit = mesh.LightmapUV(i)
		}
		p := mesh.Point(i)
		for _, value := range [...]float64{p[0], p[1], p[2], uv[0], uv[1], lit[0], lit[1]} {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(value)))
		}
	}
	return data
}
