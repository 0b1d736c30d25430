package generate_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
	"github.com/kotorkit/kotorkit/kit"
)

func ExampleGenerate() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "kotorkit")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	demo, _, err := tour.Prepare(ctx, dir, nil) // any folder of kits will do
	if err != nil {
		log.Panic(err)
	}

	kits, _ := kit.Open(ctx, demo.Kits)
	result, _, err := generate.Generate(ctx, kits, generate.Options{Kits: []string{"outpost"}, Rooms: 30, Loops: 2, Seed: 7})
	if err != nil {
		log.Panic(err)
	}
	entry, _, _ := result.Map.Entry()
	fmt.Println(len(result.Map.Rooms), "rooms; the player arrives in room", entry)
	// Output: 30 rooms; the player arrives in room 0
}
