package build_test

import (
	"os"
	"testing"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

// BenchmarkBuild times all that the command does: nothing is kept between rounds.
func BenchmarkBuild(b *testing.B) {
	for _, name := range []string{"small", "medium", "large", "huge"} {
		b.Run(name, func(b *testing.B) {
			path, dir := corpus.Shared(b, "maps", name+".indoor"), b.TempDir()
			b.ReportAllocs()
			for b.Loop() {
				options := corpusOptions(b, path, "k1")
				options.Output = dir
				result := mustBuild(b, options)
				b.SetBytes(result.Bytes)
				if err := os.Remove(result.Path); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkArrange times what the editor does after an edit, with its kits loaded.
func BenchmarkArrange(b *testing.B) {
	options := corpusOptions(b, corpus.Shared(b, "maps", "huge.indoor"), "k1")
	arrange := func() {
		layout, _, err := indoor.Resolve(b.Context(), options.Map, options.Kits)
		if err == nil {
			_, _, err = arrange.Level(b.Context(), layout, nil)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	arrange()
	b.ReportAllocs()
	for b.Loop() {
		arrange()
	}
}
