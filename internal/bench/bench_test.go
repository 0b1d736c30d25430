package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kotorkit/kotorkit/internal/corpus"
)

func TestMain(m *testing.M) {
	if os.Getenv(orderVariable) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// This also keeps the benchmark from rotting. It asserts no time.
func TestEveryJobRunsAndWritesTheSameOnOneCoreAndOnAll(t *testing.T) {
	corpus.Slow(t)
	page := filepath.Join(t.TempDir(), "speed.md")
	if err := os.WriteFile(page, []byte("Method\n<!-- Generated -->\nold figures\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var tables strings.Builder
	if err := run(t.Context(), []string{"-quick", "-page", page}, &tables, t.Output()); err != nil {
		t.Fatal(err)
	}
	for _, name := range jobNames {
		if !strings.Contains(tables.String(), "| `"+name+"` |") {
			t.Errorf("the tables lack %s:\n%s", name, &tables)
		}
	}
	if got, _ := os.ReadFile(page); string(got) != "Method\n<!-- Generated -->\n\n"+tables.String() {
		t.Errorf("the page is now:\n%s", got)
	}
}

func TestGoals(t *testing.T) {
	took := func(ms time.Duration) samples { return samples{{Wall: ms * time.Millisecond}} }
	for _, c := range []struct {
		name              string
		ours, floor, peer time.Duration
		want              []string
	}{
		{"extract", 50, 20, 5000, nil},
		{"extract", 55, 20, 5000, []string{"100× PyKotor"}},
		{"extract", 70, 20, 9000, []string{"3× floor"}},
		{"extract", 110, 60, 5000, nil}, // the floor forbids the goal
		{"extract", 130, 60, 5000, []string{"100× PyKotor"}},
		{"export .glb", 900, 20, 0, nil},
	} {
		r := result{
			job:    job{name: c.name, input: "some", peerGoal: extractGoal},
			routes: map[string]samples{commandRoute: took(c.ours)},
			output: output{bytes: 30e6}, floor: took(c.floor), peer: took(c.peer),
		}
		if got := r.missed([]result{r}); !slices.Equal(got, c.want) {
			t.Errorf("%+v misses %q", c, got)
		}
	}
}
