package style

import (
	"math"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A poll adds up the weight of faces that show the same part of a texture.
type poll struct {
	weights map[stripKey]float64
	best    Strip
	most    float64
}

type stripKey struct {
	texture  string
	from, to float64 // across the strip
}

func (p *poll) add(s Strip, weight float64) {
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

func (p *poll) winner() *Strip {
	if p.most == 0 {
		return nil
	}
	return &p.best
}

const shortestLamp, shortestTrim = 0.4, 1.2

// strips returns the room's commonest trim, and if it has any its commonest lamp, and the one beside its doors.
func (r *reader) strips(wall Surface) (trim Strip, lamp, doorLamp *Strip) {
	var trims, lamps, doorLamps poll
	for _, m := range r.shape.Meshes {
		glows := max(m.Glow[0], m.Glow[1], m.Glow[2]) > 0.5
		if m.Texture == "" || !glows && m.Glow != (geom.Vec3{}) {
			continue
		}
		// The games' artists name their textures by their use.
		fits, named := isTrimSize, bonus(m.Texture, "trim", "trm", "_tr")
		if glows {
			fits, named = isLampSize, bonus(m.Texture, "lit", "light", "lt")
		}
		// A mesh of many faces is a prop.
		for i := range min(m.FaceCount(), 400) {
			face := m.Face(i)
			if !mayBeStrip(&face.Triangle, glows) {
				continue
			}
			s, ok := stripOf(&face, fits)
			switch weight := min(s.Length, 4) * named; {
			case !ok || !m.Opaque():
			case glows:
				if lamps.add(s, weight*s.Width); s.Width < FrameWidth && r.linesDoorway(&face, &s) {
					doorLamps.add(s, weight)
				}
			case s.V.Len() > 0.04:
				trims.add(s, weight)
			}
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
	return trims.best, lamps.winner(), doorLamps.winner()
}

// linesDoorway reports whether a face lies in the plane of a doorway, and is bright in its middle.
func (r *reader) linesDoorway(face *scene.Face, s *Strip) bool {
	const reach, highest, bright = 1.2, 4.5, 0.6
	middle := face.Triangle.Center()
	return slices.ContainsFunc(r.Hooks, func(h level.Hook) bool {
		height := middle[2] - h.Span.A[2]
		return 0.3 < height && height < highest && h.Span.Distance(middle.Sub(up.Mul(height))) < reach
	}) && r.colorAt(s.Texture, s.uv(s.Length/3, 0.5))[1]+r.colorAt(s.Texture, s.uv(s.Length/2, 0.5))[1] > 2*bright
}

func isLampSize(width, length float64) bool {
	return width >= 0.06 && width <= 1.5 && length >= shortestLamp
}

func isTrimSize(width, length float64) bool {
	return width >= 0.12 && width <= 0.8 && length >= max(shortestTrim, 3*width)
}

// mayBeStrip spares most faces the measuring: no side is as long as the shortest strip.
func mayBeStrip(t *geom.Triangle, glows bool) bool {
	shortest := shortestTrim
	if glows {
		shortest = shortestLamp
	}
	return max(geom.Distance(t[0], t[1]), geom.Distance(t[1], t[2]), geom.Distance(t[2], t[0])) >= shortest
}

func bonus(texture string, words ...string) float64 {
	for _, word := range words {
		if strings.Contains(texture, word) {
			return 5
		}
	}
	return 1
}

// stripOf returns the strip of which a face is one half, if it has a right angle,
// its size fits and its texture runs along it.
func stripOf(face *scene.Face, fits func(width, length float64) bool) (Strip, bool) {
	if face.Triangle.Area() < 0.01 {
		return Strip{}, false
	}
	for k, corner := range face.Triangle {
		long, short := face.Triangle[(k+1)%3].Sub(corner), face.Triangle[(k+2)%3].Sub(corner)
		length, width := long.Len(), short.Len()
		if length < width {
			long, short, length, width = short, long, width, length
		}
		if math.Abs(long.Dot(short)) > 0.05*length*width || width < 0.01 {
			continue
		}
		if !fits(width, length) {
			break
		}
		s, ok := surfaceOf(face, corner, geom.Unit(long), short.Mul(1/short.Dot(short)))
		straight := min(math.Abs(s.U[0]), math.Abs(s.U[1])) <= 0.02*s.U.Len()
		return Strip{s, width, length}, ok && straight
	}
	return Strip{}, false
}
