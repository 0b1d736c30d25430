// Package style reads off a room how it is built: its floor, its ceiling, the
// cross-section of its walls, its trim and its lamps. It then draws walls, ribs
// and frames that look the same.
package style

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// A Style is the look of a room. What the room lacks, another part stands in for.
type Style struct {
	Floor, Ceiling Surface
	Wall           Profile
	Trim           Strip
	Lamp           *Strip // glows; nil if nothing in the room does
	// DoorLamp lines the room's own doorways, or is nil.
	DoorLamp *Strip
	// Light is the mean colour of the light on the floor.
	Light geom.Vec3
	// Doorway is the width and the height of a new doorway.
	Doorway geom.Vec2
	// Ground is the material of most of the walkmesh.
	Ground bwm.Material
}

// Of returns the style of a room, which is read only once.
func Of(g *level.Geometry) (*Style, error) { return styleOf(g) }

var styleOf = level.Derive(func(g *level.Geometry) (*Style, error) {
	shape, err := scene.ShapeOf(g.Model)
	if err != nil {
		return nil, err
	}
	r := readers.Get().(*reader)
	defer func() {
		clear(r.faces[:cap(r.faces)])
		*r = reader{faces: r.faces}
		readers.Put(r)
	}()
	r.Geometry, r.shape = g, shape
	s := &Style{Ground: bwm.Stone, Light: geom.Vec3{0.5, 0.5, 0.5}, Doorway: DoorwaySize(g)}
	floors, ceilings := r.floorsAndCeilings(s)
	s.Floor = r.commonest(floors)
	s.Wall = r.wall(s.Floor)
	main := s.Wall.Main()
	s.Floor = cmp.Or(s.Floor, main)
	s.Ceiling = cmp.Or(r.commonest(ceilings), s.Floor)
	s.Trim, s.Lamp, s.DoorLamp = r.strips(main)
	// In the game, a face without a lightmap or a glow is lit only by the room's own lights.
	unlit := []*Surface{&s.Floor, &s.Ceiling, &s.Trim.Surface}
	for i := range s.Wall {
		unlit = append(unlit, &s.Wall[i].Surface)
	}
	lit := main
	if lit.Lightmap == "" {
		lit = s.Floor
	}
	for _, surface := range unlit {
		if surface.Lightmap == "" && surface.Glow == (geom.Vec3{}) {
			surface.Lightmap, surface.Light = lit.Lightmap, lit.Light
		}
	}
	return s, nil
})

// Plain is the style of a room that is only measured, and has no textures.
var Plain = &Style{Wall: Profile{{Top: Point{Z: 4}}}, Trim: Strip{Width: 1}}

// Textures returns the names of the style's textures and lightmaps.
func (s *Style) Textures() (names []string) {
	surfaces := []Surface{s.Floor, s.Ceiling, s.Trim.Surface}
	for _, band := range s.Wall {
		surfaces = append(surfaces, band.Surface)
	}
	for _, lamp := range []*Strip{s.Lamp, s.DoorLamp} {
		if lamp != nil {
			surfaces = append(surfaces, lamp.Surface)
		}
	}
	for _, surface := range surfaces {
		names = append(names, surface.Texture, surface.Lightmap)
	}
	return names
}

// DoorwaySize returns the width and the height of a room's narrowest doorway
// with a door, so that the kit's doors and rooms fit a new one.
func DoorwaySize(g *level.Geometry) geom.Vec2 {
	const narrowest, widest, lowest, highest = 2, 7, 2.4, 4.5
	size, found := geom.Vec2{3, 2.8}, false
	holes, _ := aperture.Of(g) // without a model there are none
	for i, hole := range holes {
		hook := &g.Hooks[i]
		if width := hook.Width(); hook.Door != nil && !hook.Doorless && narrowest <= width && width <= widest && (!found || width < size[0]-0.1) {
			size, found = geom.Vec2{geom.Round(width, 2), geom.Round(max(lowest, min(highest, hole.High[1])), 2)}, true
		}
	}
	return size
}

// A reader probes a room with rays.
type reader struct {
	*level.Geometry
	shape *scene.Shape
	faces section // the latest
}

// readers keeps the memory of a section from one room to the next.
var readers = sync.Pool{New: func() any { return new(reader) }}

// A section is the faces that an upright plane cuts. All of a reader's rays lie
// in few such planes, which is far cheaper than a BVH over the room.
type section []sectionFace

type sectionFace struct {
	low, high float64 // its heights, by which most level rays pass it
	scene.Face
}

// section returns the faces over and under a line in plan. They last until the next call.
func (r *reader) section(from, to geom.Vec3) section {
	faces := r.faces[:0]
	for face := range r.shape.Near(geom.BoxOf(from, to).Grown(1e-4).Column()) {
		t := &face.Triangle
		if a, b, c := geom.Side(from, to, t[0]), geom.Side(from, to, t[1]), geom.Side(from, to, t[2]); min(a, b, c) < 1e-4 && max(a, b, c) > -1e-4 {
			faces = append(faces, sectionFace{min(t[0][2], t[1][2], t[2][2]) - 1e-4, max(t[0][2], t[1][2], t[2][2]) + 1e-4, face})
		}
	}
	r.faces = faces
	return faces
}

// cast returns the opaque face that is seen along a ray.
func (faces section) cast(from, direction geom.Vec3, reach float64) (scene.Hit, bool) {
	return faces.castAt((*scene.Mesh).Opaque, from, direction, reach)
}

func (faces section) castAt(stops func(*scene.Mesh) bool, from, direction geom.Vec3, reach float64) (nearest scene.Hit, found bool) {
	ray := geom.Ray{Origin: from, Direction: direction}
	for i := range faces {
		if direction[2] == 0 && (from[2]-faces[i].low)*(faces[i].high-from[2]) < 0 {
			continue
		}
		if c, ok := faces[i].Triangle.Cross(&ray); ok && c.Front && c.Distance < reach && stops(faces[i].Mesh) {
			nearest, reach, found = scene.Hit{Face: faces[i].Face, Crossing: c, Point: ray.At(c.Distance)}, c.Distance, true
		}
	}
	return nearest, found
}

// imagesOf lets the rooms of a kit share the textures and lightmaps that were read.
var imagesOf = level.Derive(func(*level.Source) (*sync.Map, error) { return new(sync.Map), nil })

// reduced returns a texture or a lightmap at a small size. One that is absent or
// damaged has no image, and is for the build to report.
func reduced(source *level.Source, name string) texture.Look {
	const side = 64
	images, _ := imagesOf(source)
	read, known := images.Load(name)
	if !known {
		read, _ = images.LoadOrStore(name, sync.OnceValue(func() (look texture.Look) {
			if t, ok := texture.Find(source, name); ok {
				look, _ = t.Look(side)
			}
			return look
		}))
	}
	return read.(func() texture.Look)()
}

// IsSolid reports whether a mesh is opaque, or has an alpha that is a mask for
// reflections. The published kits have lost the TXI that says so.
func IsSolid(source *level.Source, m *scene.Mesh) bool {
	if m.Alpha < 1 || m.Opaque() {
		return m.Alpha == 1
	}
	look := reduced(source, m.Texture)
	return look.Blend == texture.Translucent && look.Image.MeanAlpha() > 0.7
}

// detail returns 1 for a texture with panels or stripes, down to a third for a blank one.
func (r *reader) detail(name string) float64 {
	const enough = 15
	return max(1.0/3, min(1, Contrast(r.Model.Source, name)/enough))
}

// Contrast returns the standard deviation of a texture's green, of 255, or 0 if it cannot be read.
func Contrast(source *level.Source, name string) float64 {
	m := reduced(source, name).Image
	if m == nil {
		return 0
	}
	sum, squares, count := 0.0, 0.0, float64(len(m.Pix)/4)
	for pixel := range slices.Chunk(m.Pix, 4) {
		sum, squares = sum+float64(pixel[1]), squares+float64(pixel[1])*float64(pixel[1])
	}
	return math.Sqrt(max(0, squares/count-sum*sum/count/count))
}

// light returns the colour of the lightmap at a hit, which is black without one.
func (r *reader) light(hit *scene.Hit) geom.Vec3 {
	return r.colorAt(hit.Mesh.Lightmap, hit.LightmapUV())
}

func (r *reader) colorAt(name string, uv geom.Vec2) geom.Vec3 {
	m := reduced(r.Model.Source, name).Image
	if m == nil {
		return geom.Vec3{}
	}
	texel := func(share float64, size int) int { return min(size-1, int((share-math.Floor(share))*float64(size))) }
	pixel := m.Row(texel(uv[1], m.Height))[4*texel(uv[0], m.Width):]
	return geom.Vec3{float64(pixel[2]), float64(pixel[1]), float64(pixel[0])}.Mul(1.0 / 255)
}

// floorsAndCeilings returns what lies under and over places that are spread evenly over the floor.
func (r *reader) floorsAndCeilings(s *Style) (floors, ceilings []scene.Hit) {
	const samples = 60
	if r.Floor == nil {
		return nil, nil
	}
	areas, total := map[bwm.Material]float64{}, 0.0
	for face := range r.Floor.Walkable {
		material, area := r.Floor.Faces[face].Material, r.Floor.Triangle(face).Area()
		if areas[material], total = areas[material]+area, total+area; areas[material] > areas[s.Ground] && material.Walkable() {
			s.Ground = material
		}
	}
	var light geom.Vec3
	isSolid := func(m *scene.Mesh) bool { return IsSolid(r.Model.Source, m) }
	face, passed, lit := 0, 0.0, 0.0
	for i := 0.0; i < samples && total > 0; i++ {
		for face < r.Floor.Walkable-1 && passed+r.Floor.Triangle(face).Area() < (i+0.5)/samples*total {
			face, passed = face+1, passed+r.Floor.Triangle(face).Area()
		}
		// The R2 sequence, folded into the triangle.
		t, a, b := r.Floor.Triangle(face), math.Mod(0.5+0.754878*i, 1), math.Mod(0.5+0.56984*i, 1)
		if a+b > 1 {
			a, b = 1-a, 1-b
		}
		eye := t[0].Add(t[1].Sub(t[0]).Mul(a)).Add(t[2].Sub(t[0]).Mul(b)).Add(up)
		column := r.section(eye, eye)
		if hit, ok := column.castAt(isSolid, eye, up.Mul(-1), 2); ok && hit.Triangle.Normal()[2] > 0.9 {
			if floors = append(floors, hit); r.light(&hit) != (geom.Vec3{}) {
				light, lit = light.Add(r.light(&hit)), lit+1
			}
		}
		if hit, ok := column.cast(eye, up, 20); ok && hit.Triangle.Normal()[2] < -0.8 {
			ceilings = append(ceilings, hit)
		}
	}
	if lit > 0 {
		s.Light = geom.RoundVec(light.Mul(1/lit), 2)
	}
	return floors, ceilings
}

// commonest returns the level surface that most of the hits show, at its middle scale and light.
func (r *reader) commonest(hits []scene.Hit) Surface {
	type sample struct {
		Surface
		brightness float64
	}
	byTexture, votes, best := map[string][]sample{}, map[string]float64{}, ""
	for i := range hits {
		hit := &hits[i]
		s, ok := surfaceOf(&hit.Face, geom.Vec3{}, geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0})
		perMetre := geom.Vec2{math.Hypot(s.U[0], s.V[0]), math.Hypot(s.U[1], s.V[1])}
		if !ok || s.Texture == "" || min(perMetre[0], perMetre[1]) < 0.01 {
			continue
		}
		s.Origin, s.U, s.V, s.Light = geom.Vec2{}, geom.Vec2{perMetre[0], 0}, geom.Vec2{0, perMetre[1]}, hit.LightmapUV()
		// A lamp, or a texture that is drawn out into stripes, would not do for a whole floor.
		vote := min(perMetre[0], perMetre[1]) / max(perMetre[0], perMetre[1])
		if s.Glow != (geom.Vec3{}) {
			vote /= 20
		}
		byTexture[s.Texture] = append(byTexture[s.Texture], sample{s, r.light(hit).Len()})
		if votes[s.Texture] += vote; votes[s.Texture] > votes[best] {
			best = s.Texture
		}
	}
	samples := byTexture[best]
	if len(samples) == 0 {
		return Surface{}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.U[0]*a.V[1], b.U[0]*b.V[1]) })
	surface := samples[len(samples)/2].Surface
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.brightness, b.brightness) })
	surface.Lightmap, surface.Light = samples[len(samples)*2/3].Lightmap, samples[len(samples)*2/3].Light
	return surface
}
