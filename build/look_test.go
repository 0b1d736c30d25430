package build_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/look"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// rgb returns the colour of a texture's first pixel.
func (b *built) rgb(name string) [3]byte {
	b.t.Helper()
	found, ok := texture.Find(b.own, name)
	if !ok {
		b.t.Fatalf("the module lacks the texture %q", name)
	}
	pixel := must(found.Look(0)).Image.Pix
	return [3]byte{pixel[2], pixel[1], pixel[0]}
}

func (b *built) lightOf(row int) geom.Vec3 {
	nodes := must(b.Rooms[row].Model.Load()).Nodes
	return nodes[slices.IndexFunc(nodes, func(n mdl.Node) bool { return n.Light != nil })].Light.Color
}

func TestTintChangesOneCopyOfARoom(t *testing.T) {
	k := newKit("one", 199)
	addRoom(k, "lit", design{cells: hall.cells, change: func(s *mdl.Spec) {
		s.Lights = []mdl.LightSpec{{Position: geom.Vec3{2, 6, 2}, Light: mdl.Light{Color: geom.Vec3{1, 1, 0.5}, Radius: 8, Multiplier: 1}}}
	}})
	p, lit := newProject(t, k), must(k.Component("lit"))
	p.Map.Add(lit, geom.Placement{})
	p.attach(lit)
	p.Map.Rooms[1].Extra.Look.Tint = &indoor.Color{1, 0.5, 0.25}
	b := p.build()
	equal(t, "the other copy's lightmap", b.rgb(b.shell(0).Lightmap), [3]byte{200, 200, 200})
	equal(t, "the tinted lightmap", b.rgb(b.shell(1).Lightmap), [3]byte{200, 100, 50})
	near(t, "the other copy's light", b.lightOf(0), geom.Vec3{1, 1, 0.5})
	near(t, "the tinted light", b.lightOf(1), geom.Vec3{1, 0.5, 0.125})
	equal(t, "the TXI", string(b.file(b.shell(1).Lightmap+".txi")), "islightmap 1\r\n")

	p.Map.Settings.Look.Tint = &indoor.Color{0.1, 0.1, 2}
	b = p.build()
	equal(t, "the map's tint", b.rgb(b.shell(0).Lightmap), [3]byte{20, 20, 255})
	equal(t, "a room's tint over the map's", b.rgb(b.shell(1).Lightmap), [3]byte{200, 100, 50})
}

func TestReplacedTexturesReachOnlyTheirRooms(t *testing.T) {
	one, two := newKit("one", 100), newKit("two", 30)
	one.Put(kit.Textures, "plain.tga", flat(60))
	p := halls(t, 4, one)
	p.Kits = kit.NewLibrary(one, two)
	// The file has the name of the texture, under which it would reach every room.
	writeFile(t, filepath.Join(p.Map.ProjectDir(), "Wall.png"), texture.PNG(flatImage(7).NRGBA()))
	writeFile(t, filepath.Join(p.Map.ProjectDir(), "wall.txi"), []byte("envmaptexture plain\n"))
	for i, replacement := range []string{"wall.PNG", "two/wall", "Plain"} {
		p.Map.Rooms[i+1].Extra.Look.Textures = map[string]string{"WALL": replacement}
	}
	b := p.build()
	for row, shade := range []byte{100, 7, 30, 60} {
		equal(t, "a room's texture", b.rgb(b.shell(row).Texture)[0], shade)
	}
	equal(t, "a file under the texture's own name", len(b.file("wall.tga")), 0)
	equal(t, "the file's TXI", string(b.file(b.shell(1).Texture+".txi")), "envmaptexture "+b.shell(3).Texture+"\n")
	b.expect("stale-look", 0)
	corpus.Modcheck(t, b.Result.Path)
}

func TestTextureThatIsReplacedEverywhereIsLeftOut(t *testing.T) {
	one, two := newKit("one", 100), newKit("two", 30)
	p := halls(t, 1, one)
	p.Kits = kit.NewLibrary(one, two)
	p.Map.Settings.Look.Textures = must(look.Restyle(t.Context(), one.Components, two))
	b := p.build()
	for _, e := range b.own.Entries() {
		if e.Type == res.TGA && b.rgb(e.Name) == [3]byte{100, 100, 100} {
			t.Errorf("the module still has the old texture, as %s", e.ID)
		}
	}
	equal(t, "the texture", b.rgb(b.shell(0).Texture)[0], 30)
}

func TestRestyleTakesAWallForAWall(t *testing.T) {
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	hall := must(must(kits.Kit("enclavesurface")).Component("hall_1"))
	// By area alone, the main wall would get pipes, a grille or trim.
	for like, want := range map[string]string{"blackvulkar": "lts_logwal", "endarspire": "lhr_wall", "sithbase": "lsi_wall02"} {
		textures := must(look.Restyle(t.Context(), []*kit.Component{hall}, must(kits.Kit(like))))
		if got := textures["lda_wall02"]; !strings.HasPrefix(got, like+"/"+want) {
			t.Errorf("the wall has become %s", got)
		}
	}
}

func TestAnotherKitsTextureThatIsLeftToTheGameHasTheGamesName(t *testing.T) {
	options := corpusOptions(t, corpus.Shared(t, "maps", "small.indoor"), "k1")
	p := &project{t, options}
	p.Slim = true
	p.Map.Settings.Look.Textures = must(look.Restyle(t.Context(), indoor.Components(p.layout().Rooms), must(p.Kits.Kit("sithbase"))))
	b, leftToGame := p.build(), 0
	for _, room := range b.Rooms {
		for _, named := range must(room.Model.Load()).Textures() {
			_, found := texture.Find(res.Chain{b.own, p.Game}, named.Name)
			if named.Drawn && !found {
				t.Errorf("%s names %s, which is nowhere", room.Name, named.Name)
			} else if strings.HasPrefix(named.Name, "lsi_") {
				leftToGame++
			}
		}
	}
	if leftToGame == 0 {
		t.Error("no texture of the other kit was left to the game")
	}
}

func TestBadLooksAreNamed(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	writeFile(t, filepath.Join(p.Map.ProjectDir(), "cut.png"), texture.PNG(flatImage(7).NRGBA())[:20])
	writeFile(t, filepath.Join(filepath.Dir(p.Map.Path), "outside.png"), texture.PNG(flatImage(7).NRGBA()))
	for _, replacement := range []string{"absent.png", "cut.png", "../outside.png", "nokit/wall", "one/absent", "a_name_of_too_many_letters"} {
		p.Map.Rooms[0].Extra.Look.Textures = map[string]string{"wall": replacement}
		if _, findings := p.plan(); len(ofKind(findings, "bad-look")) != 1 {
			t.Errorf("%s: got %v", replacement, findings)
		}
	}
	p.Map.Rooms[0].Extra.Look = indoor.Look{Tint: &indoor.Color{255, 0, 0}}
	_, findings := p.plan()
	equal(t, "findings of a tint in bytes", len(ofKind(findings, "bad-look")), 1)
	p.Map.Rooms[0].Extra.Look = indoor.Look{Textures: map[string]string{"wal": "one/wall"}, Hide: []string{"shel"}}
	_, findings = p.plan()
	equal(t, "findings of misspelt names", len(ofKind(findings, "stale-look")), 2)
}

// withCrates gives a hall a crate that stands free and one against its west wall, and keeps its walkmesh off them.
func withCrates(s *mdl.Spec) {
	square := func(x0, y0, x1, y1 float64) mesh.Outline { return mesh.Outline{{x0, y0}, {x0, y1}, {x1, y1}, {x1, y0}} }
	var ground mesh.Walkmesh
	rim := mesh.Outline{{0, 0}, {4, 0}, {4, 12}, {0, 12}, {0, 9.2}, {1.2, 9.2}, {1.2, 7.8}, {0, 7.8}}
	for _, t := range must(mesh.Triangulate(rim, square(1.3, 3.3, 2.7, 4.7))) {
		ground.Add(bwm.Stone, t[:]...)
	}
	for name, foot := range map[string]mesh.Outline{"Free": square(1.5, 3.5, 2.5, 4.5), "Side": square(0, 8, 1, 9), "Vase": square(1.9, 3.9, 2.1, 4.1)} {
		crate, up := mdl.MeshSpec{Name: name, Texture: "wall"}, geom.Vec3{0, 0, 1}
		for i := range foot {
			edge := foot.Edge(i)
			quad(&crate, edge.B, edge.A, edge.A.Add(up), edge.B.Add(up))
			ground.Wall(edge.A, edge.B, 1)
		}
		s.Meshes = append(s.Meshes, crate)
	}
	s.Collision = ground.Mesh()
}

func TestHiddenPropOpensItsFloorIfAsked(t *testing.T) {
	k := newKit("one", 100)
	p, room := newProject(t, k), addRoom(k, "store", design{cells: hall.cells, change: withCrates})
	p.Map.Add(room, geom.Placement{})
	for _, l := range []indoor.Look{
		{Hide: []string{"free", "side"}},
		{Hide: []string{"free", "side"}, OpenFloor: []string{"free", "side"}}, // the vase is still there
		{Hide: []string{"free", "vase"}, OpenFloor: []string{"free"}},
	} {
		p.attach(room)
		p.Map.Rooms[len(p.Map.Rooms)-1].Extra.Look = l
	}
	b := p.build()
	for row, want := range []struct {
		drawn      int
		free, side bool
	}{{4, false, false}, {2, false, false}, {2, false, true}, {2, true, false}} {
		drawn := slices.DeleteFunc(slices.Collect(must(b.Rooms[row].Model.Load()).Meshes()), func(m *mdl.Mesh) bool { return !m.Drawn })
		equal(t, "drawn meshes", len(drawn), want.drawn)
		walkable := func(x, y float64) bool {
			spot, ok := b.floor().Under(b.Rooms[row].Placement.Point(geom.Vec3{x, y, 0.1}))
			return ok && b.floor().Fits(spot, 0.4)
		}
		equal(t, "the free crate's place is walkable", walkable(2, 4), want.free)
		equal(t, "the other's place is walkable", walkable(0.7, 8.5), want.side)
	}
	equal(t, "the room whose floor stays shut", b.expect("floor-not-opened", 1)[0].Rooms[0], 2)
	corpus.Modcheck(t, b.Result.Path)
}

func TestRoomWithoutDrawnFloorIsToldOfAndGetsOne(t *testing.T) {
	k := newKit("one", 100)
	p := newProject(t, k)
	p.Map.Add(addRoom(k, "bare", design{cells: hall.cells, change: func(s *mdl.Spec) {
		shell := &s.Meshes[0]
		shell.Faces = slices.DeleteFunc(shell.Faces, func(f mdl.Face) bool {
			return !slices.ContainsFunc(f.Vertices[:], func(v int) bool { return shell.Vertices[v].Position[2] > 0 })
		})
	}}), geom.Placement{Rotation: 37, FlipX: true})
	p.build().expect("room-without-floor", 1)
	p.Map.Rooms[0].Extra.Look.AddFloor = true
	b := p.build()
	b.expect("room-without-floor", 0)
	corpus.Modcheck(t, b.Result.Path)
}
