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
		if got := strings.Join(withEdit(strings.Fields(args), true), " "); got != want {
			t.Errorf("%q: got %q, want %q", args, got, want)
		}
	}
	if got := withEdit([]string{"a.indoor"}, false); got[0] != "edit" || len(withEdit(nil, false)) > 0 {
		t.Errorf("from elsewhere, a map gives %q, or nothing gives a command", got)
	}
}
