package corpus

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// PyKotor runs a Python script that imports PyKotor, an independent reader of
// the games' files, and returns what it prints. PYKOTOR_CHECKOUT and
// PYKOTOR_PYTHON name its source and a Python that runs it; without them the
// test is skipped.
func PyKotor(t testing.TB, script string, args ...string) string {
	t.Helper()
	checkout, python := os.Getenv("PYKOTOR_CHECKOUT"), os.Getenv("PYKOTOR_PYTHON")
	if checkout == "" || python == "" {
		t.Skip("PYKOTOR_CHECKOUT and PYKOTOR_PYTHON are not set")
	}
	libraries, _ := filepath.Glob(filepath.Join(checkout, "Libraries", "*", "src")) // without any, the import fails
	command := exec.CommandContext(t.Context(), python, append([]string{"-B", "-c", script}, args...)...)
	command.Dir = t.TempDir() // it writes logs there
	command.Env = append(os.Environ(), "PYTHONPATH="+strings.Join(libraries, string(os.PathListSeparator)))
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("PyKotor failed: %v", err)
	}
	return string(output)
}
