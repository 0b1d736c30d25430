package extract_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A truth is the corpus's record of what one module holds.
type truth struct {
	Game            res.Game
	Module, Title   string
	Components      []trueComponent
	Skyboxes        []trueModel
	OtherModels     []trueModel `json:"other_models"`
	Doors           []trueDoor
	DoorModels      map[string]trueObject `json:"door_models"`
	PlaceableModels map[string]trueObject `json:"placeable_models"`
	Textures        map[string]*truePicture
	Lightmaps       map[string]*truePicture
	ExtraTextures   map[string]*truePicture `json:"extra_textures"`
	Missing         map[string][]string
	Conflicts       []struct {
		File, Winner string
		Losers       []string
	}
}

type trueFile struct{ Source, File, SHA256 string }

type trueModel struct {
	Name     string
	MDL, MDX trueFile
}

type trueComponent struct {
	trueModel
	Position geom.Vec3
	Min      geom.Vec3 `json:"wok_min"`
	Max      geom.Vec3 `json:"wok_max"`
	Faces    int
	Walkable int `json:"walkable_faces"`
	Doorways []trueDoorway
}

type trueDoorway struct {
	Position geom.Vec3
	Width    float64
	Ends     [2]geom.Vec3
	Door     *struct{ Template string }
	Edges    []struct{ Edge int }
}

type trueDoor struct {
	Template, Model string
	Row             int
}

type trueObject struct {
	Walkmeshes    map[string]*trueFile
	Width, Height float64
}

type truePicture struct {
	trueFile
	Cube, Animated bool
	Pixels         string `json:"rgba_sha256"`
	TXI            string
}

func readTruth(t testing.TB, path string) (truth, *game.Module) {
	t.Helper()
	var want truth
	if err := json.Unmarshal(corpus.Read(t, path), &want); err != nil {
		t.Fatal(err)
	}
	return want, openModule(t, corpus.Path(t, want.Game.String()), want.Module)
}

func TestCorpusMatchesTruth(t *testing.T) {
	for _, path := range corpus.Glob(t, "truth/*.json") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want, module := readTruth(t, path)
			k, findings := saveAndLoad(t, module, extract.Options{})
			if k.Name != want.Title || k.Extra.Game != want.Game || len(k.Components) != len(want.Components) || len(k.Missing()) > 0 {
				t.Fatalf("%q of %v has %d components and lacks %v", k.Name, k.Extra.Game, len(k.Components), k.Missing())
			}
			for _, c := range want.Components {
				checkComponent(t, module, k, want, c)
			}
			checkModels(t, k, want)
			checkDoors(t, k, want)
			checkPictures(t, k, kit.Textures, want.Textures)
			checkPictures(t, k, kit.Lightmaps, want.Lightmaps)
			checkPictures(t, k, kit.Textures, want.ExtraTextures)
			checkMissing(t, findings, want)
			checkConflicts(t, module, want)
		})
	}
}

func checkComponent(t *testing.T, module *game.Module, k *kit.Kit, all truth, want trueComponent) {
	c := componentOf(t, k, want.Name)
	centre := geom.Box{Min: want.Min, Max: want.Max}.Center()
	mesh := must(c.Walkmesh())
	if len(mesh.Faces) != want.Faces || mesh.Walkable != want.Walkable || !near(mesh.Box().Min, want.Min.Sub(centre)) || !near(mesh.Box().Max, want.Max.Sub(centre)) {
		t.Errorf("%s: %d faces in %v", want.Name, len(mesh.Faces), mesh.Box())
	}
	checkBytes(t, k, kit.Root, c.ID+".mdx", want.MDX)
	original, moved := must(gamefile.ReadModel(module, want.Name)), must(mdl.Inspect(content(t, k, kit.Root, c.ID+".mdl")))
	if hash(original.MDL()) != want.MDL.SHA256 {
		t.Errorf("%s: the model is not the one in %s", want.Name, want.MDL.Source)
	}
	for i, node := range original.Nodes[1:] {
		// One real node lies 60 km off, where a file cannot tell millimetres apart.
		if node.Transform.Origin.Len() < 1000 && !near(moved.Nodes[i+1].Transform.Origin.Add(centre), node.Transform.Origin.Add(want.Position)) {
			t.Errorf("%s: %s did not move with the walkmesh", want.Name, node.Name)
		}
	}
	plan := must(png.DecodeConfig(bytes.NewReader(content(t, k, kit.Root, c.ID+".png"))))
	if size := mesh.Box().Size(); float64(plan.Width) < max(256, 10*size[0]) || float64(plan.Height) < max(256, 10*size[1]) {
		t.Errorf("%s: a picture of %d x %d for %v", want.Name, plan.Width, plan.Height, size)
	}
	if len(c.Hooks) != len(want.Doorways) {
		t.Fatalf("%s: %d hooks, want %d", want.Name, len(c.Hooks), len(want.Doorways))
	}
	for _, d := range want.Doorways {
		i := slices.IndexFunc(c.Hooks, func(h kit.Hook) bool { return near(h.Position().Add(centre), d.Position) })
		if i < 0 {
			t.Fatalf("%s: no hook at %v", want.Name, d.Position)
		}
		hook := c.Hooks[i]
		if turn := geom.Turn(hook.Rotation, geom.Heading(d.Ends[1].Sub(d.Ends[0]))); math.Abs(turn) > 0.01 || math.Abs(hook.Extra.Width-d.Width) > 0.001 {
			t.Errorf("%s: hook %+v, want %+v", want.Name, hook, d)
		}
		own := false
		for _, e := range d.Edges {
			if own = own || e.Edge == hook.Edge; mesh.Link(e.Edge) != hook.Edge {
				t.Errorf("%s: edge %d carries %d, want %d", want.Name, e.Edge, mesh.Link(e.Edge), hook.Edge)
			}
		}
		// The truth lists doors by name, as a kit does.
		if !own || hook.Extra.Doorless != (d.Door == nil) || k.Door(hook.Door) == nil || d.Door != nil && all.Doors[hook.Door].Template != d.Door.Template {
			t.Errorf("%s: hook %+v, want %+v with door %v", want.Name, hook, d, d.Door)
		}
	}
}

func checkModels(t *testing.T, k *kit.Kit, want truth) {
	for _, m := range slices.Concat(want.Skyboxes, want.OtherModels) {
		folder := kit.Skyboxes
		if m.Name == "104perf" || m.Name == "904malcam" { // they do not surround their areas
			folder = kit.Models
		}
		checkBytes(t, k, folder, m.Name+".mdl", m.MDL)
		checkBytes(t, k, folder, m.Name+".mdx", m.MDX)
	}
	for _, object := range slices.Concat(slices.Collect(maps.Values(want.DoorModels)), slices.Collect(maps.Values(want.PlaceableModels))) {
		for name, file := range object.Walkmeshes {
			if file != nil {
				checkBytes(t, k, kit.Root, name, *file)
			}
		}
	}
}

func checkDoors(t *testing.T, k *kit.Kit, want truth) {
	if len(k.Doors) != len(want.Doors) {
		t.Fatalf("%d doors, want %d", len(k.Doors), len(want.Doors))
	}
	for i, d := range want.Doors {
		door, size := k.Doors[i], want.DoorModels[d.Model]
		if door.Extra.Model != d.Model || size.Width > 0 && (door.Width != size.Width || door.Height != size.Height) {
			t.Errorf("%s: got %+v, want %+v", d.Template, door, size)
		}
		for _, target := range []res.Game{res.K1, res.K2} {
			utd := must(gamefile.DecodeUTD(must(door.Blueprint(target))))
			if utd.HasStory() || target == want.Game && utd.Row() != d.Row || (utd.Root.Value("OpenState") != nil) != (target == res.K2) {
				t.Errorf("%s for %v: row %d, story %v", d.Template, target, utd.Row(), utd.HasStory())
			}
		}
	}
}

func checkPictures(t *testing.T, k *kit.Kit, folder kit.Folder, pictures map[string]*truePicture) {
	for name, want := range pictures {
		switch {
		case want == nil || want.Source == "":
		case want.Cube || want.Animated:
			checkBytes(t, k, kit.Always, name+".tpc", want.trueFile)
		default:
			in := folder
			if name == "dor_lhr02_a00004" { // a door's lightmap
				in = kit.Lightmaps
			}
			if image := must(tga.Decode(content(t, k, in, name+".tga"))); hash(image.NRGBA().Pix) != want.Pixels {
				t.Errorf("%s: the pixels are not those in %s", name, want.Source)
			}
			if got := string(content(t, k, in, name+".txi")); got != want.TXI {
				t.Errorf("%s: TXI %q, want %q", name, got, want.TXI)
			}
		}
	}
}

func checkMissing(t *testing.T, findings diag.List, want truth) {
	missing := slices.Concat(slices.Collect(maps.Values(want.Missing))...)
	for _, name := range missing {
		if !slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Subject == name && strings.Contains(f.Message, "needed by") }) {
			t.Errorf("%s is not reported", name)
		}
	}
	for _, f := range findings {
		// The truth does not follow a model's references to others.
		if f.Severity != diag.Note && !slices.Contains(missing, f.Subject) && !strings.Contains(f.Message, "(needed by stuntroom01aa1)") {
			t.Errorf("false alarm: %v", f)
		}
	}
}

func checkConflicts(t *testing.T, module *game.Module, want truth) {
	for _, c := range want.Conflicts {
		if c.Winner == "embedded" {
			continue // checked with the pictures
		}
		id, _ := res.ParseID(c.File)
		var got []string
		for _, entry := range module.Installation.Which(id, module) {
			got = append(got, entry.Origin+": "+entry.String())
		}
		if places := append([]string{c.Winner + ": " + id.String()}, c.Losers...); !slices.Equal(got, places) {
			t.Errorf("got %q, want %q", got, places)
		}
	}
}

func checkBytes(t *testing.T, k *kit.Kit, folder kit.Folder, name string, want trueFile) {
	t.Helper()
	if hash(content(t, k, folder, name)) != want.SHA256 {
		t.Errorf("%s is not %s of %s", name, want.File, want.Source)
	}
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// The patch's modules mostly lack their rooms in the corpus's game.
func TestEveryRealModuleExtracts(t *testing.T) {
	for gameName, patterns := range map[string][]string{"k1": {"mods/*", "samples/rim/danm13.rim"}, "k2": {"samples/erf/k2_*"}} {
		for _, pattern := range patterns {
			for _, path := range corpus.Glob(t, pattern) {
				_, findings, err := extract.Kit(t.Context(), openModule(t, corpus.Path(t, gameName), path), extract.Options{})
				if err != nil || findings.Err() != nil || len(withID(findings, "unreadable-resource")) > 0 {
					t.Errorf("%s: %v, %v", path, err, withID(findings, "unreadable-resource"))
				}
			}
		}
	}
}

// BenchmarkExtract times the whole job: opening the game, and writing the kit.
func BenchmarkExtract(b *testing.B) {
	for _, name := range []string{"tar_m10aa", "end_m01aa", "danm13"} {
		b.Run(name, func(b *testing.B) {
			gameDir, dir := corpus.Path(b, "k1"), filepath.Join(b.TempDir(), "kits")
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := extract.Save(b.Context(), openModule(b, gameDir, name), dir, extract.Options{}); err != nil {
					b.Fatal(err)
				}
				b.StopTimer()
				if err := os.RemoveAll(dir); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
			}
		})
	}
}
