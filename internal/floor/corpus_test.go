package floor_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

var tracksOf = kit.Derive(func(c *kit.Component) (*floor.RoomPaths, error) {
	mesh, err := c.Walkmesh()
	return floor.NewRoomPaths(mesh), err
})

// A site is a map with its rooms joined.
type site struct {
	layout *indoor.Layout
	meshes []*bwm.Mesh
	tracks []floor.PlacedPaths
	seams  []floor.Seam
}

func layoutOf(t testing.TB, kits *kit.Library, path string) *indoor.Layout {
	m, err := indoor.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	layout, findings, err := indoor.Resolve(t.Context(), m, kits)
	if err != nil || len(findings) > 0 {
		t.Fatal(err, findings)
	}
	return layout
}

func joined(layout *indoor.Layout) site {
	s := site{layout: layout}
	for _, room := range layout.Rooms {
		tracks, _ := tracksOf(room.Component)
		s.meshes = append(s.meshes, room.Walkmesh())
		s.tracks = append(s.tracks, floor.PlacedPaths{RoomPaths: tracks, Placement: room.Placement})
	}
	side := func(d *indoor.Doorway) floor.Side {
		return floor.Side{Mesh: s.meshes[d.Room.Index], Row: d.Room.Index, Edges: d.Edges(), Span: d.Span}
	}
	var joints []floor.Joint
	for _, j := range layout.Joints {
		joints = append(joints, floor.Joint{A: side(j.A), B: side(j.B), At: j.A.Position})
	}
	for _, d := range layout.Open() {
		joints = append(joints, floor.Joint{A: side(d), At: d.Position})
	}
	s.seams = floor.Join(joints...)
	for _, mesh := range s.meshes {
		floor.WallOffUpright(mesh)
	}
	return s
}

func (s site) checkWelded(t *testing.T) {
	for row, mesh := range s.meshes {
		for _, run := range mesh.Runs() {
			for _, edge := range run.Edges {
				if !hasTwin(s.meshes[run.Link], row, mesh.Edge(edge)) {
					t.Errorf("%v: the seam at %v is not welded", s.layout.Rooms[row], mesh.Edge(edge))
				}
			}
		}
	}
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func publishedKits(t testing.TB) *kit.Library {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	return kits
}

func realMeshes(t testing.TB) map[string]*bwm.Mesh {
	meshes := map[string]*bwm.Mesh{}
	for _, path := range append(corpus.Glob(t, "kits/*/*.wok"), corpus.Glob(t, "samples/wok/*")...) {
		mesh, err := bwm.Decode(corpus.Read(t, path))
		if err != nil {
			t.Fatal(err)
		}
		if mesh.Walkable > 0 {
			meshes[filepath.Base(filepath.Dir(path))+"/"+stem(path)] = mesh
		}
	}
	return meshes
}

func TestEveryMapIsOneFloorWithPathsToEveryRoom(t *testing.T) {
	kits := publishedKits(t)
	paths, _ := filepath.Glob(corpus.Shared(t, "maps") + "/*.indoor")
	for _, path := range paths {
		t.Run(stem(path), func(t *testing.T) {
			s := joined(layoutOf(t, kits, path))
			for i, joint := range s.layout.Joints {
				if want := min(joint.A.Width(), joint.B.Width()); math.Abs(s.seams[i].Width-want) > 0.15 {
					t.Errorf("%v is linked over %.2f m of %.2f", joint.A, s.seams[i].Width, want)
				}
			}
			checkLinks(t, s.meshes)
			f := floor.New(s.meshes)
			s.checkWelded(t)
			entry := spotAt(t, f, geom.Vec3{})
			reach := reachFrom(t, f, entry, floor.Radius)
			for row := range f.Rows() {
				if spot, ok := f.Standing(row); !ok || !reach.Contains(spot) {
					t.Errorf("%v cannot be reached", s.layout.Rooms[row])
				}
			}
			g := f.Paths(entry, s.tracks)
			if v := newJudge(f).checkPaths(t, entry, g); v.scrapes > 0 || v.blind > 0 || v.places == 0 {
				t.Errorf("%+v", v)
			}
		})
	}
}

// TestEveryPublishedDoorwayJoins joins each to its own mirror image, and to a narrow and a wide one.
func TestEveryPublishedDoorwayJoins(t *testing.T) {
	type end struct {
		component *kit.Component
		doorway   kit.Doorway
	}
	var ends []end
	for _, k := range publishedKits(t).Kits() {
		for _, c := range k.Components {
			doorways, err := c.Doorways()
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range doorways {
				ends = append(ends, end{c, d})
			}
		}
	}
	byWidth := func(a, b end) int { return cmp.Compare(a.doorway.Width(), b.doorway.Width()) }
	for _, a := range ends {
		for _, b := range []end{a, slices.MinFunc(ends, byWidth), slices.MaxFunc(ends, byWidth)} {
			t.Run(fmt.Sprint(a.component, a.doorway.Hook, " to ", b.component), func(t *testing.T) {
				var sides [2]floor.Side
				var tracks []floor.PlacedPaths
				for row, p := range [2]geom.Placement{{}, indoor.Attach(&b.doorway, true, a.doorway.Position, a.doorway.Heading)} {
					e := [2]end{a, b}[row]
					mesh, _ := e.component.Walkmesh()
					sides[row] = placed(floor.Side{Mesh: mesh, Edges: e.doorway.Edges}, row, p)
					sides[row].Mesh.ClearLinks()
					own, _ := tracksOf(e.component)
					tracks = append(tracks, floor.PlacedPaths{RoomPaths: own, Placement: p})
				}
				seam := floor.Join(floor.Joint{A: sides[0], B: sides[1], At: a.doorway.Position})[0]
				if seam.Width < 3.2 || seam.Span.Distance(a.doorway.Position) > 0.15 {
					t.Errorf("the seam is %+v for a hook at %v", seam, a.doorway.Position)
				}
				meshes := []*bwm.Mesh{sides[0].Mesh, sides[1].Mesh}
				checkLinks(t, meshes)
				f := floor.New(meshes)
				from, _ := f.Standing(0)
				to, _ := f.Standing(1)
				if !reachFrom(t, f, from, floor.Radius).Contains(to) {
					t.Error("a walker cannot get from the one room to the other")
				}
				if g := f.Paths(from, tracks); !slices.ContainsFunc(g.Points, func(p geom.Vec3) bool { return f.Sees(to, floor.Spot{At: p}) }) {
					t.Error("the paths do not lead into the other room")
				}
			})
		}
	}
}

func TestPathsInEveryRealRoom(t *testing.T) {
	for name, mesh := range realMeshes(t) {
		t.Run(name, func(t *testing.T) {
			f := alone(mesh)
			entry, _ := f.Standing(0)
			if f.Clearance(entry, 1) < floor.Radius {
				t.Fatalf("stands at %v, against a wall", entry.At)
			}
			if v := newJudge(f).checkPaths(t, entry, f.Paths(entry, nil)); v.blind > 0 || v.scrapes > 0 {
				t.Errorf("%+v", v)
			}
		})
	}
}

// forEachModule runs a test on each module of the corpus's two games.
func forEachModule(t *testing.T, test func(*testing.T, *gamefile.Area, []*bwm.Mesh)) {
	for dir, names := range map[string][]string{
		"k1": {"tar_m10aa", "end_m01aa", "tar_m09aa", "danm13", "STUNT_50a", "tar_m02af"},
		"k2": {"151HAR", "904MAL"},
	} {
		inst, err := game.Open(corpus.Path(t, dir))
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			t.Run(name, func(t *testing.T) {
				module, err := game.OpenModule(inst, name)
				if err != nil {
					t.Fatal(err)
				}
				a, _, err := level.Load(t.Context(), module)
				if err != nil {
					t.Fatal(err)
				}
				meshes := make([]*bwm.Mesh, len(a.Rooms))
				for row, room := range a.Rooms {
					meshes[row] = room.Walkmesh // some are absent on purpose
				}
				test(t, a.Files, meshes)
			})
		}
	}
}

// jointsOf returns the pairs of doorways that a module's own links make.
func jointsOf(meshes []*bwm.Mesh) []floor.Joint {
	var joints []floor.Joint
	for row, mesh := range meshes {
		if mesh == nil {
			continue
		}
		for _, run := range mesh.Runs() {
			if run.Link < row || meshes[run.Link] == nil {
				continue
			}
			other, middle := meshes[run.Link], mesh.Middle(run.Edges)
			for _, back := range other.Runs() {
				if back.Link == row && geom.Distance(middle, other.Middle(back.Edges)) < 1 {
					joints = append(joints, floor.Joint{A: floor.Side{Mesh: mesh, Row: row, Edges: run.Edges},
						B: floor.Side{Mesh: other, Row: run.Link, Edges: back.Edges}, At: middle})
				}
			}
		}
	}
	return joints
}

func TestAWalkerPassesEveryDoorwayOfTheGames(t *testing.T) {
	forEachModule(t, func(t *testing.T, _ *gamefile.Area, meshes []*bwm.Mesh) {
		f := floor.New(meshes)
		for _, j := range jointsOf(meshes) {
			a, _ := f.Standing(j.A.Row)
			b, _ := f.Standing(j.B.Row)
			if !reachFrom(t, f, a, floor.Radius).Contains(b) || !reachFrom(t, f, b, floor.Radius).Contains(a) {
				t.Errorf("no way between rooms %d and %d", j.A.Row, j.B.Row)
			}
		}
	})
}

func TestRejoiningAModuleOnlyWeldsItsSeams(t *testing.T) {
	forEachModule(t, func(t *testing.T, _ *gamefile.Area, own []*bwm.Mesh) {
		meshes := make([]*bwm.Mesh, len(own))
		for row, mesh := range own {
			meshes[row] = cmp.Or(mesh, &bwm.Mesh{}).Clone()
		}
		joints := jointsOf(meshes)
		for _, mesh := range meshes {
			mesh.ClearLinks()
		}
		for i, seam := range floor.Join(joints...) {
			if seam.Width < 3 {
				t.Errorf("rooms %d and %d: %+v", joints[i].A.Row, joints[i].B.Row, seam)
			}
		}
		checkLinks(t, meshes)
		before := floor.New(own)
		for row, mesh := range meshes {
			for i, was := range before.Mesh(row).Vertices {
				if now := mesh.Vertices[i]; now != was && (geom.Distance(was, now) > indoor.JoinDistance || !isLoose(before, row, was)) {
					t.Errorf("room %d: %v moved to %v", row, was, now)
				}
			}
		}
	})
}

// isLoose reports whether a vertex is on a link, and the room behind has none at the same place.
func isLoose(f *floor.Floor, row int, vertex geom.Vec3) bool {
	return slices.ContainsFunc(f.Mesh(row).Runs(), func(run bwm.Run) bool {
		return f.Mesh(row).Distance(run.Edges, vertex) < 1e-9 &&
			!slices.ContainsFunc(f.Mesh(run.Link).Vertices, func(v geom.Vec3) bool { return geom.Flat(v) == geom.Flat(vertex) })
	})
}

func TestPathsAreAboutAsSparseAsTheGames(t *testing.T) {
	forEachModule(t, func(t *testing.T, a *gamefile.Area, meshes []*bwm.Mesh) {
		f, theirs, ours := floor.New(meshes), 0, map[geom.Vec3]bool{}
		for _, p := range a.PTH.Points() {
			if _, ok := f.Under(p); ok {
				theirs++
			}
		}
		var lengths []float64
		for row := range f.Rows() {
			if entry, ok := f.Standing(row); ok {
				g := f.Paths(entry, nil)
				if !ours[g.Points[0]] {
					newJudge(f).checkPaths(t, entry, g)
					for _, link := range g.Links {
						lengths = append(lengths, geom.Distance(g.Points[link[0]], g.Points[link[1]]))
					}
				}
				for _, p := range g.Points {
					ours[p] = true
				}
			}
		}
		slices.Sort(lengths)
		median := lengths[len(lengths)/2]
		t.Logf("%d points against %d; median link %.1f m", len(ours), theirs, median)
		if theirs > 0 && (len(ours) > theirs*3/2 || median < 3 || median > 15) {
			t.Error("the paths are not as sparse as the game's")
		}
	})
}

func BenchmarkTracksOfAllComponents(b *testing.B) {
	meshes := realMeshes(b)
	maps.DeleteFunc(meshes, func(name string, _ *bwm.Mesh) bool { return strings.HasPrefix(name, "wok/") })
	for b.Loop() {
		for _, mesh := range meshes {
			floor.NewRoomPaths(mesh)
		}
	}
}

func Benchmark250Rooms(b *testing.B) {
	layout := layoutOf(b, publishedKits(b), corpus.Shared(b, "maps", "huge.indoor"))
	s := joined(layout)
	entry, _ := floor.New(s.meshes).Standing(0)
	for _, job := range []struct {
		name string
		run  func(*floor.Floor)
	}{
		{"join", func(*floor.Floor) { joined(layout) }},
		{"paths", func(f *floor.Floor) { f.Paths(entry, s.tracks) }},
		{"reach", func(f *floor.Floor) { _, _ = f.Reach(b.Context(), entry, floor.Radius) }},
		{"islands", func(f *floor.Floor) { f.Islands() }},
		{"minimap", func(f *floor.Floor) { minimap.Draw(f, nil, res.K1) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				job.run(floor.New(s.meshes))
			}
		})
	}
}
