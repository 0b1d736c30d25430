package extract_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// variantOf writes a module of the corpus under another name, with files of its own.
func variantOf(t *testing.T, module *game.Module, name string, own ...res.Entry) *game.Module {
	path := filepath.Join(t.TempDir(), name+".mod")
	file := must(os.Create(path))
	if err := erf.Write(file, erf.MOD, append(own, module.Own().Entries()...)); err != nil || file.Close() != nil {
		t.Fatal(err)
	}
	return must(game.OpenModule(module.Installation, path))
}

func TestOneKitOfSeveralModules(t *testing.T) {
	relay := demotest.Module(t, demotest.Game(t, res.K1), demo.Relay)
	alone, _ := saveAndLoad(t, relay, extract.Options{})
	first := must(alone.Components[0].Model.Load())
	lightmap := first.Textures()[slices.IndexFunc(first.Textures(), func(r mdl.TextureRef) bool { return r.Role == mdl.RoleLightmap })].Name
	dark := res.Entry{ID: res.NewID(lightmap, res.TGA), Data: res.Memory(tga.Encode(bitmap.From(image.NewGray(image.Rect(0, 0, 8, 8)))))}

	dir := t.TempDir()
	modules := []*game.Module{relay, variantOf(t, relay, "twin"), variantOf(t, relay, "night", dark)}
	_, findings, err := extract.Several(t.Context(), modules, dir, extract.Options{ID: "all"})
	if must(findings, err).Err() != nil {
		t.Fatal(findings)
	}
	k := must(kit.Load(t.Context(), filepath.Join(dir, "all.json")))
	// The twin adds nothing, and the night one room with its lightmap.
	got := []int{len(k.Components), len(k.Doors), len(k.Files(kit.Textures)), len(k.Models(kit.Models))}
	want := []int{len(alone.Components) + 1, len(alone.Doors), len(alone.Files(kit.Textures)), len(alone.Models(kit.Models))}
	if !slices.Equal(got, want) {
		t.Fatalf("got %v rooms, doors, textures and models, want %v", got, want)
	}
	for c, want := range map[*kit.Component]bool{k.Components[0]: false, k.Components[len(k.Components)-1]: true} {
		isDark := slices.ContainsFunc(must(c.Model.Load()).Textures(), func(r mdl.TextureRef) bool {
			file, ok := k.Find(r.Name, res.TGA)
			if !ok {
				t.Errorf("%s lacks %s", c, r.Name)
			}
			return ok && r.Role == mdl.RoleLightmap && must(file.Size()) < 1000
		})
		if isDark != want {
			t.Errorf("%s, of %s, has the dark lightmap: %v", c, c.Extra.Source.Module, isDark)
		}
	}
}

func TestNoModulesGiveNoKit(t *testing.T) {
	if kits, _, err := extract.Several(t.Context(), nil, t.TempDir(), extract.Options{ID: "all"}); err != nil || len(kits) > 0 {
		t.Errorf("got %d kits and the error %v", len(kits), err)
	}
}
