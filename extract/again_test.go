package extract_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A kitsFolder is one that a test extracts into again and again.
type kitsFolder struct {
	*testing.T
	dir string
}

func (f kitsFolder) extract(s *fixture) (*kit.Kit, diag.List) {
	f.Helper()
	_, findings, err := extract.Save(f.Context(), openModule(f, s.write(f), "site"), f.dir, extract.Options{Force: true})
	if err != nil {
		f.Fatal(err)
	}
	return f.load(), findings
}

func (f kitsFolder) load() *kit.Kit {
	return must(kit.Load(f.Context(), filepath.Join(f.dir, "site.json")))
}

func (f kitsFolder) write(name string, content []byte) {
	path := filepath.Join(f.dir, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	must(0, os.WriteFile(path, content, 0o666))
}

// want fails the test unless a file has this content, or for nil is absent.
func (f kitsFolder) want(name string, content []byte) {
	f.Helper()
	if got, err := os.ReadFile(filepath.Join(f.dir, name)); !bytes.Equal(got, content) || content == nil && err == nil {
		f.Errorf("%s has %d bytes, want %d others (%v)", name, len(got), len(content), err)
	}
}

// identity is all of a component that a map relies on.
func identity(c *kit.Component) string {
	text := fmt.Append(nil, c.ID, c.Name, c.Extra.Source.Model, c.Extra.Source.Position)
	for _, hook := range c.Hooks {
		text = fmt.Append(text, hook.Position(), hook.Door)
	}
	return string(text)
}

func TestExtractingAgainKeepsIDsAndDoors(t *testing.T) {
	f, s := kitsFolder{t, t.TempDir()}, newFixture()
	north := s.base["north.mdl"]
	s.base["north.mdl"] = []byte("damaged")
	first, _ := f.extract(s)
	gate := must(first.Doors[0].Blueprint(res.K1))

	// The new room and the new door both come first by name, and the south room grows.
	s.base["north.mdl"] = north
	s.module["arch.utd"] = gamefile.NewUTD(res.K1, "arch", 0).Encode()
	rows := s.layout.Rooms
	s.addRoom("south", geom.Box{Min: geom.Vec3{100, 190, 5}, Max: geom.Vec3{104, 210, 5}}, 2, 1)
	s.layout.Rooms = rows
	second, _ := f.extract(s)
	if len(second.Components) != 3 || len(second.Doors) != 2 || !bytes.Equal(must(second.Doors[0].Blueprint(res.K1)), gate) {
		t.Fatalf("%d components and %d doors, or door 0 has changed", len(second.Components), len(second.Doors))
	}
	for i, old := range first.Components {
		if !strings.HasPrefix(identity(second.Components[i]), identity(old)) {
			t.Errorf("%s has become %s", identity(old), identity(second.Components[i]))
		}
	}
	south := componentOf(t, second, "south")
	if doorways := must(south.Doorways()); len(doorways) != 2 || !near(doorways[1].Position, geom.Vec3{0, -15, 0}) || !doorways[0].Marked {
		t.Errorf("the grown room has the doorways %v", doorways)
	}

	// A room that the game no longer yields stays.
	s.base["south.mdl"] = []byte("damaged")
	third, _ := f.extract(s)
	if !slices.EqualFunc(second.Components, third.Components, func(a, b *kit.Component) bool { return identity(a) == identity(b) }) || len(third.Missing()) > 0 {
		t.Errorf("the components have changed, or %v are missing", third.Missing())
	}
}

func TestImportingAgainKeepsAPersonsWork(t *testing.T) {
	f, s := kitsFolder{t, t.TempDir()}, newFixture()
	locked := gamefile.NewUTD(res.K1, "gate", 1)
	locked.SetLocked(true)
	s.module["gate.utd"] = locked.Encode()
	k, _ := f.extract(s)
	south := componentOf(t, k, "south")
	added := must(south.HookAt(geom.Vec3{0, -5, 0}, 0))
	must(0, south.Mend(t.Context(), "Porch", []kit.Hook{added, south.Hooks[0]}))
	mended := identity(componentOf(t, f.load(), "south"))
	painted, drawn := tga.Encode(bitmap.New(2, 2)), texture.PNG(bitmap.New(2, 2).NRGBA())
	own := map[string][]byte{
		"site/notes.txt": []byte("mine"), "site/always/my.ncs": []byte("mine"), "site/sources/wall.psd": []byte("mine"),
		"site/.git/HEAD": []byte("mine"), "site/lightmaps/glow.tga": painted, "site/textures/stone.png": drawn,
	}
	for name, content := range own {
		f.write(name, content)
	}
	must(0, os.Remove(filepath.Join(f.dir, "site/textures/stone.tga")))

	module := openModule(t, s.write(t), "site")
	for _, force := range []bool{false, true, true} {
		imported, findings, err := extract.Import(t.Context(), module, f.dir, extract.Options{Force: force})
		if err != nil {
			t.Fatal(err)
		}
		if force {
			wantFinding(t, findings, "kit-files-kept", filepath.Join(f.dir, "site"), "lightmaps/glow.tga", "textures/stone.png")
		}
		for name, content := range own {
			f.want(name, content)
		}
		f.want("site/textures/stone.tga", nil)
		k = f.load()
		if got := identity(must(k.Component(south.Name))); got != mended {
			t.Errorf("the mended room is %s, want %s", got, mended)
		}
		layout, problems, _ := indoor.Resolve(t.Context(), imported.Map, kit.NewLibrary(k))
		if len(problems) > 0 || len(layout.Joints) != 2 || !layout.Setting(layout.Joints[0].A).Locked {
			t.Errorf("the map has %d joints and %v, or its door is not locked", len(layout.Joints), problems)
		}
	}
	if _, err := os.Stat(filepath.Join(f.dir, ".backups")); err == nil {
		t.Error("there is a backup, though nothing was replaced")
	}
}

func TestExtractingAgainRenewsTheGamesFiles(t *testing.T) {
	f, s := kitsFolder{t, t.TempDir()}, newFixture()
	k, _ := f.extract(s)
	wok := "site/" + k.Components[0].ID + ".wok"
	f.write(wok, []byte("damaged"))
	s.base["glow.tga"] = tga.Encode(bitmap.New(8, 8))
	k, findings := f.extract(s)
	f.want("site/lightmaps/glow.tga", s.base["glow.tga"])
	must(bwm.Decode(content(t, k, kit.Root, filepath.Base(wok))))
	f.want(".backups/site-1/"+wok, []byte("damaged"))
	wantFinding(t, findings, "kit-backed-up", k.Dir, filepath.Join(f.dir, ".backups", "site-1"))

	// Without checksums, a changed file may be the game's or a person's.
	must(0, os.Remove(filepath.Join(k.Dir, ".checksums")))
	f.write("site/lightmaps/glow.tga", tga.Encode(bitmap.New(1, 1)))
	f.write("site/textures/mine.tga", []byte("mine"))
	f.extract(s)
	f.want("site/lightmaps/glow.tga", s.base["glow.tga"])
	f.want(".backups/site-2/site/lightmaps/glow.tga", tga.Encode(bitmap.New(1, 1)))
	f.want("site/textures/mine.tga", []byte("mine"))
}

func TestForceMovesAnotherKitAside(t *testing.T) {
	for _, description := range [][]byte{[]byte(`{"id": "site", "components": [{"id": "vault"}]}`), []byte(`{"components": [`)} {
		f := kitsFolder{t, t.TempDir()}
		f.write("site.json", description)
		f.write("site/vault.mdl", []byte("theirs"))
		k, findings := f.extract(newFixture())
		f.want("site/vault.mdl", nil)
		f.want(".backups/site-1/site.json", description)
		f.want(".backups/site-1/site/vault.mdl", []byte("theirs"))
		wantFinding(t, findings, "kit-backed-up", k.Dir, "site-1")
		if library, findings := kit.Open(t.Context(), f.dir); len(library.Kits()) != 1 || len(findings) > 0 {
			t.Errorf("the backup is taken for a kit: %v", findings)
		}
	}
}

func TestMendingWhileExtractingAgain(t *testing.T) {
	f, s := kitsFolder{t, t.TempDir()}, newFixture()
	north := s.base["north.mdl"]
	s.base["north.mdl"] = []byte("damaged")
	k, _ := f.extract(s)
	s.base["north.mdl"] = north

	// The mend starts once the extraction has read the old kit. Were it not made to
	// wait, it would be done long before the files are written and synced.
	var mending sync.WaitGroup
	c := componentOf(t, k, "south")
	mend := sync.OnceFunc(func() {
		mending.Go(func() {
			if err := c.Mend(t.Context(), "Porch", c.Hooks); err != nil {
				t.Error(err)
			}
		})
	})
	_, _, err := extract.Save(t.Context(), openModule(t, s.write(t), "site"), f.dir, extract.Options{Force: true, Progress: func(string, int, int) { mend() }})
	mending.Wait()
	if k = f.load(); err != nil || len(k.Components) != 3 || componentOf(t, k, "south").Name != "Porch" {
		t.Errorf("%d components, of which the mended one is %q: %v", len(k.Components), componentOf(t, k, "south").Name, err)
	}
}
