package export_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/res"
)

func TestAPackageSaysWhenAWorkshopItemHidesIt(t *testing.T) {
	steam := filepath.Join(t.TempDir(), "steamapps")
	dir := filepath.Join(steam, "common", "k2")
	if err := os.CopyFS(dir, os.DirFS(demotest.Game(t, res.K2).Dir)); err != nil {
		t.Fatal(err)
	}
	s := newSite(t, must(game.Open(dir)), demo.Outpost)
	item := filepath.Join(steam, "workshop", "content", "208580", "1", "modules", "other.mod")
	if _, _, err := build.Build(t.Context(), build.Options{Map: s.m, Kits: s.kits, Game: s.game, Output: item}); err != nil {
		t.Fatal(err)
	}
	s.game = must(game.Open(dir))
	s.addExit(t, "other", false)

	var out bytes.Buffer
	findings := must(export.Write(t.Context(), &out, s.subject(), export.ZIP, export.Options{Game: s.game}))
	if !slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.ID == "way-back-hidden" && strings.Contains(f.Message, item) }) {
		t.Errorf("the findings are %v", findings)
	}
	if readme := string(must(fs.ReadFile(unzip(out.Bytes()), "README.txt"))); !strings.Contains(readme, "Workshop item that has its own copy of other") {
		t.Errorf("the README is %s", readme)
	}
}
