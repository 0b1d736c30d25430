package demo

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo/paint"
	"github.com/kotorkit/kotorkit/internal/demo/rooms"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/res"
)

// A Bulk says how much [NewLarge] adds to the demo game.
type Bulk struct {
	// Modules have 10 rooms and 47 lightmaps each, on average. They are named
	// big001, big002 and so on.
	Modules   int
	Textures  int // in the pack, of about 110 kB each
	Scripts   int // small resources that fill the key
	Override  int // small loose files
	Creatures int // blueprints, dealt among the modules and the game
}

// RetailSize makes a game of about 1.2 GB that is as large as K1 where it counts.
var RetailSize = Bulk{Modules: 120, Textures: 3000, Scripts: 10_700, Override: 20_000, Creatures: 3000}

// texturesPerModule is how many textures the rooms of one module choose from.
const texturesPerModule = 40

// NewLarge generates the demo game with many more modules, for benchmarks. Their
// rooms weigh as much as retail ones, and their pictures all differ, but they
// are not for looking at. The same seed gives the same game. Most of it is made
// only as it is written, so it takes little memory.
func NewLarge(ctx context.Context, game res.Game, bulk Bulk, seed uint64) (*Game, error) {
	c, err := generate(ctx, game)
	if err != nil {
		return nil, err
	}
	outpost := plans()[0]
	heavy, err := parallel.Map(ctx, outpost.rooms, func(room placedDesign) (*rooms.Room, error) { return heavyRoom(ctx, game, room.design) })
	if err != nil {
		return nil, err
	}
	l := large{contents: c, textures: max(1, bulk.Textures), seed: seed, heavy: map[*rooms.Design]*rooms.Room{}}
	for row, room := range outpost.rooms {
		l.heavy[room.design] = heavy[row]
	}
	if err := l.addTextures(); err != nil {
		return nil, err
	}
	if err := parallel.For(ctx, bulk.Modules, func(i int) error { return l.addModule(i+1, outpost) }); err != nil {
		return nil, err
	}
	for i := range bulk.Scripts {
		c.add("data/scripts.bif", fmt.Sprintf("big_script%05d", i), res.NSS, filler)
	}
	for i := range bulk.Creatures {
		archive, name := templatesBIF, fmt.Sprintf("big_creature%04d", i)
		if i%5 != 0 && bulk.Modules > 0 {
			archive = fmt.Sprintf("modules/big%03d_s.rim", 1+i/5%bulk.Modules)
		}
		creature := gamefile.NewBlueprint(game, gamefile.Creature, name)
		creature.Root.Set("FirstName", gff.LocString{StrRef: textRelay})
		c.add(archive, name, res.UTC, creature.Encode())
	}
	return &Game{c.files(), bulk.Override}, nil
}

var filler = []byte("void main() {}\r\n")

func (g *Game) writeOverride(ctx context.Context, dir string) error {
	err := os.MkdirAll(dir, 0o777)
	for i := 0; i < g.override && err == nil; i++ {
		if err = ctx.Err(); err == nil {
			err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("big_loose%05d.nss", i)), filler, 0o666)
		}
	}
	return err
}

type large struct {
	*contents
	textures int
	seed     uint64
	heavy    map[*rooms.Design]*rooms.Room
}

func bigTexture(number int) string { return fmt.Sprintf("big_tex%04d", number) }

// stamped returns a picture's file with a number in its first pixels.
func stamped(file []byte, header, number int) res.Data {
	return res.Computed(func() ([]byte, error) {
		own := bytes.Clone(file)
		binary.LittleEndian.PutUint16(own[header:], uint16(number))
		return own, nil
	})
}

// addTextures adds textures of 256 and of 512 pixels in turn.
func (l *large) addTextures() error {
	const tpcHeader = 128
	var files [2][]byte
	tiles := paint.All()
	tile := tiles[slices.IndexFunc(tiles, func(t paint.Texture) bool { return t.Name == paint.Wall })].Image()
	for i := range files {
		side := 256 << i
		m := bitmap.New(side, side)
		for at := range side * side / (tile.Width * tile.Height) {
			m.Paste(at*tile.Width%side, at*tile.Width/side*tile.Height, tile)
		}
		var err error
		if files[i], err = tpc.Encode(m, tpc.DXT1, nil); err != nil {
			return err
		}
	}
	for number := range l.textures {
		l.addData(texturePack, bigTexture(number), res.TPC, stamped(files[number%2], tpcHeader, number))
	}
	return nil
}

// addModule adds the outpost's thirteen rooms, or a row of seven, in turn.
func (l *large) addModule(number int, p plan) error {
	random := rand.NewPCG(l.seed, uint64(number))
	pick := func(n int) int { return int(random.Uint64() % uint64(n)) }
	if number%2 == 0 {
		p = corridor(p.rooms, pick)
	}
	p.module, p.area = fmt.Sprintf("big%03d", number), fmt.Sprintf("b%03da", number)
	m, firstTexture := l.newModule(&p), pick(l.textures)
	for row, placed := range p.rooms {
		room, name, names := l.heavy[placed.design], p.roomName(row), map[string]string{}
		for _, picture := range room.Model.Textures() {
			if picture.Role == mdl.RoleTexture {
				names[picture.Name] = bigTexture((firstTexture + pick(texturesPerModule)) % l.textures)
			}
		}
		count, lightmap := heavyLightmaps-(number+row)%3/2, tga.Encode(room.Lightmap)
		for i := range heavyLightmaps {
			names[heavyLightmap(i)] = fmt.Sprintf("%s_lm%d", name, i%count)
			if i < count {
				l.addLightmap(names[heavyLightmap(i)], stamped(lightmap, tga.HeaderSize, number<<7|row<<3|i))
			}
		}
		model, vertices, err := room.Model.Files(mdl.Changes{
			Name: name, Placement: geom.Placement{Rotation: placed.at.Rotation},
			Textures: func(old string) string { return names[old] },
		})
		if err != nil {
			return err
		}
		l.addData(modelsBIF, name, res.MDL, model)
		l.addData(modelsBIF, name, res.MDX, vertices)
		m.walkmeshes[row] = room.Walkmesh.Placed(placed.at)
	}
	return m.finish()
}

// corridor returns a plan of five halls and small rooms between two dead ends.
func corridor(outpost []placedDesign, pick func(n int) int) plan {
	p := plan{title: textRelay, entry: pose(0, 0, geom.Vec3{}, 0)}
	p.rooms = []placedDesign{{outpost[store].design, cell(0, 0, 180)}}
	kinds := []int{hall, gallery, workshop, ramp}
	end := p.rooms[0].at.Point(outpost[store].design.Doorways[0].Position)
	for i := range 6 {
		design := outpost[kinds[pick(len(kinds))]].design
		if i == 5 {
			design = outpost[quarters].design
		}
		// Each has its first doorway to the west, and its last to the east.
		at := geom.Placement{Position: end.Sub(design.Doorways[0].Position)}
		p.rooms = append(p.rooms, placedDesign{design, at})
		end = at.Point(design.Doorways[len(design.Doorways)-1].Position)
	}
	return p
}
