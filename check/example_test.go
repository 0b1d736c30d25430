package check_test

import (
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/res"
)

// For a module on disk, pass check.Opened of what game.OpenModule returns.
func ExampleModule() {
	resources := res.NewSet([]res.Entry{{ID: res.NewID("cellar", res.LYT), Data: res.Memory("beginlayout\r\ndonelayout\r\n")}})
	findings, err := check.Module(context.Background(), check.Mounted{Name: "cellar", Own: resources}, nil)
	if err != nil {
		return
	}
	for _, f := range findings {
		fmt.Println(f.Severity, f)
	}
	// Output:
	// error module.ifo: the module lacks this file, so it has no area
}
