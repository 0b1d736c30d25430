package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strings"
	"time"
)

// runCommand runs the program itself, and measures the whole process.
func (b *bench) runCommand(ctx context.Context, t task, environment ...string) (sample, error) {
	command := exec.CommandContext(ctx, b.program, t.args()...)
	command.Env = append(slices.Concat(os.Environ(), environment), "KOTORKIT_HOME="+filepath.Join(b.scratch, "home"))
	if t.Verb == "edit" {
		return startEditor(ctx, command)
	}
	if t.Verb == "bake" {
		if err := t.copyToRelight(ctx); err != nil {
			return sample{}, err
		}
	}
	var printed bytes.Buffer
	command.Stdout, command.Stderr = &printed, &printed
	start := time.Now()
	if err := command.Run(); err != nil {
		return sample{}, fmt.Errorf("%s: %w\n%s", command, err, &printed)
	}
	return costOf(command, time.Since(start)), nil
}

// startEditor measures the edit command until it has sent the map and the kits.
func startEditor(ctx context.Context, command *exec.Cmd) (sample, error) {
	printed, err := command.StdoutPipe()
	if err != nil {
		return sample{}, err
	}
	start := time.Now()
	if err := command.Start(); err != nil {
		return sample{}, err
	}
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err == nil {
		_, err = page(strings.TrimSpace(address)).await(ctx, "document", "library")
	}
	wall := time.Since(start)
	_, _ = command.Process.Kill(), command.Wait() // it has nothing to save
	return costOf(command, wall), err
}

func costOf(ended *exec.Cmd, wall time.Duration) sample {
	state := ended.ProcessState
	return sample{wall, state.UserTime() + state.SystemTime(), peakOf(state)}
}

// orderVariable holds the order for a child of this program.
const orderVariable = "KOTORKIT_BENCH_ORDER"

// An order is work for a child process. The library and the editor run in one so
// that each run starts cold and has a peak of its own. Inputs are made in one,
// since Linux counts the memory of a parent towards each later child's peak.
type order struct {
	Route    string
	Task     task
	Profiles string // the folder for a CPU profile, if one is wanted
}

func runChild(ctx context.Context, o order) (s sample, err error) {
	self, err := os.Executable()
	if err != nil {
		return s, err
	}
	text, err := json.Marshal(o)
	if err != nil {
		return s, err
	}
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, self)
	command.Env, command.Stderr = append(os.Environ(), orderVariable+"="+string(text)), &complaint
	answer, err := command.Output()
	if err != nil {
		return s, fmt.Errorf("%w\n%s", err, &complaint)
	}
	err = json.Unmarshal(answer, &s)
	s.Peak = peakOf(command.ProcessState)
	return s, err
}

// obey is the child's side of runChild.
func obey(ctx context.Context, text string) (err error) {
	var o order
	if err := json.Unmarshal([]byte(text), &o); err != nil {
		return err
	}
	if o.Profiles != "" && o.Route == libraryRoute {
		file, err := os.CreateTemp(o.Profiles, o.Task.Verb+"-*.pprof")
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	var s sample
	if o.Route == editorRoute {
		s, err = askEditor(ctx, o.Task)
	} else {
		s, err = timed(func() error { return callLibrary(ctx, o.Task) })
	}
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(s)
}
