package kit_test

import (
	"archive/zip"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/kit"
)

func zipOf(t *testing.T, names ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, name := range names {
		if _, err := archive.Create(name); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestZippedKitIsNamed(t *testing.T) {
	dir := lay(t, map[string]string{
		"download (1).ZIP": zipOf(t, "kits/sithbase.json", "kits/sithbase/hall.wok"),
		"sewers.7z":        "7z",
		"package.zip":      zipOf(t, "tslpatchdata/lair.mod"),
		"base.zip":         zipOf(t, "base.json", "base/hall.wok"), // and unpacked:
		"base.json":        description,
		"base/hall.wok":    "",
	})
	library, findings := kit.Open(t.Context(), dir)
	if len(findings) != 2 || findings.Count(diag.Warning) != 1 || !strings.Contains(findings[0].Error(), "download (1).ZIP: this kit is still zipped") {
		t.Errorf("findings %v", findings)
	}
	for _, name := range []string{"sithbase", "Sith Base", "sewers"} {
		if _, err := library.Kit(name); err == nil || !strings.Contains(err.Error(), "still zipped") {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := kit.Load(t.Context(), filepath.Join(dir, "base.zip")); err == nil || !strings.Contains(err.Error(), "still zipped") {
		t.Errorf("loading the ZIP: %v", err)
	}
}

func TestMisspeltKeyOfAKit(t *testing.T) {
	dir := lay(t, map[string]string{"base.json": strings.Replace(description, `"doorhooks"`, `"doorhook"`, 1)})
	if _, findings := kit.Open(t.Context(), dir); len(findings) != 1 || !strings.Contains(findings[0].Remedy, `"doorhooks"`) {
		t.Errorf("findings %v", findings)
	}
}
