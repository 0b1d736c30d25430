package export_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/res"
)

func ExampleSave() {
	ctx, dir := context.Background(), must(os.MkdirTemp("", "export"))
	defer os.RemoveAll(dir)
	if err := must(demo.New(ctx, res.K1)).Write(ctx, dir); err != nil {
		log.Print(err)
		return
	}
	module := must(game.OpenModule(must(game.Open(dir)), "relay"))

	for _, name := range []string{"relay.glb", "relay.png", "relay.zip"} {
		findings, err := export.Save(ctx, filepath.Join(dir, name), export.Module(module, nil), export.Options{})
		fmt.Println(name, len(findings), err)
	}
	// Output:
	// relay.glb 0 <nil>
	// relay.png 0 <nil>
	// relay.zip 0 <nil>
}
