package extend_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/corpustest"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

func TestAnUntouchedMapChangesNothing(t *testing.T) {
	for _, module := range corpustest.Modules(t) {
		t.Run(module.Name, func(t *testing.T) {
			t.Parallel()
			built := imported(t, module).build(false)
			if differ, added := changed(module, built); len(differ)+len(added) > 0 || len(built.Own().Entries()) != len(module.Own().Entries())+2 {
				t.Errorf("%v differ, and %v are new", differ, added)
			}
		})
	}
}

func TestTwoRoomsBehindADoor(t *testing.T) {
	for _, test := range []struct {
		module      string
		x, y, width float64
		want        []string
	}{
		{"danm13", 168.9, 46.3, 8, []string{"m13aa.git", "m13aa.lyt", "m13aa.pth", "m13aa.vis", "m13aa_01a.wok"}},
		{"tar_m10aa", 173.1, 115.4, 4, []string{"m10aa.lyt", "m10aa.pth", "m10aa.vis", "m10aa_05a.wok"}},
	} {
		t.Run(test.module, func(t *testing.T) {
			t.Parallel()
			original := must(must(game.Open(corpus.Path(t, "k1"))).Module(test.module))
			p := imported(t, original)
			door := p.doorwayNear(test.x, test.y)
			p.addRooms(door, test.width, 4)
			built := p.build(false)
			if differ, _ := changed(original, built); !slices.Equal(differ, test.want) {
				t.Errorf("%v have changed, want %v", differ, test.want)
			}
			was, now := load(t, original), load(t, built)
			checkOnlyAdded(t, was, now)
			checkReached(t, now, len(was.Rooms), door.Position.Sub(geom.Toward(door.Heading)))

			// modcheck holds the game's own doors, paths and minimap against a module as soon
			// as that has one room's model. So the original gets one too.
			packed := original.Own().Entries()
			for _, id := range []res.ID{res.NewID(was.Files.Name, res.LYT), res.NewID(door.Room.Component.Extra.Source.Model, res.WOK), res.NewID(door.Room.Component.Extra.Source.Model, res.MDL)} {
				entry, _ := original.Find(id.Name, id.Type)
				packed = level.Replace(packed, []res.Entry{entry})
			}
			before := filepath.Join(t.TempDir(), test.module+".mod")
			writeMOD(t, before, packed)
			known := corpus.Verdicts(t, before, "--game", p.gameDir)
			for _, v := range corpus.Verdicts(t, built.Files[0], "--game", p.gameDir) {
				if !v.Inherited && !slices.ContainsFunc(known, func(k corpus.Verdict) bool { return covers(k, v) }) {
					t.Errorf("modcheck finds %+v", v)
				}
			}
		})
	}
}

// covers reports whether a verdict tells nothing that a known one did not. Paths are
// compared by count, since their points get other numbers and some get a floor.
func covers(known, v corpus.Verdict) bool {
	count := func(v corpus.Verdict) int { return must(strconv.Atoi(strings.Fields(v.Message)[0])) }
	return known.Code == v.Code && known.Subject == v.Subject &&
		(known.Message == v.Message || strings.HasPrefix(v.Code, "pth.") && count(v) <= count(known))
}

// checkOnlyAdded holds that the rows, sight lines, paths, links and objects of was are in now.
func checkOnlyAdded(t *testing.T, was, now *level.Level) {
	t.Helper()
	if !slices.Equal(was.Files.Layout.Rooms, now.Files.Layout.Rooms[:len(was.Rooms)]) {
		t.Error("the original rows have changed")
	}
	for i, entry := range was.Files.VIS {
		sees := now.Files.VIS[i].Sees
		isOriginal := func(name string) bool {
			return slices.ContainsFunc(was.Rooms, func(r *level.Room) bool { return r.Name == res.Fold(name) })
		}
		if !slices.Equal(entry.Sees, sees[:len(entry.Sees)]) || slices.ContainsFunc(sees[len(entry.Sees):], isOriginal) {
			t.Errorf("%s saw %v, and sees %v", entry.Name, entry.Sees, sees)
		}
	}
	paths := connections(now.Files.PTH)
	for connection := range connections(was.Files.PTH) {
		if !paths[connection] && connection[0] != connection[1] {
			t.Errorf("the path %v is gone", connection)
		}
	}
	for _, point := range now.Files.PTH.Points() {
		if _, onFloor := now.Floor.Under(point); !onFloor && !slices.Contains(was.Files.PTH.Points(), point) {
			t.Errorf("the new path point %v has no floor", point)
		}
	}
	for _, j := range was.Joints {
		if !slices.ContainsFunc(now.Joints, func(k level.Joint) bool {
			return k.A.Room.Row == j.A.Room.Row && k.A.Position == j.A.Position && k.B.Position == j.B.Position
		}) {
			t.Errorf("the joint at %v has changed", j.A.Position)
		}
	}
	if !slices.EqualFunc(was.Files.GIT.Objects(gamefile.Creature), now.Files.GIT.Objects(gamefile.Creature), func(a, b gamefile.Object) bool { return len(a.Diff(b)) == 0 }) {
		t.Error("the creatures have changed")
	}
}

func connections(pth gamefile.PTH) map[[2]geom.Vec3]bool {
	all, points := map[[2]geom.Vec3]bool{}, pth.Points()
	for from, targets := range must(pth.Links()) {
		for _, to := range targets {
			all[[2]geom.Vec3{points[from], points[to]}] = true
		}
	}
	return all
}

// checkReached holds that a walker gets from a place into each new room, and so do the paths.
func checkReached(t *testing.T, l *level.Level, firstNew int, from geom.Vec3) {
	t.Helper()
	start, _ := l.Floor.Under(from)
	reach := must(l.Floor.Reach(t.Context(), start, floor.Radius))
	points, links := l.Files.PTH.Points(), must(l.Files.PTH.Links())
	rowOf := func(point int) int {
		spot, onFloor := l.Floor.Under(points[point].Add(geom.Vec3{0, 0, from[2]}))
		if !onFloor {
			return level.NoRoom
		}
		return spot.Row
	}
	floors := 0
	for _, room := range l.Rooms[firstNew:] {
		if !room.HasFloor() {
			continue
		}
		if floors++; !reach.Room(room.Row) {
			t.Errorf("nobody gets into %s", room)
		}
		rows, met := map[int]bool{}, map[int]bool{}
		var queue []int
		for i := range points {
			if rowOf(i) == room.Row {
				queue = append(queue, i)
			}
		}
		for ; len(queue) > 0; queue = queue[1:] {
			if !met[queue[0]] {
				met[queue[0]], rows[rowOf(queue[0])], queue = true, true, append(queue, links[queue[0]]...)
			}
		}
		if len(met) < len(points)/2 || !rows[start.Row] {
			t.Errorf("the paths of %s lead to %d of %d points", room, len(met), len(points))
		}
	}
	if floors != 2 {
		t.Errorf("%d rooms are new", floors)
	}
	for _, door := range l.Doors {
		if geom.Distance(door.Position, from) < 2 && door.Static {
			t.Errorf("the door %s never opens", door.Tag)
		}
	}
}

func TestAModuleFromElsewhereIsKeptInTheProject(t *testing.T) {
	inst := must(game.Open(corpus.Path(t, "k1")))
	for _, path := range corpus.Glob(t, "rooms/*.mod") {
		module := must(game.OpenModule(inst, path))
		if differ, added := changed(module, imported(t, module).build(false)); len(differ)+len(added) > 0 {
			t.Errorf("%s: %v differ, and %v are new", module.Name, differ, added)
		}
	}
}
