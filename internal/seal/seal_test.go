package seal_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func arranged(t *testing.T, m *indoor.Map, kits *kit.Library) (*level.Level, *scene.Scene) {
	t.Helper()
	layout, findings, _ := indoor.Resolve(t.Context(), m, kits)
	if err := findings.Err(); err != nil {
		t.Fatal(err)
	}
	plan, _, _ := arrange.Level(t.Context(), layout, nil)
	world, _, _ := scene.Of(t.Context(), plan, nil)
	return plan, world
}

// leaks casts rays from the floor at a doorway, with no door in it. It returns
// how many got as far as the doorway, and those that are in the void just beyond.
// It knows nothing of apertures: a point is indoors if faces look at it from all sides.
func leaks(plan *level.Level, world *scene.Scene, d *level.Doorway, withPieces bool, random *rand.Rand) (cast int, leaked []geom.Ray) {
	var faces []scene.Face
	for face := range world.Near(geom.BoxOf(d.Position).Grown(12)) {
		in := face.Instance
		if (in.Room == d.Room.Row || d.Other != nil && in.Room == d.Other.Room.Row) && (in.Kind == scene.Room || withPieces && in.Kind == scene.Piece) {
			faces = append(faces, face)
		}
	}
	faceTree, out, right, up := scene.NewFaceTree(faces), geom.Toward(d.Heading), geom.Toward(d.Heading-90), geom.Vec3{0, 0, 1}
	isIndoors := func(p geom.Vec3) bool {
		return !slices.ContainsFunc([]geom.Vec3{up, up.Mul(-1), right, right.Mul(-1)}, func(direction geom.Vec3) bool {
			_, ok := faceTree.Cast(geom.Ray{Origin: p, Direction: direction}, 15, scene.Filter{FrontOnly: true})
			return !ok
		})
	}
	meetsRoom := func(ray geom.Ray) bool {
		_, ok := world.Cast(ray, 100, scene.Filter{FrontOnly: true, Skip: func(in *scene.Instance) bool { return in.Room != d.Other.Room.Row || in.Kind != scene.Room }})
		return ok
	}
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	for range 400 {
		spot, ok := plan.Floor.Under(d.Position.Sub(out.Mul(between(0.3, 4))).Add(right.Mul(between(-3, 3))).Add(up))
		if !ok || spot.Row != d.Room.Row {
			continue
		}
		eye := spot.At.Add(up.Mul(between(0.8, 2.2)))
		target := d.Position.Add(right.Mul(between(-1, 1) * (d.Width()/2 + 1))).Add(up.Mul(between(-0.1, 3.5)))
		ray := geom.Ray{Origin: eye, Direction: target.Sub(eye)}
		pace := 1 / ray.Direction.Dot(out) // of the ray, for each metre outwards
		// Just either side of the seam: farther in, published rooms have cracks of their own.
		before, beyond := 1-0.03*pace, 1+0.6*pace
		if d.Other != nil {
			beyond = 1 + (geom.Distance(d.Position, d.Other.Position)+0.03)*pace
		}
		if _, stopped := faceTree.Cast(ray, before, scene.Filter{}); stopped || !isIndoors(ray.At(before)) {
			continue
		}
		cast++
		if _, stopped := faceTree.Cast(ray, beyond, scene.Filter{FrontOnly: true}); stopped {
			continue
		}
		if hit, ok := faceTree.Cast(ray, 100, scene.Filter{}); ok && !hit.Front && hit.Instance.Kind == scene.Room && isVulkarCorner(hit.Triangle, d) {
			continue
		}
		if _, stopped := faceTree.Cast(ray, 100, scene.Filter{FrontOnly: true}); d.Other == nil || !stopped && !isIndoors(ray.At(beyond)) && !meetsRoom(ray) {
			leaked = append(leaked, ray)
		}
	}
	return cast, leaked
}

// isVulkarCorner reports whether a face is the one at the foot of the Vulkar door
// frame, 0.22 by 0.145 by 0.16 m, that faces the wrong way.
func isVulkarCorner(t geom.Triangle, d *level.Doorway) bool {
	return t.Box().Size().Len() < 0.4 && t.Box().Max[2] < d.Position[2]+0.2
}

func expectNoLeaks(t *testing.T, m *indoor.Map, kits *kit.Library) {
	plan, world := arranged(t, m, kits)
	random, total := rand.New(rand.NewPCG(3, 3)), 0
	var leaky []string
	for d := range plan.Doorways() {
		cast, leaked := leaks(plan, world, d, true, random)
		total += cast
		for _, ray := range leaked {
			leaky = append(leaky, fmt.Sprintf("%v: %.3f", d, ray))
		}
	}
	t.Logf("%d of %d rays leak", len(leaky), total)
	if len(leaky) > 0 || total == 0 {
		t.Errorf("%d of %d rays leak:\n%s", len(leaky), total, strings.Join(leaky, "\n"))
	}
}

// shuffled joins doorways of the kits in random pairs, each pair far from the others.
func shuffled(pairs int, kits ...*kit.Kit) *indoor.Map {
	type end struct {
		component *kit.Component
		doorway   *kit.Doorway
	}
	var ends []end
	for _, k := range kits {
		for _, c := range k.Components {
			doorways, _ := c.Doorways()
			for i := range doorways {
				ends = append(ends, end{c, &doorways[i]})
			}
		}
	}
	m, random := indoor.New("shuffled", ""), rand.New(rand.NewPCG(5, 5))
	for i := range min(pairs, 2*len(ends)) {
		a, b := ends[i%len(ends)], ends[random.IntN(len(ends))]
		at, heading := geom.Vec3{300 * float64(i%8), 300 * float64(i/8), 0}, float64(random.IntN(360))
		m.Add(a.component, indoor.Attach(a.doorway, random.IntN(2) == 0, at, heading))
		// Every third joint is as far apart as a joint may be.
		m.Add(b.component, indoor.Attach(b.doorway, random.IntN(2) == 0, at.Add(geom.Vec3{0.06, 0.06, 0.02}.Mul(float64(i%3/2))), heading+180))
	}
	return m
}

func TestReportNoHolesRoundADoor(t *testing.T) {
	kits, _ := kit.Open(t.Context(), demotest.Kits(t, demotest.Game(t, res.K1)))
	outpost, _ := kits.Kit(demo.Outpost)
	m := shuffled(16, outpost)
	expectNoLeaks(t, m, kits)

	// The same rays must find the holes that the pieces close.
	plan, world := arranged(t, m, kits)
	leaky := map[bool]int{}
	for d := range plan.Doorways() {
		if _, leaked := leaks(plan, world, d, false, rand.New(rand.NewPCG(3, 3))); len(leaked) > 0 {
			leaky[d.Other != nil]++
		}
	}
	if leaky[true] == 0 || leaky[false] == 0 {
		t.Errorf("without pieces %d joints and %d unused doorways leak", leaky[true], leaky[false])
	}
}

func TestNoLeaksInTheTestMaps(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	paths, _ := filepath.Glob(filepath.Join(corpus.Shared(t, "maps"), "*.indoor"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			m, err := indoor.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			expectNoLeaks(t, m, kits)
		})
	}
}

func TestNoLeaksBetweenShuffledRooms(t *testing.T) {
	var kits []*kit.Kit
	for _, name := range []string{"k1/tar_m10aa", "k1/end_m01aa", "k1/tar_m09aa", "k1/danm13", "k1/stunt_50a", "k2/151har"} {
		folder, module, _ := strings.Cut(name, "/")
		inst, err := game.Open(corpus.Path(t, folder))
		if err != nil {
			t.Fatal(err)
		}
		k, _, err := extract.Kit(t.Context(), demotest.Module(t, inst, module), extract.Options{})
		if err != nil {
			t.Fatal(err)
		}
		kits = append(kits, k)
	}
	library := kit.NewLibrary(kits...)
	for _, k := range kits {
		t.Run(k.ID, func(t *testing.T) { t.Parallel(); expectNoLeaks(t, shuffled(30, k), library) })
	}
	t.Run("mixed", func(t *testing.T) { t.Parallel(); expectNoLeaks(t, shuffled(110, kits...), library) })
}

func TestWallWithoutADoorHasTheRoomsRelief(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	m := indoor.New("walls", "")
	for _, k := range kits.Kits() {
		for _, c := range k.Components[:min(4, len(k.Components))] {
			m.Add(c, geom.Placement{Position: geom.Vec3{300 * float64(len(m.Rooms))}, FlipX: len(m.Rooms)%2 == 0})
			for hook := range c.Hooks {
				m.Rooms[len(m.Rooms)-1].SetDoorway(indoor.DoorwaySetting{Hook: hook, NoDoor: true})
			}
		}
	}
	expectNoLeaks(t, m, kits)

	plan, world := arranged(t, m, kits)
	row := slices.IndexFunc(m.Rooms, func(r indoor.Room) bool { return r.Kit == "endarspire" && r.Component == "hallway_1" })
	d, depths := plan.Rooms[row].Doorways[0], []float64{}
	for z := 0.5; z < 2.2; z += 0.1 {
		ray := geom.Ray{Origin: d.Position.Add(geom.Vec3{0, 0, z}).Sub(geom.Toward(d.Heading)), Direction: geom.Toward(d.Heading)}
		hit, _ := world.Cast(ray, 2, scene.Filter{FrontOnly: true})
		depths = append(depths, hit.Distance-1)
	}
	if slices.Min(depths) < -0.01 || slices.Max(depths)-slices.Min(depths) < 0.05 {
		t.Errorf("the wall is flat, or stands on the floor: it lies %.2f m behind the seam", depths)
	}
}

func TestPaddingStaysInItsOwnKit(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	sith, _ := kits.Kit("sithbase")
	enclave, _ := kits.Kit("enclavesurface")
	// The same Enclave room, as a kit that holds both would have it.
	wide := enclave.Components[0]
	for _, ext := range []string{".mdl", ".mdx", ".wok"} {
		file, _ := enclave.File(kit.Root, wide.ID+ext)
		sith.Put(kit.Root, "wide"+ext, file.Data)
	}
	adopted := &kit.Component{ID: "wide", Hooks: wide.Hooks}
	sith.AddComponent(adopted)
	for other, want := range map[*kit.Component][]string{wide: nil, adopted: {"side_door0_size800"}} {
		m := indoor.New("padded", "")
		for i, c := range []*kit.Component{sith.Components[0], other} {
			doorways, _ := c.Doorways()
			m.Add(c, indoor.Attach(&doorways[0], false, geom.Vec3{}, 90+180*float64(i)))
		}
		plan, _ := arranged(t, m, kits)
		var padding []string
		for _, row := range plan.Rooms {
			if row.Kind == scene.Piece && strings.HasPrefix(row.Model.Name, "side_") && row.Owner == 1 {
				padding = append(padding, row.Model.Name)
				// Padding is seen from +Y, and the wider room lies towards -Y.
				if facing := row.Placement.Heading(90); geom.Round(facing, 2) != 270 {
					t.Errorf("%s faces %v", row.Model.Name, facing)
				}
			}
		}
		if !slices.Equal(padding, want) {
			t.Errorf("a 4.5 m doorway meets a 7.3 m one of %s, and gets %v", other, padding)
		}
	}
}

func TestADoorwayWithoutAHookIsWalledUp(t *testing.T) {
	kits, _ := kit.Open(t.Context(), demotest.Kits(t, demotest.Game(t, res.K1)))
	for _, c := range kits.Kits()[0].Components {
		hook := c.Hooks[0].Position()
		c.Hooks = nil
		m := indoor.New("hookless", "")
		m.Add(c, geom.Placement{})
		_, world := arranged(t, m, kits)
		tried := false
		for heading := 0.0; heading < 360; heading += 90 {
			from := hook.Sub(geom.Toward(heading).Mul(0.6)).Add(geom.Vec3{0.1, 0.1, 1.5})
			_, indoors := world.Cast(geom.Ray{Origin: from, Direction: geom.Vec3{0, 0, -1}}, 2, scene.Filter{FrontOnly: true})
			if _, stopped := world.Cast(geom.Ray{Origin: from, Direction: geom.Toward(heading)}, 100, scene.Filter{FrontOnly: true}); indoors && !stopped {
				t.Errorf("%s is open to the void at %v", c, hook)
			}
			tried = tried || indoors
		}
		if !tried {
			t.Errorf("no ray started on the floor of %s", c)
		}
	}
}
