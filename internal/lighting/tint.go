package lighting

import (
	"cmp"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
)

var white = geom.Vec3{1, 1, 1}

// tintOf returns the tint of a model's look, in sRGB. It multiplies all light but that of a map's lamps.
func tintOf(m *level.Model) geom.Vec3 { return *cmp.Or(m.Tint, &white) }

// untinted returns a model whose lightmaps, times tint, are those of m. So rooms of any tint share their work.
func untinted(m *level.Model) (_ *level.Model, tint geom.Vec3) {
	if m.OnlyTinted {
		return m.Original, *m.Tint
	}
	return m, white
}

func times(a, b geom.Vec3) geom.Vec3 { return geom.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }
