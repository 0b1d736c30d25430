package generate_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/engine"
)

func isOnSafeGround(layout *indoor.Layout) bool {
	for _, room := range layout.Rooms {
		if !engine.IsSafe(room.Walkmesh().Box().Min) {
			return false
		}
	}
	return true
}

func TestNewLayoutsLieOnSafeGround(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	moved := 0
	for seed := range uint64(8) {
		layout := generateLayout(t, kits, generate.Options{Kits: outpost, Rooms: 100, Seed: seed, Branching: new(0.0)})
		if !isOnSafeGround(layout) {
			t.Errorf("seed %d lies too far south-west", seed)
		}
		if _, entry, _ := layout.Map.Entry(); !layout.Rooms[0].Box.Grown(1).Contains(entry.Position) {
			t.Errorf("seed %d has its entry point at %v, outside its first room", seed, entry.Position)
		}
		if !layout.Rooms[0].Box.Grown(1).Contains(geom.Vec3{}) {
			moved++
		}
	}
	if moved == 0 {
		t.Error("no layout had to leave the origin, so this proves nothing")
	}
}

func TestGrowingKeepsToSafeGround(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	m := indoor.New("edge", "Edge")
	m.Add(component(t, kits, "outpost", "hall_1"), geom.Placement{Position: geom.Vec3{-120, -120, 0}})
	for seed := range uint64(4) {
		result, _, err := generate.Grow(t.Context(), resolve(t, m, kits), generate.Options{Rooms: 40, Seed: seed})
		if must(t, err); !isOnSafeGround(wantLayout(t, result.Map, kits, 40, 0)) {
			t.Errorf("seed %d grows too far south-west", seed)
		}
	}
}
