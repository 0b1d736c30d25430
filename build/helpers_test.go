package build_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mustBuild(t testing.TB, options build.Options) *build.Result {
	t.Helper()
	result, findings, err := build.Build(t.Context(), options)
	if err != nil {
		t.Fatalf("%v\nall findings: %v", err, findings)
	}
	return result
}

// corpusOptions builds the map at path from the corpus's kits, in one of its games.
func corpusOptions(t testing.TB, path, gameDir string) build.Options {
	t.Helper()
	inst := must(game.Open(corpus.Path(t, gameDir)))
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	kits.Modules = extract.Modules(func() (*game.Installation, error) { return inst, nil })
	m := must(indoor.Load(path))
	m.Path = filepath.Join(t.TempDir(), filepath.Base(path)) // for its project
	must(0, os.WriteFile(m.Path, corpus.Read(t, path), 0o666))
	return build.Options{Map: m, Kits: kits, Game: inst, Output: t.TempDir()}
}

// A project is a map that a test lays out and builds.
type project struct {
	*testing.T
	build.Options
}

// newProject returns an empty map named "base", in a folder of its own.
func newProject(t *testing.T, kits ...*kit.Kit) *project {
	m := indoor.New("base", "The Base")
	m.Path = filepath.Join(t.TempDir(), "base.indoor")
	return &project{t, build.Options{Map: m, Kits: kit.NewLibrary(kits...)}}
}

// halls returns a project with a row of halls that runs north from the origin.
func halls(t *testing.T, count int, k *kit.Kit) *project {
	p := newProject(t, k)
	for range count {
		p.addHall(k)
	}
	return p
}

// addHall joins a kit's hall to the north end of the last room.
func (p *project) addHall(k *kit.Kit) {
	c := must(k.Component("hall"))
	if len(p.Map.Rooms) == 0 {
		p.Map.Add(c, geom.Placement{Position: geom.Vec3{-2, -6}})
	} else {
		p.attach(c)
	}
}

// attach joins hook 1 of a new room to hook 0 of the last.
func (p *project) attach(c *kit.Component) {
	p.Map.Add(c, p.layout().Rooms[len(p.Map.Rooms)-1].Doorway(0).Attach(&must(c.Doorways())[1], false))
}

func (p *project) layout() *indoor.Layout {
	layout, _, err := indoor.Resolve(p.Context(), p.Map, p.Kits)
	return must(layout, err)
}

func (p *project) plan() (*level.Level, diag.List) {
	plan, findings, err := arrange.Level(p.Context(), p.layout(), nil)
	return must(plan, err), findings
}

// build builds the map, and reads the file as the game would.
func (p *project) build() *built {
	p.Helper()
	result, findings, err := build.Build(p.Context(), p.Options)
	if err != nil {
		p.Fatalf("%v\nall findings: %v", err, findings)
	}
	module := open(p.T, result.Path)
	module.Result, module.findings = result, findings
	return module
}

// refuse expects the build to fail with this kind of finding, and returns its
// message and remedy.
func (p *project) refuse(id string) string {
	p.Helper()
	_, _, err := build.Build(p.Context(), p.Options)
	if err == nil || diag.From(err).ID != id {
		p.Fatalf("got the error %v, want %s", err, id)
	}
	return err.Error() + " " + diag.From(err).Remedy
}

// built is a module on disk.
type built struct {
	*gamefile.Area
	Rooms    []*level.Room
	level    *level.Level
	t        *testing.T
	own      *res.Set
	Result   *build.Result
	findings diag.List
}

func open(t *testing.T, path string) *built {
	own := must(erf.Open(path))
	loaded, _, err := level.Load(t.Context(), own)
	return &built{Area: must(loaded, err).Files, Rooms: loaded.Rooms, level: loaded, t: t, own: own}
}

// file returns a resource's content, or nil.
func (b *built) file(fileName string) []byte {
	id, _ := res.ParseID(fileName)
	if found, ok := b.own.Find(id.Name, id.Type); ok {
		return must(found.Bytes())
	}
	return nil
}

// count returns how many resources have this type.
func (b *built) count(t res.Type) (n int) {
	for _, e := range b.own.Entries() {
		if e.Type == t {
			n++
		}
	}
	return n
}

// pieceLightmaps counts the lightmaps that generated walls and frames have been given.
func (b *built) pieceLightmaps() int {
	names := map[string]bool{}
	for _, room := range b.Rooms {
		for mesh := range must(room.Model.Load()).Meshes() {
			if !room.HasFloor() && mesh.Lightmap != "" {
				names[mesh.Lightmap] = true
			}
		}
	}
	return len(names)
}

// shell returns the first mesh of a row's model.
func (b *built) shell(row int) *mdl.Mesh {
	return slices.Collect(must(b.Rooms[row].Model.Load()).Meshes())[0]
}

func (b *built) floor() *floor.Floor {
	var meshes []*bwm.Mesh
	for _, room := range b.Rooms {
		meshes = append(meshes, room.Walkmesh)
	}
	return floor.New(meshes)
}

// door returns the door with this tag, and its blueprint.
func (b *built) door(tag string) (gamefile.Object, gamefile.UTD) {
	b.t.Helper()
	for _, door := range b.GIT.Objects(gamefile.Door) {
		if id, _ := door.Template(); door.Tag() == tag {
			return door, must(gamefile.DecodeUTD(b.file(id.String())))
		}
	}
	b.t.Fatalf("no door is tagged %s: %v", tag, b.GIT.Objects(gamefile.Door))
	return gamefile.Object{}, gamefile.UTD{}
}

// expect fails unless the build had this many findings of a kind.
func (b *built) expect(id string, count int) diag.List {
	b.t.Helper()
	found := ofKind(b.findings, id)
	if len(found) != count {
		b.t.Fatalf("got %d findings of %s, want %d; all are: %v", len(found), id, count, b.findings)
	}
	return found
}

func ofKind(findings diag.List, id string) diag.List {
	return slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool { return f.ID != id })
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func near(t testing.TB, what string, got, want geom.Vec3) {
	t.Helper()
	if geom.Distance(got, want) > 0.001 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// reopenGame sees the files that were added to the game since it was opened.
func (p *project) reopenGame() { p.Game = must(game.Open(p.Game.Dir)) }
