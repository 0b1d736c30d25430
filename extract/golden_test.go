package extract_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/res"
)

var update = flag.Bool("update", false, "rewrite the golden files in testdata")

// The demo game's kit and map are held to the byte, on one core and on all.
func TestGolden(t *testing.T) {
	module := demotest.Module(t, demotest.Game(t, res.K1), demo.Outpost)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		kits := t.TempDir()
		imported, findings, err := extract.Import(t.Context(), module, kits, extract.Options{})
		if err != nil || len(withID(findings, "not-imported")) != len(findings) {
			t.Fatal(err, findings)
		}
		checkGolden(t, "outpost.json", string(corpus.Read(t, imported.Kit.Path)))
		checkGolden(t, "outpost.indoor", string(must(imported.Map.Encode())))
		if runtime.GOARCH == "amd64" { // other processors fuse a*b+c, which shows in baked lightmaps
			checkGolden(t, "outpost.sha256", manifest(t, filepath.Join(kits, imported.Kit.ID)))
		}
	}
}

// manifest lists the files below dir as sha256sum does.
func manifest(t *testing.T, dir string) string {
	var lines strings.Builder
	if err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			fmt.Fprintf(&lines, "%s  %s\n", hash(corpus.Read(t, filepath.Join(dir, path))), path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return lines.String()
}

func checkGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		writeFile(t, path, []byte(got))
	}
	if diff := cmp.Diff(string(corpus.Read(t, path)), got); diff != "" {
		t.Errorf("%s differs; if that is meant, run `go test ./extract -run Golden -update`:\n%s", name, diff)
	}
}
