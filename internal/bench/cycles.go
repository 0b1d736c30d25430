package main

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

//go:embed cycles.py
var cyclesScript []byte

// The samples at which Cycles sets the error to reach, and at which each baker counts as converged.
const (
	cyclesSamples    = 64
	convergedSamples = 1024
)

// compareWithCycles prints, for each room, the CPU time in which each baker
// comes as near to its own converged lightmap as Cycles does at cyclesSamples.
func (b *bench) compareWithCycles(ctx context.Context, out io.Writer) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // as Blender is run
	fmt.Fprintln(out, "| Room | Triangles | Texels | Cycles CPU s | Its error | Our samples | Our error | Our CPU s | Times faster | Million rays/s | Converged: median difference | Ratio of means |")
	fmt.Fprintln(out, "|---|"+strings.Repeat("--:|", 11))
	for room := range strings.SplitSeq(b.cycles, ",") {
		if err := b.compareRoom(ctx, room, out); err != nil {
			return fmt.Errorf("%s: %w", room, err)
		}
	}
	return nil
}

func (b *bench) compareRoom(ctx context.Context, room string, out io.Writer) error {
	scene, err := loadLitRoom(ctx, room)
	if err != nil {
		return err
	}
	theirs, err := b.runCycles(ctx, scene, cyclesSamples)
	if err != nil {
		return err
	}
	theirBest, err := b.runCycles(ctx, scene, convergedSamples)
	if err != nil {
		return err
	}
	ourBest, _, err := scene.bake(ctx, convergedSamples)
	if err != nil {
		return err
	}
	// Only texels that Cycles fills are compared. Ours also fills those that faces just touch.
	var texels []int
	for i := 0; i < len(theirs.Texels); i += 4 {
		if theirs.Texels[i+3] > 0 {
			texels = append(texels, i)
		}
	}
	goal := rms(differences(theirs.levels(), theirBest.levels(), texels))
	for count := 1; count < convergedSamples; count += max(1, count/6) {
		var image *bitmap.Image
		var rays int64
		var runs samples
		for range b.runs {
			run, err := timed(func() (err error) {
				image, rays, err = scene.bake(ctx, count)
				return err
			})
			if runs = append(runs, run); err != nil {
				return err
			}
			if rms(differences(levels(image), levels(ourBest), texels)) > goal {
				break
			}
		}
		if reached, seconds := rms(differences(levels(image), levels(ourBest), texels)), runs.median().CPU.Seconds(); reached <= goal {
			apart := differences(levels(ourBest), theirBest.levels(), texels)
			_, err := fmt.Fprintf(out, "| `%s` | %d | %d | %.2f | %.1f | %d | %.1f | %.3f | %.0f | %.1f | %.1f | %.3f |\n",
				room, scene.triangles(), len(texels), theirs.Seconds, goal, count, reached, seconds, theirs.Seconds/seconds,
				float64(rays)/seconds/1e6, apart[len(apart)/2], mean(levels(ourBest), texels)/mean(theirBest.levels(), texels))
			return err
		}
	}
	return fmt.Errorf("no number of samples reaches the error of %.1f", goal)
}

// bake does all that Blender's time includes: the BVH, the texels, the rays and the image.
func (r *litRoom) bake(ctx context.Context, samples int) (*bitmap.Image, int64, error) {
	scene := &bake.Scene{Instances: []bake.Instance{{Model: bake.NewModel(slices.Concat(r.Meshes, r.Others)), Glow: geom.Vec3{1, 1, 1}}}, Lamps: r.Lamps}
	result, err := bake.Bake(ctx, scene, bake.NewLayout(r.Atlas), bake.Quality{Samples: samples, Bounces: r.Bounces})
	if err != nil {
		return nil, 0, err
	}
	return result.Lightmaps[0].Image(nil), result.Rays, nil
}

// A cyclesBake is what the script saves.
type cyclesBake struct {
	Seconds float64
	Texels  []float64 // linear red, green, blue and alpha
}

// runCycles bakes a room in Blender, unless the work folder has that result already.
func (b *bench) runCycles(ctx context.Context, room *litRoom, samples int) (result cyclesBake, err error) {
	scene, err := json.Marshal(room)
	if err != nil {
		return result, err
	}
	name := fmt.Sprintf("cycles-%.8x-%d", sha256.Sum256(slices.Concat(scene, cyclesScript)), samples)
	dir, err := b.made(name, func(dir string) error {
		for file, content := range map[string][]byte{"scene.json": scene, "cycles.py": cyclesScript} {
			if err := os.WriteFile(filepath.Join(dir, file), content, 0o666); err != nil {
				return err
			}
		}
		blender := exec.CommandContext(ctx, "blender", "--background", "--threads", "1", "--python-exit-code", "1",
			"--python", "cycles.py", "--", "scene.json", strconv.Itoa(samples), "result.json")
		blender.Dir = dir
		if output, err := blender.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		return nil
	})
	if err != nil {
		return result, err
	}
	saved, err := os.ReadFile(filepath.Join(dir, "result.json"))
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal(saved, &result)
}

// levels returns the texels in sRGB from 0 to 255, as a lightmap would hold them.
func (c cyclesBake) levels() []float64 {
	var steps [255]float64
	for i := range steps {
		steps[i] = bake.Linear(geom.Vec3{(float64(i) + 0.5) / 255})[0]
	}
	all := make([]float64, len(c.Texels))
	for i, light := range c.Texels {
		level, _ := slices.BinarySearch(steps[:], light)
		all[i] = float64(level)
	}
	return all
}

func levels(image *bitmap.Image) []float64 {
	rgba, all := make([]byte, len(image.Pix)), make([]float64, len(image.Pix))
	bitmap.SwapRedBlue(rgba, image.Pix)
	for i, level := range rgba {
		all[i] = float64(level)
	}
	return all
}

// differences returns how far apart each channel of some texels is, least first.
func differences(a, b []float64, texels []int) (all []float64) {
	for _, i := range texels {
		all = append(all, math.Abs(a[i]-b[i]), math.Abs(a[i+1]-b[i+1]), math.Abs(a[i+2]-b[i+2]))
	}
	slices.Sort(all)
	return all
}

func rms(values []float64) (sum float64) {
	for _, v := range values {
		sum += v * v
	}
	return math.Sqrt(sum / float64(len(values)))
}

func mean(levels []float64, texels []int) (sum float64) {
	for _, i := range texels {
		sum += levels[i] + levels[i+1] + levels[i+2]
	}
	return sum / float64(3*len(texels))
}
