package cli

import (
	"strings"
	"testing"
)

func TestAStartFromExplorerOpensTheEditor(t *testing.T) {
	for args, want := range map[string]string{
		"":                 "edit",
		`C:\maps\A.INDOOR`: `edit C:\maps\A.INDOOR`,
		"build a.indoor":   "build a.indoor",
	} {
		if got := strings.Join(clicked(strings.Fields(args)), " "); got != want {
			t.Errorf("%q: got %q, want %q", args, got, want)
		}
	}
}
