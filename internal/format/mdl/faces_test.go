package mdl_test

import (
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

func TestWithFaces(t *testing.T) {
	polygon := func(spec mdl.MeshSpec, corners ...geom.Vec3) mdl.MeshSpec {
		var vertices []mdl.Vertex
		for _, p := range corners {
			vertices = append(vertices, mdl.Vertex{Position: p})
		}
		spec.AddPolygon(vertices...)
		return spec
	}
	floor := polygon(mdl.MeshSpec{Texture: "tiles", Lightmap: "lm0", TransparencyHint: 2}, geom.Vec3{}, geom.Vec3{2, 0}, geom.Vec3{2, 2}, geom.Vec3{0, 2})
	rug := polygon(mdl.MeshSpec{Texture: "rug"}, geom.Vec3{}, geom.Vec3{1, 0}, geom.Vec3{1, 1})
	for _, game := range []res.Game{res.K1, res.K2} {
		before, err := mdl.New(mdl.Spec{Name: "room", Game: game, Meshes: []mdl.MeshSpec{floor, rug}})
		if err != nil {
			t.Fatal(err)
		}
		after, err := before.WithFaces([]mdl.FaceChange{
			{Mesh: before.Nodes[1].Mesh, Remove: []int{0}, Add: polygon(mdl.MeshSpec{}, geom.Vec3{1, 0}, geom.Vec3{2, 0}, geom.Vec3{2, 1})},
			{Mesh: before.Nodes[2].Mesh, Remove: []int{0}},
		}, []mdl.MeshSpec{rug})
		if err != nil {
			t.Fatal(err)
		}
		m := slices.Collect(after.Meshes())
		if len(m) != 4 || m[0].FaceCount != 1 || m[0].Triangle(0) != before.Nodes[1].Mesh.Triangle(1) || m[1].Drawn || m[3].Texture != "rug" {
			t.Fatalf("got %+v", m)
		}
		if piece := m[2]; piece.Texture != "tiles" || piece.Lightmap != "lm0" || piece.TransparencyHint != 2 || piece.Triangle(0).Area() != 0.5 {
			t.Errorf("the new piece is %+v", piece)
		}
		if faults := after.Verify(); len(faults) > 0 || before.Nodes[1].Mesh.Triangle(0)[1] != (geom.Vec3{2, 0}) {
			t.Errorf("faults %v, or the old model has changed", faults)
		}
	}
}

func TestWithLightmaps(t *testing.T) {
	for _, name := range []string{"k1_room_dangly_m14aa_01c", "k2_room_101peri"} {
		stem := corpus.Path(t, "samples", "mdl") + "/" + name
		before, err := mdl.Decode(corpus.Read(t, stem+".mdl"), corpus.Read(t, stem+".mdx"))
		if err != nil {
			t.Fatal(err)
		}
		var changes []mdl.LightmapChange
		for mesh := range before.Meshes() {
			if mesh.Drawn {
				c := mdl.LightmapChange{Mesh: mesh, Lightmap: "fresh"}
				for corner := range 3 * mesh.FaceCount {
					c.UVs = append(c.UVs, geom.Vec2{float64(corner), 1})
				}
				changes = append(changes, c)
			}
		}
		after, err := before.WithLightmaps(changes)
		if err != nil || len(after.Verify()) > len(before.Verify()) {
			t.Fatal(err, after.Verify())
		}
		for i, node := range before.Nodes {
			a, b := after.Nodes[i].Mesh, node.Mesh
			for corner := 0; b != nil && corner < 3*b.FaceCount; corner++ {
				v, w := a.Face(corner / 3).Vertices[corner%3], b.Face(corner / 3).Vertices[corner%3]
				if a.Point(v) != b.Point(w) || a.Normal(v) != b.Normal(w) || a.UV(v) != b.UV(w) ||
					b.Drawn && (a.Lightmap != "fresh" || a.LightmapUV(v) != geom.Vec2{float64(corner), 1}) {
					t.Fatalf("corner %d of %s in %s", corner, node.Name, name)
				}
			}
		}
	}
}
