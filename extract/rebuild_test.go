package extract_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A rebuild is a module that was imported and built again.
type rebuild struct {
	original, built *game.Module
	mapFile, kits   string
}

func importAndBuild(t *testing.T, module *game.Module) rebuild {
	t.Helper()
	dir := t.TempDir()
	r := rebuild{original: module, mapFile: filepath.Join(dir, "map.indoor"), kits: filepath.Join(dir, "kits")}
	imported, findings, err := extract.Import(t.Context(), module, r.kits, extract.Options{})
	if err != nil || len(withID(findings, "seam-not-imported")) > 0 {
		t.Fatal(err, findings)
	}
	if err := imported.Map.Save(t.Context(), r.mapFile); err != nil {
		t.Fatal(err)
	}
	kits, _ := kit.Open(t.Context(), r.kits)
	result, findings, err := build.Build(t.Context(), build.Options{
		Map: must(indoor.Load(r.mapFile)), Kits: kits, Game: module.Installation, Output: filepath.Join(dir, imported.Map.ID+".mod"),
	})
	if err != nil {
		t.Fatal(findings)
	}
	r.built = must(game.OpenModule(module.Installation, result.Path))
	return r
}

// floors returns a module's area, and the rooms that have a floor with their rows.
func floors(t *testing.T, module *game.Module) (a *level.Level, rooms []*level.Room) {
	a, _, err := level.Load(t.Context(), module)
	if err != nil {
		t.Fatal(err)
	}
	return a, slices.DeleteFunc(slices.Clone(a.Rooms), func(room *level.Room) bool {
		mesh := room.Walkmesh
		return mesh == nil || mesh.Walkable == 0
	})
}

func (r rebuild) check(t *testing.T) {
	original, before := floors(t, r.original)
	built, after := floors(t, r.built)
	if len(after) != len(before) {
		t.Fatalf("%d rooms came back of %d", len(after), len(before))
	}
	newRow := map[int]int{}
	for i, room := range before {
		newRow[room.Row] = after[i].Row
	}
	for i, room := range before {
		was, is := room.Walkmesh, after[i].Walkmesh
		checkVertices(t, original, room, is)
		checkLinks(t, room.Name, was, is, newRow)
		a, b := must(room.Model.Load()).Box(), must(after[i].Model.Load()).Box()
		if !near(a.Min.Add(room.Placement.Position), b.Min.Add(after[i].Placement.Position)) && a.Size().Len() < 1000 {
			t.Errorf("%s: the model has moved", room.Name)
		}
	}
	if original.Settings.Lighting != built.Settings.Lighting || original.Settings.Audio.Music != built.Settings.Audio.Music {
		t.Errorf("the settings were %+v, and are %+v", original.Settings, built.Settings)
	}
}

// checkVertices allows a vertex to move only at a seam, and only by the gap there,
// or onto the other side's vertex where that is within a centimetre to one side.
func checkVertices(t *testing.T, original *level.Level, room *level.Room, is *bwm.Mesh) {
	was := room.Walkmesh
	gaps, beyond := map[int]float64{}, map[int][]geom.Vec3{}
	for _, run := range was.Runs() {
		if other := original.Rooms[run.Link].Walkmesh; other != nil {
			for _, edge := range run.Edges {
				from, to := was.Ends(edge)
				gap := max(gapTo(other, room.Row, was.Vertices[from]), gapTo(other, room.Row, was.Vertices[to]))
				gaps[from], gaps[to] = max(gaps[from], gap), max(gaps[to], gap)
				beyond[from], beyond[to] = other.Vertices, other.Vertices
			}
		}
	}
	for _, face := range was.Faces[:was.Walkable] {
		for _, v := range face.Vertices {
			if !slices.ContainsFunc(is.Vertices, func(p geom.Vec3) bool {
				moved := geom.Distance(p, was.Vertices[v])
				isWelded := func(q geom.Vec3) bool { return geom.Flat(p.Sub(q)).Len() < 0.001 }
				return moved < 0.001+gaps[v] || moved < 0.01+gaps[v] && slices.ContainsFunc(beyond[v], isWelded)
			}) {
				t.Errorf("%s: the vertex at %v is gone (the gap there was %.4f)", room.Name, was.Vertices[v], gaps[v])
			}
		}
	}
}

// gapTo returns how far p is from the edges of mesh that lead to a row.
func gapTo(mesh *bwm.Mesh, row int, p geom.Vec3) float64 {
	gap := float64(geom.Reach)
	for edge := range 3 * mesh.Walkable {
		if mesh.Link(edge) == row {
			gap = min(gap, mesh.Edge(edge).Distance(p))
		}
	}
	return gap
}

func checkLinks(t *testing.T, name string, was, is *bwm.Mesh, newRow map[int]int) {
	links := 0
	for _, run := range was.Runs() {
		if row, present := newRow[run.Link]; present {
			links++
			for _, edge := range run.Edges {
				if middle := was.Edge(edge).At(0.5); gapTo(is, row, middle) > 0.1 {
					t.Errorf("%s: the link to row %d is gone at %v", name, run.Link, middle)
				}
			}
		}
	}
	if len(is.Runs()) != links {
		t.Errorf("%s has %d links, and had %d", name, len(is.Runs()), links)
	}
}

func TestReportPositionAppliedTwice(t *testing.T) {
	importAndBuild(t, newFixture().open(t)).check(t)
}

func TestDemoComesBack(t *testing.T) {
	for _, which := range []res.Game{res.K1, res.K2} {
		r := importAndBuild(t, demotest.Module(t, demotest.Game(t, which), demo.Outpost))
		r.check(t)
		recovered, _, err := extract.Import(t.Context(), r.built, "", extract.Options{})
		if err != nil || recovered.Kit != nil || !bytes.Equal(must(recovered.Map.Encode()), corpus.Read(t, r.mapFile)) {
			t.Errorf("%v: the built module does not give its map back (%v)", which, err)
		}
	}
}

func TestCorpusComesBack(t *testing.T) {
	for name, gameName := range map[string]string{"tar_m10aa": "k1", "end_m01aa": "k1", "tar_m09aa": "k1", "danm13": "k1", "151HAR": "k2"} {
		t.Run(name, func(t *testing.T) {
			gameDir := corpus.Path(t, gameName)
			r := importAndBuild(t, openModule(t, gameDir, name))
			r.check(t)
			for _, warning := range corpus.Modcheck(t, r.built.Files[0], "--game", gameDir, "--map", r.mapFile, "--kits", r.kits) {
				t.Log(warning)
			}
		})
	}
}

// Out of doors, rooms are cut from one ground along any line.
func TestOddSeamsComeBack(t *testing.T) {
	at := func(x, y float64) geom.Vec3 { return geom.Vec3{x, y, 0} }
	square := func(x, y float64) []geom.Triangle {
		return []geom.Triangle{{at(x, y), at(x+10, y), at(x+10, y+10)}, {at(x, y), at(x+10, y+10), at(x, y+10)}}
	}
	// Each letter is a square of 10 m, and says which of two rooms it belongs to.
	for name, plan := range map[string][]string{
		"a corner": {"ab", "bb"}, "steps": {"abb", "aab", "aaa"}, "a bay": {"bab", "bbb"},
		"an island": {"bbb", "bab", "bbb"}, "two seams": {"aaa", "a a", "bbb"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFixture()
			s.layout.Rooms, s.git = nil, gamefile.NewGIT()
			for row, letter := range "ab" {
				var ground []geom.Triangle
				for y, line := range plan {
					for x, owner := range line {
						if owner == letter {
							ground = append(ground, square(float64(10*x), float64(10*y))...)
						}
					}
				}
				mesh := bwm.New(ground, slices.Repeat([]bwm.Material{bwm.Grass}, len(ground)))
				for _, edge := range slices.Concat(mesh.Perimeter()...) {
					e := mesh.Edge(edge)
					beyond := e.At(0.5).Add(e.Direction().Cross(geom.Vec3{0, 0, 1})).Mul(0.1)
					if x, y := int(beyond[0]+1)-1, int(beyond[1]+1)-1; y >= 0 && y < len(plan) && x >= 0 && x < len(plan[y]) && plan[y][x] != ' ' {
						mesh.SetLink(edge, 1-row)
					}
				}
				s.base[string(letter)+".wok"] = mesh.Encode()
				s.addModel(s.base, mdl.Spec{Name: string(letter), Meshes: drawnFloor(mesh, geom.Vec3{})}, mesh.Box())
				s.layout.Rooms = append(s.layout.Rooms, lyt.Room{Name: string(letter)})
			}
			importAndBuild(t, s.open(t)).check(t)
		})
	}
}

func TestUnevenSeamComesBack(t *testing.T) {
	s := newFixture()
	s.layout.Rooms = s.layout.Rooms[:2]
	s.addRoom("north", geom.Box{Min: geom.Vec3{100, 220, 5}, Max: geom.Vec3{110, 230, 5}}, 1, bwm.NoLink)
	_, rooms := floors(t, importAndBuild(t, s.open(t)).built)
	north := rooms[2].Walkmesh
	if runs := north.Runs(); len(runs) != 1 || !near(north.Middle(runs[0].Edges), geom.Vec3{102, 220, 5}) {
		t.Errorf("got %v", runs)
	}
}
