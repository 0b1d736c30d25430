package check_test

import (
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// For a module on disk, pass check.Opened of what game.OpenModule returns.
func ExampleModule() {
	resources := res.NewSet([]res.Entry{
		{ID: res.NewID("module", res.IFO), Data: res.Memory(gamefile.NewIFO("cellar").Encode())},
	})
	findings, err := check.Module(context.Background(), check.Mounted{Name: "cellar", Own: resources}, nil)
	if err != nil {
		panic(err)
	}
	for _, f := range findings {
		fmt.Println(f.Severity, f.ID, "in", f.Subject)
		fmt.Println(f.Message)
	}
	// Output:
	// error no-area in module.ifo
	// it names the area cellar, but there is no cellar.are, so the load screen would never end
}
