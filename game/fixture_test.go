package game

import (
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/keybif"
	"github.com/kotorkit/kotorkit/internal/format/rim"
	"github.com/kotorkit/kotorkit/res"
)

// files is content by file name or path.
type files map[string]string

func (f files) entries() []res.Entry {
	var entries []res.Entry
	for _, name := range slices.Sorted(maps.Keys(f)) {
		id, _ := res.ParseID(name)
		entries = append(entries, res.Entry{ID: id, Data: res.Memory(f[name])})
	}
	return entries
}

func written(write func(io.Writer) error) string {
	var out bytes.Buffer
	if err := write(&out); err != nil {
		panic(err)
	}
	return out.String()
}

func (f files) erf() string {
	return written(func(w io.Writer) error { return erf.Write(w, erf.MOD, f.entries()) })
}

func (f files) rim() string {
	return written(func(w io.Writer) error { return rim.Write(w, f.entries()) })
}

// keyed returns a key and the one BIF that holds f.
func (f files) keyed(bif string) (key, data string) {
	bifs := []keybif.BIF{{Path: bif, Entries: f.entries()}}
	return written(func(w io.Writer) error { return keybif.WriteKey(w, bifs) }),
		written(func(w io.Writer) error { return keybif.WriteBIF(w, bifs, 0) })
}

var (
	k1Key, _ = files{}.keyed("data/party.bif")
	k2Key, _ = files{}.keyed("data/dialogs.bif")
)

// write puts the files below a new folder, and returns it.
func (f files) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	f.writeTo(t, dir)
	return dir
}

func (f files) writeTo(t testing.TB, dir string) {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// open writes the files as a K1 game, and opens it.
func (f files) open(t testing.TB) *Installation {
	t.Helper()
	dir := files{"chitin.key": k1Key}.write(t)
	f.writeTo(t, dir)
	inst, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return inst
}

func openModule(t testing.TB, inst *Installation, name string) *Module {
	t.Helper()
	m, err := OpenModule(inst, name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// content returns the winner's content, or "" if there is none.
func content(t testing.TB, src res.Source, name string, types ...res.Type) string {
	t.Helper()
	entry, ok := src.Find(name, types...)
	if !ok {
		return ""
	}
	data, err := entry.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func places(entries []res.Entry) []string {
	var all []string
	for _, entry := range entries {
		all = append(all, entry.Origin+" "+entry.String())
	}
	return all
}
