package folders_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/editor/folders"
)

func open(t *testing.T, home string) *folders.Folders {
	t.Helper()
	f, err := folders.Open(home)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func verdict(f *folders.Folders, path string) string {
	if _, err := f.Allow(path, ".indoor"); err != nil {
		return diag.From(err).ID
	}
	return "allowed"
}

func TestOnlyChosenFoldersAreAllowed(t *testing.T) {
	home, other := filepath.Join(t.TempDir(), "home"), t.TempDir()
	f := open(t, home)
	for path, want := range map[string]string{
		home + "/maps/new/A.INDOOR": "allowed",
		home + "/../a.indoor":       "outside-folders",
		home + "2/a.indoor":         "outside-folders",
		other + "/a.indoor":         "outside-folders",
		"a.indoor":                  "outside-folders",
		"":                          "outside-folders",
		home + "/editor.json":       "bad-file-name",
		home + "/nul.indoor":        "bad-file-name",
		home + "/a:stream.indoor":   "bad-file-name",
	} {
		if got := verdict(f, path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	if f.Choose(other); verdict(f, other+"/a.indoor") != "allowed" {
		t.Error("a chosen folder is refused")
	}
}

func TestALinkDoesNotLeadOut(t *testing.T) {
	home, other := t.TempDir(), t.TempDir()
	links := map[string]string{"out": other, "dangling.indoor": other + "/none.indoor", "up.indoor": "../none.indoor", "in": home, "loop": "loop"}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(home, name)); err != nil {
			t.Skip(err)
		}
	}
	f := open(t, home)
	for name, want := range map[string]string{
		"out/a.indoor": "outside-folders", "dangling.indoor": "outside-folders", "up.indoor": "outside-folders",
		"in/a.indoor": "allowed", "loop/a.indoor": "allowed",
	} {
		if got := verdict(f, filepath.Join(home, name)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestRecentMapsAreRememberedWithTheirFolders(t *testing.T) {
	home, other := t.TempDir(), t.TempDir()
	path := func(n int) string { return filepath.Join(other, fmt.Sprint(n, ".indoor")) }
	for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 5} {
		if err := open(t, home).Remember(t.Context(), func(c *folders.Choices) { c.Used(path(n)) }); err != nil {
			t.Fatal(err)
		}
	}
	f := open(t, home)
	if diff := cmp.Diff([]string{path(5), path(8), path(7), path(6), path(4), path(3), path(2), path(1)}, f.Choices().Recent); diff != "" {
		t.Error(diff)
	}
	if verdict(f, path(5)) != "allowed" {
		t.Error("a recent map is refused")
	}
}

func TestTwoEditorsKeepEachOthersChoices(t *testing.T) {
	home := t.TempDir()
	first, second := open(t, home), open(t, home)
	if err := errors.Join(
		first.Remember(t.Context(), func(c *folders.Choices) { c.Kits = append(c.Kits, "mine") }),
		second.Remember(t.Context(), func(c *folders.Choices) { c.Used("base.indoor") }),
	); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(folders.Choices{Kits: []string{"mine"}, Recent: []string{"base.indoor"}}, open(t, home).Choices()); diff != "" {
		t.Error(diff)
	}
}

func TestBrowseListsFoldersAndTheFilesThatWereAskedFor(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"b.INDOOR", "A.indoor", "secret.txt", ".hidden/x", "zoo/x"} {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, nil, 0o666) != nil {
			t.Fatal(name)
		}
	}
	f := open(t, t.TempDir())
	listing, err := f.Browse(`"`+filepath.Join(dir, "A.indoor")+`" `, []string{".indoor"}) // as "Copy as path" gives it
	var names []string
	for _, entry := range listing.Entries {
		names = append(names, entry.Name)
	}
	if diff := cmp.Diff([]string{"zoo", "A.indoor", "b.INDOOR"}, names); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if verdict(f, dir+"/A.indoor") == "allowed" {
		t.Error("looking at a folder has chosen it")
	}
}
