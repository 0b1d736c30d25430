package kit_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/kittest"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

const description = `{"name": "Base", "id": "base", "author": {"is": "kept"},
 "components": [{"name": "Hall", "id": "hall", "doorhooks": [{"x": 0, "y": -5, "z": 0, "rotation": 180, "door": 0, "edge": 20, "note": "kept too"}]}],
 "doors": [{"utd_k1": "door0_k1", "utd_k2": "door0_k2", "width": 4, "height": 3}]}`

func lay(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAKitIsFoundHoweverItWasUnpacked(t *testing.T) {
	for name, test := range map[string]struct{ json, folder, given string }{
		"JSON beside the folder":  {"base.json", "base", "."},
		"JSON inside the folder":  {"base/base.json", "base", "."},
		"other letter case":       {"BASE.JSON", "Base", "."},
		"JSON under another name": {"copy of base.json", "base", "."},
		"both one too deep":       {"unzipped/base.json", "unzipped/base", "."},
		"inside and too deep":     {"base/base/base.json", "base/base", "."},
		"files one too deep":      {"base.json", "base/base", "."},
		"given the kit's folder":  {"base.json", "base", "base"},
		"given the kit's JSON":    {"base.json", "base", "base.json"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := lay(t, map[string]string{
				test.json:                          description,
				test.folder + "/HALL.Wok":          string(kittest.Floor().Encode()),
				test.folder + "/Textures/Wall.TGA": "pixels",
			})
			k, err := kit.Load(t.Context(), filepath.Join(dir, test.given))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := k.Components[0].Walkmesh(); err != nil {
				t.Error(err)
			}
			if _, ok := k.Find("wALL", res.TPC, res.TGA); !ok {
				t.Error("the texture is not found")
			}
			if got, want := k.Missing(), []string{"door0_k1.utd", "door0_k2.utd", "hall.mdl", "hall.mdx", "hall.png"}; !slices.Equal(got, want) {
				t.Errorf("missing %v, want %v", got, want)
			}
		})
	}
}

func TestOpenSkipsWhatItCannotUseAndSaysWhy(t *testing.T) {
	dir := lay(t, map[string]string{
		"base.json": description, "second.json": description,
		"list.json": "[1]", "other.json": `{"name": 5}`, "cut.json": description[:60],
		"far.json":   `{"components": [{"id": "a", "doorhooks": [{"x": 1e9}]}]}`,
		"null.json":  `{"components": [null]}`,
		"sofa.json":  `{"components": [{"id": "a", "kotorkit": {"furniture": [{"kind": "placable"}]}}]}`,
		"later.json": `{"components": [], "kotorkit": {"format": 2}}`,
	})
	library, findings := kit.Open(t.Context(), dir)
	if len(library.Kits()) != 1 || len(findings) != 8 {
		t.Fatalf("%d kits, findings %v", len(library.Kits()), findings)
	}
	for file, want := range map[string]string{
		"second": "duplicate-kit", "list": "not-a-kit", "other": "not-a-kit", "cut": "unreadable-kit line 2, column 4",
		"far": "impossibly far", "null": "is null", "later": "a newer kotorkit", "sofa": `"placable"`,
	} {
		if !slices.ContainsFunc(findings, func(f diag.Finding) bool {
			return filepath.Base(f.Subject) == file+".json" && strings.Contains(f.ID+" "+f.Message, want)
		}) {
			t.Errorf("%s.json: no %q in %v", file, want, findings)
		}
	}
}

func TestMistypedNamesGetSuggestions(t *testing.T) {
	library := kit.NewLibrary(kittest.Hall())
	k, err := library.Kit(" test BASE")
	if err != nil {
		t.Fatal(err)
	}
	_, noKit := library.Kit("bsae")
	_, noComponent := k.Component("Hal")
	for err, want := range map[*error]string{&noKit: "Did you mean base?", &noComponent: "Did you mean hall?"} {
		if remedy := diag.From(*err).Remedy; !strings.HasPrefix(remedy, want) {
			t.Errorf("the remedy is %q", remedy)
		}
	}
}

func TestSave(t *testing.T) {
	dir := lay(t, map[string]string{"photos/holiday.jpg": "", "notes": "mine", "package.json": `{"private": true}`})
	k := kittest.Hall()
	path, err := k.Save(t.Context(), dir, kit.SaveOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, needed := range []string{"base/always", "base/textures", "base/lightmaps", "base/hall.wok"} {
		if _, err := os.Stat(filepath.Join(dir, needed)); err != nil {
			t.Error(err)
		}
	}
	k.Name = "Second"
	if _, err := k.Save(t.Context(), dir, kit.SaveOptions{}); !kit.Exists.Matches(err) {
		t.Errorf("saving over a kit gives %v", err)
	}
	if _, err := k.Save(t.Context(), dir, kit.SaveOptions{Force: true}); err != nil || !strings.Contains(string(corpus.Read(t, path)), "Second") {
		t.Errorf("the kit was not replaced: %v", err)
	}
	if first, err := kit.Load(t.Context(), filepath.Join(dir, ".backups", "base-1")); err != nil || first.Name != "Test Base" {
		t.Errorf("the backup is not the first kit: %v", err)
	}
	for _, id := range []string{"photos", "notes", "package", "../up", "con", ""} {
		k.ID = id
		if _, err := k.Save(t.Context(), dir, kit.SaveOptions{Force: true}); err == nil {
			t.Errorf("a kit was saved as %q", id)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 6 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestDoorwaysComeFromTheWalkmesh(t *testing.T) {
	south := kit.Doorway{Opening: kit.Opening{Position: geom.Vec3{0, -5, 0}, Heading: 270, Span: geom.Segment{A: geom.Vec3{-2, -5, 0}, B: geom.Vec3{2, -5, 0}}, Edges: []int{0}, Marked: true}}
	unmarked, short := south, south
	unmarked.Marked, short.Marked, short.Position = false, false, geom.Vec3{0, -6.1, 0}
	for name, test := range map[string]struct {
		links map[int]int
		hook  kit.Hook
		want  kit.Doorway
	}{
		"published":                {map[int]int{0: 20}, kit.Hook{Y: -5, Rotation: 180, Edge: 20}, south},
		"rotation off by 90":       {map[int]int{0: 20}, kit.Hook{Y: -5, Rotation: 90, Edge: 20}, south},
		"marker on the wall too":   {map[int]int{0: 20, 1: 20}, kit.Hook{Y: -5, Edge: 20}, south},
		"marker that is no marker": {map[int]int{0: 7}, kit.Hook{Y: -5, Edge: 2}, south},
		"marker somewhere else":    {map[int]int{4: 20}, kit.Hook{Y: -5, Edge: 20}, unmarked},
		"floor stops short":        {nil, kit.Hook{Y: -6.1, Edge: 20}, short},
		"in the middle of a wall": {nil, kit.Hook{X: 2, Y: 1, Rotation: 90}, kit.Doorway{Opening: kit.Opening{
			Position: geom.Vec3{2, 1, 0}, Span: geom.Segment{A: geom.Vec3{2, -1, 0}, B: geom.Vec3{2, 3, 0}}, Edges: []int{1},
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			mesh := kittest.Floor()
			mesh.ClearLinks()
			for edge, link := range test.links {
				mesh.SetLink(edge, link)
			}
			c := kit.NewLibrary().Embed(kit.Parts{ID: "hall", WOK: mesh.Encode(), Hooks: []kit.Hook{test.hook, test.hook}})
			doorways, err := c.Doorways()
			if err != nil {
				t.Fatal(err)
			}
			got, want := doorways[0], test.want
			if got.Position != want.Position || got.Heading != want.Heading || got.Marked != want.Marked || !slices.Equal(got.Edges, want.Edges) ||
				geom.Distance(got.Span.A, want.Span.A)+geom.Distance(got.Span.B, want.Span.B) > 1e-9 {
				t.Errorf("got %+v\nwant %+v", got, want)
			}
			if doorways[1].Hook != 0 {
				t.Error("the same hook twice makes two doorways")
			}
		})
	}
}

func TestMendKeepsOldNamesAndUnknownKeys(t *testing.T) {
	dir := lay(t, map[string]string{"base.json": description, "base/hall.wok": string(kittest.Floor().Encode())})
	k, _ := kit.Load(t.Context(), dir)
	hall := k.Components[0]
	north, err := hall.HookAt(geom.Vec3{1.2, 4.6, 0}, 0)
	if err != nil || north.Position() != (geom.Vec3{0, 5, 0}) {
		t.Fatalf("the new hook is at %v: %v", north.Position(), err)
	}
	if _, err := hall.HookAt(geom.Vec3{30, 0, 0}, 0); err == nil {
		t.Error("a hook was put far from the floor")
	}
	for _, name := range []string{"Passage", "Gallery"} {
		if err := hall.Mend(t.Context(), name, append(slices.Clone(hall.Hooks), north)); err != nil {
			t.Fatal(err)
		}
	}
	k, _ = kit.Load(t.Context(), dir)
	if c, err := k.Component("Passage"); err != nil || c.Name != "Gallery" || len(c.Hooks) != 2 {
		t.Errorf("got %+v, %v", c, err)
	}
	if saved := string(corpus.Read(t, k.Path)); !strings.Contains(saved, `"is": "kept"`) || !strings.Contains(saved, `"note": "kept too"`) {
		t.Errorf("unknown keys were lost:\n%s", saved)
	}
}

func TestAnEmbeddedComponentBorrowsFromAModuleThatIsLoadedLater(t *testing.T) {
	library := kit.NewLibrary()
	library.Modules = func(context.Context, string) (*kit.Kit, error) {
		k := kittest.Hall()
		k.Put(kit.Textures, "wall.tga", res.Memory("pixels"))
		return k, nil
	}
	parts := kit.Parts{ID: "own", Kits: []string{"danm13"}}
	var group sync.WaitGroup // for the race detector
	library.Embed(parts)
	group.Go(func() { library.Embed(kit.Parts{ID: "other", Kits: parts.Kits}) })
	_, err := library.Module(t.Context(), "DANM13")
	group.Wait()
	if _, ok := library.Embed(parts).Kit.Find("wall", res.TGA); !ok || err != nil {
		t.Errorf("the module's texture is not found (%v)", err)
	}
}

func TestLoadTellsThatItWasStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := kit.Load(ctx, lay(t, map[string]string{"base.json": description})); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDeriveComputesOncePerPart(t *testing.T) {
	calls := 0
	count := kit.Derive(func(*kit.Component) (int, error) { calls++; return calls, nil })
	a, b := kittest.Hall().Components[0], kittest.Hall().Components[0]
	first, _ := count(a)
	second, _ := count(b)
	if again, _ := count(a); first != 1 || second != 2 || again != 1 {
		t.Errorf("got %d, %d, %d", first, second, again)
	}
}

func TestPublishedKits(t *testing.T) {
	library, findings := kit.Open(t.Context(), corpus.Path(t, "kits"))
	components, hooks, unmarked := 0, 0, 0
	for _, k := range library.Kits() {
		if missing := k.Missing(); missing != nil {
			t.Errorf("%s lacks %v", k.ID, missing)
		}
		for _, c := range k.Components {
			doorways, err := c.Doorways()
			if _, modelErr := c.Model.Load(); err != nil || modelErr != nil {
				t.Fatal(err, modelErr)
			}
			components, hooks = components+1, hooks+len(doorways)
			for i, d := range doorways {
				if !d.Marked {
					unmarked++
				}
				if d.Width() < 3.3 || d.Width() > 7.1 || d.Span.Distance(d.Position) > 1.2 {
					t.Errorf("%s hook %d: %+v", c, i, d)
				}
			}
		}
	}
	if len(findings) > 0 || components != 67 || hooks != 173 || unmarked != 8 {
		t.Errorf("%d components, %d hooks, %d unmarked; %v", components, hooks, unmarked, findings)
	}
	enclave, _ := library.Kit("Enclave Surface")
	if padding := enclave.Doors[0].Padding(); len(padding) != 2 || padding[0].Size != 3 || !padding[1].Top {
		t.Errorf("padding %+v", padding)
	}
	if _, ok := library.Skybox("DANTOOINE"); !ok {
		t.Error("the sky is not found")
	}
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(description))
	dir := lay(f, map[string]string{"base/hall.wok": string(kittest.Floor().Encode())})
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(filepath.Join(dir, "base.json"), data, 0o666); err != nil {
			t.Fatal(err)
		}
		k, err := kit.Load(t.Context(), dir)
		if err != nil {
			return
		}
		k.Missing()
		for _, c := range k.Components {
			if doorways, err := c.Doorways(); err == nil && len(doorways) != len(c.Hooks) {
				t.Errorf("%d doorways for %d hooks", len(doorways), len(c.Hooks))
			}
		}
	})
}

func TestLoadTakesARelativePath(t *testing.T) {
	t.Chdir(filepath.Join(lay(t, map[string]string{"base.json": description, "base/hall.wok": ""}), "base"))
	for _, path := range []string{"../base.json", "../base", "."} {
		if k, err := kit.Load(t.Context(), path); err != nil || k.ID != "base" {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// The link stands in for a disk that ignores case, where it cannot be made.
func TestLoadTakesAFolderSpelledOtherwiseThanItsID(t *testing.T) {
	dir := lay(t, map[string]string{"BASE.json": description, "BASE/hall.wok": ""})
	_ = os.Symlink("BASE", filepath.Join(dir, "base"))
	if k, err := kit.Load(t.Context(), filepath.Join(dir, "BASE")); err != nil || k.ID != "base" {
		t.Error(err)
	}
}
