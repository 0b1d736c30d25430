package roomfile_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/roomfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// added returns the component that a file becomes in the kit "mine" of dir.
func added(t *testing.T, path, dir string, others res.Source) *kit.Component {
	t.Helper()
	room, _, err := roomfile.Read(t.Context(), path, others)
	if err != nil {
		t.Fatal(err)
	}
	kits, _ := kit.Open(t.Context(), dir)
	if _, _, err := roomfile.Add(t.Context(), []*roomfile.Room{room}, roomfile.Options{Kits: kits, ID: "mine", Dir: dir}); err != nil {
		t.Fatal(err)
	}
	kits, _ = kit.Open(t.Context(), dir)
	c, err := kits.Kits()[0].Component(room.ID)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func floorArea(m *bwm.Mesh) (area float64) {
	for face := range m.Walkable {
		area += m.Triangle(face).Area()
	}
	return area
}

// drawnArea returns the area of each pair of texture and lightmap.
func drawnArea(c *kit.Component) map[[2]string]float64 {
	model, _ := c.Model.Load()
	areas := map[[2]string]float64{}
	for m := range model.Meshes() {
		for i := 0; m.Drawn && m.Alpha > 0 && i < m.FaceCount; i++ {
			areas[[2]string{m.Texture, m.Lightmap}] += m.Triangle(i).Area()
		}
	}
	return areas
}

func lights(c *kit.Component) (all []string) {
	model, _ := c.Model.Load()
	for _, n := range model.Nodes {
		if n.Light != nil && n.Light.Radius >= 0.05 {
			all = append(all, fmt.Sprintf("%.2f %.1f", n.Light.Color.Mul(n.Light.Multiplier), n.Light.Radius))
		}
	}
	return slices.Sorted(slices.Values(all))
}

func checkSurvived(t *testing.T, got, want *kit.Component) {
	t.Helper()
	a, _ := got.Walkmesh()
	b, _ := want.Walkmesh()
	ground := floor.New([]*bwm.Mesh{a})
	for face := range b.Walkable {
		if triangle := b.Triangle(face); triangle.Area() > 0.001 && triangle.Normal()[2] > 0.1 && !slices.ContainsFunc(slices.Collect(ground.Levels(triangle.Center())), func(s floor.Spot) bool {
			return geom.Distance(s.At, triangle.Center()) < 0.001 && a.Faces[s.Face].Material == b.Faces[face].Material
		}) {
			t.Errorf("%s has lost its floor at %v", want, triangle.Center())
		}
	}
	if math.Abs(floorArea(a)-floorArea(b)) > 0.05 {
		t.Errorf("%s has %g square metres of floor, want %g", want, floorArea(a), floorArea(b))
	}
	gotDoorways, _ := got.Doorways()
	wantDoorways, _ := want.Doorways()
	for i, w := range wantDoorways {
		if w.Hook != i {
			continue
		}
		if len(gotDoorways) == 0 {
			t.Fatalf("%s has lost doorway %d", want, i)
		}
		if g := gotDoorways[0]; max(geom.Distance(g.Position, w.Position), geom.Distance(g.Span.A, w.Span.A), geom.Distance(g.Span.B, w.Span.B)) > 0.01 {
			t.Errorf("doorway %d of %s is at %v across %v, want %v across %v", i, want, g.Position, g.Span, w.Position, w.Span)
		}
		gotDoorways = gotDoorways[1:]
	}
	if len(gotDoorways) > 0 {
		t.Errorf("%s has gained doorways", want)
	}
	if a, b := lights(got), lights(want); !slices.Equal(a, b) {
		t.Errorf("%s has the lights %v, want %v", want, a, b)
	}
	areas := drawnArea(got)
	for names, area := range drawnArea(want) {
		_, hasTexture := want.Kit.Find(names[0], res.TGA, res.TPC)
		if _, hasLightmap := want.Kit.Find(names[1], res.TGA); hasTexture && hasLightmap && areas[names] < 0.999*area-0.01 {
			t.Errorf("%s draws %g square metres with %v, want %g", want, areas[names], names, area)
		}
	}
}

func roundTrip(t *testing.T, dir string, every int) {
	kits, _ := kit.Open(t.Context(), dir)
	for _, k := range kits.Kits() {
		for i := 0; i < len(k.Components); i += every {
			c, scratch := k.Components[i], t.TempDir()
			path := filepath.Join(scratch, c.ID+".glb")
			if _, err := export.Save(t.Context(), path, export.Component(c, kits), export.Options{}); err != nil {
				t.Fatal(err)
			}
			checkSurvived(t, added(t, path, filepath.Join(scratch, "kits"), k.Sources()), c)
			os.RemoveAll(scratch)
		}
	}
}

func TestDemoRoomsSurviveGLTF(t *testing.T) {
	roundTrip(t, demotest.Kits(t, demotest.Game(t, res.K1)), 2)
}

func TestRealRoomsSurviveGLTF(t *testing.T) {
	every := 20
	if os.Getenv("KOTORKIT_ALL_ROOMS") != "" {
		every = 1
	}
	roundTrip(t, corpus.Path(t, "kits"), every)
}

// handMade writes a room of 10 by 8 m without a walkmesh. It has an opening of 3 m
// in its west wall, a pillar, and stairs up to an opening of 2 m in its east wall.
func handMade(t *testing.T, turn float64) string {
	var b mesh.Builder
	place := geom.Placement{Rotation: turn}
	quad := func(corners ...geom.Vec3) {
		for i, p := range corners {
			corners[i] = place.Point(p)
		}
		b.Add(mesh.Material{}, mesh.PolygonOf(corners...))
	}
	wall := func(x0, y0, x1, y1, z0, z1 float64) {
		quad(geom.Vec3{x1, y1, z0}, geom.Vec3{x0, y0, z0}, geom.Vec3{x0, y0, z1}, geom.Vec3{x1, y1, z1})
	}
	level := func(x0, x1, z float64) {
		quad(geom.Vec3{x0, 0, z}, geom.Vec3{x1, 0, z}, geom.Vec3{x1, 8, z}, geom.Vec3{x0, 8, z})
	}
	level(0, 6, 0)
	for step := 0.0; step < 5; step++ {
		wall(6+0.4*step, 0, 6+0.4*step, 8, 0.2*step, 0.2*step+0.2)
		level(6+0.4*step, 6.4+0.4*step, 0.2*step+0.2)
	}
	level(8, 10, 1)
	level(0, 10, 4) // the roof, from outside
	for _, w := range [][6]float64{
		{0, 0, 10, 0, 0, 4}, {10, 0, 10, 3, 0, 4}, {10, 3, 10, 5, 3.5, 4}, {10, 5, 10, 8, 0, 4}, {10, 8, 0, 8, 0, 4}, {0, 8, 0, 5, 0, 4}, {0, 5, 0, 2, 3, 4}, {0, 2, 0, 0, 0, 4},
		{3, 3, 3, 4, 0, 4}, {3, 4, 4, 4, 0, 4}, {4, 4, 4, 3, 0, 4}, {4, 3, 3, 3, 0, 4},
	} {
		wall(w[0], w[1], w[2], w[3], w[4], w[5])
	}
	model, err := mdl.New(mdl.Spec{Name: "hand", Game: res.K1, Meshes: b.Meshes()})
	if err != nil {
		t.Fatal(err)
	}
	stem := filepath.Join(t.TempDir(), "My Room")
	if os.WriteFile(stem+".MDL", model.MDL(), 0o600) != nil || os.WriteFile(stem+".mdx", model.MDX(), 0o600) != nil {
		t.Fatal("cannot write the model")
	}
	return stem + ".MDL"
}

func TestWalkmeshFromFloor(t *testing.T) {
	for _, turn := range []float64{0, 27} {
		place := geom.Placement{Rotation: turn}
		c := added(t, handMade(t, turn), t.TempDir(), res.Chain{})
		doorways, _ := c.Doorways()
		slices.SortFunc(doorways, func(a, b kit.Doorway) int { return int(10 * (a.Position[2] - b.Position[2])) })
		if len(doorways) != 2 {
			t.Fatalf("turned by %g, it has the doorways %+v", turn, doorways)
		}
		for i, want := range []struct {
			at             geom.Vec3
			width, heading float64
		}{{geom.Vec3{0, 3.5, 0}, 3, 180}, {geom.Vec3{10, 4, 1}, 2, 0}} {
			if d := doorways[i]; geom.Distance(d.Position, place.Point(want.at)) > 0.01 || math.Abs(d.Width()-want.width) > 0.02 || math.Abs(geom.Turn(d.Heading, want.heading+turn)) > 0.2 {
				t.Errorf("turned by %g, a doorway is at %v, %g wide and facing %g; want %+v", turn, d.Position, d.Width(), d.Heading, want)
			}
		}
		walkmesh, _ := c.Walkmesh()
		ground := floor.New([]*bwm.Mesh{walkmesh})
		for p, want := range map[geom.Vec3]bool{{1, 1, 0}: true, {5, 7, 0}: true, {7, 4, 0.6}: true, {9.8, 7.8, 1}: true, {3.5, 3.5, 0}: false} {
			spot, ok := ground.Under(place.Point(p))
			if ok != want || ok && math.Abs(spot.At[2]-p[2]) > 0.2 {
				t.Errorf("turned by %g, the floor at %v is %v, %v", turn, p, spot.At, ok)
			}
		}
		if len(walkmesh.Perimeter()) != 2 {
			t.Errorf("turned by %g, the floor has %d faces in %d loops", turn, walkmesh.Walkable, len(walkmesh.Perimeter()))
		}
	}
}

func TestSkyIsNoRoom(t *testing.T) {
	_, _, err := roomfile.Read(t.Context(), corpus.Path(t, "samples", "mdl", "k1_room_emitter_reference_m14aa_01f.mdl"), res.Chain{})
	if err == nil || !strings.Contains(err.Error(), "2325 m across") {
		t.Errorf("got %v", err)
	}
}

func TestAddedRoomsBuild(t *testing.T) {
	dir, gameDir := t.TempDir(), corpus.Path(t, "k2")
	inst, err := game.Open(gameDir)
	if err != nil {
		t.Fatal(err)
	}
	added(t, handMade(t, 0), dir, inst)
	text := added(t, corpus.Path(t, "samples", "mdl_ascii", "151har14.mdl"), dir, inst)
	hand, _ := text.Kit.Component("my_room")
	from, _ := text.Doorways()
	to, _ := hand.Doorways()
	m := indoor.New("added", "Added")
	m.Add(text, geom.Placement{})
	m.Add(hand, indoor.Attach(&to[0], false, from[0].Position, from[0].Heading))
	kits, _ := kit.Open(t.Context(), dir)
	module := filepath.Join(dir, "added.mod")
	if _, _, err := build.Build(t.Context(), build.Options{Map: m, Kits: kits, Game: inst, Output: module}); err != nil {
		t.Fatal(err)
	}
	corpus.Modcheck(t, module, "--game", gameDir)
}

func TestRoomSurvivesBlender(t *testing.T) {
	blender, err := exec.LookPath("blender")
	if err != nil || os.Getenv("KOTORKIT_ALL_ROOMS") == "" {
		t.Skip("this needs Blender and KOTORKIT_ALL_ROOMS")
	}
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits", "enclavesurface.json"))
	c, _ := kits.Kits()[0].Component("hall_1")
	dir := t.TempDir()
	if _, err := export.Save(t.Context(), filepath.Join(dir, "out.glb"), export.Component(c, kits), export.Options{}); err != nil {
		t.Fatal(err)
	}
	// The importer of Blender 3.4 needs a name that NumPy has dropped.
	command := exec.CommandContext(t.Context(), blender, "-b", "--python-expr", `import numpy, bpy; numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath="out.glb")
bpy.ops.mesh.primitive_cube_add()
bpy.ops.export_scene.gltf(filepath="back.glb")`)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	checkSurvived(t, added(t, filepath.Join(dir, "back.glb"), filepath.Join(dir, "kits"), c.Kit), c)
}
