package mdl_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

const textRoom = `# a floor under a turned dummy
newmodel Hall
classification other
beginmodelgeom Hall
node dummy Hall
  parent NULL
endnode
node dummy Halla
  parent Hall
  position 10 0 0
  orientation 0 0 1 1.5707963
endnode
node trimesh Floor
  parent halla
  bitmap Tiles
  bitmap2 hall_lm0
  selfillumcolor 0.5 0 0
  verts 3
    0 0 0
    2 0 0
    0 2 0
  faces 1
    0 1 2  1  2 1 0  4
  tverts 3
    0 1
    1 0
    0 0
  texindices1 1
    0 0 1
  tverts1 2
    0.25 0.25
    0.75 0.5
endnode
node light Sun
  parent Hall
  color 1 0.5 0
  radius 14
  texturenames 1
    flare01
  flaresizes 1
    2
endnode
node emitter Steam
  parent Hall
  texture fx_smoke
  birthrate 3
endnode
node reference Tree
  parent Hall
  refModel plant
endnode
endmodelgeom Hall
newanim animloop1 Hall
  length 2
  node dummy Floor
    parent Halla
    positionkey
      0 0 0 0
      2 0 0 1
    endlist
  endnode
doneanim animloop1 Hall
donemodel Hall
`

func TestCompile(t *testing.T) {
	for name, source := range map[string]string{
		"plain": textRoom, "Windows": "\ufeff" + strings.ReplaceAll(textRoom, "\n", "\r\n"), "upper case": strings.ToUpper(textRoom),
	} {
		m, err := mdl.Compile([]byte(source), res.K2)
		if err != nil {
			t.Fatal(name, err)
		}
		floor := m.Nodes[2].Mesh
		if got := floor.Triangle(0); geom.Distance(got[1], geom.Vec3{10, 2, 0})+geom.Distance(got[2], geom.Vec3{8, 0, 0}) > 1e-5 {
			t.Errorf("%s: the floor is at %v", name, got)
		}
		got := fmt.Sprint(floor.UV(1), floor.LightmapUV(2), floor.Glow, floor.Normal(0), *m.Nodes[3].Light, m.References(), m.Animations[0].Length)
		if want := "[1 0] [0.75 0.5] [0.5 0 0] [0 0 1] {[1 0.5 0] 14 1} [plant] 2"; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		for _, texture := range []string{"tiles", "hall_lm0", "flare01", "fx_smoke"} {
			if !strings.Contains(fmt.Sprint(m.Textures()), texture) {
				t.Errorf("%s: it does not name %s", name, texture)
			}
		}
	}
}

func TestCompileNamesTheLine(t *testing.T) {
	for _, c := range [][3]string{
		{"    2 0 0\n", "    2,5 0 0\n", `line 20: "2,5" is not a number`},
		{"    2 0 0\n", "", "line 18: verts 3 is followed by 2 rows"},
		{"0 1 2  1", "0 1 3  1", "line 22: a face of \"Floor\" uses vertex 3 of 3"},
		{"parent halla", "parent attic", "line 13: the parent \"attic\""},
		{"node trimesh", "node skin", "line 13: node \"Floor\" is a skin"},
		{"  texindices1" + strings.SplitN(textRoom, "  texindices1", 2)[1], "", "line 13: the file is cut off"},
	} {
		if _, err := mdl.Compile([]byte(strings.Replace(textRoom, c[0], c[1], 1)), res.K1); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestCompileSplitsLargeMeshes(t *testing.T) {
	const faces = 22000
	var vertices, rows strings.Builder
	for i := range faces {
		fmt.Fprintf(&vertices, "%d 0 0\n%d 1 0\n%d 0 1\n", i, i, i)
		fmt.Fprintf(&rows, "%d %d %d 1 0 0 0 1\n", 3*i, 3*i+1, 3*i+2)
	}
	source := "newmodel a\nnode dummy a\nendnode\nnode trimesh b\nverts\n" + vertices.String() + "faces\n" + rows.String() + "endnode\ndonemodel a"
	m, err := mdl.Compile([]byte(source), res.K1)
	if err != nil {
		t.Fatal(err)
	}
	if meshes := slices.Collect(m.Meshes()); len(meshes) != 2 || meshes[0].FaceCount+meshes[1].FaceCount != faces {
		t.Errorf("got %d meshes", len(meshes))
	}
}

// The Community Patch has one room both as text and as its authors compiled it.
func TestCompileMatchesRealBinary(t *testing.T) {
	got, err := mdl.Compile(corpus.Read(t, corpus.Path(t, "samples", "mdl_ascii", "151har14.mdl")), res.K2)
	if err != nil {
		t.Fatal(err)
	}
	stem := corpus.Path(t, "samples", "mdl") + "/k2_room_151har14"
	want, err := mdl.Decode(corpus.Read(t, stem+".mdl"), corpus.Read(t, stem+".mdx"))
	if err != nil || len(got.Nodes) != len(want.Nodes) {
		t.Fatalf("%d nodes, want %d: %v", len(got.Nodes), len(want.Nodes), err)
	}
	isFlat, judged := flatness(want), 0
	for b := range want.Meshes() {
		a := got.Nodes[slices.IndexFunc(got.Nodes, func(n mdl.Node) bool { return n.Name == b.Node.Name && n.Mesh.Texture == b.Texture })].Mesh
		if a.FaceCount != b.FaceCount || a.Texture != b.Texture || a.Lightmap != b.Lightmap || a.Drawn != b.Drawn || a.Glow != b.Glow {
			t.Fatalf("mesh %s has %d faces of %s and %s, want %d of %s and %s", b.Node.Name, a.FaceCount, a.Texture, a.Lightmap, b.FaceCount, b.Texture, b.Lightmap)
		}
		for i := range b.FaceCount {
			for k, w := range b.Face(i).Vertices {
				v := a.Face(i).Vertices[k]
				off := geom.Distance(a.Point(v), b.Point(w))
				if b.Drawn {
					off = max(off, a.UV(v).Sub(b.UV(w)).Len(), a.LightmapUV(v).Sub(b.LightmapUV(w)).Len())
					// Compilers weight the faces at a bend each in their own way, but elsewhere there is one normal.
					if isFlat(b.Point(w), b.Triangle(i).Normal()) {
						if judged++; geom.Distance(a.Normal(v), b.Normal(w)) > 0.01 {
							t.Errorf("face %d of %s has the normal %.2f, want %.2f", i, b.Node.Name, a.Normal(v), b.Normal(w))
						}
					}
				}
				if off > 1e-4 || a.Face(i).Material != b.Face(i).Material {
					t.Fatalf("face %d of %s is off by %g", i, b.Node.Name, off)
				}
			}
		}
	}
	if t.Log(judged, "normals were compared"); judged == 0 {
		t.Error("no normal was compared")
	}
}

// flatness returns a function that tells whether all of a model's faces within a centimetre of a point have one normal.
func flatness(model *mdl.Model) func(p, normal geom.Vec3) bool {
	var normals []geom.Vec3
	var boxes []geom.Box
	for m := range model.Meshes() {
		for i := 0; m.Drawn && i < m.FaceCount; i++ {
			normals, boxes = append(normals, m.Triangle(i).Normal()), append(boxes, m.Triangle(i).Box())
		}
	}
	tree := bvh.New(boxes)
	return func(p, normal geom.Vec3) bool {
		for i := range tree.Touching(geom.BoxOf(p).Grown(0.01)) {
			if geom.Distance(normals[i], normal) > 0.001 {
				return false
			}
		}
		return true
	}
}

func TestCompileSmoothsWithinGroups(t *testing.T) {
	// A floor of 1 square metre meets a wall of 2, which has vertices of its own.
	const fold = "newmodel a\nnode dummy a\nendnode\nnode trimesh b\nverts 6\n0 0 0\n2 0 0\n0 1 0\n0 0 0\n0 0 2\n2 0 0\n" +
		"faces 2\n0 1 2 %d 0 0 0 1\n3 4 5 %d 0 0 0 1\nendnode\ndonemodel a"
	sharp, smooth := geom.Vec3{0, 0, 1}, geom.Unit(geom.Vec3{0, 2, 1})
	for groups, want := range map[[2]int]geom.Vec3{{1, 1}: smooth, {3, 6}: smooth, {1, 2}: sharp, {0, 0}: sharp} {
		m, err := mdl.Compile(fmt.Appendf(nil, fold, groups[0], groups[1]), res.K1)
		if err != nil {
			t.Fatal(err)
		}
		floor := m.Nodes[1].Mesh
		if corners := floor.Face(0).Vertices; geom.Distance(floor.Normal(corners[0]), want)+geom.Distance(floor.Normal(corners[2]), sharp) > 1e-6 {
			t.Errorf("with the groups %v, the floor has the normal %v at the fold and %v away from it", groups, floor.Normal(corners[0]), floor.Normal(corners[2]))
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add([]byte(textRoom))
	f.Fuzz(func(t *testing.T, source []byte) {
		if m, err := mdl.Compile(source, res.K1); err == nil {
			if _, err := m.Edit(mdl.Changes{Game: res.K2}); err != nil {
				t.Error(err)
			}
		}
	})
}
