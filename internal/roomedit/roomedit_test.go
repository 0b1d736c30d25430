package roomedit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/roomedit"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

var allRooms = os.Getenv("KOTORKIT_ALL_ROOMS") != ""

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func resolve(t *testing.T, m *indoor.Map, kits *kit.Library) *indoor.Layout {
	t.Helper()
	if err := roomedit.Fit(t.Context(), m, kits); err != nil {
		t.Fatal(err)
	}
	layout, findings, _ := indoor.Resolve(t.Context(), m, kits)
	if err := findings.Err(); err != nil {
		t.Fatal(err)
	}
	return layout
}

func demoKits(t *testing.T) *kit.Library {
	kits, _ := kit.Open(t.Context(), demotest.Kits(t, demotest.Game(t, res.K1)))
	return kits
}

// A world is a map as it is built, without its doors.
type world struct {
	*level.Level
	*scene.Scene
}

func worldOf(t *testing.T, layout *indoor.Layout) world {
	t.Helper()
	l, findings, _ := arrange.Level(t.Context(), layout, nil)
	if err := findings.Err(); err != nil {
		t.Fatal(err)
	}
	l.Doors = nil
	s, _, _ := scene.Of(t.Context(), l, nil)
	return world{l, s}
}

func (w world) showsVoid(ray geom.Ray) bool {
	_, hit := w.Cast(ray, 1000, scene.Filter{FrontOnly: true})
	return !hit
}

func anyDirection(random *rand.Rand) geom.Vec3 {
	return geom.Unit(geom.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
}

// crosses reports whether a person walks straight from one point into another room.
func (w world) crosses(from, to geom.Vec3, row int) bool {
	spot, ok := w.Floor.Under(from)
	for i := 0; ok && i < 200; i++ {
		spot = w.Floor.Step(spot, geom.Unit(geom.Flat(to.Sub(spot.At))).Mul(0.05), floor.Radius)
	}
	return ok && spot.Row == row && geom.Flat(to.Sub(spot.At)).Len() < 0.1
}

// randomOutline returns a star, which is concave as a rule.
func randomOutline(random *rand.Rand) []geom.Vec2 {
	outline := make([]geom.Vec2, 3+random.IntN(12))
	for i := range outline {
		outline[i] = geom.Toward(360 * (float64(i) + 0.4*random.Float64()) / float64(len(outline))).Mul(3 + 12*random.Float64()).Vec2()
	}
	return outline
}

func checkPolygons(t *testing.T, kits *kit.Library, count int) (all *indoor.Map) {
	random := rand.New(rand.NewPCG(1, 2))
	var likes []*kit.Component
	for _, k := range kits.Kits() {
		likes = append(likes, k.Components...)
	}
	for i := range count {
		m := indoor.New("drawn", "Drawn")
		drawing := indoor.Drawing{Outline: randomOutline(random), Height: 2.5 + 6*random.Float64(), Like: likes[7*i%len(likes)].String(), Stairs: i%6 == 2}
		if i%3 == 2 {
			drawing.Rise = 3*random.Float64() - 1.5
		}
		must(roomedit.Draw(t.Context(), m, kits, drawing, geom.Placement{Rotation: 360 * random.Float64(), FlipX: i%2 == 0}))
		if places := must(roomedit.DoorwayPlaces(t.Context(), resolve(t, m, kits), 0)); len(places) > 0 {
			hook := must(roomedit.Cut(t.Context(), m, resolve(t, m, kits), 0, places[random.IntN(len(places))].At(0.5), 0))
			layout := resolve(t, m, kits)
			must(roomedit.DrawAt(t.Context(), m, layout, layout.Rooms[0].Doorway(hook), indoor.Drawing{Outline: roomedit.Rectangle(3, 2)}))
		}
		layout := resolve(t, m, kits)
		w := worldOf(t, layout)
		start, _ := w.Floor.Standing(0)
		reach := must(w.Floor.Reach(t.Context(), start, floor.Radius))
		area, whole := 0.0, mesh.Outline{}
		for _, p := range drawing.Outline {
			whole = append(whole, p.Vec3(0))
		}
		for _, face := range w.Floor.Ground(0) {
			area += face.Area()
			for range 200 {
				if ray := (geom.Ray{Origin: face.Center().Add(geom.Vec3{0, 0, 0.3 + 1.5*random.Float64()}), Direction: anyDirection(random)}); face.Area() > 0.3 && w.showsVoid(ray) {
					t.Fatalf("room %d, %+v, is open along %v", i, drawing, ray)
				}
			}
		}
		if len(w.Floor.Islands()) > 0 || area < 0.5*whole.Area() || len(layout.Rooms) > 1 && (len(layout.Joints) != 1 || !reach.Room(1)) {
			t.Fatalf("room %d, %+v, cannot be walked: it has %g square metres and %d joints", i, drawing, area, len(layout.Joints))
		}
		if allRooms && i%10 == 0 {
			checkBuilds(t, m, kits)
		}
		all = m
	}
	return all
}

func checkBuilds(t *testing.T, m *indoor.Map, kits *kit.Library) {
	t.Helper()
	dir := corpus.Path(t, "k1")
	module := filepath.Join(t.TempDir(), m.ID+".mod")
	if _, _, err := build.Build(t.Context(), build.Options{Map: m, Kits: kits, Game: must(game.Open(dir)), Output: module}); err != nil {
		t.Fatal(err)
	}
	corpus.Modcheck(judge{t}, module, "--game", dir)
	os.Remove(module)
}

// A judge excuses the one texture that a published kit names and the corpus lacks.
type judge struct{ *testing.T }

func (j judge) Errorf(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !strings.Contains(text, "1 textures or lightmaps are not in the module or the game: lda_ehawk01") {
		j.Error(text)
	}
}

func TestPolygonsAreClosedAndWalkable(t *testing.T) { checkPolygons(t, demoKits(t), 30) }

func TestPolygonsInRealStyles(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	count := 6
	if allRooms {
		count = 201
	}
	checkBuilds(t, checkPolygons(t, kits, count), kits)
}

func TestWidestDoorwayKeepsClearOfLeaningWalls(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	random := rand.New(rand.NewPCG(5, 6))
	for _, like := range []string{"endarspire/junction_2", "endarspire/room_1", "blackvulkar/room_3", "sithbase/hall_1"} {
		m := indoor.New("drawn", "Drawn")
		drawing := indoor.Drawing{Outline: roomedit.Rectangle(6, 5), Height: 3.4, Like: like}
		drawing.Doorways = []indoor.DrawnDoorway{{Width: 12, Height: 4, Kept: true}}
		must(roomedit.Draw(t.Context(), m, kits, drawing, geom.Placement{}))
		layout := resolve(t, m, kits)
		w, half := worldOf(t, layout), layout.Rooms[0].Doorways[0].Width()/2
		for range 2000 { // from under the lintel, into the room
			from := geom.Vec3{(2*random.Float64() - 1) * (half - 0.01), 0.05, 3.2 - random.Float64()}
			if ray := (geom.Ray{Origin: from, Direction: anyDirection(random)}); ray.Direction[1] > 0 && w.showsVoid(ray) {
				t.Errorf("in the style of %s, the void shows along %.2f", like, ray)
				break
			}
		}
	}
}

func TestDoorwaysFollowNeighbours(t *testing.T) {
	kits := demoKits(t)
	hall := must(kits.Kits()[0].Component("hall_1"))
	m := indoor.New("drawn", "Drawn")
	drawing := indoor.Drawing{Outline: roomedit.Rectangle(10, 10), Like: hall.String()}
	joints := func(want int) *indoor.Layout {
		t.Helper()
		layout := resolve(t, m, kits)
		if len(layout.Joints) != want || len(layout.Rooms[0].Doorways) != want {
			t.Fatalf("%d joints and %d doorways, want %d", len(layout.Joints), len(layout.Rooms[0].Doorways), want)
		}
		return layout
	}
	must(roomedit.Draw(t.Context(), m, kits, drawing, geom.Placement{}))
	if _, err := roomedit.Cut(t.Context(), m, joints(0), 0, geom.Vec3{0, 90, 0}, 0); err == nil {
		t.Error("a wall 80 m away was cut")
	}
	m.Add(hall, indoor.Attach(&must(hall.Doorways())[0], false, geom.Vec3{-5, 4, 0}, 180))
	joints(1)
	must(roomedit.Draw(t.Context(), m, kits, drawing, geom.Placement{Position: geom.Vec3{10, 2, 0}}))
	if d := joints(2).Rooms[0].Doorways[1]; d.Position != (geom.Vec3{5, 6, 0}) {
		t.Errorf("the shared wall opens at %v", d.Position)
	}
	m.Rooms[0].SetDoorway(indoor.DoorwaySetting{Hook: 1, NoDoor: true})
	m.Remove(1)
	if joints(1); !m.Rooms[0].Doorway(0).NoDoor || len(m.Embedded) != 2 {
		t.Errorf("the setting has not followed its doorway, or %d components are held", len(m.Embedded))
	}

	// A lamp that was moved stays, and the others follow the new shape.
	m.Rooms[0].Extra.Objects[0].Position[0]++
	moved, larger := m.Rooms[0].Extra.Objects[0], *roomedit.DrawingOf(m, 0)
	larger.Outline = roomedit.Rectangle(10, 17)
	if err := roomedit.Redraw(t.Context(), m, kits, 0, larger); err != nil {
		t.Fatal(err)
	}
	if joints(1); len(m.Rooms[0].Extra.Objects) != 1+6 || m.Rooms[0].Extra.Objects[0].Position != moved.Position {
		t.Errorf("the lamps are %+v", m.Rooms[0].Extra.Objects)
	}
}

func TestBadDrawings(t *testing.T) {
	kits := demoKits(t)
	for want, d := range map[string]indoor.Drawing{
		"walls cross":       {Outline: []geom.Vec2{{0, 0}, {9, 9}, {9, 0}, {0, 5}}},
		"2 corners":         {Outline: []geom.Vec2{{0, 0}, {4, 0}, {9, 0}}},
		"over 200 m":        {Outline: roomedit.Rectangle(4, math.Inf(1))},
		"1 m high":          {Outline: roomedit.Rectangle(4, 4), Height: 1},
		"a length of 8.4 m": {Outline: roomedit.Rectangle(4, 6), Rise: -4},
	} {
		d.Like = "outpost/hall_1"
		if _, err := roomedit.Draw(t.Context(), indoor.New("a", "A"), kits, d, geom.Placement{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// A wallPlace is a random point of the outer edge of a floor.
type wallPlace struct {
	at, out geom.Vec3
}

func randomWallPlace(c *kit.Component, random *rand.Rand) wallPlace {
	walkmesh := must(c.Walkmesh())
	outer := slices.MaxFunc(walkmesh.Perimeter(), func(a, b []int) int { return int(walkmesh.Length(a) - walkmesh.Length(b)) })
	walls := slices.DeleteFunc(outer, func(edge int) bool {
		return slices.ContainsFunc(must(c.Doorways()), func(d kit.Doorway) bool { return slices.Contains(d.Edges, edge) })
	})
	rest := random.Float64() * walkmesh.Length(walls)
	for ; rest > walkmesh.Edge(walls[0]).Length(); walls = walls[1:] {
		rest -= walkmesh.Edge(walls[0]).Length()
	}
	edge := walkmesh.Edge(walls[0])
	return wallPlace{edge.At(rest / edge.Length()), mesh.Left(edge).Mul(-1)}
}

// isPlain reports whether a wall is flat within 0.3 m over 3 m by 2 m.
func (p wallPlace) isPlain(w world) bool {
	near, far := math.Inf(1), 0.0
	for i := range 21 {
		from := p.at.Add(geom.Vec3{p.out[1], -p.out[0]}.Mul(0.5 * float64(i%7-3))).Sub(p.out).Add(geom.Vec3{0, 0, 0.5 + 0.75*float64(i/7)})
		hit, ok := w.Cast(geom.Ray{Origin: from, Direction: p.out}, 3, scene.Filter{FrontOnly: true})
		if near, far = min(near, hit.Distance), max(far, hit.Distance); !ok {
			return false
		}
	}
	return far-near < 0.3
}

// checkCut joins a room to the cut doorway of a map's only room, and walks and looks through it.
func checkCut(t *testing.T, m *indoor.Map, kits *kit.Library, uncut world, random *rand.Rand) {
	t.Helper()
	layout, c := resolve(t, m, kits), m.Rooms[0].Extra.Cuts[0]
	d := layout.Rooms[0].Doorways[len(layout.Rooms[0].Doorways)-1]
	must(roomedit.DrawAt(t.Context(), m, layout, d, indoor.Drawing{Outline: roomedit.Rectangle(c.Width+1.5, 2.5)}))
	w, name := worldOf(t, resolve(t, m, kits)), fmt.Sprintf("%s, cut as %v", layout.Rooms[0].Component, c)
	frame := geom.Placement{Position: d.Position, Rotation: d.Heading - 90}.Frame()
	inside, outside := frame.Point(geom.Vec3{0, -c.Passage + 0.05, 0}), frame.Point(geom.Vec3{0, 1.2, 0})
	start, _ := w.Floor.Standing(0)
	before := must(uncut.Floor.Reach(t.Context(), must2(uncut.Floor.Standing(0)), floor.Radius))
	spot, _ := uncut.Floor.Under(frame.Point(geom.Vec3{0, -c.Passage - 0.5, 0}))
	if !w.crosses(inside, outside, 1) || !w.crosses(outside, inside, 0) || before.Contains(spot) && !must(w.Floor.Reach(t.Context(), start, floor.Radius)).Room(1) {
		t.Errorf("%s: a person cannot pass", name)
	}
	for range 3000 {
		local := geom.Vec3{(random.Float64() - 0.5) * (c.Width - 0.2), 1.2 - (c.Passage+2.5)*random.Float64(), 0.3 + 1.6*random.Float64()}
		ray := geom.Ray{Origin: frame.Point(local), Direction: anyDirection(random)}
		if _, onFloor := w.Floor.Under(ray.Origin); !onFloor || !w.showsVoid(ray) {
			continue
		}
		// The room's own windows and cracks are not the cut's.
		within := ray
		if way := ray.Direction.Dot(geom.Toward(d.Heading)); local[1] > -c.Depth && way < 0 {
			within.Origin = ray.At((-c.Depth - local[1]) / way)
			if p := frame.Point(geom.Vec3{0, -c.Depth, 0}).Sub(within.Origin); geom.Flat(p).Len() < c.Width/2+style.Chamfer && p[2] < 0 && -p[2] < c.Height+style.Chamfer && uncut.showsVoid(within) {
				continue
			}
		} else if local[1] <= -c.Depth && uncut.showsVoid(ray) {
			continue
		}
		t.Errorf("%s: the void shows from %.3f along %.3f", name, local, ray.Direction)
		return
	}
}

func must2[T any](value T, _ bool) T { return value }

func checkCuts(t *testing.T, kits *kit.Library, every, tries int, modcheck bool) {
	random := rand.New(rand.NewPCG(3, 4))
	var rooms, roomsCut, made, plain, plainMade int
	reasons := map[string]int{}
	for _, k := range kits.Kits() {
		for i := 0; i < len(k.Components); i += every {
			base := indoor.New("cut", "Cut")
			base.Add(k.Components[i], geom.Placement{})
			layout, before := resolve(t, base, kits), made
			uncut := worldOf(t, layout)
			for range tries {
				m, place := base.Clone(), randomWallPlace(k.Components[i], random)
				_, err := roomedit.Cut(t.Context(), m, layout, 0, place.at, 0)
				if place.isPlain(uncut) {
					if plain++; err == nil {
						plainMade++
					}
				}
				if err != nil {
					_, reason, _ := strings.Cut(err.Error(), "): ")
					reasons[reason]++
					continue
				}
				checkCut(t, m, kits, uncut, random)
				if made++; modcheck && (allRooms || made == 1) {
					checkBuilds(t, m, kits)
				}
			}
			if rooms++; made > before {
				roomsCut++
			} else {
				t.Logf("%s took no cut", k.Components[i])
			}
		}
	}
	t.Logf("%d of %d cuts were made, %d of %d in plain walls, in %d of %d rooms; refused: %v", made, rooms*tries, plainMade, plain, roomsCut, rooms, reasons)
	if 2*plainMade < plain || allRooms && modcheck && 10*roomsCut < 9*rooms {
		t.Error("too few cuts were made")
	}
}

func TestCutsInDemoRooms(t *testing.T) { checkCuts(t, demoKits(t), 1, 3, false) }

func TestCutsInRealRooms(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	if allRooms {
		checkCuts(t, kits, 1, 10, os.Getenv("KOTORKIT_ALL_ROOMS") == "modcheck")
	} else {
		checkCuts(t, kits, 17, 4, true)
	}
}

func TestCloseRenumbersSettings(t *testing.T) {
	kits := demoKits(t)
	m := indoor.New("cut", "Cut")
	m.Add(must(kits.Kits()[0].Component("room_1")), geom.Placement{Position: geom.Vec3{30, 5, 1}, Rotation: 40, FlipX: true})
	own := len(resolve(t, m, kits).Rooms[0].Doorways)
	places := must(roomedit.DoorwayPlaces(t.Context(), resolve(t, m, kits), 0))
	for _, place := range []geom.Segment{places[0], places[len(places)/2]} {
		hook := must(roomedit.Cut(t.Context(), m, resolve(t, m, kits), 0, place.At(0.5), 0))
		m.Rooms[0].SetDoorway(indoor.DoorwaySetting{Hook: hook, NoDoor: hook > own})
	}
	layout := resolve(t, must(indoor.Decode("", must(m.Encode()))), kits)
	second := layout.Rooms[0].Doorway(own + 1).Position
	if err := roomedit.Close(t.Context(), m, layout, layout.Rooms[0].Doorway(0)); err == nil {
		t.Error("a doorway of the kit was closed")
	}
	if err := roomedit.Close(t.Context(), m, layout, layout.Rooms[0].Doorway(own)); err != nil {
		t.Fatal(err)
	}
	if room := resolve(t, m, kits).Rooms[0]; len(room.Doorways) != own+1 || room.Doorway(own).Position != second || !m.Rooms[0].Doorway(own).NoDoor {
		t.Errorf("the room has %v and %+v", room.Doorways, m.Rooms[0].Extra.Doorways)
	}
}

// Otherwise the wall at the end of a cut's passage need not match its sides.
func TestCutRoomKeepsItsStyle(t *testing.T) {
	kits, m := demoKits(t), indoor.New("cut", "Cut")
	m.Add(must(kits.Kits()[0].Component("room_1")), geom.Placement{})
	styleNow := func() *style.Style {
		return must(style.Of(must(kitparts.Geometry(resolve(t, m, kits).Rooms[0].Component))))
	}
	before, layout := styleNow(), resolve(t, m, kits)
	must(roomedit.Cut(t.Context(), m, layout, 0, must(roomedit.DoorwayPlaces(t.Context(), layout, 0))[0].A, 0))
	if styleNow() != before {
		t.Error("its style was read again")
	}
}

func TestDoorwaysSnapToDrawnWalls(t *testing.T) {
	kits := demoKits(t)
	hall := must(kits.Kits()[0].Component("hall_1"))
	m := indoor.New("drawn", "Drawn")
	must(roomedit.Draw(t.Context(), m, kits, indoor.Drawing{Outline: roomedit.Rectangle(10, 10), Like: hall.String()}, geom.Placement{}))
	m.Add(hall, indoor.Attach(&must(hall.Doorways())[0], false, geom.Vec3{-5.6, 4, 2}, 180))
	layout := resolve(t, m, kits)
	for room, want := range []geom.Vec3{{-0.6, 0, 2}, {0.6, 0, -2}} {
		if step, _ := roomedit.Snap(t.Context(), layout, layout.Rooms[room:][:1], geom.Placement{}, 1); geom.Distance(step, want) > 1e-6 {
			t.Errorf("room %d would move by %v, want %v", room, step, want)
		}
	}
	if _, found := roomedit.Snap(t.Context(), layout, layout.Rooms[1:], geom.Placement{}, 0.5); found {
		t.Error("it snaps from out of reach")
	}
}

func TestPyKotorOpensADrawnRoom(t *testing.T) {
	dir := demotest.Kits(t, demotest.Game(t, res.K1))
	kits, _ := kit.Open(t.Context(), dir)
	m := indoor.New("drawn", "Drawn")
	m.Add(must(kits.Kits()[0].Component("hall_1")), geom.Placement{})
	layout := resolve(t, m, kits)
	must(roomedit.Cut(t.Context(), m, layout, 0, must(roomedit.DoorwayPlaces(t.Context(), layout, 0))[0].A, 0))
	must(roomedit.DrawAt(t.Context(), m, layout, layout.Rooms[0].Doorways[0], indoor.Drawing{Outline: roomedit.Rectangle(6, 9), Rise: 2}))
	want := fmt.Sprintf("0 missing, 2 rooms, 1 joint, %d faces", resolve(t, m, kits).Rooms[1].Walkmesh().Walkable)
	path := filepath.Join(t.TempDir(), "drawn.indoor")
	if err := m.Save(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	const script = `
import sys, pathlib
from pykotor.common.indoormap import IndoorMap
from pykotor.tools.indoorkit import load_kits
kits = pathlib.Path(sys.argv[2])
for file in [*kits.glob("*/textures/*.txi"), *kits.glob("*/skyboxes/*")]:  # it asks for these in upper case
    file.rename(file.with_stem(file.stem.upper()))
m = IndoorMap()
missing = m.load(open(sys.argv[1], "rb").read(), load_kits(kits))
m.rebuild_room_connections()
print(f"{len(missing)} missing, {len(m.rooms)} rooms, {len(list(filter(None, m.rooms[1].hooks)))} joint, {len(m.rooms[1].walkmesh().walkable_faces())} faces")
`
	if got := corpus.PyKotor(t, script, path, dir); !strings.Contains(got, want) {
		t.Errorf("PyKotor says %q, want %q", got, want)
	}
}

func TestLongOutlineIsNotCutShort(t *testing.T) {
	// The first 400 corners alone would make a good triangle.
	outline := []geom.Vec2{{0, 0}}
	for i := range 399 {
		outline = append(outline, geom.Vec2{10, float64(i) / 40})
	}
	drawing := indoor.Drawing{Outline: append(outline, geom.Vec2{0, 10}), Like: "outpost/hall_1"}
	_, err := roomedit.Draw(t.Context(), indoor.New("drawn", "Drawn"), demoKits(t), drawing, geom.Placement{})
	if err == nil || !strings.Contains(err.Error(), "401 corners") {
		t.Errorf("got %v", err)
	}
}

func TestRedrawMovesADoorwayOfAnyWidth(t *testing.T) {
	m, kits := indoor.New("drawn", "Drawn"), demoKits(t)
	drawing := indoor.Drawing{Outline: roomedit.Rectangle(6, 5), Like: "outpost/hall_1"}
	drawing.Doorways = []indoor.DrawnDoorway{{Position: geom.Vec2{0, 5}, Width: 1e15, Height: 2.4, Kept: true}}
	room := must(roomedit.Draw(t.Context(), m, kits, drawing, geom.Placement{}))
	drawing.Outline = roomedit.Rectangle(6, 7.5)
	if err := roomedit.Redraw(t.Context(), m, kits, room, drawing); err != nil {
		t.Fatal(err)
	}
	if got := roomedit.DrawingOf(m, room).Doorways; len(got) != 1 || got[0].Position[1] != 7.5 {
		t.Errorf("the doorways are %+v", got)
	}
}
