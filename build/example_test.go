package build_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/kit"
)

func ExampleBuild() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	// Kits come from kit.Open as a rule, and maps from indoor.Load. This kit has
	// a hall that is 12 m long.
	corridors := newKit("corridors", 100)
	m := indoor.New("mybase", "My Base")
	m.Add(corridors.Components[0], geom.Placement{})
	m.Add(corridors.Components[0], geom.Placement{Position: geom.Vec3{0, 12, 0}})

	result, _, err := build.Build(ctx, build.Options{Map: m, Kits: kit.NewLibrary(corridors), Output: dir})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Rooms, "rooms,", result.Doors, "doors:", result.Warp)
	// Output: 2 rooms, 3 doors: warp mybase
}
