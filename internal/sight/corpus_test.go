package sight_test

import (
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/sight"
	"github.com/kotorkit/kotorkit/kit"
)

// cracks names the published models that show the void through a slit, and through
// it any other room, with the meshes at the slit. These do not count as views.
var cracks = map[string]string{
	"blackvulkar/hallway_1":     "door32",
	"blackvulkar/junction_1":    "Object2467, door51",
	"blackvulkar/junction_2":    "Object1811, Object1813, door47, door48",
	"blackvulkar/room_3":        "door29",
	"blackvulkar/room_4":        "Object1813, door25, door26",
	"enclavesurface/hall_1":     "Object250, Object93",
	"enclavesurface/junction_4": "Object588, Object589",
	"enclavesurface/training_1": "Plane07",
	"endarspire/crew_quarters":  "Object3253",
	"endarspire/escape_pods":    "Object383",
	"endarspire/hallway_3":      "Object307",
	"endarspire/room_1":         "Mesh312, Mesh322",
	"sithbase/control_2":        "Object690, Object698",
	"sithbase/generic_1":        "Object494",
	"sithbase/hall_1":           "Mesh42, Object549",
	"sithbase/hall_2":           "Object1770, Object91",
	"sithbase/medical_1":        "Object779",
	"sithbase/reception_1":      "Object946, Object948",
}

func TestNoRayFindsARoomMissing(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	for name, rays := range map[string]int{"huge": 100_000, "large": 100_000, "medium": 50_000, "oddangle": 50_000, "mixed": 50_000, "flips": 50_000, "loop": 50_000, "padding": 50_000} {
		t.Run(name, func(t *testing.T) {
			m, err := indoor.Load(corpus.Shared(t, "maps", name+".indoor"))
			if err != nil {
				t.Fatal(err)
			}
			tr := newTracer(t, arranged(t, m, kits))
			t.Logf("a room sees %.1f of the %d others", float64(len(slices.Concat(tr.seen...)))/float64(len(m.Rooms)), len(m.Rooms)-1)
			tr.wantNoMiss(t, rays, cracks)
		})
	}
}

func BenchmarkRooms(b *testing.B) {
	m, err := indoor.Load(corpus.Shared(b, "maps", "huge.indoor"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		b.StopTimer()
		kits, _ := kit.Open(b.Context(), corpus.Path(b, "kits"))
		l := arranged(b, m, kits)
		_, _ = overlap.Find(b.Context(), l) // a build has done that anyway
		b.StartTimer()
		if _, err := sight.Rooms(b.Context(), l); err != nil {
			b.Fatal(err)
		}
	}
}
