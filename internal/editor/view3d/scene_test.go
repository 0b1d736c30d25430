package view3d

import (
	"encoding/binary"
	"image"
	"iter"
	"maps"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

func (b *bench) shapeIDs() (ids []string) {
	for _, in := range b.scene.Instances {
		ids = append(ids, in.Shape)
	}
	return ids
}

func TestSceneHasAllThatIsBuilt(t *testing.T) {
	b := demoBench(t)
	fog := &gamefile.Fog{Color: gamefile.Color{0.1, 0.2, 0.3}, Near: 5, Far: 40}
	b.edit(func(m *indoor.Map) {
		m.Settings.Fog = fog
		m.AddObject(1, indoor.Object{Kind: "placeable", Template: demo.Footlocker, Pose: indoor.Spot{Position: geom.Vec3{-16, 1, 0}}})
	})
	count := map[scene.Kind]int{}
	for _, in := range b.scene.Instances {
		if count[in.Kind]++; in.Shape == "" {
			t.Errorf("%+v has no shape", in)
		}
	}
	if count[scene.Room] != 14 || count[scene.Door] != 14 || count[scene.Sky] != 1 || count[scene.Object] != 1 {
		t.Errorf("the scene has %v", count)
	}
	if *b.scene.Fog != *fog || len(b.scene.Findings) > 0 {
		t.Errorf("fog %v, findings %v", b.scene.Fog, b.scene.Findings)
	}
	// Room 2 is mirrored in X and then turned by 90 degrees, and room 0's floor is level at 0.
	if axes := b.scene.Instances[2].Axes; axes != [4]float64{0, -1, -1, 0} {
		t.Errorf("room 2 has the axes %v", axes)
	}
	if cut := b.scene.Instances[0].Cut; cut != 1.9 {
		t.Errorf("room 0 is cut at %v", cut)
	}
	if door, _ := b.firstDoor(); !slices.Equal(b.scene.Instances[door].Rooms, []int{1, 2}) {
		t.Errorf("the first door is drawn with rooms %v", b.scene.Instances[door].Rooms)
	}
}

func TestBuffersHoldEachTriangle(t *testing.T) {
	b := demoBench(t)
	shape, err := scene.ShapeOf(b.level.Rooms[2].Model)
	if err != nil {
		t.Fatal(err)
	}
	type corner [7]float32
	unsent := map[[3]corner]int{}
	for _, mesh := range shape.Meshes {
		for face := range mesh.FaceCount() {
			var triangle [3]corner
			for k, v := range mesh.Corners(face) {
				values := slices.Concat(new(mesh.Point(v))[:], new(mesh.UV(v))[:])
				if mesh.Lightmap != "" {
					values = append(values, new(mesh.LightmapUV(v))[:]...)
				}
				for i, value := range values {
					triangle[k][i] = float32(value)
				}
			}
			unsent[triangle]++
		}
	}

	sent := fetch[BuffersHeader](b, "buffers", b.shape(2).Buffers)[0]
	indices := sent.body[sent.head.Vertices*vertexSize:]
	for _, part := range b.shape(2).Parts {
		for range part.Indices / 3 {
			var triangle [3]corner
			for k := range triangle {
				vertex := sent.body[binary.LittleEndian.Uint32(indices)*vertexSize:]
				for i := range triangle[k] {
					triangle[k][i] = math.Float32frombits(binary.LittleEndian.Uint32(vertex[4*i:]))
				}
				indices = indices[4:]
			}
			unsent[triangle]--
		}
	}
	for triangle, count := range unsent {
		if count != 0 || len(indices) > 0 {
			t.Fatalf("%v was sent %d times too few; %d bytes are left over", triangle, count, len(indices))
		}
	}
}

func TestEachTextureComesWithItsBlend(t *testing.T) {
	b := demoBench(t)
	blends, lit := map[texture.Blend]bool{}, false
	for _, shape := range b.shapes(b.shapeIDs()...) {
		for _, part := range shape.Parts {
			lit = lit || part.Lightmap != ""
			for _, p := range fetch[TextureHeader](b, "textures", part.Texture, part.Lightmap) {
				if blends[p.head.Blend] = true; len(p.body) == 0 || len(p.body) != 4*p.head.Width*p.head.Height {
					t.Errorf("%+v has %d bytes", p.head, len(p.body))
				}
			}
		}
	}
	if !lit || !blends[texture.Opaque] || !blends[texture.Translucent] {
		t.Errorf("lightmaps: %v; blends: %v", lit, blends)
	}
}

func TestShapesAreNamedByContent(t *testing.T) {
	b := ownBench(t)
	before := b.shapeIDs()
	if before[10] != before[12] || before[0] == before[1] {
		t.Errorf("rooms 10 and 12 are one component, and 0 and 1 are two, but the shapes are %v", before[:14])
	}

	b.edit(func(m *indoor.Map) {
		m.Transform(geom.Placement{Position: geom.Vec3{7, 8, 9}, Rotation: 30}, b.layout.Group(0)...)
	})
	if !slices.Equal(b.shapeIDs()[:14], before[:14]) {
		t.Error("moving the rooms has changed their shapes")
	}
	before = b.shapeIDs()
	b.readKits()
	if !slices.Equal(b.shapeIDs(), before) {
		t.Error("reading the same kit again has changed its shapes")
	}

	shape, err := scene.ShapeOf(b.level.Rooms[0].Model)
	if err != nil {
		t.Fatal(err)
	}
	lit := shape.Meshes[slices.IndexFunc(shape.Meshes, func(m *scene.Mesh) bool { return m.Lightmap != "" })]
	paint(t, filepath.Join(b.Kits, demo.Outpost, "lightmaps", lit.Lightmap+".tga"))
	b.readKits()
	if after := b.shapeIDs(); after[0] == before[0] || after[1] != before[1] {
		t.Error("a new lightmap must change its own room's shape, and no other")
	}
}

func TestLookKeepsTheBuffers(t *testing.T) {
	b := demoBench(t)
	before := b.shape(0)
	shape, err := scene.ShapeOf(b.level.Rooms[0].Model)
	if err != nil {
		t.Fatal(err)
	}
	textures := map[string]string{}
	for _, mesh := range shape.Meshes {
		textures[mesh.Texture] = shape.Meshes[0].Texture
	}
	b.edit(func(m *indoor.Map) { m.Settings.Look = indoor.Look{Tint: &indoor.Color{1, 0, 0}, Textures: textures} })
	after := b.shape(0)
	if after.ID == before.ID || after.Buffers != before.Buffers || len(after.Parts) != len(before.Parts) {
		t.Fatalf("%+v has become %+v", before, after)
	}
	for i, part := range after.Parts {
		if old := before.Parts[i]; part.Texture != before.Parts[0].Texture || old.Lightmap != "" && part.Lightmap == old.Lightmap {
			t.Errorf("part %+v has become %+v", old, part)
		}
	}
}

func paint(t *testing.T, path string) {
	t.Helper()
	if err := os.WriteFile(path, tga.Encode(bitmap.From(image.NewGray(image.Rect(0, 0, 4, 4)))), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestTexturesOfTheGameDoNotGoStale(t *testing.T) {
	b := ownBench(t)
	shape, err := scene.ShapeOf(b.level.Rooms[0].Model)
	if err != nil {
		t.Fatal(err)
	}
	name := shape.Meshes[0].Texture + ".tga"
	if err := os.Remove(filepath.Join(b.Kits, demo.Outpost, "textures", name)); err != nil {
		t.Fatal(err)
	}
	b.readKits()
	borrowed := b.scene.Instances[0].Shape
	if len(b.scene.Findings) > 0 {
		t.Errorf("the game has the texture, but: %v", b.scene.Findings)
	}

	inst, err := b.Game()
	if err != nil {
		t.Fatal(err)
	}
	paint(t, filepath.Join(inst.OverrideDir(), name))
	if b.edit(func(*indoor.Map) {}); b.scene.Instances[0].Shape == borrowed {
		t.Error("a texture that has come into Override does not show")
	}

	b.Result.Game = ""
	b.edit(func(*indoor.Map) {})
	if len(b.scene.Findings) != 1 || !strings.HasPrefix(name, b.scene.Findings[0].Subject) {
		t.Errorf("without the game, the findings are %v", b.scene.Findings)
	}
}

func TestTextureThatCannotBeReadSaysSo(t *testing.T) {
	b := ownBench(t)
	id := b.shape(0).Parts[0].Texture
	if err := os.RemoveAll(b.Kits); err != nil {
		t.Fatal(err)
	}
	if got := fetch[TextureHeader](b, "textures", id)[0]; got.head.Fault == nil || got.head.Fault.ID != scene.LeftOut.ID || len(got.body) > 0 {
		t.Errorf("%+v came with %d bytes", got.head, len(got.body))
	}
}

func TestRoomWithoutItsKitIsEmpty(t *testing.T) {
	b := demoBench(t)
	b.edit(func(m *indoor.Map) { m.Rooms[5].Kit = "absent" })
	if in := b.scene.Instances[5]; in.Shape != "" || in.Box[0] != b.m.Rooms[5].Position {
		t.Errorf("room 5 is %+v", in)
	}
	if floors := ask[Walkmesh](b, "walkmesh", rpc.None{}).Rooms; len(floors[5].Faces) > 0 || len(floors[6].Faces) == 0 {
		t.Error("only room 5 should be without a floor")
	}
}

func TestOldScenesGo(t *testing.T) {
	b := demoBench(t)
	first := question[rpc.None]{Scene: b.scene.ID}
	for edits := range keptWorlds + 1 {
		if answered := decoded[Paths](b, b.post("paths", first)) != nil; answered != (edits < keptWorlds) {
			t.Errorf("after %d edits, answered = %v", edits, answered)
		}
		b.edit(func(*indoor.Map) {})
	}
	if got := b.shapes("unknown", b.scene.Instances[0].Shape); len(got) != 1 {
		t.Errorf("%d shapes came for one that is known", len(got))
	}
	if answer := b.post("textures", make([]string, mostChunks+1)); answer.Code == http.StatusOK {
		t.Error("a request for too many textures was answered")
	}
}

func TestTexturesShrinkToTheBudget(t *testing.T) {
	textures := map[string]*textureAsset{"large": {pixels: 4096 * 2048, side: 4096}, "small": {pixels: 64 * 64, side: 64}}
	for budget, want := range map[int]int{1 << 30: 2048, 512*256 + 64*64: 512, 512 * 256: 256, 0: 64} {
		if side := sideWithin(budget, textures); side != want {
			t.Errorf("a budget of %d gives a side of %d, want %d", budget, side, want)
		}
	}
}

func TestOverlays(t *testing.T) {
	b := demoBench(t)
	floors := ask[Walkmesh](b, "walkmesh", walkmeshRequest{[]int{7, 1}}).Rooms
	if len(floors) != 2 {
		t.Errorf("%d floors came for two rooms", len(floors))
	}
	hall := floors[1]
	var ends []float64
	for point := range slices.Chunk(hall.Links, 3) {
		ends = append(ends, point[0])
	}
	slices.Sort(ends)
	if !slices.Equal(slices.Compact(ends), []float64{-20, -12}) || len(hall.Faces) == 0 || len(hall.Walls) == 0 {
		t.Errorf("room 1 is %+v", hall)
	}

	if paths := ask[Paths](b, "paths", rpc.None{}); len(paths.Points) < 14 || len(paths.Links) < len(paths.Points) {
		t.Errorf("%d points and %d links cannot follow a loop through 14 rooms", len(paths.Points), len(paths.Links))
	}

	sight := ask[Sight](b, "sight", rpc.None{}).Rooms
	if len(sight) != 14 || !slices.Contains(sight[0], 1) || slices.Max(sight[0]) >= 14 ||
		!slices.ContainsFunc(slices.Collect(maps.Values(sight)), func(seen []int) bool { return len(seen) < 13 }) {
		t.Errorf("the rooms see %v", sight)
	}
}

func TestPick(t *testing.T) {
	b := demoBench(t)
	door, _ := b.firstDoor()
	down, up, east := geom.Vec3{0, 0, -1}, geom.Vec3{0, 0, 1}, geom.Vec3{1, 0, 0}
	for _, c := range []struct {
		name    string
		request pickRequest
		want    int
	}{
		{"floor", pickRequest{Origin: geom.Vec3{-16, 0, 30}, Direction: down, CutAway: true}, 1},
		{"ceiling", pickRequest{Origin: geom.Vec3{-16, 0, 1}, Direction: up}, 1},
		{"door", pickRequest{Origin: geom.Vec3{-14, 0.3, 1}, Direction: east}, door},
		{"ceiling that is cut away, and the sky", pickRequest{Origin: geom.Vec3{-16, 0, 1}, Direction: up, CutAway: true}, -1},
		{"hidden room", pickRequest{Origin: geom.Vec3{-16, 0, 30}, Direction: down, Hidden: []int{-1, 1, 9999}}, -1},
	} {
		got := -1
		if pick := ask[Pick](b, "pick", c.request); pick != nil {
			got = pick.Instance
		}
		if got != c.want {
			t.Errorf("%s: picked %d, want %d", c.name, got, c.want)
		}
	}
	if answer := b.post("pick", question[pickRequest]{Scene: b.scene.ID}); answer.Code == http.StatusOK {
		t.Error("a ray without a direction was answered")
	}
}

// BenchmarkEdit times the scene after an edit to 250 rooms, arranging included.
func BenchmarkEdit(b *testing.B) {
	bench := newBench(b, &tour.Result{
		Game: corpus.Path(b, "k1"), Kits: corpus.Path(b, "kits"), Map: corpus.Shared(b, "maps", "huge.indoor"),
	})
	for b.Loop() {
		bench.edit(func(*indoor.Map) {})
	}
}

// BenchmarkMapLook gives 100 rooms a new tint, and fetches what a page would then lack.
func BenchmarkMapLook(b *testing.B) {
	bench := newBench(b, &tour.Result{Kits: corpus.Path(b, "kits"), Map: corpus.Shared(b, "maps", "large.indoor")})
	fetched := map[string]bool{}
	fetchNew := func(endpoint string, ids iter.Seq[string]) {
		for id := range ids {
			if !fetched[id] {
				fetched[id] = bench.post(endpoint, []string{id}).Code == http.StatusOK
			}
		}
	}
	plain := bench.level
	tint := func(red float64) {
		bench.m.Settings.Look.Tint = &indoor.Color{red, 0.5, 0.5}
		bench.level, _, _ = arrange.WithLooks(b.Context(), plain, bench.layout, nil)
		bench.post("scene", sceneRequest{})
		assets := bench.server.kept()[0].assets
		fetchNew("shapes", maps.Keys(assets.models))
		fetchNew("buffers", maps.Keys(assets.buffers))
		fetchNew("textures", maps.Keys(assets.textures))
	}
	tint(1)
	for i := 1.0; b.Loop(); i++ {
		tint(1 - i/100)
	}
}
