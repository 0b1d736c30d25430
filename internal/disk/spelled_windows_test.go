package disk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSpelled(t *testing.T) {
	top := Spelled(t.TempDir())
	t.Chdir(top)
	if err := os.MkdirAll(`My Maps\Base.files`, 0o777); err != nil {
		t.Fatal(err)
	}
	full := filepath.Join(top, "My Maps")
	for path, want := range map[string]string{
		`my maps/BASE.FILES.`:   `My Maps\Base.files`,
		`my maps\new\A.indoor`:  `My Maps\new\A.indoor`,
		`my maps\b*`:            `My Maps\b*`,
		`.`:                     `.`,
		strings.ToLower(full):   full,
		`\\?\` + full + `\`:     full,
		full[:2] + `my maps\.\`: full[:2] + `My Maps`,
	} {
		if got := Spelled(path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
