package build_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestAFullModuleBuildsAndAFullerOneIsRefused(t *testing.T) {
	k := newKit("one", 100)
	p := halls(t, 1, k)
	for i := range erf.MaxEntries - len(p.build().own.Entries()) {
		k.Put(kit.Always, fmt.Sprint(i, ".txt"), res.Memory(nil))
	}
	p.Output = t.TempDir()
	equal(t, "resources", len(p.build().own.Entries()), erf.MaxEntries)

	k.Put(kit.Always, "straw.txt", res.Memory(nil))
	p.Output = t.TempDir()
	p.refuse("module-too-large")
}

// vast is content that only claims a size.
type vast struct{ res.Data }

func (vast) Size() (int64, error)             { return 1 << 31, nil }
func (vast) WriteTo(io.Writer) (int64, error) { panic("it must be refused before it is written") }

func TestModuleOverTwoGigabytesIsRefusedAtOnce(t *testing.T) {
	k := newKit("one", 100)
	k.Put(kit.Always, "film.bik", vast{})
	p := halls(t, 1, k)
	p.refuse("module-too-large")
	_, _, err := build.Compile(t.Context(), p.Options)
	equal(t, "compiling fails too", err != nil, true)
}

func TestOnlyRoomsWithSettingsAreListed(t *testing.T) {
	k := newKit("one", 100)
	addRoom(k, "cave", hall).Extra.Reverb = 7
	p := halls(t, 2, k)
	for _, p.Target = range []res.Game{res.K1, res.K2} {
		equal(t, "rooms without settings", len(p.build().ARE.Rooms()), 0)
	}
	p.attach(must(k.Component("cave")))
	p.addHall(k)
	for target, want := range map[res.Game]int{res.K1: 1, res.K2: 4} {
		p.Target = target
		module := p.build()
		equal(t, fmt.Sprint("listed rooms in ", target), len(module.ARE.Rooms()), want)
		equal(t, "the reverb", module.reverb(module.Rooms[2].Name), 7)
	}
}

func TestARoomListPast48KiBIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes 2,000 rooms")
	}
	k := newKit("one", 100)
	cave := addRoom(k, "cave", hall)
	cave.Extra.Reverb = 7
	p := halls(t, 2, k)
	p.Map.ID = "nine_long"
	step := p.Map.Rooms[1].Placement().Position.Sub(p.Map.Rooms[0].Placement().Position)
	for i := 2; i < 2000; i++ {
		p.Map.Add(cave, geom.Placement{Position: p.Map.Rooms[0].Placement().Position.Add(step.Mul(float64(i)))})
	}
	p.refuse("room-list-too-long")
}

func TestMoreTexturesThanK1CanIndexAreRefused(t *testing.T) {
	k := newKit("one", 100)
	for i := range 4500 {
		k.Put(kit.Always, fmt.Sprint("t", i, ".tga"), flat(1))
	}
	p := halls(t, 1, k)
	p.refuse("too-many-textures")
	p.Target = res.K2
	p.build()
}

func TestBuildAndCheckAgreeOnTheCost(t *testing.T) {
	module := halls(t, 3, newKit("one", 100)).build()
	want := build.Cost{Rows: len(module.Rooms), RetailRows: 53, Textures: module.count(res.TGA)}
	for _, room := range module.Rooms {
		want.ModelBytes += int64(len(module.file(room.Name+".mdl")) + len(module.file(room.Name+".mdx")))
		want.Meshes += len(must(scene.ShapeOf(room.Model)).Meshes)
	}
	want.TextureBytes = module.Result.Cost.TextureBytes
	equal(t, "the build's", module.Result.Cost, want)
	equal(t, "the minimap is counted with its mipmaps", want.TextureBytes > 512*256*5, true)
	_, checked, _ := rules.Survey(t.Context(), rules.Mounted{Name: "base", Own: module.own}, nil, nil)
	equal(t, "the check's", checked, want)
}

func TestRowsOfOneGamesTablesStayOutOfTheOther(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	p.Map.Target, p.Map.Settings.Sound = res.K1, gamefile.Audio{Music: 12, BattleMusic: 41, Ambient: 30}
	own := p.build()
	own.expect("settings-for-other-game", 0)
	equal(t, "the music in K1", gamefile.ReadSettings(own.ARE, own.GIT).Audio.Music, 12)
	p.Target = res.K2
	other := p.build()
	equal(t, "the sound in K2", gamefile.ReadSettings(other.ARE, other.GIT).Audio, gamefile.Audio{})
	if message := other.expect("settings-for-other-game", 1)[0].Message; !strings.HasSuffix(message, "music, battle music, ambient sound") {
		t.Errorf("it says %q", message)
	}
}
