package export_test

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A site is a map of two joined rooms, the second one mirrored, with its kit and its game.
type site struct {
	game *game.Installation
	kit  *kit.Kit
	kits *kit.Library
	m    *indoor.Map
}

func demoSite(t testing.TB) *site { return newSite(t, demotest.Game(t, res.K1), demo.Outpost) }

func newSite(t testing.TB, inst *game.Installation, module string) *site {
	t.Helper()
	k, _, err := extract.Kit(t.Context(), must(inst.Module(module)), extract.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s := &site{inst, k, kit.NewLibrary(k), indoor.New("depot", "The Depot")}
	room := slices.MaxFunc(k.Components, func(a, b *kit.Component) int { return len(a.Hooks) - len(b.Hooks) })
	s.m.Add(room, geom.Placement{Position: geom.Vec3{100, 200, 5}, Rotation: 37})
	first := s.layout(t).Open()[0]
	s.m.Add(room, first.Attach(first.Local, true))
	return s
}

func (s *site) layout(t testing.TB) *indoor.Layout {
	t.Helper()
	layout, findings, err := indoor.Resolve(t.Context(), s.m, s.kits)
	if err = errors.Join(err, findings.Err()); err != nil {
		t.Fatal(err)
	}
	return layout
}

func (s *site) subject() export.Subject { return export.Map(s.m, s.kits) }

func (s *site) subjects() map[string]export.Subject {
	return map[string]export.Subject{
		"map": s.subject(), "module": export.Module(must(s.game.Module(s.kit.Extra.Module)), nil),
		"component": export.Component(s.kit.Components[0], s.kits), "kit": export.Kit(s.kit),
	}
}

func exported(t testing.TB, subject export.Subject, format export.Format, options export.Options) []byte {
	t.Helper()
	var out bytes.Buffer
	if findings, err := export.Write(t.Context(), &out, subject, format, options); err != nil || findings.Err() != nil {
		t.Fatalf("%s: %v\nall findings: %v", format, err, findings)
	}
	return out.Bytes()
}

func TestPictures(t *testing.T) {
	s := demoSite(t)
	for name, subject := range s.subjects() {
		// Without the game, the map's doors have no model.
		m := must(png.Decode(bytes.NewReader(exported(t, subject, export.PNG, export.Options{Size: 700}))))
		colours, amber := map[[3]uint32]bool{}, 0
		for y := range m.Bounds().Dy() {
			for x := range m.Bounds().Dx() {
				r, g, b, _ := m.At(x, y).RGBA()
				colour := [3]uint32{r >> 8, g >> 8, b >> 8}
				if colours[colour] = true; colour == [3]uint32{255, 176, 64} {
					amber++
				}
			}
		}
		if side := max(m.Bounds().Dx(), m.Bounds().Dy()); side < 700 || side > 1000 || len(colours) < 1000 || amber == 0 {
			t.Errorf("%s: %v with %d colours, and %d pixels of doors", name, m.Bounds(), len(colours), amber)
		}
	}
}

func TestTheSameBytesOnOneCoreAndOnMany(t *testing.T) {
	s := demoSite(t)
	s.addExit(t, demo.Relay, false)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, format := range []export.Format{export.GLB, export.PNG, export.ZIP} {
		options := export.Options{Game: s.game, Size: 400}
		runtime.GOMAXPROCS(1)
		one := exported(t, s.subject(), format, options)
		runtime.GOMAXPROCS(4)
		if !bytes.Equal(one, exported(t, s.subject(), format, options)) {
			t.Errorf("the %s differs", format)
		}
	}
}

func TestARefusalLeavesTheOldFile(t *testing.T) {
	s := demoSite(t)
	lost := s.m.Clone()
	lost.Rooms[1].Kit = "elsewhere"
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, test := range []struct {
		ctx     context.Context
		file    string
		subject export.Subject
		size    int
		want    string
	}{
		{t.Context(), "a.obj", s.subject(), 0, "unknown-export-format"},
		{t.Context(), "a.zip", export.Kit(s.kit), 0, "unknown-export-format"},
		{t.Context(), "a.png", s.subject(), 1 << 20, "bad-picture-size"},
		{t.Context(), "a.png", export.Kit(kit.New("bare", "")), 0, "nothing-to-export"},
		{t.Context(), "a.glb", export.Kit(kit.New("bare", "")), 0, "nothing-to-export"},
		{t.Context(), "a.glb", export.Map(indoor.New("void", ""), s.kits), 0, "nothing-to-export"},
		{t.Context(), "a.glb", export.Map(lost, s.kits), 0, "unknown-kit"},
		{t.Context(), "a.zip", export.Map(lost, s.kits), 0, "unknown-kit"},
		{stopped, "a.glb", s.subject(), 0, "failed"},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, test.file)
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := export.Save(test.ctx, path, test.subject, export.Options{Size: test.size})
		if err == nil || diag.From(err).ID != test.want {
			t.Errorf("%s: got %v, want %s", test.file, err, test.want)
		}
		if string(must(os.ReadFile(path))) != "old" || len(must(os.ReadDir(dir))) != 1 {
			t.Errorf("%s: the folder changed", test.want)
		}
	}
}

func TestADryRunLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "depot.zip")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	must(export.Save(t.Context(), path, demoSite(t).subject(), export.Options{DryRun: true}))
	if content := must(os.ReadFile(path)); string(content) != "old" {
		t.Errorf("the file holds %q", content)
	}
}

func TestSeveralWithinSeveralLosesNoModule(t *testing.T) {
	s := demoSite(t)
	named := func(id string) export.Subject {
		m := s.m.Clone()
		m.ID = id
		return export.Map(m, s.kits)
	}
	archive := exported(t, export.Several(export.Several(named("one"), named("two")), named("three")), export.ZIP, export.Options{})
	for _, id := range []string{"one", "two", "three"} {
		if !bytes.Contains(archive, []byte("tslpatchdata/"+id+".mod")) {
			t.Errorf("the package lacks %s.mod", id)
		}
	}
}
