package mdl_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

// misplaced says which part of after is not where p puts that part of before,
// at rest or in an animation. It is "" if all are.
func misplaced(before, after *mdl.Model, p geom.Placement) string {
	frame, own := p.Frame(), geom.Placement{FlipX: p.Mirrored()}.Frame()
	// One real room has a pivot 60 km away, where 32 bits cannot hold a millimetre.
	slack := 1e-3
	for _, n := range before.Nodes {
		slack = max(slack, 3e-7*n.Position.Len())
	}
	apart := func(was, is geom.Vec3) bool { return geom.Distance(frame.Point(was), is) > slack }
	moved := func(was, is mdl.Transform) bool {
		probe := geom.Vec3{1, 2, 3}
		return apart(was.Origin, is.Origin) || apart(was.Point(probe), is.Point(own.Point(probe)))
	}
	for i, n := range before.Nodes[1:] {
		placed := after.Nodes[i+1]
		if moved(n.Transform, placed.Transform) {
			return "node " + n.Name
		}
		for v := 0; n.Mesh != nil && v < n.Mesh.VertexCount; v++ {
			normal := frame.Direction(n.Transform.Direction(n.Mesh.Normal(v)))
			if apart(n.Mesh.Point(v), placed.Mesh.Point(v)) || geom.Distance(normal, placed.Transform.Direction(placed.Mesh.Normal(v))) > 1e-4 ||
				n.Mesh.UV(v) != placed.Mesh.UV(v) {
				return fmt.Sprintf("vertex %d of %s", v, n.Name)
			}
		}
	}
	for k, a := range before.Animations {
		for _, share := range []float64{0.5, 1} {
			was, is := mdl.Posed(before, a, share), mdl.Posed(after, after.Animations[k], share)
			for i := 1; i < len(was); i++ {
				if moved(was[i], is[i]) {
					return fmt.Sprintf("node %s in %s", before.Nodes[i].Name, a.Name)
				}
			}
		}
	}
	return ""
}

func placed(t fataler, m *mdl.Model, p geom.Placement) *mdl.Model {
	t.Helper()
	return must(t)(m.Edit(mdl.Changes{Placement: p}))
}

func TestReportPartsLeftBehindInATurn(t *testing.T) {
	m := room(t)
	for _, p := range []geom.Placement{{Rotation: 90}, {Rotation: 37}, {Rotation: 37, FlipX: true}, {Rotation: 90, FlipY: true}} {
		if part := misplaced(m, placed(t, m, p), p); part != "" {
			t.Errorf("%+v leaves behind %s", p, part)
		}
	}
	turned := placed(t, m, geom.Placement{Rotation: 90, FlipX: true})
	lamp := turned.Nodes[slices.IndexFunc(turned.Nodes, func(n mdl.Node) bool { return n.Light != nil })]
	if lamp.Transform.Origin != (geom.Vec3{-1, -7, 2.5}) {
		t.Errorf("the lamp is at %v", lamp.Transform.Origin)
	}
}

func TestReportBlackFacesAfterAnEdit(t *testing.T) {
	p := geom.Placement{FlipX: true}
	m := placed(t, room(t), p)
	if flaws := m.Verify(); flaws != nil {
		t.Error(flaws)
	}
	walkmesh := roomSpec(res.K1).Collision
	for i := range walkmesh.Faces {
		c := walkmesh.Triangle(i)
		if got, want := m.Collision().Triangle(i), (geom.Triangle{p.Point(c[0]), p.Point(c[2]), p.Point(c[1])}); got != want {
			t.Errorf("collision face %d is %v, want %v", i, got, want)
		}
	}
}

func TestAnyPlacementReachesEveryPart(t *testing.T) {
	spec := roomSpec(res.K2)
	spec.Class = mdl.ClassPlaceable // its animated mesh then hangs straight from the root
	models := []*mdl.Model{room(t), must(t)(mdl.New(spec))}
	corpus.Property(t, func(t *rapid.T) {
		m, number := rapid.SampledFrom(models).Draw(t, "model"), rapid.Float64Range(-400, 400)
		p := geom.Placement{
			Position: geom.Vec3{number.Draw(t, "x"), number.Draw(t, "y"), number.Draw(t, "z")},
			Rotation: number.Draw(t, "turn"), FlipX: rapid.Bool().Draw(t, "flipX"), FlipY: rapid.Bool().Draw(t, "flipY"),
		}
		after := placed(t, m, p)
		if part := misplaced(m, after, p); part != "" || after.Verify() != nil {
			t.Fatalf("left behind: %q; flaws: %v", part, after.Verify())
		}
	})
}

// comesBack holds a model to the edits that must undo themselves.
func comesBack(t *testing.T, m *mdl.Model) {
	t.Helper()
	mirror := geom.Placement{FlipX: true}
	if back := placed(t, placed(t, m, mirror), mirror); !bytes.Equal(back.MDL(), m.MDL()) || !bytes.Equal(back.MDX(), m.MDX()) {
		t.Error("two mirrorings change the files")
	}
	turned := m
	for range 4 {
		turned = placed(t, turned, geom.Placement{Rotation: 90})
	}
	if part := misplaced(m, turned, geom.Placement{}); part != "" {
		t.Errorf("four quarter turns move %s", part)
	}
	if m.Game == res.K1 {
		k2 := must(t)(m.Edit(mdl.Changes{Game: res.K2}))
		if back := must(t)(k2.Edit(mdl.Changes{Game: res.K1})); k2.Game != res.K2 || !bytes.Equal(back.MDL(), m.MDL()) {
			t.Error("converting to K2 and back changes the MDL")
		}
	}
}

func TestEditsUndoThemselves(t *testing.T) {
	comesBack(t, room(t))
	comesBack(t, must(t)(mdl.Decode(tiny())))
}

func TestConvertingGivesWhatNewMakes(t *testing.T) {
	k2 := must(t)(room(t).Edit(mdl.Changes{Game: res.K2}))
	if !bytes.Equal(k2.MDL(), must(t)(mdl.New(roomSpec(res.K2))).MDL()) {
		t.Error("the converted MDL differs from a new one")
	}
}

func TestMirrorTiny(t *testing.T) {
	m := placed(t, must(t)(mdl.Decode(tiny())), geom.Placement{FlipX: true})
	// The neighbours, then the vertices.
	if got, want := m.MDL()[12+tinyFace+20:][:12], []byte{9, 0, 8, 0, 7, 0, 0, 0, 2, 0, 1, 0}; !bytes.Equal(got, want) {
		t.Errorf("the face ends in %v, want %v", got, want)
	}
	if !bytes.Contains(m.MDL(), []byte("unknown bytes")) || m.Nodes[1].Mesh.Normal(0)[0] > -0.59 {
		t.Error("unknown bytes are lost, or a normal is not mirrored")
	}
}

func TestRename(t *testing.T) {
	whole := room(t)
	// As in published kits: the dummy and the animation keep the retail name.
	file := bytes.Replace(whole.MDL(), []byte("room\x00"), []byte("Hall\x00"), 2)
	for _, m := range []*mdl.Model{whole, must(t)(mdl.Decode(file, whole.MDX()))} {
		got := must(t)(m.Edit(mdl.Changes{
			Name:       "base_room12",
			Textures:   func(name string) string { return map[string]string{"stone": "base_t0", "fx_smoke": "fx_smoke"}[name] },
			References: func(name string) string { return name + "2" },
		}))
		names := []string{got.Name, got.Nodes[0].Name, got.Nodes[1].Name, got.Animations[0].Start, got.Nodes[2].Name}
		for _, picture := range got.Textures() {
			names = append(names, picture.Name)
		}
		const want = "base_room12 base_room12 base_room12a base_room12 fan base_t0 room_lm0 fx_smoke c_bird2"
		if all := strings.Join(append(names, got.References()...), " "); all != want {
			t.Errorf("from %s:\n got %s\nwant %s", m.Name, all, want)
		}
	}
}

func TestImpossibleChanges(t *testing.T) {
	for _, c := range []mdl.Changes{
		{Name: strings.Repeat("n", 31)},
		{Game: 3},
		{Placement: geom.Placement{Rotation: math.NaN()}},
		{Placement: geom.Placement{Position: geom.Vec3{1e9}}},
		{Textures: func(string) string { return "seventeen_letters" }},
	} {
		if _, _, err := room(t).Files(c); err == nil {
			t.Errorf("%+v is taken", c)
		}
	}
}

func TestFilesAreWhatEditMakes(t *testing.T) {
	m := room(t)
	want := must(t)(m.Edit(everyChange))
	mdlData, mdxData, err := m.Files(everyChange)
	if err != nil {
		t.Fatal(err)
	}
	var written bytes.Buffer
	size, _ := mdlData.Size()
	mdx, _ := mdxData.Bytes()
	if _, err := mdlData.WriteTo(&written); err != nil || !bytes.Equal(written.Bytes(), want.MDL()) || size != int64(written.Len()) {
		t.Errorf("wrote %d bytes of %d: %v", written.Len(), size, err)
	}
	if &mdx[0] != &want.MDX()[0] {
		t.Error("the mirrored MDX is made twice")
	}
}

func BenchmarkPlaceARoom(b *testing.B) {
	m := read(b, corpus.Path(b, "samples", "mdl", "k1_room_m10ac_30a.mdl"))
	b.Run("decode", func(b *testing.B) {
		for b.Loop() {
			must(b)(mdl.Decode(m.MDL(), m.MDX()))
		}
	})
	b.Run("write", func(b *testing.B) {
		b.SetBytes(int64(len(m.MDL())))
		for b.Loop() {
			file, _, err := m.Files(everyChange)
			if err == nil {
				_, err = file.WriteTo(io.Discard)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	})
}
