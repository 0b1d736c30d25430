package gamefile_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func TestMove(t *testing.T) {
	ifo, are, git := gamefile.NewIFO("a"), gamefile.NewARE(res.K1, "a", nil), gamefile.NewGIT()
	pth, at := gamefile.NewPTH([]geom.Vec3{{1, 2}}, nil), geom.Vec3{1, 2, 3}
	ifo.SetEntry(geom.Pose{Position: at})
	are.SetMinimap(gamefile.NewMinimap(res.K1, at.Vec2(), 1))
	for _, kind := range gamefile.ListedKinds() {
		git.Add(gamefile.NewObject(res.K1, kind, "thing", geom.Pose{Position: at}))
	}
	encounter, spawn := git.Objects(gamefile.Encounter)[0], &gff.Struct{ID: 2}
	encounter.SetOutline([]geom.Vec3{at})
	spawn.Set("X", gff.Float(1))
	spawn.Set("Y", gff.Float(2))
	encounter.Append("SpawnPointList", spawn)
	pixel, before := are.Minimap().Pixel(res.K1, at), git.Encode()

	gamefile.Move(geom.Vec2{300, 100}, ifo.File, are.File, git.File, pth.File)
	want := geom.Vec3{301, 102, 3}
	for _, o := range git.All() {
		same(t, o.Pose().Position, want)
	}
	same(t, []geom.Vec3{ifo.Entry().Position, encounter.Outline()[0], {spawn.Float("X"), spawn.Float("Y"), 3}}, []geom.Vec3{want, want, want})
	same(t, pth.Points(), []geom.Vec3{geom.Flat(want)})
	same(t, are.Minimap().Pixel(res.K1, want), pixel)

	gamefile.Move(geom.Vec2{-300, -100}, git.File)
	same(t, git.Encode(), before)
}

func TestFitRooms(t *testing.T) {
	rows := []gamefile.LayoutRow{{Name: "a", HasFloor: true}, {Name: "b", HasFloor: true}, {Name: "wall"}, {Name: "c", HasFloor: true}, {Name: "sky"}}
	fitted := func(game res.Game, label string, value gff.Value, names ...string) []string {
		are := gamefile.NewARE(game, "area", names)
		are.Root.List("Rooms")[0].Set(label, value)
		are.FitRooms(game, rows)
		return are.Rooms()
	}
	for _, game := range []res.Game{res.K1, res.K2} {
		same(t, fitted(game, "EnvAudio", gff.Int(0), "a", "b", "c"), []string(nil))
		same(t, fitted(game, "EnvAudio", gff.Int(7), "gone", "a"), []string(nil))
	}
	same(t, fitted(res.K1, "EnvAudio", gff.Int(7), "B", "a", "c"), []string{"b"})
	same(t, fitted(res.K1, "AmbientScale", gff.Float(0), "c", "a"), []string{"c"})
	same(t, fitted(res.K2, "DisableWeather", gff.Byte(1), "b"), []string{"a", "b", "wall", "c"})
	same(t, fitted(res.K2, "EnvAudio", gff.Int(7), "sky"), []string{"a", "b", "wall", "c", "sky"})
	same(t, gamefile.NewARE(res.K1, "area", []string{"a", "hall"}).RoomListSize(), 12+1+12+4)
}

func TestMoved(t *testing.T) {
	moved := func(kind res.Type, content []byte) []byte {
		after, err := gamefile.Moved(res.Entry{ID: res.NewID("a", kind), Data: res.Memory(content)}, geom.Vec2{300, 100}).Bytes()
		if err != nil {
			t.Fatal(err)
		}
		return after
	}
	layoutAt := func(at geom.Vec3) []byte {
		return (&lyt.Layout{Rooms: []lyt.Room{{Name: "r", Position: at}}, DoorHooks: []lyt.DoorHook{{Room: "r", Name: "d", Position: at}}}).Encode()
	}
	floorAt := func(at geom.Vec3) []byte {
		return bwm.New([]geom.Triangle{{at, at.Add(geom.Vec3{1, 0, 0}), at.Add(geom.Vec3{0, 1, 1})}}, []bwm.Material{bwm.Stone}).Encode()
	}
	from, to := geom.Vec3{1, 2, 3}, geom.Vec3{301, 102, 3}
	same(t, moved(res.LYT, layoutAt(from)), layoutAt(to))
	same(t, moved(res.WOK, floorAt(from)), floorAt(to))
	same(t, moved(res.PTH, gamefile.NewPTH([]geom.Vec3{from}, nil).Encode()), gamefile.NewPTH([]geom.Vec3{to}, nil).Encode())
	same(t, moved(res.PWK, floorAt(from)), floorAt(from))
}
