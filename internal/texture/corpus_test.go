package texture_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

func TestPixelsAndTextMatchTheTruth(t *testing.T) {
	type picture struct {
		Source string `json:"source"`
		Pixels string `json:"rgba_sha256"`
		TXI    string `json:"txi"`
	}
	compared := 0
	for _, path := range corpus.Glob(t, "truth/*.json") {
		var truth struct {
			Textures  map[string]picture `json:"textures"`
			Lightmaps map[string]picture `json:"lightmaps"`
			Extra     map[string]picture `json:"extra_textures"`
		}
		if err := json.Unmarshal(corpus.Read(t, path), &truth); err != nil {
			t.Fatal(err)
		}
		folder, name, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".json"), "_")
		module := must(game.OpenModule(must(game.Open(corpus.Path(t, folder))), name))
		for _, pictures := range []map[string]picture{truth.Textures, truth.Lightmaps, truth.Extra} {
			for picture, want := range pictures {
				found, ok := texture.Find(module, picture)
				if ok != (want.Source != "") {
					t.Errorf("%s: %s was found: %v", name, picture, ok)
				}
				if !ok {
					continue
				}
				if got := must(found.Info()).TXI; string(got) != want.TXI {
					t.Errorf("%s: %s has the text %q, want %q", name, picture, got, want.TXI)
				}
				if file := must(found.KitFiles())[0]; file.Type == res.TGA {
					compared++
					if got := sha256.Sum256(must(tga.Decode(must(file.Bytes()))).NRGBA().Pix); fmt.Sprintf("%x", got) != want.Pixels {
						t.Errorf("%s: %s has other pixels", name, picture)
					}
				}
			}
		}
	}
	t.Logf("%d pictures compared", compared)
}

// The quality is measured here anew, over all four channels and over colour alone.
func TestKitTexturesCompressWell(t *testing.T) {
	var qualities []float64
	var before, after int
	paths := corpus.Glob(t, "kits/*/textures/*.[tT][gG][aA]")
	for _, path := range paths {
		content := corpus.Read(t, path)
		file := must(find(t, place("wall.tga", string(content))).ModuleFiles(texture.Changes{Compress: true}))[0]
		before, after = before+len(content), after+int(must(file.Size()))
		if file.Type != res.TPC {
			t.Logf("%s stays uncompressed", filepath.Base(path))
			continue
		}
		original, stored := must(tga.Decode(content)), must(must(tpc.Open(file)).Image())
		var all, colour float64
		for i, v := range original.Pix {
			miss := float64(v) - float64(stored.Pix[i])
			if all += miss * miss; i%4 < 3 {
				colour += miss * miss
			}
		}
		quality := 10 * math.Log10(255*255*float64(len(original.Pix)/4)/max(all/4, colour/3))
		if qualities = append(qualities, quality); quality < 38 {
			t.Errorf("%s: %.1f dB", path, quality)
		}
	}
	slices.Sort(qualities)
	t.Logf("%d of %d compressed, %d MB to %d MB; worst %.1f dB, median %.1f dB", len(qualities), len(paths), before>>20, after>>20, qualities[0], qualities[len(qualities)/2])
	if len(qualities) < len(paths)*9/10 {
		t.Errorf("only %d of %d textures were compressed", len(qualities), len(paths))
	}
}
