package mdl_test

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

func TestDecodeTiny(t *testing.T) {
	m := must(t)(mdl.Decode(tiny()))
	if m.Name != "Tiny" || m.Game != res.K1 || m.Class != mdl.ClassEffect || m.Supermodel != "" || len(m.Nodes) != 2 {
		t.Fatalf("got %+v", m)
	}
	mesh := m.Nodes[1].Mesh
	if !mesh.Drawn || mesh.Node.Name != "Floor" || mesh.Face(0) != (mdl.Face{Vertices: [3]int{0, 1, 2}, Material: 4}) {
		t.Errorf("got %+v", mesh)
	}
	for i, want := range []geom.Vec3{{10, 0, 0}, {10, 2, 0}, {9, 0, 0}} {
		if geom.Distance(mesh.Point(i), want) > 1e-6 {
			t.Errorf("vertex %d is at %v, want %v", i, mesh.Point(i), want)
		}
	}
	if mesh.UV(2) != (geom.Vec2{0, 1}) || mesh.Normal(1) != (geom.Vec3{0, 0, 1}) || mesh.HasLightmapUVs() {
		t.Errorf("UV %v, normal %v", mesh.UV(2), mesh.Normal(1))
	}
	if want := []mdl.TextureRef{{Name: "stone01", Drawn: true, Node: "Floor"}}; !slices.Equal(m.Textures(), want) {
		t.Errorf("pictures %v, want %v", m.Textures(), want)
	}
	if flaws := m.Verify(); flaws != nil {
		t.Error(flaws)
	}
	if bare := must(t)(mdl.Inspect(m.MDL())); bare.Box() != m.Box() || bare.Nodes[1].Mesh.HasUVs() {
		t.Errorf("without its MDX the box is %v, want %v", bare.Box(), m.Box())
	}
}

// poked returns the tiny model with 32 bits of its MDL changed.
func poked(at int, value uint32) (mdlFile, mdxFile []byte) {
	mdlFile, mdxFile = tiny()
	binary.LittleEndian.PutUint32(mdlFile[12+at:], value)
	return mdlFile, mdxFile
}

const tinyHeader = tinyMesh + 80

func TestDamagedFiles(t *testing.T) {
	for _, c := range []struct {
		at    int
		value uint32
		want  string
	}{
		{-12, 7, "does not start as a model"},
		{-8, tinySize + 1, "cut off"},
		{-4, 127, "copied as text"},
		{0, 1234, "neither game"},
		{0, 4254992, "Xbox"},
		{40, 1 << 31, "a node lies outside"},
		{92, 1 << 30, "animations do not fit"},
		{188, 1 << 30, "names do not fit"},
		{tinyNames, 1 << 20, "a name does not end"},
		{tinyRoot + 80, tinyRoot, "in its tree twice"},
		{tinyMesh, 0x4001, "neither game has"},
		{tinyMesh + 4, 9, "name 9 of 2"},
		{tinyMesh + 16, math.Float32bits(1e20), "no real place"},
		{tinyMesh + 16, math.Float32bits(2e5), "vertex 0 of mesh"},
		{tinyMesh + 28, 0x7FC00000, "no real place"},
		{tinyMesh + 72, 2, "outside its node's data"},
		{tinyHeader + 12, 1 << 28, "faces do not fit"},
		{tinyHeader + 264, 30, "too short"},
		{tinyHeader + 324, 64, "outside the MDX"},
		{tinyFace + 28, 3, "uses vertex 3 of 3"},
	} {
		if _, err := mdl.Decode(poked(c.at, c.value)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%d at %d: got %v, want %q", c.value, c.at, err, c.want)
		}
	}
	if _, err := mdl.Decode([]byte("# exported\nnewmodel hall\n"), nil); !errors.Is(err, mdl.ErrText) {
		t.Errorf("a text model gives %v", err)
	}
}

func TestVerifyFindsEachFlaw(t *testing.T) {
	five := math.Float32bits(5)
	for part, c := range map[mdl.Part]struct {
		at    int
		value uint32
	}{
		mdl.PartController: {tinyKeys + 20, five},
		mdl.PartSignature:  {tinyHeader, 4216880},
		mdl.PartPositions:  {tinyPositions, five},
		mdl.PartIndices:    {792, 1},
		mdl.PartBounds:     {tinyHeader + 20, five},
		mdl.PartPlanes:     {tinyFace + 12, five},
	} {
		if flaws := must(t)(mdl.Decode(poked(c.at, c.value))).Verify(); len(flaws) != 1 || flaws[0].Part != part {
			t.Errorf("%s: got %v", part, flaws)
		}
	}

	spec := roomSpec(res.K1)
	for _, mesh := range spec.Meshes {
		for i := range mesh.Vertices {
			mesh.Vertices[i].Normal = geom.Vec3{0, 0, -1}
		}
	}
	if flaws := must(t)(mdl.New(spec)).Verify(); len(flaws) != 1 || flaws[0].Part != mdl.PartWinding {
		t.Errorf("inside out: got %v", flaws)
	}

	m := room(t)
	file := slices.Clone(m.MDL())
	binary.LittleEndian.PutUint32(file[mdl.TreeRoot(m):], five)
	if flaws := must(t)(mdl.Decode(file, m.MDX())).Verify(); len(flaws) != 1 || flaws[0].Part != mdl.PartTree {
		t.Errorf("a stale tree: got %v", flaws)
	}
}

func FuzzDecode(f *testing.F) {
	mdlFile, mdxFile := tiny()
	f.Add(mdlFile, mdxFile)
	f.Add(room(f).MDL(), room(f).MDX())
	f.Fuzz(func(_ *testing.T, mdlFile, mdxFile []byte) {
		for _, decode := range []func() (*mdl.Model, error){
			func() (*mdl.Model, error) { return mdl.Decode(mdlFile, mdxFile) },
			func() (*mdl.Model, error) { return mdl.Inspect(mdlFile) },
		} {
			if m, err := decode(); err == nil {
				use(m)
				for _, changes := range []mdl.Changes{everyChange, withWalls(everyChange)} {
					if m, err := m.Edit(changes); err == nil {
						use(m)
					}
				}
			}
		}
	})
}

var everyChange = mdl.Changes{
	Placement: geom.Placement{Position: geom.Vec3{1, 2, 3}, Rotation: 37, FlipX: true},
	Name:      "x", Game: res.K2,
	Textures: func(string) string { return "p" }, References: func(string) string { return "r" },
}

func use(m *mdl.Model) {
	m.Verify()
	m.Textures()
	m.Box()
	for mesh := range m.Meshes() {
		for face := range mesh.FaceCount {
			v := mesh.Face(face).Vertices[0]
			mesh.Triangle(face)
			mesh.Normal(v)
			mesh.LightmapUV(v)
		}
	}
}

// Every offset and count in turn gets values that a fuzzer is slow to find.
func TestNoFieldCanCrashAnEdit(t *testing.T) {
	corpus.Slow(t)
	m := room(t)
	decoded := 0
	for at := 12; at+4 <= len(m.MDL()); at++ {
		for _, value := range []int{at - 12, 200, len(m.MDL()) - 20} {
			file := slices.Clone(m.MDL())
			binary.LittleEndian.PutUint32(file[at:], uint32(value))
			damaged, err := mdl.Decode(file, m.MDX())
			if err != nil {
				continue
			}
			decoded++
			damaged.Verify()
			if edited, err := damaged.Edit(withWalls(everyChange)); err == nil {
				use(edited)
			}
		}
	}
	if decoded == 0 {
		t.Error("no damaged file got as far as an edit")
	}
}
