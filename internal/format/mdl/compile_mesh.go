package mdl

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// The columns of a row of a text mesh's faces, after its three vertices.
const (
	textSmoothing   = 3
	textUVs         = 4
	textMaterial    = 7
	textLightmapUVs = 8 // older exporters put them here
)

// mesh returns a mesh node. What is past the format's limits hangs below it.
func (n *textBlock) mesh(kind Kind) *part {
	specs := n.meshSpecs(kind)
	if len(specs) == 0 {
		return &part{kind: KindDummy}
	}
	if kind == KindCollision && len(specs) > 1 {
		n.model.failf(n.line, "the walkmesh %q has more than %d vertices or faces", n.name, MaxVertices)
	}
	var first *part
	for i, spec := range specs {
		p := &part{kind: kind, write: func(w *writer) {
			at := len(w.body)
			w.mesh(spec.local(), kind)
			n.setMeshFields(w.body[at:], w.spec.Game)
		}}
		if i == 0 {
			first = p
			continue
		}
		p.name = fmt.Sprintf("%s_%d", n.name, i+1)
		p.properties = []property{fixed(controlMeshAlpha, n.number("alpha", 1)), fixed(controlMeshGlow, n.numbers("selfillumcolor", 0, 0, 0)...)}
		first.adopt(p)
	}
	return first
}

func (n *textBlock) setMeshFields(b block, game res.Game) {
	b.setVector(meshDiffuse, n.vector("diffuse", geom.Vec3{0.8, 0.8, 0.8}))
	b.setVector(meshAmbient, n.vector("ambient", geom.Vec3{0.2, 0.2, 0.2}))
	n.setInts(b, textField{"transparencyhint", meshTransparency}, textField{"animateuv", 232})
	n.setFloats(b, textField{"uvdirectionx", 236}, textField{"uvdirectiony", 240}, textField{"uvjitter", 244}, textField{"uvjitterspeed", 248})
	n.setFlags(b, textField{"rotatetexture", 309}, textField{"m_bisbackgroundgeometry", meshBackground}, textField{"shadow", 311}, textField{"beaming", 312})
	if game == res.K2 {
		n.setFlags(b, textField{"dirt_enabled", meshK2Fields}, textField{"hologram_donotdraw", meshK2Fields + 6})
		b.setU16(meshK2Fields+2, int(n.number("dirt_texture", 1)))
		b.setU16(meshK2Fields+4, int(n.number("dirt_worldspace", 1)))
	}
}

// meshSpecs gives each different corner a vertex: in text, a face names its
// positions and its UVs apart.
func (n *textBlock) meshSpecs(kind Kind) []*MeshSpec {
	faces, positions := n.list(textMaterial+1, "faces"), n.list(3, "verts")
	uvs, lightmapUVs, lightmapFaces := n.list(2, "tverts"), n.list(2, "tverts1", "lightmaptverts"), n.list(3, "texindices1")
	pick := func(rows [][]float64, index float64) []float64 {
		if index < 0 || int(index) >= len(rows) {
			n.model.failf(n.find("faces").line, "a face of %q uses vertex %v of %d", n.name, index, len(rows))
			return make([]float64, 3)
		}
		return rows[int(index)]
	}
	blank := MeshSpec{Texture: n.resource("bitmap", "texture0"), Hidden: kind == KindCollision || n.number("render", 1) == 0}
	if len(lightmapUVs) > 0 {
		blank.Lightmap = n.resource("bitmap2", "lightmap", "texture1")
	}
	corners := make([]Vertex, 3*len(faces))
	for i := range corners {
		face, k, v := faces[i/3], i%3, &corners[i]
		if v.Position = geom.Vec3(pick(positions, face[k])); kind == KindCollision {
			continue
		}
		if len(uvs) > 0 {
			v.UV = geom.Vec2(pick(uvs, face[textUVs+k]))
		}
		switch {
		case blank.Lightmap == "":
		case i/3 < len(lightmapFaces):
			v.LightmapUV = geom.Vec2(pick(lightmapUVs, lightmapFaces[i/3][k]))
		case len(face) >= textLightmapUVs+3:
			v.LightmapUV = geom.Vec2(pick(lightmapUVs, face[textLightmapUVs+k]))
		default:
			v.LightmapUV = geom.Vec2(pick(lightmapUVs, face[textUVs+k]))
		}
	}
	if kind != KindCollision {
		smooth(corners, faces)
	}
	var specs []*MeshSpec
	var spec *MeshSpec
	var numbers map[Vertex]int
	for i, row := range faces {
		if spec == nil || max(len(spec.Vertices)+3, len(spec.Faces)+1) > MaxVertices {
			spec, numbers = new(blank), map[Vertex]int{}
			specs = append(specs, spec)
		}
		face := Face{Material: int(row[textMaterial])}
		for k, v := range corners[3*i:][:3] {
			if _, known := numbers[v]; !known {
				numbers[v], spec.Vertices = len(spec.Vertices), append(spec.Vertices, v)
			}
			face.Vertices[k] = numbers[v]
		}
		spec.Faces = append(spec.Faces, face)
	}
	return specs
}

// smooth gives each corner the mean normal, by area, of the faces at its place
// that share a smoothing group with its own.
func smooth(corners []Vertex, faces [][]float64) {
	const mostGroups = 64 // at one vertex; bounds the work
	type group struct {
		mask uint32
		sum  geom.Vec3
	}
	groups := map[geom.Vec3][]group{}
	for i, face := range faces {
		c, mask := corners[3*i:][:3], uint32(int64(face[textSmoothing]))
		normal := c[1].Position.Sub(c[0].Position).Cross(c[2].Position.Sub(c[0].Position))
		for k := range c {
			c[k].Normal = geom.Unit(normal)
			at := groups[c[k].Position]
			if known := slices.IndexFunc(at, func(g group) bool { return g.mask == mask }); known >= 0 {
				at[known].sum = at[known].sum.Add(normal)
			} else if len(at) < mostGroups {
				groups[c[k].Position] = append(at, group{mask, normal})
			}
		}
	}
	for i := range corners {
		var sum geom.Vec3
		for _, g := range groups[corners[i].Position] {
			if g.mask&uint32(int64(faces[i/3][textSmoothing])) != 0 {
				sum = sum.Add(g.sum)
			}
		}
		if sum != (geom.Vec3{}) {
			corners[i].Normal = geom.Unit(sum)
		}
	}
}
