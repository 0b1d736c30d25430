package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// longRun is the time past which a job is repeated less often.
const longRun = time.Second

// A bench is the folders and the program that all jobs share.
type bench struct {
	settings
	program string
	scratch string // holds the outputs; also the inputs, unless they are to be kept
	outputs int
}

func newBench(ctx context.Context, s settings) (_ *bench, err error) {
	b := &bench{settings: s}
	if b.shared, err = filepath.Abs(s.shared); err != nil {
		return nil, err
	}
	if s.dir != "" {
		if b.dir, err = filepath.Abs(s.dir); err != nil {
			return nil, err
		}
		if err := os.MkdirAll(b.dir, 0o777); err != nil {
			return nil, err
		}
	}
	if b.scratch, err = os.MkdirTemp(b.dir, "kotorkit-bench-"); err != nil {
		return nil, err
	}
	if b.dir == "" {
		b.dir = b.scratch
	}
	if s.cycles != "" {
		return b, nil
	}
	b.program = filepath.Join(b.scratch, "kotorkit.exe") // Windows needs the extension, and no other system minds it
	compile := exec.CommandContext(ctx, "go", "build", "-o", b.program, "github.com/kotorkit/kotorkit/cmd/kotorkit")
	if output, err := compile.CombinedOutput(); err != nil {
		b.close()
		return nil, fmt.Errorf("go build: %w\n%s", err, output)
	}
	return b, nil
}

func (b *bench) close() { _ = os.RemoveAll(b.scratch) } // what stays is only scratch

// newOutput returns a new, empty folder.
func (b *bench) newOutput() (string, error) {
	b.outputs++
	dir := filepath.Join(b.scratch, fmt.Sprint("out", b.outputs))
	return dir, os.Mkdir(dir, 0o777)
}

// A result is all that was measured of one job.
type result struct {
	job
	routes map[string]samples
	output output
	floor  samples
	peer   samples
}

// time runs a job by each route in turn, round after round, so that a busy
// moment falls on all of them and on the floor alike.
func (b *bench) time(ctx context.Context, j job) (result, error) {
	r := result{job: j, routes: map[string]samples{}}
	t, err := j.prepare()
	if err != nil {
		return r, err
	}
	if t.Seed = b.seed; t.writes() {
		if err := b.compareCores(ctx, t); err != nil {
			return r, err
		}
	}
	rounds := max(b.runs, j.seeds)
	for round := 0; round < rounds; round++ {
		t.Seed = b.seed + uint64(round)
		for _, route := range routeNames {
			if !slices.Contains(b.routes, route) || !t.goes(route) || (round >= b.runs || j.smaller != "" && !b.all) && route != commandRoute {
				continue
			}
			if err := b.once(ctx, t, route, &r); err != nil {
				return r, fmt.Errorf("through the %s: %w", route, err)
			}
			if j.seeds == 0 && r.routes[route].median().Wall > longRun {
				rounds = (b.runs + 2) / 3
			}
		}
	}
	if j.peerGoal > 0 {
		r.peer, err = b.timePeer(ctx, t)
	}
	return r, err
}

// compareCores fails unless the command writes the same bytes on one core and on
// all. It also brings the inputs into the system's cache.
func (b *bench) compareCores(ctx context.Context, t task) (err error) {
	var written [2]map[string]uint32
	for i, cores := range []int{1, max(2, runtime.GOMAXPROCS(0))} {
		if t.Out, err = b.newOutput(); err != nil {
			return err
		}
		if _, err = b.runCommand(ctx, t, fmt.Sprint("GOMAXPROCS=", cores)); err == nil {
			written[i], err = checksums(t.Out)
		}
		if t.Verb == "import" { // each import is another map, with a random identity
			maps.DeleteFunc(written[i], func(name string, _ uint32) bool { return strings.HasPrefix(name, "map.") })
		}
		if empty(t.Out); err != nil {
			return err
		}
	}
	if len(written[0]) == 0 || !maps.Equal(written[0], written[1]) {
		return fmt.Errorf("its %d files on one core are not its %d on all", len(written[0]), len(written[1]))
	}
	return nil
}

// once adds one run to r, and after the command's also one copy of its output.
func (b *bench) once(ctx context.Context, t task, route string, r *result) (err error) {
	if t.Out, err = b.newOutput(); err != nil {
		return err
	}
	defer empty(t.Out)
	if t.Again && route != editorRoute {
		if _, err := b.runCommand(ctx, t); err != nil {
			return err
		}
	}
	var s sample
	if route == commandRoute {
		s, err = b.runCommand(ctx, t)
	} else {
		s, err = runChild(ctx, order{route, t, b.profiles})
	}
	if r.routes[route] = append(r.routes[route], s); err != nil || route != commandRoute || !t.writes() {
		return err
	}
	if r.output, err = survey(t.Out); err != nil {
		return err
	}
	target, err := b.newOutput()
	if err != nil {
		return err
	}
	defer empty(target)
	s, err = r.output.timeCopy(target, t.Again)
	r.floor = append(r.floor, s)
	return err
}
