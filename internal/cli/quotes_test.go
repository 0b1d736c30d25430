package cli

import (
	"slices"
	"testing"
)

func TestPathsAsWindowsShellsHandThemOver(t *testing.T) {
	for given, want := range map[string][]string{
		`"C:\My Game"`:                     {`C:\My Game`},
		`--game="C:\My Game"`:              {`--game=C:\My Game`},
		`C:\My Game"`:                      {`C:\My Game`},
		`C:\My Game" --install -o out.mod`: {`C:\My Game`, "--install", "-o", "out.mod"},
		`The "Lair" - upper`:               {`The "Lair" - upper`},
	} {
		if got := unquoted([]string{given}); !slices.Equal(got, want) {
			t.Errorf("%s becomes %q, want %q", given, got, want)
		}
	}
}
