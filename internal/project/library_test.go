package project_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/res"
)

func TestAnotherModuleExtractsAndBuilds(t *testing.T) {
	corpus.Slow(t)
	// With our own requirements and sums, all that it needs is in the module cache.
	ours := string(corpus.Read(t, filepath.Join(root, "go.mod")))
	dir := t.TempDir()
	for name, content := range map[string][]byte{
		"main.go": corpus.Read(t, "testdata/library/main.go"),
		"go.sum":  corpus.Read(t, filepath.Join(root, "go.sum")),
		"go.mod": fmt.Appendf(nil, "%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n",
			strings.Replace(ours, modulePath, "example.com/mod", 1), modulePath, corpus.Root(t)),
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}

	out := t.TempDir()
	command := exec.CommandContext(t.Context(), "go", "run", ".", demotest.Game(t, res.K1).Dir, demo.Relay, out)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off"), t.Output()
	output, err := command.Output()
	must(t, err)
	if want := fmt.Sprintln("3 rooms in", glob(t, filepath.Join(out, "*.mod"))[0]); string(output) != want {
		t.Errorf("it printed %q, want %q", output, want)
	}
	glob(t, filepath.Join(out, demo.Relay, "*.mdl"))
}
