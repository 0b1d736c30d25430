package style

import (
	"math"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A tally adds up the weight of faces that show the same part of a texture.
type tally struct {
	weights map[stripKey]float64
	best    Strip
	most    float64
}

type stripKey struct {
	texture  string
	from, to float64 // across the strip
}

func (p *tally) add(s Strip, weight float64) {
	across := 0
	if math.Abs(s.V[1]) > math.Abs(s.V[0]) {
		across = 1
	}
	low := min(s.Origin[across], s.Origin[across]+s.V[across])
	key := stripKey{s.Texture, geom.Round(low-math.Floor(low+0.02), 1), geom.Round(math.Abs(s.V[across]), 1)}
	if p.weights == nil {
		p.weights = map[stripKey]float64{}
	}
	if p.weights[key] += weight; p.weights[key] > p.most {
		p.best, p.most = s, p.weights[key]
	}
}

func (p *tally) winner() *Strip {
	if p.most == 0 {
		return nil
	}
	return &p.best
}

// A stripKind is the sizes, in metres, that make a face trim or a lamp.
type stripKind struct {
	narrowest, widest, shortest float64
	leastAspect                 float64 // its length over its width
	// words are in the names of such textures: the games' artists name them by their use.
	words []string
}

var (
	trimKind = stripKind{narrowest: 0.12, widest: 0.8, shortest: 1.2, leastAspect: 3, words: []string{"trim", "trm", "_tr"}}
	lampKind = stripKind{narrowest: 0.06, widest: 1.5, shortest: 0.4, words: []string{"lit", "light", "lt"}}
)

// trim returns the room's commonest trim, or else a strip of its wall.
func (r *reader) trim(wall Surface) Strip {
	var trims tally
	for _, m := range r.shape.Meshes {
		if m.Glow == (geom.Vec3{}) {
			trimKind.each(m, func(_ geom.Triangle, s Strip, weight float64) {
				if s.V.Len() > 0.04 {
					trims.add(s, weight)
				}
			})
		}
	}
	if trims.most == 0 {
		const width = 0.3
		trims.best = Strip{Surface{wall.Material, wall.Light, wall.Origin, wall.V, wall.U.Mul(width)}, width, 3}
	}
	// The face itself may lie in a dark corner.
	if wall.Lightmap != "" {
		trims.best.Lightmap, trims.best.Light = wall.Lightmap, wall.Light
	}
	return trims.best
}

// lamps returns the room's commonest lamp and the one beside its doors. Either may be nil.
func (r *reader) lamps() (lamp, doorLamp *Strip) {
	var lamps, doorLamps tally
	for _, m := range r.shape.Meshes {
		if max(m.Glow[0], m.Glow[1], m.Glow[2]) > 0.5 {
			lampKind.each(m, func(face geom.Triangle, s Strip, weight float64) {
				if lamps.add(s, weight*s.Width); s.Width < FrameWidth && r.linesDoorway(face.Center(), &s) {
					doorLamps.add(s, weight)
				}
			})
		}
	}
	return lamps.winner(), doorLamps.winner()
}

// linesDoorway reports whether a strip with this middle lies in the plane of a doorway, and is bright.
func (r *reader) linesDoorway(middle geom.Vec3, s *Strip) bool {
	const reach, highest, bright = 1.2, 4.5, 0.6
	return slices.ContainsFunc(r.Hooks, func(h level.Hook) bool {
		height := middle[2] - h.Span.A[2]
		return 0.3 < height && height < highest && h.Span.Distance(middle.Sub(up.Mul(height))) < reach
	}) && r.colorAt(s.Texture, s.uv(s.Length/3, 0.5))[1]+r.colorAt(s.Texture, s.uv(s.Length/2, 0.5))[1] > 2*bright
}

// each visits the strips of this kind in an opaque mesh.
func (k *stripKind) each(m *scene.Mesh, visit func(face geom.Triangle, s Strip, weight float64)) {
	const mostFaces = 400 // a mesh of more is a prop
	if m.Texture == "" || m.Box.Size().Len() < k.shortest {
		return
	}
	named := 1.0
	if slices.ContainsFunc(k.words, func(word string) bool { return strings.Contains(m.Texture, word) }) {
		named = 5
	}
	for i := range min(m.FaceCount(), mostFaces) {
		face := m.Face(i)
		if s, ok := k.stripOf(&face); ok && m.Opaque() {
			visit(face.Triangle, s, min(s.Length, 4)*named)
		}
	}
}

// stripOf returns the strip of which a face is one half, if it has a right angle,
// its size fits and its texture runs along it. Most faces fail on their squared sides.
func (k *stripKind) stripOf(face *scene.Face) (Strip, bool) {
	t := &face.Triangle
	squared := func(a, b *geom.Vec3) float64 {
		x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
		return x*x + y*y + z*z
	}
	opposite := [3]float64{squared(&t[1], &t[2]), squared(&t[2], &t[0]), squared(&t[0], &t[1])}
	corner := 0 // a right angle lies opposite the longest side
	for i, side := range opposite {
		if side > opposite[corner] {
			corner = i
		}
	}
	far, near := (corner+1)%3, (corner+2)%3
	if opposite[near] < opposite[far] {
		far, near = near, far
	}
	if opposite[near] < k.shortest*k.shortest || opposite[far] < k.narrowest*k.narrowest || opposite[far] > k.widest*k.widest {
		return Strip{}, false
	}
	long, short := t[far].Sub(t[corner]), t[near].Sub(t[corner])
	length, width := long.Len(), short.Len()
	if length < k.leastAspect*width || math.Abs(long.Dot(short)) > 0.05*length*width {
		return Strip{}, false
	}
	s, ok := surfaceOf(face, t[corner], geom.Unit(long), short.Mul(1/short.Dot(short)))
	straight := min(math.Abs(s.U[0]), math.Abs(s.U[1])) <= 0.02*s.U.Len()
	return Strip{s, width, length}, ok && straight
}
