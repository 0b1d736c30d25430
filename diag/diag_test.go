package diag_test

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
)

var lost = diag.Kind{ID: "lost", Severity: diag.Warning, Remedy: "Look again."}

func TestSortedPutsErrorsFirstAndDropsRepeats(t *testing.T) {
	list := diag.List{lost.New("b", "x"), lost.New("a", "x"), lost.New("b", "x"), lost.New("c", "x").WithSeverity(diag.Error)}
	if got := fmt.Sprint(list.Sorted()); got != "[c: x a: x b: x]" {
		t.Errorf("got %s", got)
	}
	if got := list.Err(); got == nil || got.Error() != "c: x" {
		t.Errorf("the first error is %v", got)
	}
}

func TestAFindingSurvivesAsAnError(t *testing.T) {
	err := fmt.Errorf("outer: %w", lost.Wrap("map", fs.ErrNotExist))
	if !lost.Matches(err) || !errors.Is(err, fs.ErrNotExist) || diag.From(err).Subject != "map" {
		t.Errorf("lost the finding in %v", err)
	}
	if f := diag.From(fs.ErrClosed); f.ID != "failed" || f.Severity != diag.Error {
		t.Errorf("a plain error became %+v", f)
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"tar_m10aa", "tar_m09aa", "danm13", "end_m01aa"}
	for typed, want := range map[string]string{
		"DANM31":   "Did you mean danm13? Look again.",
		"tar_m10a": "Did you mean tar_m10aa? Look again.",
		"tar":      "Did you mean tar_m09aa or tar_m10aa? Look again.",
		"korriban": "Look again.",
	} {
		if got := lost.New("", "").Suggest(typed, known).Remedy; got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
