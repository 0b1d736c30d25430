package extract_test

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func drawnArea(model *mdl.Model) (area float64) {
	for m := range model.Meshes() {
		for face := range m.FaceCount {
			if m.Drawn {
				area += m.Triangle(face).Area()
			}
		}
	}
	return area
}

// withFacesInOneRow returns the module with every face whose normal is picked taken from
// its room, and the area of all that it draws. The first room gets those faces,
// or one rectangle under all.
func withFacesInOneRow(t *testing.T, module *game.Module, picks func(normal geom.Vec3) bool, oneRectangle bool) (_ *game.Module, area float64) {
	_, rooms := floors(t, module)
	files := map[string][]byte{}
	for _, e := range module.Own().Entries() {
		files[e.String()] = must(e.Bytes())
	}
	var taken mesh.Builder
	ground := geom.BoxOf()
	for i, room := range slices.Backward(rooms) {
		model, step := must(room.Model.Load()), room.Placement.Position.Sub(rooms[0].Placement.Position)
		ground.Join(room.Walkmesh.Box())
		var changes []mdl.FaceChange
		for m := range model.Meshes() {
			change := mdl.FaceChange{Mesh: m}
			for face := range m.FaceCount {
				if polygon := mesh.FaceOf(m, face); m.Drawn && picks(polygon.Normal()) {
					for k := range polygon {
						polygon[k].Position = polygon[k].Position.Add(step)
					}
					taken.Add(mesh.Material{Texture: m.Texture, Lightmap: m.Lightmap}, polygon)
					change.Remove = append(change.Remove, face)
				}
			}
			changes = append(changes, change)
		}
		var more []mdl.MeshSpec
		if i == 0 && oneRectangle {
			ground = geom.Placement{Position: room.Placement.Position.Mul(-1)}.Frame().Box(ground.Grown(1))
			z := room.Floor.Triangle(0)[0][2]
			more = []mdl.MeshSpec{{}}
			more[0].AddPolygon(mesh.PolygonOf(geom.Vec3{ground.Min[0], ground.Min[1], z}, geom.Vec3{ground.Max[0], ground.Min[1], z},
				geom.Vec3{ground.Max[0], ground.Max[1], z}, geom.Vec3{ground.Min[0], ground.Max[1], z})...)
		} else if i == 0 {
			more = taken.Meshes()
		}
		model = must(model.WithFaces(changes, more))
		files[room.Name+".mdl"], files[room.Name+".mdx"], area = model.MDL(), model.MDX(), area+drawnArea(model)
	}
	path := filepath.Join(t.TempDir(), module.Name+".mod")
	writeFile(t, path, archiveOf(files))
	return must(game.OpenModule(module.Installation, path)), area
}

func TestComponentsGetTheFloorsThatAnotherRowDraws(t *testing.T) {
	for _, oneRectangle := range []bool{false, true} {
		original := openModule(t, corpus.Path(t, "k1"), "tar_m10aa")
		module, area := withFacesInOneRow(t, original, func(normal geom.Vec3) bool { return normal[2] > 0.3 }, oneRectangle)
		k, findings, err := extract.Kit(t.Context(), module, extract.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if moved := withID(findings, "surfaces-moved"); len(moved) != len(k.Components)-1 || len(withID(findings, "floor-not-in-module")) > 0 {
			t.Errorf("all rooms but one should get their floors: %v", findings)
		}
		m := indoor.New("apart", "Apart")
		for i, c := range k.Components {
			model := must(c.Model.Load())
			area -= drawnArea(model)
			if size, own := model.Box().Size(), must(c.Walkmesh()).Box().Size(); !oneRectangle && max(size[0]-own[0], size[1]-own[1]) > 16 {
				t.Errorf("%s measures %.0f, around a floor of %.0f", c, size, own)
			}
			m.Add(c, geom.Placement{Position: geom.Vec3{300 * float64(i)}})
		}
		if math.Abs(area) > 0.1 {
			t.Errorf("the components together draw %.2f square metres less than the module", area)
		}
		m.Path = filepath.Join(t.TempDir(), "apart.indoor")
		result, findings, err := build.Build(t.Context(), build.Options{Map: m, Kits: kit.NewLibrary(k), Game: module.Installation})
		if err != nil || len(withID(findings, "room-without-floor")) > 0 {
			t.Fatal(err, findings)
		}
		for _, v := range corpus.Verdicts(t, result.Path) {
			if v.Code == "floor.cover" || v.Level == "error" && v.Code != "reach" {
				t.Errorf("modcheck: %v", v)
			}
		}
	}
}

func TestComponentsGetTheWallsAndCeilingsThatAnotherRowDraws(t *testing.T) {
	original := openModule(t, corpus.Path(t, "k1"), "tar_m10aa")
	whole, findings, err := extract.Kit(t.Context(), original, extract.Options{})
	if moved := withID(must(findings, err), "surfaces-moved"); len(moved) > 0 {
		t.Errorf("each room of the game's module is whole, but: %v", moved)
	}
	for part, picks := range map[string]func(geom.Vec3) bool{
		"walls":    func(normal geom.Vec3) bool { return math.Abs(normal[2]) < 0.3 },
		"ceilings": func(normal geom.Vec3) bool { return normal[2] < -0.3 },
	} {
		module, area := withFacesInOneRow(t, original, picks, false)
		k, _, err := extract.Kit(t.Context(), module, extract.Options{})
		for i, c := range must(k, err).Components {
			got, want := drawnArea(must(c.Model.Load())), drawnArea(must(whole.Components[i].Model.Load()))
			// A room's door frames reach over its neighbours' floors, and so change hands.
			if area -= got; math.Abs(got-want) > 0.1*want {
				t.Errorf("with its %s in another row, %s draws %.0f square metres, not %.0f", part, c, got, want)
			}
		}
		if math.Abs(area) > 0.1 {
			t.Errorf("the components together draw %.2f square metres less than the module", area)
		}
	}
}

func TestFloorThatNoModelDrawsIsNamed(t *testing.T) {
	module := openModule(t, corpus.Path(t, "k1"), corpus.Path(t, "rooms", "m44ab_28a.mod"))
	_, findings, err := extract.Kit(t.Context(), module, extract.Options{})
	wantFinding(t, must(findings, err), "floor-not-in-module", "m44ab_28a")
}

func TestExtensionWritesRoomsThatShareSurfacesTogether(t *testing.T) {
	s := newFixture()
	var all []mdl.MeshSpec
	for _, room := range s.layout.Rooms[1:] {
		all = append(all, drawnFloor(must(bwm.Decode(s.base[room.Name+".wok"])), s.layout.Rooms[0].Position)...)
		s.addModel(s.base, mdl.Spec{Name: room.Name}, unit)
	}
	s.addMeshes(all...)
	module, dir := s.open(t), t.TempDir()
	imported, _, err := extract.Import(t.Context(), module, dir, extract.Options{Mode: extract.Extend})
	m := must(imported, err).Map
	m.Path = filepath.Join(dir, "site.indoor")
	kits, _ := kit.Open(t.Context(), dir)
	areaOf := func(module *game.Module) (area float64) {
		_, rooms := floors(t, module)
		for _, room := range rooms {
			area += drawnArea(must(room.Model.Load()))
		}
		return area
	}
	for room := range m.Rooms {
		tinted := m.Clone()
		tinted.Rooms[room].Extra.Look.Tint = &indoor.Color{1, 0, 0}
		result, _, err := build.Build(t.Context(), build.Options{Map: tinted, Kits: kits, Game: module.Installation, Output: t.TempDir()})
		built := must(game.OpenModule(module.Installation, must(result, err).Path))
		if _, written := built.Own().Find(s.layout.Rooms[room].Name, res.MDL); !written || math.Abs(areaOf(built)-areaOf(module)) > 0.01 {
			t.Errorf("with a look in room %d, %g square metres are drawn of %g", room, areaOf(built), areaOf(module))
		}
	}
}
