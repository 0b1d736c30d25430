package generate_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

// spread runs a job on its inputs 0, 1, 2 and so on, once the first has read the
// kits, and reports the median and the worst time.
func spread(b *testing.B, job func(i int) error) {
	b.Helper()
	must(b, job(0))
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		must(b, job(len(times)))
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}

func BenchmarkGenerate(b *testing.B) {
	kits := published(b)
	for _, id := range publishedKits {
		for _, size := range [][2]int{{40, 3}, {1000, 0}} {
			b.Run(fmt.Sprintf("%s/rooms=%d/loops=%d", id, size[0], size[1]), func(b *testing.B) {
				spread(b, func(i int) error {
					_, _, err := generate.Generate(b.Context(), kits, generate.Options{Kits: []string{id}, Rooms: size[0], Loops: size[1], Seed: uint64(i)})
					return err
				})
			})
		}
	}
}

func BenchmarkConnect(b *testing.B) {
	cuts := cutsOfSharedMaps(b, published(b), gaps)
	spread(b, func(i int) error {
		c := cuts[i%len(cuts)]
		_, _, err := generate.Connect(b.Context(), c.layout, c.a, c.b, generate.ConnectOptions{})
		return err
	})
}

func BenchmarkFits250Rooms(b *testing.B) {
	m, err := indoor.Load(corpus.Shared(b, "maps", "huge.indoor"))
	must(b, err)
	layout := resolve(b, m, published(b))
	open := layout.Open()
	spread(b, func(i int) error {
		_, err := generate.Fits(b.Context(), layout, open[i%len(open)])
		return err
	})
}
