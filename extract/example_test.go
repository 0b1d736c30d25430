package extract_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/res"
)

// demoGame writes a game to stand in for a real one, which [game.Find] would find.
func demoGame() (dir string, remove func()) {
	dir = must(os.MkdirTemp("", "kotorkit"))
	must(dir, must(demo.New(context.Background(), res.K1)).Write(context.Background(), dir))
	return dir, func() { os.RemoveAll(dir) }
}

func ExampleSave() {
	dir, remove := demoGame()
	defer remove()

	inst, err := game.Open(dir)
	if err != nil {
		panic(err)
	}
	module, err := inst.Module("relay")
	if err != nil {
		panic(err)
	}
	saved, findings, err := extract.Save(context.Background(), module, filepath.Join(dir, "kits"), extract.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(filepath.Base(saved.Path), saved.Components, len(findings))
	// Output: relay.json [hall_1 room_1 room_2] 0
}

func ExampleImport() {
	dir, remove := demoGame()
	defer remove()

	module, err := game.FindModule(filepath.Join(dir, "modules", "relay"))
	if err != nil {
		panic(err)
	}
	imported, _, err := extract.Import(context.Background(), module, filepath.Join(dir, "kits"), extract.Options{})
	if err != nil {
		panic(err)
	}
	if err := imported.Map.Save(context.Background(), filepath.Join(dir, "relay.indoor")); err != nil {
		panic(err)
	}
	fmt.Println(len(imported.Map.Rooms), "rooms of the kit", imported.Kit.ID)
	// Output: 3 rooms of the kit relay
}
