package build_test

import (
	"bytes"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// alone returns a project with one room of this design.
func alone(t *testing.T, d design, at geom.Placement) *project {
	k := newKit("one", 100)
	c := addRoom(k, "room", d)
	p := newProject(t, k)
	p.Map.Add(c, at)
	return p
}

func TestReportPlayerCanMove(t *testing.T) {
	module := alone(t, design{cells: []string{"##"}}, geom.Placement{Position: geom.Vec3{7, -3, 2}, Rotation: 37}).build()
	if flaws := bwm.Verify(module.file("base_r0.wok")); len(flaws) > 0 {
		t.Errorf("the walkmesh has flaws: %v", flaws)
	}
	equal(t, "walkable faces", module.Rooms[0].Walkmesh.Walkable, 4)
	spot, ok := module.floor().Under(module.IFO.Entry().Position)
	equal(t, "the entry is over the floor", ok, true)
	near(t, "the entry", module.IFO.Entry().Position, spot.At)
}

func TestReportLinksAreOnTheRightFaces(t *testing.T) {
	wall := geom.Triangle{{0, 0, 0}, {0, 4, 0}, {0, 4, 3}}
	k := newKit("one", 100)
	c := addRoom(k, "walled", design{cells: hall.cells, change: func(spec *mdl.Spec) {
		spec.Collision.AddWall(wall)
		spec.Collision.AddWall(wall)
	}})
	p := newProject(t, k)
	p.Map.Add(c, geom.Placement{FlipX: true})
	p.attach(c)
	module := p.build()
	for row := range 2 {
		mesh := module.Rooms[row].Walkmesh
		runs := mesh.Runs()
		if len(runs) != 1 || runs[0].Link != 1-row {
			t.Fatalf("row %d has the links %v", row, runs)
		}
		near(t, "the link", mesh.Middle(runs[0].Edges), geom.Vec3{-2, 12, 0})
		equal(t, "flaws", len(bwm.Verify(module.file(module.Rooms[row].Name+".wok"))), 0)
	}
}

func TestReportPositionIsAppliedOnce(t *testing.T) {
	room := alone(t, hall, geom.Placement{Position: geom.Vec3{100, 200, 5}}).build().Rooms[0]
	near(t, "the floor's corner", room.Walkmesh.Box().Min, geom.Vec3{100, 200, 5})
	near(t, "the model's corner", must(room.Model.Load()).Box().Min.Add(room.Placement.Position), geom.Vec3{100, 200, 5})
}

func TestReportNoPartIsLeftBehindInATurn(t *testing.T) {
	lamp, vent := geom.Vec3{10, 9, 2}, geom.Vec3{1, 3, 0.5}
	furnished := design{cells: corner.cells, change: func(spec *mdl.Spec) {
		spec.Lights = []mdl.LightSpec{{Name: "lamp", Position: lamp, Light: mdl.Light{Radius: 5, Multiplier: 1}}}
		spec.Emitters = []mdl.EmitterSpec{{Name: "vent", Position: vent, Texture: "wall", Rate: 1, Life: 1}}
	}}
	for _, at := range []geom.Placement{{Rotation: 90}, {Rotation: 37}, {Rotation: 37, FlipX: true}, {Rotation: 90, FlipY: true}} {
		at.Position = geom.Vec3{5, 6, 7}
		module := alone(t, furnished, at).build()
		room := module.Rooms[0]
		model := must(room.Model.Load())
		for name, want := range map[string]geom.Vec3{"lamp": lamp, "vent": vent} {
			node := model.Nodes[slices.IndexFunc(model.Nodes, func(n mdl.Node) bool { return n.Name == name })]
			near(t, name, node.Transform.Origin.Add(room.Placement.Position), at.Point(want))
		}
		near(t, "the first vertex", module.shell(0).Point(0).Add(room.Placement.Position), at.Point(geom.Vec3{0, 8, 0}))
		door, _ := module.door("door_0_0")
		near(t, "the door", door.Pose().Position, at.Point(geom.Vec3{12, 10, 0}))
		_, ok := module.floor().Under(at.Point(geom.Vec3{11, 9, 0}))
		equal(t, "floor in the far wing", ok, true)
	}
}

func TestReportBuildRefusesAMapWithoutItsKit(t *testing.T) {
	p := halls(t, 2, newKit("one", 100))
	p.Map.Rooms[1].Kit = "onr"
	if f := p.refuse("unknown-kit"); !strings.Contains(f, "room 1") || !strings.Contains(f, "mean one") {
		t.Errorf("the finding neither names the room nor suggests the kit: %s", f)
	}
	p.expectNothingWritten()
}

func (p *project) expectNothingWritten() {
	p.Helper()
	if files := must(os.ReadDir(strings.TrimSuffix(p.Map.Path, "base.indoor"))); len(files) > 0 {
		p.Errorf("the failed build left %v", files)
	}
}

func TestReportLightmapsDoNotCollide(t *testing.T) {
	kits := []*kit.Kit{newKit("one", 100), newKit("two", 50), newKit("twin", 100)}
	p := newProject(t, kits...)
	for _, k := range kits {
		p.addHall(k)
	}
	module := p.build()
	for row, shade := range []byte{101, 51, 101} {
		if name := module.shell(row).Lightmap; !res.IsPlainName(name) || !bytes.Equal(module.file(name+".tga"), flat(shade)) {
			t.Errorf("row %d has the lightmap %q, which is not its kit's", row, name)
		}
	}
	equal(t, "the twin's lightmap", module.shell(2).Lightmap, module.shell(0).Lightmap)
	equal(t, "pictures, the minimap among them", module.count(res.TGA)-module.pieceLightmaps(), 5)
}

func TestReportRoofIsNotTakenForTheFloor(t *testing.T) {
	roofed := design{cells: []string{"#"}, change: func(spec *mdl.Spec) {
		spec.Collision.AddWall(geom.Triangle{{0, 0, 3}, {0, 4, 3}, {4, 0, 3}})
	}}
	module := alone(t, roofed, geom.Placement{Position: geom.Vec3{-1, -1, -3}}).build()
	near(t, "the entry", module.IFO.Entry().Position, geom.Vec3{0, 0, -3})
}

func TestReportMirroredCollisionTreeAgreesWithTheFloor(t *testing.T) {
	room := alone(t, corner, geom.Placement{FlipX: true, Position: geom.Vec3{3, 4, 5}}).build().Rooms[0]
	model, mesh := must(room.Model.Load()), room.Walkmesh
	if flaws := model.Verify(); len(flaws) > 0 {
		t.Errorf("the model has flaws: %v", flaws)
	}
	for face := range mesh.Faces {
		copied := model.Collision().Triangle(face)
		near(t, "a face's middle", copied.Center().Add(room.Placement.Position), mesh.Triangle(face).Center())
		near(t, "its normal", copied.Normal(), mesh.Triangle(face).Normal())
		equal(t, "it is floor", copied.Normal()[2] > 0.99, face < mesh.Walkable)
	}
}

func TestReportNobodyIsPutOnAnIsland(t *testing.T) {
	// The lone cell is the island, and the origin lies on it.
	module := alone(t, design{cells: []string{"###", "   ", "#  "}}, geom.Placement{Position: geom.Vec3{-2, -2}}).build()
	module.expect("floor-island", 1)
	for _, p := range append(module.PTH.Points(), module.IFO.Entry().Position) {
		if p[1] < 6 {
			t.Errorf("%v is not on the main floor", p)
		}
	}
}

func (b *built) sees(from, to int) bool {
	for _, room := range b.VIS {
		if room.Name == b.Rooms[from].Name {
			return slices.Contains(room.Sees, b.Rooms[to].Name)
		}
	}
	return false
}

func TestReportNoVoidRoundTheCorner(t *testing.T) {
	module := halls(t, 3, newKit("one", 100)).build()
	equal(t, "the first sees the third", module.sees(0, 2), true)
	equal(t, "the third sees the first", module.sees(2, 0), true)
}

func TestReportBoxBehindADummyDoorIsKept(t *testing.T) {
	k := newKit("one", 100)
	putModel(k, kit.Models, sheet("box", "wall"))
	k.Components[0].Extra.Scenery = []kit.Scenery{{Model: "box", Position: geom.Vec3{2, 14, 0}}}
	p := newProject(t, k)
	p.Map.Add(k.Components[0], geom.Placement{Rotation: 90})
	module := p.build()
	near(t, "the box", module.Rooms[1].Placement.Position, geom.Vec3{-14, 2, 0})
	near(t, "its size, turned", must(module.Rooms[1].Model.Load()).Box().Size(), geom.Vec3{0, 4, 3})
	equal(t, "the room sees it", module.sees(0, 1), true)
}

func TestReportNoHolesRoundADoor(t *testing.T) {
	k := newKit("one", 100)
	k.Doors[0].Width = 3
	narrow, wide := addRoom(k, "narrow", design{cells: hall.cells, cell: 3}), addRoom(k, "wide", design{cells: hall.cells, cell: 5})
	p := newProject(t, k)
	p.Map.Add(wide, geom.Placement{})
	p.attach(narrow)
	module := p.build()
	world, _, err := scene.Of(t.Context(), module.level, nil)
	must(world, err)
	for heading := 0.5; heading < 360; heading++ {
		for _, rise := range []float64{-0.15, 0, 0.15} {
			ray := geom.Ray{Origin: geom.Vec3{2.5, 10, 1.5}, Direction: geom.Toward(heading).Add(geom.Vec3{0, 0, rise})}
			if _, ok := world.Cast(ray, 100, scene.Filter{FrontOnly: true}); !ok {
				t.Fatalf("the ray %v leaves the area", ray)
			}
		}
	}
}

func TestReportAbsentLightmapDoesNotStopTheBuild(t *testing.T) {
	p := alone(t, design{cells: hall.cells, change: func(spec *mdl.Spec) { spec.Meshes[0].Lightmap = "lost_lm" }}, geom.Placement{})
	p.Game = newGame(t, res.K1)
	module := p.build()
	equal(t, "the lightmap's name", module.shell(0).Lightmap, "lost_lm")
	equal(t, "the finding's subject", module.expect("missing-picture", 1)[0].Subject, "lost_lm")
}

func TestReportMaterialsTravel(t *testing.T) {
	k := newKit("one", 100)
	k.Put(kit.Textures, "wall.txi", res.Memory("envmaptexture CM_Shine\r\nblending additive\r\nbumpmaptexture in_the_game\r\n"))
	k.Put(kit.Textures, "cm_shine.tga", flat(7))
	module := halls(t, 1, k).build()
	words := strings.Fields(string(module.file(module.shell(0).Texture + ".txi")))
	equal(t, "the rest of the text", strings.Join(words[2:], " "), "blending additive bumpmaptexture in_the_game")
	equal(t, "the reflection is in the module", bytes.Equal(module.file(words[1]+".tga"), flat(7)), true)
}

func TestReportMarkerStaysOnTheMinimap(t *testing.T) {
	for _, target := range []res.Game{res.K1, res.K2} {
		p := alone(t, corner, geom.Placement{Position: geom.Vec3{300, -200, 0}, Rotation: 20})
		p.Target = target
		module := p.build()
		drawn, mesh := must(tga.Decode(module.file("lbl_mapbase.tga"))).NRGBA(), module.Rooms[0].Walkmesh
		colourAt := func(p geom.Vec3) color.NRGBA {
			pixel := module.ARE.Minimap().Pixel(target, p)
			return drawn.NRGBAAt(int(pixel[0]), int(pixel[1]))
		}
		ground := drawn.NRGBAAt(0, 0)
		for face := range mesh.Walkable {
			equal(t, "floor is drawn", colourAt(mesh.Triangle(face).Center()) != ground, true)
		}
		equal(t, "inside the bend", colourAt(p.Map.Rooms[0].Placement().Point(geom.Vec3{10, 2, 0})), ground)
	}
}

func TestReportPathsGoRoundCorners(t *testing.T) {
	module := alone(t, design{cells: []string{"#####", "# ###", "# # #", "# ###"}, cell: 3}, geom.Placement{}).build()
	f, points, links := module.floor(), module.PTH.Points(), must(module.PTH.Links())
	reached, todo := map[int]bool{0: true}, []int{0}
	for ; len(todo) > 0; todo = todo[1:] {
		for _, next := range links[todo[0]] {
			from, _ := f.Under(points[todo[0]])
			to, ok := f.Under(points[next])
			if !ok || !f.Sees(from, to) || !slices.Contains(links[next], todo[0]) {
				t.Errorf("the link from %v to %v is one-way or leaves the floor", from.At, points[next])
			}
			if !reached[next] {
				reached[next], todo = true, append(todo, next)
			}
		}
	}
	equal(t, "points reached", len(reached), len(points))
	equal(t, "both legs have a point", slices.ContainsFunc(points, func(p geom.Vec3) bool { return p[0] < 3 && p[1] < 9 }) &&
		slices.ContainsFunc(points, func(p geom.Vec3) bool { return p[0] > 6 && p[1] < 9 }), true)
}

func TestReportDoorsLieAcrossTheirOpenings(t *testing.T) {
	for _, at := range []geom.Placement{{Rotation: 90}, {Rotation: -450}, {Rotation: 30, FlipX: true}} {
		for _, door := range alone(t, hall, at).build().GIT.Objects(gamefile.Door) {
			// At bearing 0 a door spans X, as this room's doorways do.
			bearing := door.Float("Bearing")
			if math.Abs(bearing) > math.Pi+1e-6 || math.Abs(math.Sin(bearing-at.Rotation*math.Pi/180)) > 1e-5 {
				t.Errorf("in a room placed by %+v, %s has the bearing %v", at, door, bearing)
			}
		}
	}
}
