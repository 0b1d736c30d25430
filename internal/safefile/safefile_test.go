package safefile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/res"
)

// contents returns every file under dir, scratch files too.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, readErr := os.ReadFile(filepath.Join(dir, path))
			files[path], err = string(data), readErr
		}
		return err
	}))
	return files
}

func lay(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, contents(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestAFailedOrStoppedWriteLeavesTheOldFile(t *testing.T) {
	old := map[string]string{"a.mod": "old"}
	dir := lay(t, old)
	full := errors.New("no space left")
	err := Write(t.Context(), filepath.Join(dir, "a.mod"), func(file *os.File) error {
		_, _ = file.WriteString("half")
		return full
	})
	if !errors.Is(err, full) || !writeFailed.Matches(err) {
		t.Errorf("got %v", err)
	}
	expect(t, dir, old)

	ctx, stop := context.WithCancel(t.Context())
	if err := Write(ctx, filepath.Join(dir, "a.mod"), func(*os.File) error { stop(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expect(t, dir, old)
}

func TestWriteClearsWhatAKilledRunLeft(t *testing.T) {
	dir := lay(t, map[string]string{"a.mod": "old", ".a.mod.kotorkit-new": "half", ".a.mod.kotorkit-lock": ""})
	must(t, WriteData(t.Context(), filepath.Join(dir, "a.mod"), res.Memory("new")))
	expect(t, dir, map[string]string{"a.mod": "new"})
}

func TestWriteGoesThroughALink(t *testing.T) {
	dir := lay(t, map[string]string{"real": "old"})
	if err := os.Symlink("real", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	must(t, WriteData(t.Context(), filepath.Join(dir, "link"), res.Memory("new")))
	expect(t, dir, map[string]string{"real": "new", "link": "new"})
}

func TestWritersTakeTurns(t *testing.T) {
	dir := lay(t, map[string]string{"count": "0"})
	path := filepath.Join(dir, "count")
	var writers sync.WaitGroup
	for range 12 {
		writers.Go(func() {
			if err := Write(t.Context(), path, func(file *os.File) error {
				old, _ := os.ReadFile(path)
				n, _ := strconv.Atoi(string(old))
				_, err := file.WriteString(strconv.Itoa(n + 1))
				return err
			}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	expect(t, dir, map[string]string{"count": "12"})
}

func writeKit(t *testing.T, dir string, failure error) error {
	return WriteFolder(t.Context(), filepath.Join(dir, "k"), func(folder Folder) (res.Data, error) {
		return res.Memory("new index"), errors.Join(folder.Write("", "new", res.Memory("")), failure)
	})
}

// TestAFolderSwapCutAtEachStep lays out what a kill leaves after each step.
func TestAFolderSwapCutAtEachStep(t *testing.T) {
	const lock, staged, aside = ".k.kotorkit-lock", ".k.kotorkit-new/", ".k.kotorkit-old/"
	before := map[string]string{"k.json": "old index", "k/old": ""}
	after := map[string]string{"k.json": "new index", "k/new": ""}
	for name, test := range map[string]struct{ left, want map[string]string }{
		"old moved aside": {map[string]string{lock: "", "k.json": "old index", aside + "old": "", staged + "new": "", staged + pendingIndex: "new index"}, before},
		"new moved in":    {map[string]string{lock: "", "k.json": "old index", aside + "old": "", "k/new": "", "k/" + pendingIndex: "new index"}, after},
		"index moved":     {map[string]string{lock: "", "k.json": "new index", aside + "old": "", "k/new": ""}, after},
		"first of its id": {map[string]string{lock: "", "k/new": "", "k/" + pendingIndex: "new index"}, after},
	} {
		t.Run(name, func(t *testing.T) {
			dir := lay(t, test.left)
			entries, _ := os.ReadDir(dir)
			if found, err := Recover(t.Context(), dir, entries); !found || err != nil {
				t.Fatal(found, err)
			}
			expect(t, dir, test.want)

			dir = lay(t, test.left)
			must(t, writeKit(t, dir, nil))
			expect(t, dir, after)
		})
	}
	dir := lay(t, before)
	if writeKit(t, dir, errors.New("no space left")) == nil {
		t.Error("the failure was lost")
	}
	expect(t, dir, before)
}

func TestIsPortable(t *testing.T) {
	for _, name := range []string{"hall_1.mdl", "cm_a+b!.tpc", "Café", "console.tga", "com10.tga", "comb"} {
		if !IsPortable(name) {
			t.Errorf("%q is refused", name)
		}
	}
	for _, name := range []string{"", "..", "../x", `a\b`, "c:x", "NUL", "con.tga", "aux .txi", "COM1.mdl", "lpt².x", "a\x1b", "a.", "a ", "\xff"} {
		if IsPortable(name) {
			t.Errorf("%q is taken", name)
		}
	}
}

func TestADiskWithoutLocksIsToldFromOneThatRefuses(t *testing.T) {
	for err, want := range map[error]bool{syscall.ENOTSUP: true, syscall.ENOLCK: true, syscall.EACCES: false, syscall.ENOSPC: false, nil: false} {
		if lacksLocks(err) != want {
			t.Errorf("%v: got %t", err, !want)
		}
	}
}

func TestCloneKeepsNamesHoweverTheFolderIsSpelled(t *testing.T) {
	t.Chdir(lay(t, map[string]string{"kit/a": "1", "kit/models/b": "2"}))
	for _, from := range []string{"kit", "./kit", "kit/", "kit/../kit"} {
		to := filepath.Join(t.TempDir(), "copy")
		must(t, Clone(from, to))
		expect(t, to, map[string]string{"a": "1", "models/b": "2"})
	}
}

func TestADeadlineIsNoFaultOfTheDisk(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	err := WriteData(ctx, filepath.Join(t.TempDir(), "a"), res.Memory("1"))
	if !errors.Is(err, context.DeadlineExceeded) || writeFailed.Matches(err) {
		t.Errorf("got %#v", err)
	}
}
