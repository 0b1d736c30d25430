package game_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func TestTextModelInOverride(t *testing.T) {
	const source = "newmodel slab\nnode dummy slab\nendnode\nnode trimesh top\nverts 3\n0 0 0\n4 0 0\n0 2 0\nfaces 1\n0 1 2 1 0 0 0 1\nendnode\ndonemodel slab\n"
	inst := demotest.Game(t, res.K2)
	if err := os.MkdirAll(inst.OverrideDir(), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{"Slab.mdl": source, "slab.mdx": "of an older model", "typo.mdl": strings.Replace(source, "4 0 0", "4,5 0 0", 1)} {
		if err := os.WriteFile(filepath.Join(inst.OverrideDir(), name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	inst, err := game.Open(inst.Dir)
	if err != nil {
		t.Fatal(err)
	}
	if model, err := gamefile.ReadModel(inst, "slab"); err != nil || model.Game != res.K2 || model.Box().Max[0] != 4 {
		t.Errorf("got %+v, %v", model, err)
	}
	if _, err := gamefile.ReadModel(inst, "typo"); err == nil || !strings.Contains(err.Error(), "typo.mdl: line 7") {
		t.Errorf("got %v", err)
	}
}
