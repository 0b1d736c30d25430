package build_test

import (
	"fmt"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/res"
)

const peerImports = `
import sys
from pykotor.resource.formats.bwm import read_bwm
from pykotor.resource.formats.erf import read_erf, write_erf
from pykotor.resource.formats.lyt import read_lyt
from pykotor.resource.formats.mdl import read_mdl
from pykotor.resource.formats.tpc import read_tpc
from pykotor.resource.formats.vis import read_vis
from pykotor.resource.generics.are import read_are, bytes_are
from pykotor.resource.generics.git import read_git, bytes_git, GITCreature
from pykotor.resource.generics.ifo import read_ifo, bytes_ifo
from pykotor.resource.generics.pth import read_pth
from pykotor.resource.generics.utd import read_utd
from pykotor.common.misc import Game, ResRef
from pykotor.resource.type import ResourceType as T
mod = read_erf(sys.argv[1])
ifo = read_ifo(mod.get("module", T.IFO))
name = str(ifo.area_name if hasattr(ifo, "area_name") else ifo.resref)
are, git = read_are(mod.get(name, T.ARE)), read_git(mod.get(name, T.GIT))
`

const peerReads = peerImports + `
rooms = [room.model for room in read_lyt(mod.get(name, T.LYT)).rooms]
seen = read_vis(mod.get(name, T.VIS))
static = sum(read_utd(mod.get(str(door.resref), T.UTD)).static for door in git.doors)
links = {(row, edge.transition) for row in range(3) for edge in read_bwm(mod.get(rooms[row], T.WOK)).edges() if edge.transition >= 0}
models = [read_mdl(mod.get(room, T.MDL), source_ext=mod.get(room, T.MDX)) for room in rooms]
absent = [t for m in models for t in m.all_textures() | m.all_lightmaps() if t.startswith(name) and mod.get(t, T.TGA) is None]
print(name, len(rooms), len(git.doors), static, sorted(links), seen.get_visible(rooms[0], rooms[1]), [m.name for m in models] == rooms, absent)
print(len(read_pth(mod.get(name, T.PTH))), read_tpc(mod.get("lbl_map" + name, T.TGA)).dimensions())
`

func TestPyKotorReadsTheModule(t *testing.T) {
	t.Parallel()
	module := corpusProject(t, corpus.Shared(t, "maps", "small.indoor"), "k1").build()
	want := fmt.Sprintf("kksmall %d 8 6 [(0, 1), (1, 0), (1, 2), (2, 1)] True True []\n%d (512, 256)\n", len(module.Rooms), len(module.PTH.Points()))
	equal(t, "what it reads", corpus.PyKotor(t, peerReads, module.Result.Path), want)
}

// peerEdits saves the IFO, the ARE and the GIT anew, as the Holocron Toolset does.
const peerEdits = peerImports + `
creature = GITCreature(1.0, 0.5, 0.0)
creature.resref = ResRef("c_bantha")
git.creatures.append(creature)
are.camera_style = 3
mod.set_data("module", T.IFO, bytes_ifo(ifo, Game.K1))
mod.set_data(name, T.ARE, bytes_are(are, Game.K1))
mod.set_data(name, T.GIT, bytes_git(git, Game.K1))
mod.set_data("k_mine", T.NCS, b"NCS V1.0")
write_erf(mod, sys.argv[1], T.MOD)
`

func TestRebuildKeepsPyKotorsEdits(t *testing.T) {
	t.Parallel()
	p := corpusProject(t, corpus.Shared(t, "maps", "small.indoor"), "k1")
	whole := p.Map.Clone()
	p.Map.Remove(2)
	corpus.PyKotor(t, peerEdits, p.build().Result.Path)

	p.Map = whole
	module := p.build()
	near(t, "the creature", module.GIT.Objects(gamefile.Creature)[0].Pose().Position, geom.Vec3{1, 0.5, 0})
	equal(t, "the script", string(module.file("k_mine.ncs")), "NCS V1.0")
	equal(t, "the ARE field", module.ARE.Root.Int("CameraStyle"), 3)
	equal(t, "doors", len(module.GIT.Objects(gamefile.Door)), 8)
	equal(t, "scripts", module.count(res.NCS), 1)
	equal(t, "the edits, and nothing that saving did", fmt.Sprint(module.Result.Kept), "[CameraStyle k_mine.ncs creature c_bantha]")
	p.judge(module, corpus.Path(t, "kits"))
}

const peerSaves = peerImports + `
game = Game[sys.argv[2].upper()]
mod.set_data("module", T.IFO, bytes_ifo(ifo, game))
mod.set_data(name, T.ARE, bytes_are(are, game))
mod.set_data(name, T.GIT, bytes_git(git, game))
write_erf(mod, sys.argv[1], T.MOD)
`

func TestSavingWithPyKotorIsNoEdit(t *testing.T) {
	t.Parallel()
	for _, target := range []res.Game{res.K1, res.K2} {
		p := halls(t, 2, newKit("one", 100))
		p.Target, p.Map.Settings.Fog = target, &indoor.Fog{Color: indoor.Color{0.2, 0.3, 0.4}, Near: 3, Far: 40}
		p.Map.Settings.Atmosphere = indoor.Atmosphere{
			Grass:   gamefile.Grass{Texture: "turf", Density: 3, Size: 0.5, Ambient: indoor.Color{0.2, 0.4, 0.6}, Shares: [4]float64{0.5, 0.25, 0.125, 0.125}},
			Weather: gamefile.Weather{Wind: 1, Rain: 30}, Reflection: "sky",
		}
		for i, kind := range gamefile.ListedKinds() {
			fields := `"template": "thing"`
			switch kind {
			case gamefile.Camera:
				fields = `"number": 1, "pitch": 80`
			case gamefile.Trigger, gamefile.Encounter:
				fields += `, "outline": [[-1, -1], [1, -1], [1, 1]]`
			}
			var o indoor.Object
			must(0, jsonfile.Decode(fmt.Appendf(nil, `{"kind": %q, "position": [0, %d, 0], "facing": %d, %s}`, kind, i, 37*i, fields), &o))
			p.Map.AddObject(i/6, o)
		}
		corpus.PyKotor(t, peerSaves, p.build().Result.Path, target.String())
		equal(t, "edits", fmt.Sprint(p.build().Result.Kept), "[]")
	}
}
