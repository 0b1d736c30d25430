package lighting_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/lighting"
	"github.com/kotorkit/kotorkit/kit"
)

// BenchmarkWithoutLamps is what lighting adds to a build of 250 rooms with no lamp and no bake.
func BenchmarkWithoutLamps(b *testing.B) {
	m := must(indoor.Load(corpus.Shared(b, "maps", "huge.indoor")))
	for b.Loop() {
		b.StopTimer()
		kits, _ := kit.Open(b.Context(), corpus.Path(b, "kits"))
		layout, _, _ := indoor.Resolve(b.Context(), m, kits)
		l, _, _ := arrange.Level(b.Context(), layout, nil)
		b.StartTimer()
		must(lighting.Light(b.Context(), l, lighting.Options{Quality: lighting.Draft}))
	}
}
