package build_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// expected is what an independent tool has worked out about a test map.
type expected struct {
	ModuleID    string `json:"module_id"`
	Skybox      string `json:"skybox"`
	Rooms       int    `json:"room_count"`
	OpenHooks   int    `json:"open_hooks"`
	Connections []struct {
		A      [2]int    `json:"a"`
		B      [2]int    `json:"b"`
		At     geom.Vec3 `json:"at"`
		AFaces float64   `json:"a_faces"`
	} `json:"connections"`
}

// forEachMap runs a test, in parallel, on each of the test maps.
func forEachMap(t *testing.T, test func(t *testing.T, name string, want expected)) {
	t.Parallel()
	corpus.Path(t)
	var file struct {
		Maps map[string]expected `json:"maps"`
	}
	if err := jsonfile.Decode(corpus.Read(t, corpus.Shared(t, "maps", "expected.json")), &file); err != nil || len(file.Maps) == 0 {
		t.Fatalf("no maps: %v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(file.Maps)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name+".indoor", file.Maps[name])
		})
	}
}

func corpusProject(t *testing.T, path, gameDir string) *project {
	return &project{t, corpusOptions(t, path, gameDir)}
}

// judge has modcheck compare a module with its map and kits.
func (p *project) judge(module *built, kits string) {
	p.Helper()
	corpus.Modcheck(p.T, module.Result.Path, "--game", p.Game.Dir, "--map", p.Map.Path, "--kits", kits,
		"--shift", fmt.Sprint(module.Result.Shift[0]), fmt.Sprint(module.Result.Shift[1]))
}

func TestCorpusMapsAreAsExpected(t *testing.T) {
	forEachMap(t, func(t *testing.T, name string, want expected) {
		module := corpusProject(t, corpus.Shared(t, "maps", name), "k1").build()
		equal(t, "the module", module.Result.Module, want.ModuleID)
		equal(t, "rooms", module.Result.Rooms, want.Rooms)
		equal(t, "has a sky", strings.HasSuffix(module.Rooms[len(module.Rooms)-1].Name, "_sky"), want.Skybox != "")
		entry := module.IFO.Entry().Position
		start, _ := module.floor().Under(entry)
		near(t, "the entry in plan", geom.Flat(entry), module.Result.Shift.Vec3(0))
		near(t, "the entry", entry, start.At)
		equal(t, "its room", start.Row, 0)
		equal(t, "it is shifted", module.Result.Shift != geom.Vec2{}, name == "large.indoor" || name == "huge.indoor")
		module.expectJoints(want)
		module.expectPathsToEveryRoom(want.Rooms)

		byName := corpusProject(t, corpus.Shared(t, "maps", "by-name", name), "k1").build()
		equal(t, "resources by name", len(byName.own.Entries()), len(module.own.Entries()))
		for _, e := range module.own.Entries() {
			if e.ID != indoor.Stored && !bytes.Equal(must(e.Bytes()), byName.file(e.String())) {
				t.Errorf("%s differs between the dialects", e.ID)
			}
		}
	})
}

func (b *built) expectJoints(want expected) {
	want.Connections = slices.Clone(want.Connections)
	for i := range want.Connections {
		want.Connections[i].At = want.Connections[i].At.Add(b.Result.Shift.Vec3(0))
	}
	var opening []gamefile.Object
	for _, door := range b.GIT.Objects(gamefile.Door) {
		if _, blueprint := b.door(door.Tag()); !blueprint.Static() {
			opening = append(opening, door)
		}
	}
	// Two hooks of one published room share a doorway, and so a door.
	places := map[geom.Vec3]bool{}
	for _, joint := range want.Connections {
		places[joint.At] = true
	}
	equal(b.t, "doors that open", len(opening), len(places))
	if static := len(b.GIT.Objects(gamefile.Door)) - len(opening); static > want.OpenHooks || static < want.OpenHooks*9/10-1 {
		b.t.Errorf("%d doors are static, for %d open hooks", static, want.OpenHooks)
	}
	for _, joint := range want.Connections {
		if !slices.ContainsFunc(opening, func(door gamefile.Object) bool {
			return geom.Distance(door.Pose().Position, joint.At) < 0.001 && math.Abs(geom.Toward(door.Pose().Facing).Dot(geom.Toward(joint.AFaces))) > 0.999
		}) {
			b.t.Errorf("no door lies across the joint at %v", joint.At)
		}
		for _, rooms := range [][2]int{{joint.A[0], joint.B[0]}, {joint.B[0], joint.A[0]}} {
			mesh, linked := b.Rooms[rooms[0]].Walkmesh, false
			for _, run := range mesh.Runs() {
				linked = linked || run.Link == rooms[1] && geom.Distance(mesh.Middle(run.Edges), joint.At) < 0.5
			}
			equal(b.t, fmt.Sprint("a link between rooms ", rooms), linked, true)
		}
	}
}

// expectPathsToEveryRoom follows the PTH from the point nearest to the entry.
func (b *built) expectPathsToEveryRoom(rooms int) {
	f, points, links := b.floor(), b.PTH.Points(), must(b.PTH.Links())
	first := 0
	for i, p := range points {
		if entry := b.IFO.Entry().Position; geom.Distance(p, entry) < geom.Distance(points[first], entry) {
			first = i
		}
	}
	met, reached := map[int]bool{first: true}, map[int]bool{}
	for todo := []int{first}; len(todo) > 0; todo = todo[1:] {
		for spot := range f.Levels(points[todo[0]]) {
			reached[spot.Row] = true
		}
		for _, next := range links[todo[0]] {
			if !met[next] {
				met[next], todo = true, append(todo, next)
			}
		}
	}
	equal(b.t, "rooms that paths lead to", len(reached), rooms)
}

// The dialects give the same module, so each is judged in one of the games.
func TestModcheckPassesEveryMapInBothGames(t *testing.T) {
	forEachMap(t, func(t *testing.T, name string, _ expected) {
		for gameDir, dialect := range map[string]string{"k1": ".", "k2": "by-name"} {
			t.Run(gameDir, func(t *testing.T) {
				t.Parallel()
				p := corpusProject(t, corpus.Shared(t, "maps", dialect, name), gameDir)
				module := p.build()
				equal(t, "the target", module.Result.Target.String(), gameDir)
				p.judge(module, corpus.Path(t, "kits"))
			})
		}
	})
}

func TestMapsFromTheToolset(t *testing.T) {
	t.Parallel()
	path := func(name string) string { return corpus.Path(t, "maps", name+".indoor") }
	for _, name := range []string{"step1", "step02"} {
		p := corpusProject(t, path(name), "k1")
		p.judge(p.build(), corpus.Path(t, "kits"))
	}
	// Rooms 0 and 2 are one room of danm13, the first with a walkmesh_override.
	// That was cut from the retail room, which the corpus only resembles, so
	// modcheck would find it off the model.
	metal := corpusProject(t, path("test_metal"), "k1")
	rooms, first := metal.build().Rooms, metal.Map.Rooms[0]
	override := must(bwm.Decode(first.Walkmesh)).Placed(first.Placement())
	equal(t, "walkable faces of the override", rooms[0].Walkmesh.Walkable, override.Walkable)
	// Its floor juts past the joined hook, so that edge is drawn back. Walls add vertices after these.
	var moved int
	for i, v := range override.Vertices {
		if geom.Distance(rooms[0].Walkmesh.Vertices[i], v) > 0.001 {
			moved++
		}
	}
	equal(t, "the override's vertices, and those that moved", [2]int{len(override.Vertices), moved}, [2]int{24, 2})
	near(t, "its middle", rooms[0].Walkmesh.Box().Center(), geom.Vec3{-12.45, 9.35, 0})
	near(t, "the middle of the module's own", rooms[2].Walkmesh.Box().Center(), geom.Vec3{-25.938, 23.55, 0})
	// These name modules that the corpus lacks.
	for _, name := range []string{"test", "sith_indoor_4b6"} {
		corpusProject(t, path(name), "k1").refuse(game.UnknownModule.ID)
	}
}

// imported returns the project that puts a module of the corpus together again,
// and its kits folder.
func imported(t *testing.T, gameDir, name string) (*project, string) {
	inst, dir := must(game.Open(corpus.Path(t, gameDir))), t.TempDir()
	result, _, err := extract.Import(t.Context(), must(game.OpenModule(inst, name)), dir, extract.Options{})
	path := filepath.Join(t.TempDir(), name+".indoor")
	if err := must(result, err).Map.Save(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	p := corpusProject(t, path, gameDir)
	p.Kits, _ = kit.Open(t.Context(), dir)
	return p, dir
}

func TestExtractedKitsBuildForTheOtherGame(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		from, module string
		target       res.Game
	}{{"k2", "151HAR", res.K1}, {"k1", "end_m01aa", res.K2}} {
		p, kits := imported(t, test.from, test.module)
		p.Target, p.Game = test.target, must(game.Open(corpus.Path(t, test.target.String())))
		p.judge(p.build(), kits)
	}
}

func TestSmallModules(t *testing.T) {
	t.Parallel()
	p, kits := imported(t, "k1", "tar_m10aa")
	whole := p.build()
	p.judge(whole, kits)

	p.Slim = true
	slim := p.build()
	p.judge(slim, kits)
	// The kit's textures all came from the game, so none of them may be left.
	for _, file := range p.Kits.Kits()[0].Files(kit.Textures) {
		for _, entry := range slim.own.Entries() {
			if entry.Type == res.TGA && res.SameBytes(entry, file) {
				t.Errorf("the slim module has %s as %s", file.Name, entry.ID)
			}
		}
	}
	inst := p.Game
	p.Game, p.Slim = nil, false
	plain := p.build()
	p.Compress = true
	compressed := p.build()
	corpus.Modcheck(t, compressed.Result.Path, "--game", inst.Dir)
	if slim.Result.Bytes >= 4e6 || max(whole.Result.Bytes, compressed.Result.Bytes) >= plain.Result.Bytes/2 {
		t.Errorf("%d bytes became %d when slim, %d with the game's TPCs, and %d when compressed",
			plain.Result.Bytes, slim.Result.Bytes, whole.Result.Bytes, compressed.Result.Bytes)
	}
}
