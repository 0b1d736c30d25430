// This program extracts the kit of a module and builds the module again from it,
// as a program in another module would: main GAME MODULE FOLDER.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/kit"
)

func main() {
	if err := run(context.Background(), os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, gameDir, name, dir string) error {
	inst, err := game.Open(gameDir)
	if err != nil {
		return err
	}
	module, err := inst.Module(name)
	if err != nil {
		return err
	}
	imported, _, err := extract.Import(ctx, module, dir, extract.Options{})
	if err != nil {
		return err
	}
	kits, _ := kit.Open(ctx, dir)
	built, _, err := build.Build(ctx, build.Options{Map: imported.Map, Kits: kits, Game: inst, Output: dir})
	if err != nil {
		return err
	}
	fmt.Println(built.Rooms, "rooms in", built.Path)
	return nil
}
