package build_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// growSouthWest joins halls to the first room's free end, which leads south-west.
func (p *project) growSouthWest(k *kit.Kit, rooms int) {
	hall := must(k.Component("hall"))
	if len(p.Map.Rooms) == 0 {
		p.Map.Add(hall, geom.Placement{Rotation: 135})
	}
	for len(p.Map.Rooms) < rooms {
		p.attach(hall)
	}
}

// inRoom returns where a place of the module lies in a room's own frame.
func (b *built) inRoom(row int, at geom.Vec3) geom.Vec3 {
	return at.Sub(b.Rooms[row].Placement.Position)
}

func TestPlacedObjectsStayInTheirRoomsWhenTheAreaMoves(t *testing.T) {
	k := newKit("one", 100)
	p := newProject(t, k)
	p.growSouthWest(k, 3)
	first := p.build()
	equal(t, "the shift of a safe map", first.Result.Shift, geom.Vec2{})
	first.expect("area-shifted", 0)

	// Each kind of object is placed with another tool, and more after each move.
	want := map[string]geom.Vec3{}
	addObjects := func(module *built, round int) {
		edit(t, module.Result.Path, func(m *built) map[string][]byte {
			for _, kind := range gamefile.ListedKinds() {
				at := m.Rooms[1].Walkmesh.Box().Center().Add(geom.Vec3{0.2 * float64(round), 0, 0})
				at[2] = 0
				o := gamefile.NewObject(res.K1, kind, fmt.Sprint("mine", round), geom.Pose{Position: at})
				o.Set("Mine", gff.Int(round+1))
				m.GIT.Add(o)
				want[fmt.Sprint(kind, round+1)] = m.inRoom(1, at)
			}
			floor := m.Rooms[1].Walkmesh.Clone()
			floor.Faces[0].Material = bwm.Carpet + bwm.Material(round%2)
			return map[string][]byte{m.Rooms[1].Name + ".wok": floor.Encode()}
		})
	}
	addObjects(first, 0)

	last, moves := first, 0
	for _, step := range []struct {
		rooms int
		moves bool
	}{{10, false}, {22, true}, {24, false}, {3, false}, {48, true}} {
		p.Map.Rooms = p.Map.Rooms[:min(step.rooms, len(p.Map.Rooms))]
		p.growSouthWest(k, step.rooms)
		module := p.build()
		shift := module.Result.Shift
		if equal(t, fmt.Sprint("it moves with ", step.rooms, " rooms"), shift != last.Result.Shift, step.moves); step.moves {
			moves++
		}
		equal(t, "it says so", len(ofKind(module.findings, "area-shifted")) == 1, step.moves)
		equal(t, "the step is round", math.Mod(shift[0], 100) == 0 && math.Mod(shift[1], 100) == 0, true)
		near(t, "room 1", module.Rooms[1].Placement.Position, p.Map.Rooms[1].Placement().Position.Add(shift.Vec3(0)))
		near(t, "the entry", module.inRoom(0, module.IFO.Entry().Position), first.inRoom(0, first.IFO.Entry().Position))
		near(t, "the edited walkmesh", module.inRoom(1, module.Rooms[1].Walkmesh.Vertices[0]), first.inRoom(1, first.Rooms[1].Walkmesh.Vertices[0]))
		equal(t, "its edit is kept", module.Rooms[1].Walkmesh.Faces[0].Material >= bwm.Carpet, true)
		for _, point := range module.PTH.Points() {
			if 17*int(point[0])+23*int(point[1])+6000 < 0 {
				t.Fatalf("the path point %v has a negative slot", point)
			}
		}
		found := 0
		for _, o := range module.GIT.All() {
			if round := o.Int("Mine"); round > 0 {
				near(t, o.String(), module.inRoom(1, o.Pose().Position), want[fmt.Sprint(o.Kind, round)])
				found++
			}
		}
		equal(t, "placed objects", found, len(want))
		if last = module; step.moves {
			addObjects(module, moves)
		}
	}

	p.Output = t.TempDir()
	elsewhere := p.build()
	equal(t, "the shift of another copy", elsewhere.Result.Shift, last.Result.Shift)
	elsewhere.expect("area-shifted", 0)
	equal(t, "its objects", len(elsewhere.GIT.All()), len(last.GIT.All())+len(gamefile.ListedKinds()))
}

func TestFindingsOfAShiftedAreaAreInTheMapsCoordinates(t *testing.T) {
	k := newKit("one", 100)
	p := newProject(t, k)
	p.growSouthWest(k, 22)
	module, adrift := p.build(), geom.Vec3{50, 50, 0}
	edit(t, module.Result.Path, func(m *built) map[string][]byte {
		m.place(gamefile.Creature, "c_bantha", adrift.Add(module.Result.Shift.Vec3(0)))
		return nil
	})
	findings := must(build.Check(t.Context(), p.Options))
	findings = slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.At == nil || !strings.Contains(f.Subject, "c_bantha") })
	if len(findings) == 0 {
		t.Fatal("the creature off the floor is not found")
	}
	for _, f := range findings {
		near(t, f.ID, *f.At, adrift)
	}
}

func TestAModuleAloneRemembersItsShift(t *testing.T) {
	k := newKit("one", 100)
	p := newProject(t, k)
	p.Output = t.TempDir() // which leaves no project beside the map
	p.growSouthWest(k, 22)
	first := p.build()
	equal(t, "a first shift", first.expect("area-shifted", 1)[0].Severity, diag.Note)
	p.growSouthWest(k, 30)
	equal(t, "the shift of the next build", p.build().Result.Shift, first.Result.Shift)
	p.growSouthWest(k, 48)
	equal(t, "a shift that changes", p.build().expect("area-shifted", 1)[0].Severity, diag.Warning)
}
