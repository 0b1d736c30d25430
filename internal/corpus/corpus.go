// Package corpus gives tests the real game files and the independent module
// judge, which live outside the repository. A test that asks for them is
// skipped where they are absent.
package corpus

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Path returns a path inside the unpacked corpus that KOTORKIT_CORPUS names.
func Path(t testing.TB, parts ...string) string {
	t.Helper()
	root := os.Getenv("KOTORKIT_CORPUS")
	if root == "" {
		t.Skip("KOTORKIT_CORPUS is not set")
	}
	return filepath.Join(root, filepath.Join(parts...))
}

// Slow skips a test with -short. It is for one that takes seconds, and whose
// result does not depend on the system: only short tests run under Wine.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is slow")
	}
}

// Glob returns the corpus's files that match pattern. None is a failure.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(Path(t, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("the corpus has no %s (%v)", pattern, err)
	}
	return paths
}

// Read returns the content of the file at path.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Root returns the folder of the repository.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above the test's folder (%v)", err)
	return ""
}

// Shared returns a path inside the folder "shared" beside the repository.
func Shared(t testing.TB, parts ...string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is absent", path)
	}
	return path
}

// A Verdict is one finding of modcheck.
type Verdict struct {
	Level     string `json:"level"`
	Code      string `json:"code"`
	Subject   string `json:"subject"`
	Message   string `json:"message"`
	Inherited bool   `json:"inherited"`
}

// Modcheck has modcheck judge a module, fails the test for each error, and
// returns the warnings. options are modcheck's: --game, --map and --kits. It is
// slow, so it skips with -short and without the corpus.
func Modcheck(t testing.TB, module string, options ...string) (warnings []Verdict) {
	t.Helper()
	for _, v := range Verdicts(t, module, options...) {
		if v.Level == "error" {
			t.Errorf("modcheck %s: %s %s: %s", filepath.Base(module), v.Code, v.Subject, v.Message)
		} else {
			warnings = append(warnings, v)
		}
	}
	return warnings
}

// Verdicts is [Modcheck] for a module that may have errors, which it returns too.
func Verdicts(t testing.TB, module string, options ...string) []Verdict {
	t.Helper()
	Path(t)
	Slow(t)
	args := append([]string{Shared(t, "tools", "modcheck"), module, "--json"}, options...)
	command := exec.CommandContext(t.Context(), "python3", args...)
	command.Stderr = t.Output()
	output, runErr := command.Output()
	var report struct {
		Findings []Verdict `json:"findings"`
	}
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatalf("modcheck gave no report: %v, %v", runErr, err)
	}
	return report.Findings
}
