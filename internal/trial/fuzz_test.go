package trial_test

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// fuzzFiles runs job on damaged files. Whatever they hold, the job must not
// panic or take memory out of all proportion, and --json must be able to print
// its findings.
func fuzzFiles(f *testing.F, files [][]byte, job func(t *testing.T, changed map[int][]byte) diag.List) {
	const mostAllocated = 200 << 20
	for i := 0; i < len(files); i += 3 {
		f.Add([]byte{byte(i), byte(i), 4 * byte(i), 0, 0, 9, 0, 0, 0})
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		changed := damage(files, script)
		if len(changed) == 0 {
			return
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		findings := job(t, changed)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > mostAllocated {
			t.Errorf("it allocated %d MB", allocated>>20)
		}
		_, err := jsonfile.Encode(findings)
		ok(t, err)
	})
}

// A recorder is a source that keeps what was found in it.
type recorder struct {
	res.Source
	mu    sync.Mutex
	found res.Set
}

func (r *recorder) Find(name string, types ...res.Type) (res.Entry, bool) {
	entry, found := r.Source.Find(name, types...)
	if found {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.found.Add(entry)
	}
	return entry, found
}

// resourcesOf returns all that a module uses, wherever the game keeps it.
func resourcesOf(t testing.TB, module *game.Module) (ids []res.ID, contents [][]byte) {
	mounted, used := check.Opened(module), &recorder{Source: module}
	mounted.Source = used
	must(check.Module(t.Context(), mounted, nil))
	for _, entry := range slices.SortedFunc(slices.Values(used.found.Entries()), func(a, b res.Entry) int { return strings.Compare(a.String(), b.String()) }) {
		ids, contents = append(ids, entry.ID), append(contents, must(entry.Bytes()))
	}
	return ids, contents
}

// overlay returns a module's own resources with the changed ones put over them.
func overlay(module *game.Module, ids []res.ID, changed map[int][]byte) *res.Set {
	own := res.NewSet(slices.Clone(module.Own().Entries()))
	for i, id := range ids {
		if content, isChanged := changed[i]; isChanged {
			own.Put(res.Entry{ID: id, Data: res.Memory(content)})
		}
	}
	return own
}

func writeModule(t testing.TB, path string, entries []res.Entry) {
	var archive bytes.Buffer
	ok(t, erf.Write(&archive, erf.MOD, entries))
	ok(t, os.WriteFile(path, archive.Bytes(), 0o666))
}

// FuzzExtract imports a damaged module, which extracts it too. What comes out must open.
func FuzzExtract(f *testing.F) {
	inst := demotest.Game(f, res.K1)
	module := demotest.Module(f, inst, demo.Relay)
	ids, files := resourcesOf(f, module)
	fuzzFiles(f, files, func(t *testing.T, changed map[int][]byte) diag.List {
		dir := t.TempDir()
		path := filepath.Join(dir, "damaged.mod")
		writeModule(t, path, overlay(module, ids, changed).Entries())
		imported, findings, err := extract.Import(t.Context(), must(game.OpenModule(inst, path)), dir, extract.Options{})
		if err != nil {
			if left := must(os.ReadDir(dir)); len(left) > 1 || diag.From(err).ID == "write-failed" {
				t.Errorf("%v, and left %v", err, left)
			}
			return append(findings, diag.From(err))
		}
		must(kit.Load(t.Context(), imported.Kit.Path))
		must(indoor.Decode("", must(imported.Map.Encode())))
		return findings
	})
}

func FuzzCheck(f *testing.F) {
	inst := demotest.Game(f, res.K1)
	module := demotest.Module(f, inst, demo.Relay)
	ids, files := resourcesOf(f, module)
	fuzzFiles(f, files, func(t *testing.T, changed map[int][]byte) diag.List {
		return must(check.Module(t.Context(), check.Mounted{Name: module.Name, Own: overlay(module, ids, changed), Installation: inst}, nil))
	})
}

// FuzzBuild builds from a damaged map and kit. What compiles must be written.
func FuzzBuild(f *testing.F) {
	inst, dir := demotest.Game(f, res.K1), f.TempDir()
	imported, _, err := extract.Import(f.Context(), demotest.Module(f, inst, demo.Relay), dir, extract.Options{})
	ok(f, err)
	// A room on its own is mirrored, turned and walled up.
	imported.Map.Add(must(kit.Load(f.Context(), imported.Kit.Path)).Components[0], geom.Placement{Position: geom.Vec3{60, 0, 0}, Rotation: 30, FlipX: true})
	mapPath := filepath.Join(dir, "relay.indoor")
	ok(f, imported.Map.Save(f.Context(), mapPath))
	paths, files := geometryIn(f, dir)

	fuzzFiles(f, files, func(t *testing.T, changed map[int][]byte) diag.List {
		for i, content := range changed {
			ok(t, os.WriteFile(paths[i], content, 0o666))
			t.Cleanup(func() { ok(t, os.WriteFile(paths[i], files[i], 0o666)) })
		}
		m, err := indoor.Load(mapPath)
		if err != nil {
			return diag.List{diag.From(err)}
		}
		kits, _ := kit.Open(t.Context(), dir)
		module, findings, err := build.Compile(t.Context(), build.Options{Map: m, Kits: kits, Game: inst})
		if err == nil {
			ok(t, module.Write(t.Context(), io.Discard, nil))
		}
		return findings
	})
}

// geometryIn returns the files under dir, less most of the pictures, which are
// many and alike.
func geometryIn(t testing.TB, dir string) (paths []string, contents [][]byte) {
	perPictureType := map[string]int{}
	ok(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, ext := must(os.ReadFile(path)), filepath.Ext(path)
		if len(content) > 0 && (ext == ".tga" || ext == ".txi" || ext == ".png") {
			perPictureType[ext]++
		}
		if len(content) > 0 && perPictureType[ext] <= 2 {
			paths, contents = append(paths, path), append(contents, content)
		}
		return nil
	}))
	return paths, contents
}
