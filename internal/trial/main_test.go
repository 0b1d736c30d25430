package trial_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/cli"
	"github.com/kotorkit/kotorkit/internal/demo/tour"
	"github.com/kotorkit/kotorkit/res"
)

// With asProgram in its environment, the test binary is kotorkit.
const asProgram = "TRIAL_AS_PROGRAM"

// original holds what "kotorkit demo" writes, once a test has asked for it.
var original string

var makeOriginal = sync.OnceValue(func() (err error) {
	if original, err = os.MkdirTemp("", "trial"); err == nil {
		_, _, err = tour.Run(context.Background(), original, nil)
	}
	return err
})

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		hobble()
		status := cli.Main(os.Args[1:])
		if slices.Contains(os.Args, "--json") {
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			fmt.Fprint(os.Stderr, memory.HeapSys>>20)
		}
		os.Exit(status)
	}
	m.Run()
	_ = os.RemoveAll(original)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A desk is a folder with game/, kits/, mybase.indoor and mybase.mod, in which
// the program runs.
type desk struct {
	t   *testing.T
	dir string
	env []string
}

// newDesk links the demo's files, which is quicker than copying them.
func newDesk(t *testing.T) *desk {
	ok(t, makeOriginal())
	d := &desk{t: t, dir: t.TempDir()}
	if runtime.GOOS == "windows" { // there, a file that one desk reads could be replaced on no other
		ok(t, os.CopyFS(d.dir, os.DirFS(original)))
		return d
	}
	ok(t, fs.WalkDir(os.DirFS(original), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return os.MkdirAll(d.path(name), 0o777)
		}
		return os.Link(filepath.Join(original, name), d.path(name))
	}))
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, filepath.FromSlash(name)) }

func (d *desk) read(name string) string { return string(must(os.ReadFile(d.path(name)))) }

// write replaces a file, and leaves the one that it was linked to alone.
func (d *desk) write(name, content string) {
	ok(d.t, os.RemoveAll(d.path(name)))
	ok(d.t, os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	ok(d.t, os.WriteFile(d.path(name), []byte(content), 0o666))
}

// edit replaces the first of a text in a file.
func (d *desk) edit(name, from, to string) {
	d.t.Helper()
	content := d.read(name)
	if !strings.Contains(content, from) {
		d.t.Fatalf("%s lacks %q", name, from)
	}
	d.write(name, strings.Replace(content, from, to, 1))
}

func (d *desk) move(from, to string) {
	ok(d.t, os.MkdirAll(filepath.Dir(d.path(to)), 0o777))
	ok(d.t, os.Rename(d.path(from), d.path(to)))
}

func (d *desk) link(target, name string) {
	if err := os.Symlink(filepath.FromSlash(target), d.path(name)); err != nil {
		d.t.Skip(err) // Windows needs a privilege
	}
}

func (d *desk) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), must(os.Executable()), args...)
	cmd.Dir = d.dir
	cmd.Env = slices.Concat(os.Environ(), d.env,
		[]string{asProgram + "=1", "KOTORKIT_GAME=game", "KOTORKIT_HOME=home", "KOTORKIT_SEARCH=home", "GORACE=atexit_sleep_ms=0"})
	return cmd
}

// An outcome is how a run ended.
type outcome struct {
	OK       bool
	Findings diag.List
	heapMB   int
	cpu      time.Duration
}

// says reports whether a finding has this text in its id, subject or message.
func (o outcome) says(text string) bool {
	return slices.ContainsFunc(o.Findings, func(f diag.Finding) bool { return strings.Contains(f.ID+" "+f.Error(), text) })
}

// try runs the program, which may fail but not crash.
func (d *desk) try(args ...string) (o outcome) {
	d.t.Helper()
	var stderr bytes.Buffer
	cmd := d.command(append(args[:len(args):len(args)], "--json")...)
	cmd.Stderr = &stderr
	stdout, exit := cmd.Output()
	o.cpu = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	if _, err := fmt.Sscan(stderr.String(), &o.heapMB); err != nil || json.Unmarshal(stdout, &o) != nil || o.OK != (exit == nil) {
		d.t.Errorf("%q: %v\n%s%s", args, exit, stdout, &stderr)
	}
	return o
}

// run runs the program, which must succeed.
func (d *desk) run(args ...string) outcome {
	d.t.Helper()
	o := d.try(args...)
	if !o.OK {
		d.t.Fatalf("%q: %v", args, o.Findings)
	}
	return o
}

// A state has the checksums of each thing on a desk. A kit is one thing, however many
// files it has.
type state map[string]string

var particular = regexp.MustCompile(`"(identity|map)": ".*"`)

// state leaves out scratch files, and returns their names.
func (d *desk) state() (s state, scratch []string) {
	s = state{}
	ok(d.t, fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case strings.Contains(name, ".kotorkit-"):
			scratch = append(scratch, name)
			return nil
		}
		thing, hash := name, crc32.NewIEEE()
		if parts := strings.Split(name, "/"); len(parts) > 1 && strings.HasSuffix(parts[0], "kits") && parts[1] != ".backups" {
			thing = parts[0] + "/" + strings.TrimSuffix(parts[1], ".json")
		}
		if ext := filepath.Ext(name); entry.Type().IsRegular() && (ext == ".indoor" || ext == ".json") {
			// An imported map's identity is random, and an install notes where its map lies.
			fmt.Fprint(hash, particular.ReplaceAllString(d.read(name), ""))
		} else if entry.Type().IsRegular() {
			must(res.File(d.path(name)).WriteTo(hash))
		}
		s[thing] += fmt.Sprintln(name, hash.Sum32())
		return nil
	}))
	return s, scratch
}

// expect fails unless the desk is in this state, without scratch files.
func (d *desk) expect(want state) {
	d.t.Helper()
	got, scratch := d.state()
	if differing := differences(got, want); len(differing)+len(scratch) > 0 {
		d.t.Errorf("%q differ, and %q are left over", differing, scratch)
	}
}

func differences(a, b state) (things []string) {
	for _, s := range []state{a, b} {
		for thing := range s {
			if a[thing] != b[thing] && !slices.Contains(things, thing) {
				things = append(things, thing)
			}
		}
	}
	return things
}
