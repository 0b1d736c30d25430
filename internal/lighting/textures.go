package lighting

import (
	"fmt"
	"sync"

	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// textures are those of one kit, each read when it is first needed. The game's
// own are not used, so that a bake does not depend on which game is at hand.
type textures struct {
	source *level.Source
	byName sync.Map
}

// A lazyTexture gives zero values for a texture that is absent or damaged. A
// build reports those.
type lazyTexture struct {
	digest func() string
	// reduced is for bounces and cut-outs, and whole for a lightmap.
	reduced func() texture.Look
	whole   func() *bitmap.Image
}

const reducedSide = 128

var texturesOfSource = level.Derive(func(s *level.Source) (*textures, error) { return &textures{source: s}, nil })

func texturesOf(s *level.Source) *textures {
	t, _ := texturesOfSource(s)
	return t
}

func (t *textures) get(name string) *lazyTexture {
	if known, ok := t.byName.Load(name); ok {
		return known.(*lazyTexture)
	}
	found, ok := texture.Find(t.source, name)
	look := func(side int) (look texture.Look) {
		if ok {
			look, _ = found.Look(side)
		}
		return look
	}
	known, _ := t.byName.LoadOrStore(name, &lazyTexture{
		reduced: sync.OnceValue(func() texture.Look { return look(reducedSide) }),
		whole:   sync.OnceValue(func() *bitmap.Image { return look(0).Image }),
		digest: sync.OnceValue(func() string {
			if !ok {
				return ""
			}
			info, _ := found.Info()
			sum, _ := checksum.Of(found.Image)
			return fmt.Sprintf("%v %q", sum, info.TXI)
		}),
	})
	return known.(*lazyTexture)
}
