package style

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A site is a place on the floor from which level rays measure a wall.
type site struct {
	foot, out geom.Vec3
	height    float64      // up to which the wall is whole
	faces     section      // lasts until the reader's next
	samples   []wallSample // one for each sampleStep
}

type wallSample struct {
	texture  string
	distance float64
}

const (
	sampleStep = 0.2 // metres up a wall
	standOff   = 1.2 // from the edge of the floor to a site
	wallReach  = 4
	lowestWall = 2.2
	tallest    = 7
)

// wall returns the profile of the room's most typical stretch of wall: the medoid
// of many. A room without walls gets a plain one of another surface.
func (r *reader) wall(plain Surface) Profile {
	sites := r.sites()
	type key struct {
		step    int
		texture string
	}
	counts := map[key]float64{}
	for _, s := range sites {
		for step, hit := range s.samples {
			counts[key{step, hit.texture}]++
		}
	}
	details := map[string]float64{}
	for k := range counts {
		if details[k.texture] == 0 {
			details[k.texture] = r.detail(k.texture)
		}
		counts[k] *= details[k.texture]
	}
	var best *site
	most := 0.0
	for _, s := range sites {
		score, near, far := 0.0, math.Inf(1), 0.0
		for step, hit := range s.samples {
			if score += counts[key{step, hit.texture}]; float64(step)*sampleStep < PersonHeight {
				near, far = min(near, hit.distance), max(far, hit.distance)
			}
		}
		// Deep relief at a person's height is furniture or a niche.
		if score /= 1 + 2*max(0, far-near-0.4); score > most {
			best, most = s, score
		}
	}
	if best != nil {
		best.faces = r.sectionAt(best)
		if p := best.profile(); len(p) > 0 {
			return p
		}
	}
	const usualHeight = 4
	return Profile{{Surface: plain, Top: Point{Z: usualHeight}}}
}

// sites returns places spread along the floor's perimeter that have a whole wall before them.
func (r *reader) sites() (sites []*site) {
	const most = 32
	if r.Floor == nil {
		return nil
	}
	edges := slices.DeleteFunc(slices.Concat(r.Floor.Perimeter()...), func(edge int) bool {
		return r.Floor.Link(edge) != bwm.NoLink || r.Floor.Edge(edge).Length() < 0.5
	})
	spacing := r.Floor.Length(edges) / most
	next := spacing / 2
	for _, edge := range edges {
		e := r.Floor.Edge(edge)
		for ; next < e.Length(); next += spacing {
			if s := r.siteAt(e.At(next/e.Length()), mesh.Left(e).Mul(-1)); s != nil {
				sites = append(sites, s)
			}
		}
		next -= e.Length()
	}
	return sites
}

func (r *reader) siteAt(edge, out geom.Vec3) *site {
	s := &site{foot: edge.Sub(out.Mul(standOff)), out: out, height: tallest}
	// The edge of a walkmesh is only roughly parallel to its wall.
	hit, ok := r.castOnce((*scene.Mesh).Opaque, s.foot.Add(up.Mul(1.3)), out, wallReach)
	if s.out = geom.Unit(geom.Flat(hit.Triangle.Normal())).Mul(-1); !ok || s.out.Dot(out) < 0.9 {
		return nil
	}
	s.faces = r.sectionAt(s)
	if floor, ok := s.faces.cast(s.foot.Add(up.Mul(0.3)), up.Mul(-1), 0.6); ok {
		s.foot = floor.Point
	}
	if ceiling, ok := s.faces.cast(s.foot.Add(up), up, tallest-1); ok {
		s.height = ceiling.Distance + 1
	}
	for z := sampleStep / 2; z < s.height; z += sampleStep {
		hit, ok := s.sample(z)
		if !ok {
			s.height = z - sampleStep
			break
		}
		s.samples = append(s.samples, wallSample{hit.Mesh.Texture, hit.Distance})
	}
	if s.height < lowestWall {
		return nil
	}
	return s
}

func (r *reader) sectionAt(s *site) section {
	const slack = 0.3 // by which the drawn floor may miss the walkmesh
	return r.section(s.foot.Sub(up.Mul(slack)), s.foot.Add(s.out.Mul(wallReach)).Add(up.Mul(tallest+slack)))
}

// sample returns the wall at a height, if it runs across the site's rays there.
func (s *site) sample(z float64) (scene.Hit, bool) {
	hit, ok := s.faces.cast(s.foot.Add(up.Mul(z)), s.out, wallReach)
	return hit, ok && hit.Mesh.Texture != "" && geom.Unit(geom.Flat(hit.Triangle.Normal())).Dot(s.out) < -0.96
}

// profile measures the wall at a site exactly. A band ends where the plane or
// the run of the texture changes.
func (s *site) profile() (p Profile) {
	const step, mostBands = 0.015, 40
	right := geom.Vec3{s.out[1], -s.out[0], 0}
	depthOn := func(t *geom.Triangle, z float64) float64 {
		normal := t.Normal()
		return -normal.Dot(t[0].Sub(s.foot.Add(up.Mul(z)))) / normal.Dot(s.out)
	}
	var first scene.Hit // of the last band
	continues := func(hit *scene.Hit, z float64) bool {
		b := &p[len(p)-1]
		off := b.uv(0, z).Sub(hit.UV())
		return hit.Mesh.Texture == b.Texture && math.Abs(depthOn(&first.Triangle, z)+hit.Distance) < 0.005 &&
			math.Hypot(off[0]-math.Round(off[0]), off[1]-math.Round(off[1])) < 0.01
	}
	end := func(z float64) {
		b := &p[len(p)-1]
		b.Top = Point{depthOn(&first.Triangle, z), z}
		if hit, ok := s.sample((b.Bottom.Z + z) / 2); ok && hit.Mesh.Lightmap == b.Lightmap {
			b.Light = hit.LightmapUV()
		}
	}
	for z := step / 2; z < s.height && len(p) < mostBands; z += step {
		hit, ok := s.sample(z)
		if !ok || math.Abs(hit.Triangle.Normal()[2]) > 0.97 || len(p) > 0 && continues(&hit, z) {
			continue
		}
		surface, ok := surfaceOf(&hit.Face, s.foot, right, up)
		if !ok {
			continue
		}
		bottom := 0.0
		if len(p) > 0 {
			bottom = geom.Round(max(z-step, min(z, hit.Triangle.Box().Min[2]-s.foot[2])), 4)
			end(bottom)
		}
		first, p = hit, append(p, Band{Surface: surface, Bottom: Point{depthOn(&hit.Triangle, bottom), bottom}})
	}
	if len(p) == 0 {
		return nil
	}
	end(geom.Round(s.height, 4))
	return tidied(p)
}

// tidied measures depths from the deepest point, and closes steps that are only rounding.
func tidied(p Profile) Profile {
	p = slices.DeleteFunc(p, func(b Band) bool { return b.height() < 1e-5 })
	deepest := math.Inf(1)
	for _, b := range p {
		deepest = min(deepest, b.Bottom.Depth, b.Top.Depth)
	}
	for i := range p {
		b := &p[i]
		if size := b.V.Dot(b.V); size > 1e-9 && math.Abs(b.V[0]*b.V[1]) < 0.01*size { // beside a ramp the texture runs uphill
			b.U = b.U.Sub(b.V.Mul(b.U.Dot(b.V) / size))
		}
		b.Bottom.Depth, b.Top.Depth = geom.Round(min(wallReach, b.Bottom.Depth-deepest), 4), geom.Round(min(wallReach, b.Top.Depth-deepest), 4)
		if i > 0 && math.Abs(b.Bottom.Depth-p[i-1].Top.Depth) < 0.01 {
			b.Bottom.Depth = p[i-1].Top.Depth
		}
	}
	return p
}
