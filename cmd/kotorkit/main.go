// Command kotorkit extracts kits from the modules of Knights of the Old
// Republic I and II, lays out maps, and builds modules from them.
package main

import (
	"os"

	"github.com/kotorkit/kotorkit/internal/cli"
	"github.com/kotorkit/kotorkit/internal/heap"
)

func main() {
	heap.Tune()
	os.Exit(cli.Main(os.Args[1:]))
}
