package look

import (
	"fmt"
	"sync"
	"weak"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// tinted returns the name of a tinted copy of a lightmap. One that is absent or
// damaged keeps its own, under which a build reports it.
func (s Sources) tinted(k *kit.Kit, name string, tint geom.Vec3) string {
	aliases, identity := kitparts.AliasesOf(k), fmt.Sprint(name, tint)
	if alias, known := aliases.Name(identity); known {
		return alias
	}
	plain := s.lightmap(k, name)
	if plain == nil {
		return name
	}
	return aliases.Add(identity, func(alias string) kitparts.Alias {
		return kitparts.NewAlias(alias, res.TGA, res.Computed((&tintedFile{plain: plain, tint: tint}).bytes), plain.txi)
	})
}

// A lightmap is decoded once for all its tints.
type lightmap struct {
	txi  []byte
	look func() (texture.Look, error)
}

var lightmapsOf = kit.Derive(func(*kit.Kit) (*sync.Map, error) { return new(sync.Map), nil })

// lightmap returns nil for one that is absent or damaged.
func (s Sources) lightmap(k *kit.Kit, name string) *lightmap {
	known, _ := lightmapsOf(k)
	if l, ok := known.Load(name); ok {
		return l.(*lightmap)
	}
	found, ok := s.Find(k, name)
	if !ok {
		return nil
	}
	info, err := found.Info()
	if err != nil {
		return nil
	}
	l := &lightmap{info.TXI, sync.OnceValues(func() (texture.Look, error) { return found.Look(0) })}
	if has(k, name) { // a kit never changes, but the game's files may
		known.Store(name, l)
	}
	return l
}

// A tintedFile is a TGA that is made again once its memory has been collected. A kit
// keeps its aliases for good, and would otherwise hold every tint that was ever tried.
type tintedFile struct {
	plain *lightmap
	tint  geom.Vec3

	mu   sync.Mutex
	last weak.Pointer[[]byte]
}

func (f *tintedFile) bytes() ([]byte, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if file := f.last.Value(); file != nil {
		return *file, nil
	}
	look, err := f.plain.look()
	if err != nil {
		return nil, err
	}
	file := tga.Encode(multiplied(look.Image, f.tint))
	f.last = weak.Make(&file)
	return file, nil
}

func multiplied(m *bitmap.Image, tint geom.Vec3) *bitmap.Image {
	var tables [3][256]byte
	for channel, factor := range [3]float64{tint[2], tint[1], tint[0]} {
		for v := range 256 {
			tables[channel][v] = byte(min(255, float64(float64(v)*factor)+0.5))
		}
	}
	out := bitmap.New(m.Width, m.Height)
	for i := 0; i < len(m.Pix); i += 4 {
		from, to := m.Pix[i:i+4], out.Pix[i:i+4]
		to[0], to[1], to[2], to[3] = tables[0][from[0]], tables[1][from[1]], tables[2][from[2]], from[3]
	}
	return out
}
