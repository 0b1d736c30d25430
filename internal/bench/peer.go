package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/res"
)

// timePeer has PyKotor do an extraction or a build, if it is at hand.
func (b *bench) timePeer(ctx context.Context, t task) (runs samples, err error) {
	if os.Getenv("PYKOTOR_CHECKOUT") == "" || b.peerRuns == 0 {
		return nil, nil
	}
	if t.Game, err = b.made("peer-game", func(dir string) error { return gameForPeer(t.Game, dir) }); err != nil {
		return nil, err
	}
	args := []string{"extract", t.Game, t.Subject, "kit"}
	if t.Verb == "build" {
		kits, err := b.made("peer-kits", func(dir string) error { return kitsForPeer(t.Kits, dir) })
		if err != nil {
			return nil, err
		}
		args = []string{"build", t.Game, kits, t.Subject, "map.mod"}
	}
	for range b.peerRuns {
		s, err := b.runPeer(ctx, args)
		if err != nil {
			return nil, fmt.Errorf("PyKotor: %w", err)
		}
		runs = append(runs, s)
	}
	return runs, nil
}

func (b *bench) runPeer(ctx context.Context, args []string) (s sample, err error) {
	script := filepath.Join(b.shared, "peer", "time-peer")
	command := exec.CommandContext(ctx, cmp.Or(os.Getenv("PYKOTOR_PYTHON"), "python3"), append([]string{script}, args...)...)
	if command.Dir, err = b.newOutput(); err != nil {
		return s, err
	}
	defer empty(command.Dir)
	var log bytes.Buffer
	command.Stderr = &log
	line, err := command.Output()
	var cost struct {
		Exit  int     `json:"exit"`
		Wall  float64 `json:"wall_s"`
		CPU   float64 `json:"cpu_s"`
		Peak  int64   `json:"peak_rss_mb"`
		Bytes int64   `json:"output_bytes"`
	}
	if err = cmp.Or(err, json.Unmarshal(line, &cost)); err == nil && (cost.Exit != 0 || cost.Bytes == 0) {
		err = fmt.Errorf("it wrote %d bytes and exited with %d", cost.Bytes, cost.Exit)
	}
	if err != nil {
		return s, fmt.Errorf("%w\n%s", err, &log)
	}
	return sample{time.Duration(cost.Wall * 1e9), time.Duration(cost.CPU * 1e9), cost.Peak << 20}, nil
}

// gameForPeer copies the corpus's game. PyKotor stops at the placeholder rows of
// one layout, so the copy overrides that with one in which they have names.
func gameForPeer(from, to string) error {
	const name = "m10aa"
	inst, err := game.Open(from)
	if err != nil {
		return err
	}
	entry, ok := inst.Find(name, res.LYT)
	if !ok {
		return fmt.Errorf("%s has no %s.lyt", from, name)
	}
	content, err := entry.Bytes()
	if err != nil {
		return err
	}
	layout, err := lyt.Decode(content)
	if err != nil {
		return err
	}
	for i, room := range layout.Rooms {
		if room.Name == lyt.Placeholder {
			layout.Rooms[i].Name = fmt.Sprint("unused", i)
		}
	}
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(to, "Override", name+".lyt"), layout.Encode(), 0o666)
}

// kitsForPeer copies kits. PyKotor looks for some of their files by names in
// capitals, which matters on a disk that minds case.
func kitsForPeer(from, to string) error {
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	for _, pattern := range []string{"*/textures/*.txi", "*/skyboxes/*"} {
		paths, _ := filepath.Glob(filepath.Join(to, pattern)) // the patterns are sound
		for _, path := range paths {
			dir, name := filepath.Split(path)
			ext := filepath.Ext(name)
			if err := os.Rename(path, dir+strings.ToUpper(strings.TrimSuffix(name, ext))+ext); err != nil {
				return err
			}
		}
	}
	return nil
}
