package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Generated compares the part of a manual's page that follows its "<!-- Generated"
// line with want. With update, it rewrites that part.
func Generated(t *testing.T, page, want string, update bool) {
	t.Helper()
	path := filepath.Join(Root(t), "docs", page)
	text := string(Read(t, path))
	_, marked, ok := strings.Cut(text, "<!-- Generated")
	if !ok {
		t.Fatalf("docs/%s has no generated part", page)
	}
	_, got, _ := strings.Cut(marked, "\n")
	if update {
		if err := os.WriteFile(path, []byte(strings.TrimSuffix(text, got)+want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(got, want); diff != "" {
		t.Errorf("docs/%s is stale; run this test with -update (-page +code):\n%s", page, diff)
	}
}

// Markdown returns plain text as Markdown that shows the same, also in a table.
// What stands between backquotes stays code.
func Markdown(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer(`\`, `\\`, "*", `\*`, "<", `\<`, "[", `\[`).Replace(parts[i])
	}
	return strings.ReplaceAll(strings.Join(parts, "`"), "|", `\|`)
}
