package build_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/memo"
)

func TestKeptWorkGivesTheSameModuleAsFreshWork(t *testing.T) {
	t.Parallel()
	p := corpusProject(t, corpus.Shared(t, "maps", "mixed.indoor"), "k1")
	kept, r := memo.WithTable(t.Context(), new(memo.Table)), rand.New(rand.NewPCG(1, 2))
	module := func(ctx context.Context) []byte {
		var file bytes.Buffer
		if m, _, err := build.Compile(ctx, p.Options); err == nil {
			must(0, m.Write(ctx, &file, nil))
		}
		return file.Bytes()
	}
	doorway := func() *indoor.Doorway {
		room := p.layout().Rooms[r.IntN(len(p.Map.Rooms))]
		return room.Doorways[r.IntN(len(room.Doorways))]
	}
	edits := []func(){
		func() { p.Map.Remove(r.IntN(len(p.Map.Rooms))) },
		func() { p.Map.Transform(geom.Placement{Position: geom.Vec3{0.03, 0, 0}}, r.IntN(len(p.Map.Rooms))) },
		func() { p.Map.SetDoorway(doorway(), indoor.DoorwaySetting{NoDoor: true}) },
		func() { p.Map.SetDoorway(doorway(), indoor.DoorwaySetting{Door: &indoor.DoorRef{Kit: "sithbase"}}) },
		func() { p.Map.Rooms[r.IntN(len(p.Map.Rooms))].Extra.Look.Tint = &gamefile.Color{r.Float64(), 0.5, 0.5} },
		func() { p.Map.Settings.Light.Ambient = &gamefile.Color{r.Float64(), 0.1, 0.1} },
		func() { p.Map.Rooms[0], p.Map.Rooms[1] = p.Map.Rooms[1], p.Map.Rooms[0] },
	}
	module(kept)
	built := 0
	for i := range 2 * len(edits) {
		edits[i%len(edits)]()
		fresh := module(t.Context())
		if !bytes.Equal(module(kept), fresh) {
			t.Fatalf("the modules differ after edit %d", i)
		}
		built += min(1, len(fresh))
	}
	equal(t, "the edited maps that build", built, 2*len(edits))
}
