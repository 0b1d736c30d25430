package extend_test

import (
	"io/fs"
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
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/roomedit"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A project is a module that has been imported to be extended.
type project struct {
	*testing.T
	*indoor.Map
	gameDir string
	kits    *kit.Library
}

func imported(t *testing.T, module *game.Module) *project {
	dir := t.TempDir()
	result, _, err := extract.Import(t.Context(), module, filepath.Join(dir, "kits"), extract.Options{Mode: extract.Extend})
	ok(t, err)
	path := filepath.Join(dir, "map.indoor")
	_, _, err = modfile.Start(t.Context(), result.Map, path, module, nil)
	ok(t, err)
	kits, _ := kit.Open(t.Context(), filepath.Join(dir, "kits"))
	return &project{t, must(indoor.Load(path)), module.Installation.Dir, kits}
}

func (p *project) game() *game.Installation { return must(game.Open(p.gameDir)) }

func (p *project) layout() *indoor.Layout {
	layout, _, err := indoor.Resolve(p.Context(), p.Map, p.kits)
	ok(p.T, err)
	return layout
}

// addRooms draws two rooms in a row behind a doorway.
func (p *project) addRooms(at *indoor.Doorway, width, length float64) {
	drawing := indoor.Drawing{Outline: roomedit.Rectangle(width, length), Height: 4, Like: roomedit.Like(p.layout(), at.Room.Index)}
	first := must(roomedit.DrawAt(p.Context(), p.Map, p.layout(), at, drawing))
	hook := must(roomedit.Cut(p.Context(), p.Map, p.layout(), first, at.Position.Add(geom.Toward(at.Heading).Mul(length)), 2))
	must(roomedit.DrawAt(p.Context(), p.Map, p.layout(), p.layout().Rooms[first].Doorway(hook), drawing))
}

func (p *project) doorwayNear(x, y float64) *indoor.Doorway {
	open := p.layout().Open()
	i := slices.IndexFunc(open, func(d *indoor.Doorway) bool { return geom.Distance(geom.Flat(d.Position), geom.Vec3{x, y}) < 1 })
	if i < 0 {
		p.Fatalf("no doorway is offered at %v, %v", x, y)
	}
	return open[i]
}

func (p *project) tryBuild(install bool) (*build.Result, diag.List, error) {
	return build.Build(p.Context(), build.Options{Map: p.Map, Kits: p.kits, Game: p.game(), Install: install})
}

// build fails the test for a warning, and returns the built module in the game.
func (p *project) build(install bool) *game.Module {
	p.Helper()
	result, findings, err := p.tryBuild(install)
	ok(p.T, err)
	for _, f := range findings {
		if f.Severity != diag.Note {
			p.Errorf("%v [%s]", f, f.ID)
		}
	}
	return must(game.OpenModule(p.game(), result.Path))
}

func load(t *testing.T, src res.Source) *level.Level {
	t.Helper()
	l, _, err := level.Load(t.Context(), src)
	ok(t, err)
	return l
}

// changed returns the resources of a built module that the original has otherwise
// or not at all, but for the map and the record, and those that it has lost.
func changed(original, built *game.Module) (differ, added []string) {
	for _, entry := range built.Own().Entries() {
		was, had := original.Own().Find(entry.Name, entry.Type)
		if !had {
			was, had = original.Find(entry.Name, entry.Type)
		}
		if !had && entry.Type != res.TXT {
			added = append(added, entry.String())
		} else if had && !res.SameBytes(was, entry) {
			differ = append(differ, entry.String())
		}
	}
	for _, entry := range original.Own().Entries() {
		if _, kept := built.Own().Find(entry.Name, entry.Type); !kept {
			differ = append(differ, entry.String())
		}
	}
	slices.Sort(differ)
	return differ, added
}

func writeMOD(t *testing.T, path string, entries []res.Entry) {
	file := must(os.Create(path))
	defer file.Close()
	ok(t, erf.Write(file, erf.MOD, entries))
}

// snapshot returns the content of a game's files, but for its backups.
func snapshot(dir string) map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry.Name() == "kotorkit-backups" {
			return fs.SkipDir
		} else if !entry.IsDir() {
			files[path] = string(must(os.ReadFile(path)))
		}
		return nil
	})
	return files
}
