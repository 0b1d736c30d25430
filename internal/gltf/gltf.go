// Package gltf reads the still meshes, materials and lights of a glTF 2.0 file,
// and gives them in the game's space: Z is up, and V = 0 is a texture's bottom row.
package gltf

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/res"
)

// The limits of a file.
const (
	MaxSize      = res.MaxSize // bytes, with the files that it names
	MaxTriangles = 500_000     // about what fills the largest MDL
	MaxNodes     = 20_000
	maxDepth     = 256
)

// A Node is an object of the scene, with the transforms above it applied.
type Node struct {
	Name   string
	Parent *Node // nil at the top
	Origin geom.Vec3
	Parts  []Part
	Light  *mdl.Light // its radius is zero if the file gives none
}

// A Part is the triangles of a node that share a material.
type Part struct {
	Material *Material
	Vertices []mdl.Vertex // LightmapUV is that of the occlusion texture
	Faces    []mdl.Face
}

// Triangle returns the corners of a face.
func (p *Part) Triangle(face int) geom.Triangle {
	v := p.Faces[face].Vertices
	return geom.Triangle{p.Vertices[v[0]].Position, p.Vertices[v[1]].Position, p.Vertices[v[2]].Position}
}

// A Material is the look of some faces.
type Material struct {
	Name               string
	Color              geom.Vec3 // linear; it multiplies the texture
	Alpha              float64
	Emissive           geom.Vec3
	Texture, Occlusion *Image // either may be nil
	Blended, Masked    bool   // what alpha does, if anything
	DoubleSided        bool

	uses [2]*textureUse
}

// An Image is a PNG or a JPEG.
type Image struct {
	Name string
	Data []byte
}

type reader struct {
	document
	open      func(path string) ([]byte, error)
	files     map[string][]byte // by URI
	materials map[int]*Material
	images    map[int]*Image
	seen      map[int]bool
	nodes     []*Node
	err       error // the first

	loaded, read, triangles int
}

func (r *reader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// Read returns the nodes of a .glb or a .gltf, each parent before its children.
// open reads a file that it names.
func Read(data []byte, open func(path string) ([]byte, error)) ([]*Node, error) {
	description, buffer, err := unpack(data)
	if err != nil {
		return nil, err
	}
	r := &reader{open: open, files: map[string][]byte{"": buffer}, materials: map[int]*Material{}, images: map[int]*Image{}, seen: map[int]bool{}}
	if len(description) > res.MaxModelSize {
		return nil, fmt.Errorf("its JSON has more than %d MB: export it as a .glb", res.MaxModelSize>>20)
	}
	if err := jsonfile.DecodeLarge(description, &r.document); err != nil {
		return nil, fmt.Errorf("it is not glTF: %w", err)
	}
	if !strings.HasPrefix(r.Asset.Version, "2") {
		r.failf("it is not glTF 2.0")
	}
	for _, name := range r.Required {
		if !strings.HasPrefix(name, "KHR_materials_") && !slices.Contains([]string{"KHR_texture_transform", "KHR_lights_punctual", "KHR_mesh_quantization"}, name) {
			r.failf("it needs the extension %.60s: export it without compression, and with PNG or JPEG images", name)
		}
	}
	if len(r.Nodes) > MaxNodes {
		r.failf("it has %d nodes, and the limit is %d", len(r.Nodes), MaxNodes)
	}
	yUp := mgl64.Mat4{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1}
	for _, index := range item(r, "scene", r.Scenes, r.Scene).Nodes {
		r.node(index, nil, yUp, 0)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.nodes, nil
}

func (n *node) matrix() mgl64.Mat4 {
	q, s, t := or(n.Rotation, [4]float64{3: 1}), or(n.Scale, [3]float64{1, 1, 1}), n.Translation
	turn := mgl64.Quat{W: q[3], V: geom.Vec3(q[:3])}.Normalize().Mat4()
	return or(n.Matrix, mgl64.Translate3D(t[0], t[1], t[2]).Mul4(turn).Mul4(mgl64.Scale3D(s[0], s[1], s[2])))
}

func (r *reader) node(index int, parent *Node, above mgl64.Mat4, depth int) {
	if r.seen[index] || depth > maxDepth {
		r.failf("node %d is in the scene twice, or more than %d deep", index, maxDepth)
	}
	n := item(r, "node", r.Nodes, index)
	if r.seen[index] = true; r.err != nil {
		return
	}
	matrix := above.Mul4(n.matrix())
	out := &Node{Name: n.Name, Parent: parent, Origin: matrix.Col(3).Vec3()}
	r.checkReach(out, out.Origin)
	r.nodes = append(r.nodes, out)
	if n.Mesh != nil {
		for _, p := range item(r, "mesh", r.Meshes, *n.Mesh).Primitives {
			if part := r.part(out, p, matrix); len(part.Faces) > 0 {
				out.Parts = append(out.Parts, part)
			}
		}
	}
	if use := n.Extensions.Punctual; use != nil {
		if l := item(r, "light", r.Extensions.Punctual.Lights, use.Light); l.Type != "directional" {
			out.Light = &mdl.Light{Color: or(l.Color, [3]float64{1, 1, 1}), Radius: l.Range}
		}
	}
	for _, child := range n.Children {
		r.node(child, out, matrix, depth+1)
	}
}

func (r *reader) checkReach(n *Node, p geom.Vec3) {
	if !geom.InReach(p) {
		r.failf("%.60q lies over %d m from the origin", n.Name, geom.Reach)
	}
}

func (r *reader) part(n *Node, p primitive, matrix mgl64.Mat4) Part {
	mode := or(p.Mode, glTriangles)
	if r.read++; r.read > maxNumbers {
		r.failf("it has too many meshes")
	}
	if _, ok := p.Attributes["POSITION"]; !ok || mode < glTriangles || r.err != nil {
		return Part{} // points and lines
	}
	positions := r.accessor(p.Attributes["POSITION"], 3)
	if len(positions) > 9*MaxTriangles {
		r.failf("it has too many vertices: the limit is %d triangles", MaxTriangles)
		return Part{}
	}
	part := Part{Material: r.material(or(p.Material, -1)), Vertices: make([]mdl.Vertex, len(positions)/3)}
	attribute := func(name string, columns int) []float64 {
		index, ok := p.Attributes[name]
		if !ok {
			return nil
		}
		values := r.accessor(index, columns)
		if len(values) != columns*len(part.Vertices) {
			r.failf("%.60q has another number of %s than of positions", n.Name, name)
			return nil
		}
		return values
	}
	normals, toNormal := attribute("NORMAL", 3), matrix.Mat3().Inv().Transpose()
	for i := range part.Vertices {
		v := &part.Vertices[i]
		v.Position = matrix.Mul4x1(geom.Vec3(positions[3*i:]).Vec4(1)).Vec3()
		r.checkReach(n, v.Position)
		if normals != nil {
			v.Normal = geom.Unit(toNormal.Mul3x1(geom.Vec3(normals[3*i:])))
		}
	}
	for set, use := range part.Material.uses {
		use := or(use, textureUse{})
		uvs := attribute("TEXCOORD_"+strconv.Itoa(or(use.Extensions.Transform.UVSet, use.UVSet)), 2)
		for i := range len(uvs) / 2 {
			*[...]*geom.Vec2{&part.Vertices[i].UV, &part.Vertices[i].LightmapUV}[set] = use.uv(uvs[2*i], uvs[2*i+1])
		}
	}
	part.Faces = r.faces(p.Indices, mode, len(part.Vertices), matrix.Det() < 0)
	return part
}

// uv applies the texture's transform, and turns V over: glTF counts from the top row.
func (t *textureUse) uv(u, v float64) geom.Vec2 {
	transform := &t.Extensions.Transform
	scale := or(transform.Scale, [2]float64{1, 1})
	sin, cos := math.Sincos(transform.Rotation)
	u, v = u*scale[0], v*scale[1]
	return geom.Vec2{cos*u + sin*v + transform.Offset[0], 1 - (cos*v - sin*u + transform.Offset[1])}
}

func (r *reader) faces(accessor *int, mode, vertices int, mirrored bool) (faces []mdl.Face) {
	count, vertex := vertices, func(i int) int { return i }
	if accessor != nil {
		indices := r.accessor(*accessor, 1)
		count, vertex = len(indices), func(i int) int { return int(indices[i]) }
	}
	for i := 2; i < count && r.err == nil; i++ {
		v := [3]int{vertex(i - 2), vertex(i - 1), vertex(i)}
		switch {
		case mode == glFan:
			v[0] = vertex(0)
		case mode == glTriangles && i%3 != 2:
			continue
		}
		if mirrored != (mode == glStrip && i%2 == 1) {
			v[1], v[2] = v[2], v[1]
		}
		if min(v[0], v[1], v[2]) < 0 || max(v[0], v[1], v[2]) >= vertices {
			r.failf("a face uses vertices %v of %d", v, vertices)
		}
		if r.triangles++; r.triangles > MaxTriangles {
			r.failf("it has more triangles than the limit of %d", MaxTriangles)
		}
		faces = append(faces, mdl.Face{Vertices: v, Material: 1})
	}
	return faces
}

// material returns a material, or the default one for -1.
func (r *reader) material(index int) *Material {
	if known, ok := r.materials[index]; ok {
		return known
	}
	m := &material{}
	if index != -1 {
		m = item(r, "material", r.Materials, index)
	}
	color, base := or(m.Surface.Color, [4]float64{1, 1, 1, 1}), cmp.Or(m.Surface.Texture, m.EmissiveTexture)
	out := &Material{
		Name: m.Name, Color: geom.Vec3(color[:3]), Alpha: color[3], Emissive: m.Emissive,
		Texture: r.image(base), Occlusion: r.image(m.Occlusion), uses: [2]*textureUse{base, m.Occlusion},
		Blended: m.AlphaMode == "BLEND", Masked: m.AlphaMode == "MASK", DoubleSided: m.DoubleSided,
	}
	if m.Surface.Texture == nil && base != nil {
		out.Color = geom.Vec3{1, 1, 1}
	}
	r.materials[index] = out
	return out
}

func (r *reader) image(use *textureUse) *Image {
	if use == nil {
		return nil
	}
	index := or(item(r, "texture", r.Textures, use.Index).Source, -1)
	if _, known := r.images[index]; !known && index != -1 {
		source := item(r, "image", r.Images, index)
		image := &Image{Name: source.Name}
		if source.View != nil {
			image.Data, _ = r.view(*source.View)
		} else if image.Data = r.load(source.URI); !strings.HasPrefix(source.URI, "data:") {
			file, _ := url.PathUnescape(path.Base(source.URI))
			image.Name = cmp.Or(image.Name, strings.TrimSuffix(file, path.Ext(file)))
		}
		r.images[index] = image
	}
	return r.images[index]
}
