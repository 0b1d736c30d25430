package lighting_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/lighting"
	"github.com/kotorkit/kotorkit/internal/roomedit"
)

var red = indoor.Color{1, 0, 0}

func litRooms(l *level.Level) (rows []int) {
	for _, room := range l.Rooms {
		if room.HasFloor() && l.Lit[room] != nil {
			rows = append(rows, room.Row)
		}
	}
	return rows
}

func TestWithoutLampsRoomsKeepTheirLightmaps(t *testing.T) {
	p := corridor(t, 3)
	if lit := p.light(); litRooms(lit.Level) != nil || lit.Unbaked != nil || len(lit.Level.Lit) == 0 {
		t.Errorf("rooms %v of %d rows were lit, want only the pieces", litRooms(lit.Level), len(lit.Level.Lit))
	}
	if report := p.bake(lighting.Good); report != (lighting.Report{}) {
		t.Errorf("the bake stored something: %+v", report)
	}
}

func TestInABakedMapLightSpillsIntoTheDarkerRoom(t *testing.T) {
	p := corridor(t, 2)
	p.Rooms[1].Extra.Look.Tint = &indoor.Color{0.25, 0.25, 0.25}
	before := view(t, p.light().Level)
	p.bake(lighting.Draft)
	lit := p.light().Level
	expectNoSeams(t, lit, 40)
	after := view(t, lit)
	added := func(x float64) float64 { return brightness(after.floor(x, 0.3)) - brightness(before.floor(x, 0.3)) }
	// The doorway is at x = 4.
	if near, middle, far := added(4.2), added(5), added(5.8); !(near > middle && middle > far && far > 0) || middle < 0.2*near {
		t.Errorf("the dark room gains %.3f, %.3f and %.3f, which is no fade", near, middle, far)
	}
	for _, x := range []float64{0, 3, 7.5, 11} {
		if added(x) != 0 {
			t.Errorf("at x = %v the light has changed by %.3f", x, added(x))
		}
	}
}

// Whether a room keeps its lightmaps or not, a tint colours all of its light but the map's lamps.
func TestTintWithABake(t *testing.T) {
	tint := indoor.Color{1, 0.5, 0.3}
	for _, relight := range []bool{false, true} {
		p := corridor(t, 1)
		p.Settings.Light.Relight = relight
		p.addLamp(0, geom.Vec3{3, 0, 1}, indoor.Color{0, 0, 1}, 2)
		p.bake(lighting.Good)
		plain := view(t, p.light().Level)
		if p.Rooms[0].Extra.Look.Tint = &tint; len(p.light().Unbaked) != 1 || p.bake(lighting.Good).Baked != 1 {
			t.Errorf("relight %v: the bake without the tint still counts", relight)
		}
		tinted := view(t, p.light().Level)
		for k, share := range tint {
			if got, want := tinted.floor(-2, 1)[k], share*plain.floor(-2, 1)[k]; math.Abs(got-want) > 0.04 {
				t.Errorf("relight %v: channel %d is %.2f, want %.2f", relight, k, got, want)
			}
		}
		if got, dimmed := tinted.floor(3, 0)[2], tint[2]*plain.floor(3, 0)[2]; got < 1.5*dimmed {
			t.Errorf("relight %v: under the blue lamp there is only %.2f", relight, got)
		}
	}
}

func TestLampAddsToTheLightOfItsRoomAndShinesThroughTheDoorway(t *testing.T) {
	p := corridor(t, 5)
	before := view(t, p.level())
	p.addLamp(1, geom.Vec3{10.5, 0, 2}, red, 6)
	lit := p.light()
	if got := litRooms(lit.Level); !slices.Equal(got, []int{0, 1, 2}) && !slices.Equal(got, []int{1, 2}) {
		t.Errorf("rooms %v were lit", got)
	}
	after := view(t, lit.Level)
	for x, least := range map[float64]float64{10.5: 0.1, 12.6: 0.03, 19: 0} {
		if added := after.floor(x, 1).Sub(before.floor(x, 1)); added[0] < least || added[0] > 10*least+0.01 || added[1] != 0 || added[2] != 0 {
			t.Errorf("at x = %v the red lamp adds %.3f", x, added)
		}
	}
}

func TestLampLightsCreatures(t *testing.T) {
	p := corridor(t, 2)
	at := geom.Vec3{9, 0.5, 2}
	for i := range 9 {
		p.addLamp(1, at, red, float64(3+i))
	}
	lit := p.light()
	room := lit.Level.Rooms[1]
	model := must(lit.Level.Drawn(room).Load())
	var radii []float64
	for _, node := range model.Nodes {
		if node.Light != nil && node.Light.Color == geom.Vec3(red) && geom.Distance(room.Placement.Point(node.Transform.Origin), at) < 1e-3 {
			radii = append(radii, node.Light.Radius)
		}
	}
	if !slices.Equal(radii, []float64{11, 10, 9, 8, 7, 6, 5}) || len(lit.Findings) != 1 || lit.Findings[0].ID != "too-many-lamps" || model.Verify() != nil {
		t.Errorf("the light nodes have the radii %v; findings: %v; flaws: %v", radii, lit.Findings, model.Verify())
	}
}

func TestOnlyRoomsWhoseLightCanHaveChangedAreBakedAgain(t *testing.T) {
	p := corridor(t, 8)
	p.Settings.Light.Relight = true
	p.addLamp(6, geom.Vec3{48, 0, 2}, red, 5)
	expect := func(step string, quality lighting.Quality, baked int) {
		t.Helper()
		if report := p.bake(quality); report.Baked != baked || report.Baked+report.Unchanged != len(p.Rooms) {
			t.Errorf("%s: %+v, want %d baked", step, report, baked)
		}
	}
	expect("at first", lighting.Draft, 8)
	expect("again", lighting.Draft, 0)
	for i := range p.Rooms {
		p.Rooms[i].Place(p.Rooms[i].Placement().Then(geom.Placement{Position: geom.Vec3{100.25, -31, 2}}))
	}
	expect("with the whole map moved", lighting.Draft, 0)

	p.Rooms[6].Extra.Objects[0].Position[1]++
	stale := p.light()
	if len(stale.Unbaked) != 3 {
		t.Errorf("after the lamp has moved, a build finds %v unbaked", stale.Unbaked)
	}
	expect("after the lamp has moved", lighting.Draft, 3)
	stepwise := p.light()
	files := must(os.ReadDir(string(p.store)))

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	p.store = lighting.StoreOf(t.TempDir())
	report := p.bake(lighting.Draft)
	if whole := p.light().Level; stepwise.Unbaked != nil || !sameLight(stepwise.Level, whole) || !sameLight(stale.Level, whole) || len(files) != report.Lightmaps {
		t.Errorf("baking step by step gave other light, or left %d files in place of %d", len(files), report.Lightmaps)
	}
}

func TestStoreKeepsTheBestAndMendsDamage(t *testing.T) {
	p := corridor(t, 1)
	p.addLamp(0, geom.Vec3{0, 0, 2}, red, 5)
	draft := p.bake(lighting.Draft)
	mine := filepath.Join(string(p.store), "notes.txt")
	if err := os.WriteFile(mine, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if good := p.bake(lighting.Good); good != draft || p.bake(lighting.Draft).Baked != 0 {
		t.Errorf("draft gave %+v and good %+v, or draft replaced good", draft, good)
	}
	good := p.light().Level
	for _, damage := range []func(string) error{os.Remove, func(path string) error { return os.Truncate(path, 40) }} {
		if err := damage(must(filepath.Glob(filepath.Join(string(p.store), "*-good-*")))[0]); err != nil {
			t.Fatal(err)
		}
		if len(p.light().Unbaked) != 1 || p.bake(lighting.Good).Baked != 1 || !sameLight(p.light().Level, good) {
			t.Error("a damaged lightmap was not baked again")
		}
	}
	must(os.Stat(mine))
}

func TestChangedTextureMakesTheBakeStale(t *testing.T) {
	p := corridor(t, 1)
	p.addLamp(0, geom.Vec3{0, 0, 2}, red, 5)
	p.bake(lighting.Draft)
	k := p.kits.Kits()[0]
	path := filepath.Join(filepath.Dir(k.Path), k.ID, "textures", "dmo_wall.tga")
	data := corpus.Read(t, path)
	data[len(data)/2]++
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	if p.kits = openProject(t, p.Map, filepath.Dir(k.Path)).kits; len(p.light().Unbaked) != 1 {
		t.Error("the bake still counts")
	}
}

func TestCancellingKeepsWhatIsFinished(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := corridor(t, 4)
	p.Settings.Light.Relight = true
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, _, err := lighting.Bake(ctx, p.level(), p.store, lighting.Draft, func(_ string, done, _ int) {
		if done == 1 {
			cancel()
		}
	})
	if report := p.bake(lighting.Draft); !errors.Is(err, context.Canceled) || report.Unchanged != 1 {
		t.Errorf("got %v, and then %+v", err, report)
	}
}

func TestStoreThatCannotBeWritten(t *testing.T) {
	p := corridor(t, 1)
	p.addLamp(0, geom.Vec3{0, 0, 2}, red, 5)
	if err := os.WriteFile(filepath.Dir(string(p.store)), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for _, store := range []lighting.Store{p.store, ""} {
		if _, _, err := lighting.Bake(t.Context(), p.level(), store, lighting.Draft, nil); err == nil || errors.Is(err, context.Canceled) {
			t.Errorf("%q gives %v", store, err)
		}
	}
	if stray := must(os.ReadDir(".")); len(stray) > 0 {
		t.Errorf("the working folder has %v", stray)
	}
}

func TestCacheRefinesAndRemembers(t *testing.T) {
	p := corridor(t, 2)
	p.addLamp(0, geom.Vec3{-2, 0, 2}, red, 3)
	var cache lighting.Cache
	model := func(quality lighting.Quality) *level.Model {
		l := must(lighting.Light(t.Context(), p.level(), lighting.Options{Quality: quality, Cache: &cache})).Level
		return l.Lit[l.Rooms[0]]
	}
	none, draft, good := model(lighting.None), model(lighting.Draft), model(lighting.Good)
	if none != nil || draft == nil || good == draft || model(lighting.None) != good {
		t.Error("the cache does not give the best so far")
	}
}

const maxStep = 0.05

func expectNoSeams(t *testing.T, l *level.Level, tries int) {
	t.Helper()
	s := view(t, l).seams(tries)
	t.Logf("median steps: %.1f%% at %d places between rooms, %.1f%% at %d around pieces", 100*s.rooms.median(), len(s.rooms), 100*s.pieces.median(), len(s.pieces))
	if !(s.rooms.median() < maxStep && s.pieces.median() < maxStep) {
		t.Error("the light jumps")
	}
}

func TestLightIsContinuous(t *testing.T) {
	for name, relight := range map[string][]bool{"kept": {false, false, false}, "relit": {true, true, true}, "mixed": {false, true, false}} {
		t.Run(name, func(t *testing.T) {
			p := corridor(t, len(relight))
			for i := range relight {
				p.Rooms[i].Extra.Relight = &relight[i]
			}
			p.addLamp(1, geom.Vec3{10.5, 1, 2}, indoor.Color{1, 0.7, 0.4}, 7)
			p.bake(lighting.Good)
			expectNoSeams(t, p.light().Level, 40)
		})
	}
}

func TestLightIsContinuousInRealRooms(t *testing.T) {
	m := must(indoor.Load(corpus.Shared(t, "maps", cmp.Or(os.Getenv("KOTORKIT_LIGHT_MAP"), "mixed")+".indoor")))
	p := openProject(t, m, corpus.Path(t, "kits"))
	if flat := view(t, p.level()).seams(20); !(flat.own.median() > maxStep && flat.rooms.median() > maxStep) {
		t.Errorf("with no lighting the steps are only %.3f and %.3f, so the measure tells nothing", flat.own.median(), flat.rooms.median())
	}
	if step := view(t, p.light().Level).seams(20).own.median(); !(step < maxStep) {
		t.Errorf("without a bake, pieces differ from their rooms by %.1f%%", 100*step)
	}
	for name, relight := range map[string][2]bool{"kept": {false, false}, "mixed": {true, false}, "relit": {true, true}} {
		t.Run(name, func(t *testing.T) {
			if relight[0] {
				corpus.Slow(t)
			}
			for i := range p.Rooms {
				p.Rooms[i].Extra.Relight = &relight[i%2]
			}
			p.bake(lighting.Draft)
			expectNoSeams(t, p.light().Level, 20)
		})
	}
}

// A drawn room has no lightmap of its own, and a cut's frame none in a room that has.
func TestDrawnRoomAndCutMatchTheirNeighbours(t *testing.T) {
	p := corridor(t, 1)
	layout := func() *indoor.Layout { l, _, _ := indoor.Resolve(t.Context(), p.Map, p.kits); return l }
	hook := must(roomedit.Cut(t.Context(), p.Map, layout(), 0, geom.Vec3{0, 2, 0}, 0))
	l := layout()
	way := l.Rooms[0].Doorways[slices.IndexFunc(l.Rooms[0].Doorways, func(d *indoor.Doorway) bool { return d.Hook == hook })]
	must(roomedit.DrawAt(t.Context(), p.Map, l, way, indoor.Drawing{Outline: roomedit.Rectangle(8, 10), Like: roomedit.Like(l, 0)}))
	p.bake(lighting.Good)
	lit := p.light()
	expectNoSeams(t, lit.Level, 60)
	v := view(t, lit.Level)
	middle, corner := brightness(v.floor(0.3, 7)), brightness(v.floor(3.2, 11.5))
	if own := brightness(v.floor(2, 0)); middle < 0.6*own || middle > 1.4*own || corner >= middle {
		t.Errorf("the drawn room has %.2f in its middle and %.2f in a corner, beside a hall with %.2f", middle, corner, own)
	}
}

func brightness(c geom.Vec3) float64 { return (c[0] + c[1] + c[2]) / 3 }

func TestRoomThatIsLitAfreshIsAboutAsBright(t *testing.T) {
	p := corridor(t, 1)
	mean := func(v *viewer) (sum float64) {
		for i := range 200 {
			hit, _ := v.cast(geom.Vec3{0, 0, 1.6}, geom.Toward(137.5*float64(i)).Add(geom.Vec3{0, 0, 1.5 * math.Sin(float64(i))}))
			light, _ := v.lightAt(hit)
			sum += brightness(light)
		}
		return sum
	}
	before := mean(view(t, p.light().Level))
	p.Settings.Light.Relight = true
	if after := mean(view(t, p.light().Level)); after == before || math.Abs(after/before-1) > 0.25 {
		t.Errorf("it is %.2f times as bright", after/before)
	}
}

func TestLampInARoomWhoseLightmapTheKitLacks(t *testing.T) {
	p := corridor(t, 1)
	p.addLamp(0, geom.Vec3{0, 0, 2}, red, 5)
	k := p.kits.Kits()[0]
	if err := os.RemoveAll(filepath.Join(filepath.Dir(k.Path), k.ID, "lightmaps")); err != nil {
		t.Fatal(err)
	}
	p.kits = openProject(t, p.Map, filepath.Dir(k.Path)).kits
	if findings := p.light().Findings; len(findings) != 1 || findings[0].ID != "lamp-without-lightmap" {
		t.Errorf("findings: %v", findings)
	}
	p.Settings.Light.Relight = true
	if lit := p.light(); lit.Findings != nil || view(t, lit.Level).floor(0, 1)[0] < 0.4 {
		t.Errorf("lighting it afresh does not help: %v", lit.Findings)
	}
}
