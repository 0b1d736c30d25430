package view3d

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A geometry is a shape's meshes, gathered into as few parts as can each be
// drawn with one call.
type geometry struct {
	id       string
	parts    []part
	textures []string // the names that the parts use, sorted
}

type part struct {
	look
	meshes []*scene.Mesh
}

type look struct {
	scene.Material
	// leaf marks what goes when a door opens.
	leaf bool
}

func newGeometry(shape *scene.Shape, door bool) *geometry {
	var leaves map[*scene.Mesh]bool
	if door {
		leaves = leavesOf(shape)
	}
	g := &geometry{}
	index := map[look]int{}
	for _, mesh := range shape.Meshes {
		l := look{drawable(mesh.Material), leaves[mesh]}
		i, known := index[l]
		if !known {
			i, index[l] = len(g.parts), len(g.parts)
			g.parts = append(g.parts, part{look: l})
			g.textures = append(g.textures, l.Texture, l.Lightmap)
		}
		g.parts[i].meshes = append(g.parts[i].meshes, mesh)
	}
	slices.Sort(g.textures)
	g.textures = slices.DeleteFunc(slices.Compact(g.textures), func(name string) bool { return name == "" })
	g.id = identify(func(w io.Writer) {
		for _, p := range g.parts {
			fmt.Fprintln(w, p.look, p.indexCount())
		}
		buffers, _ := g.buffers()
		_, _ = w.Write(buffers) // a hash takes all
	})
	return g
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

// buffers returns all vertices and then the 32-bit indices of part after part,
// and says how many vertices there are.
func (g *geometry) buffers() (data []byte, vertices int) {
	indices := 0
	for _, p := range g.parts {
		indices += p.indexCount()
		for _, mesh := range p.meshes {
			vertices += mesh.VertexCount()
		}
	}
	data = make([]byte, vertices*vertexSize+indices*4)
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
	return data, vertices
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
