package export_test

import (
	"path/filepath"
	"testing"

	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/kit"
)

func BenchmarkExport(b *testing.B) {
	for _, name := range []string{"small", "large"} {
		for _, format := range []string{"glb", "png", "zip"} {
			b.Run(name+"/"+format, func(b *testing.B) {
				for b.Loop() {
					kits, _ := kit.Open(b.Context(), corpus.Path(b, "kits"))
					subject := export.Map(must(indoor.Load(corpus.Shared(b, "maps", name+".indoor"))), kits)
					options := export.Options{Game: must(game.Open(corpus.Path(b, "k1")))}
					if _, err := export.Save(b.Context(), filepath.Join(b.TempDir(), "out."+format), subject, options); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
