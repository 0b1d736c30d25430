package session_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/internal/level"
)

func TestOnlyALookKeepsTheSealsAndFloors(t *testing.T) {
	e := start(t)
	after := func(edit string) *level.Level {
		e.edit(edit)
		l, _, err := e.State().Level(t.Context())
		return must(l, err)
	}
	plain := after(addCrossing)
	tinted := after(`{"look": {"change": {"tint": [1, 0, 0]}}}`)
	want(t, "the same floor", tinted.Floor, plain.Floor)
	for row, room := range tinted.Rooms {
		want(t, "the model without its look", room.Model.Original, plain.Rooms[row].Model)
	}
	for d := range tinted.Doorways() {
		want(t, "the room of a doorway", d.Room, tinted.Rooms[0])
	}
	want(t, "the model after a reset", after(`{"look": {"change": {"reset": true}}}`).Rooms[0].Model, plain.Rooms[0].Model)
	moved := after(`{"drag": {"rooms": [0], "step": [1, 0, 0]}}`)
	want(t, "the step", moved.Rooms[0].Placement.Position[0]-plain.Rooms[0].Placement.Position[0], 1)
}
