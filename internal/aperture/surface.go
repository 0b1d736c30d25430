package aperture

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A Surface is the look of a wall, a floor or a ceiling, ready to be continued
// on new faces.
type Surface struct {
	Texture, Lightmap string // empty if the room has nothing to go by
	// Light is one place on the lightmap, which lights a new face evenly.
	Light geom.Vec2
	// The texture's coordinates are Origin, plus Across for each metre sideways,
	// plus Along for each metre up a wall or out along a floor.
	Origin, Across, Along geom.Vec2
}

// Vertex returns the corner of a new face, textured as the place (across, along).
func (s *Surface) Vertex(position geom.Vec3, across, along float64) mdl.Vertex {
	return mdl.Vertex{Position: position, UV: s.Origin.Add(s.Across.Mul(across)).Add(s.Along.Mul(along)), LightmapUV: s.Light}
}

// AddPolygon adds a face to the mesh that has the surface's textures, or to a new one.
func (s *Surface) AddPolygon(meshes []mdl.MeshSpec, corners ...mdl.Vertex) []mdl.MeshSpec {
	i := slices.IndexFunc(meshes, func(m mdl.MeshSpec) bool { return m.Texture == s.Texture && m.Lightmap == s.Lightmap })
	if i < 0 {
		i, meshes = len(meshes), append(meshes, mdl.MeshSpec{Texture: s.Texture, Lightmap: s.Lightmap})
	}
	meshes[i].AddPolygon(corners...)
	return meshes
}

// Surfaces are what surrounds a doorway. Where a room lacks a floor or a ceiling
// there, the wall stands in.
type Surfaces struct{ Wall, Floor, Ceiling Surface }

// Surfaces returns the surfaces beside a hole that [Of] or [Strays] found.
func (a *Aperture) Surfaces() *Surfaces { return a.surfaces() }

// textureVotes find the texture that covers the most near the doorway, and the
// face that shows it best.
type textureVotes []vote

type vote struct {
	total, best float64
	face        scene.Face
}

func (c *textureVotes) add(face scene.Face, weight float64) {
	i := slices.IndexFunc(*c, func(e vote) bool { return e.face.Mesh.Texture == face.Mesh.Texture })
	if i < 0 {
		i, *c = len(*c), append(*c, vote{face: face})
	}
	e := &(*c)[i]
	e.total += weight
	if weight > e.best {
		e.best, e.face = weight, face
	}
}

func (c textureVotes) winner() (Surface, bool) {
	slices.SortStableFunc(c, func(a, b vote) int { return cmp.Compare(b.total, a.total) })
	for _, e := range c {
		if e.face.Mesh.Opaque() {
			return surfaceOf(e.face), true
		}
	}
	return Surface{}, false
}

func (s doorwayView) surfaces(hole *Aperture) *Surfaces {
	var found Surfaces
	// Outdoors the nearest wall can be far away.
	for _, searchBounds := range []float64{2.5, 15} {
		walls, floors, ceilings := s.votes(hole, searchBounds)
		wall, hasWall := walls.winner()
		floor, hasFloor := floors.winner()
		ceiling, _ := ceilings.winner()
		if !hasWall && hasFloor {
			wall = floor
		}
		found = Surfaces{wall, cmp.Or(floor, wall), cmp.Or(ceiling, wall)}
		if hasWall {
			break
		}
	}
	return &found
}

func (s doorwayView) votes(hole *Aperture, searchBounds float64) (walls, floors, ceilings textureVotes) {
	eye := geom.Vec3{hole.Center[0], -1.5, eyeHeight}
	box := geom.Box{Min: geom.Vec3{hole.Low[0] - searchBounds, -searchBounds, -0.5}, Max: geom.Vec3{hole.High[0] + searchBounds, overshoot, hole.High[1] + searchBounds}}
	for face := range s.faces(box) {
		normal, center := face.Triangle.Normal(), face.Triangle.Center()
		if face.Mesh.Texture == "" || normal.Dot(eye.Sub(center)) <= 0 {
			continue
		}
		// One huge face that only reaches in must not outweigh all that is near.
		weight := min(face.Triangle.Area(), 4) / (1 + geom.Distance(center, eye)/4)
		if face.Mesh.Lightmap == "" || face.Mesh.Glow != (geom.Vec3{}) {
			weight /= 10 // lamps, screens and decals
		}
		switch {
		case normal[2] > 0.8 && center[2] < 0.5:
			floors.add(face, weight)
		case normal[2] < -0.8:
			ceilings.add(face, weight)
		case math.Abs(normal[2]) < 0.5 && center[2] < hole.High[1]:
			walls.add(face, weight)
		}
	}
	return walls, floors, ceilings
}

// usualTile is how many metres a texture spans where a face does not tell.
const usualTile = 3

// surfaceOf reads off a face how its texture runs.
func surfaceOf(face scene.Face) Surface {
	mesh, normal := face.Mesh, face.Triangle.Normal()
	across, along := geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0}
	if math.Abs(normal[2]) < 0.8 {
		across, along = geom.Unit(geom.Vec3{-normal[1], normal[0], 0}), geom.Vec3{0, 0, 1}
	}
	var places, uvs [3]geom.Vec2
	s := Surface{Texture: mesh.Texture, Lightmap: mesh.Lightmap}
	for k, vertex := range face.Corners {
		places[k], uvs[k] = geom.Vec2{face.Triangle[k].Dot(across), face.Triangle[k].Dot(along)}, mesh.UV(vertex)
		s.Light = s.Light.Add(mesh.LightmapUV(vertex).Mul(1.0 / 3))
	}
	p, q, u, v := places[1].Sub(places[0]), places[2].Sub(places[0]), uvs[1].Sub(uvs[0]), uvs[2].Sub(uvs[0])
	s.Across = u.Mul(q[1]).Sub(v.Mul(p[1])).Mul(1 / cross(p, q))
	s.Along = v.Mul(p[0]).Sub(u.Mul(q[0])).Mul(1 / cross(p, q))
	if tiles := math.Abs(cross(s.Across, s.Along)); !(1e-3 < tiles && tiles < 100) {
		s.Across, s.Along = geom.Vec2{1.0 / usualTile, 0}, geom.Vec2{0, 1.0 / usualTile}
	}
	s.Origin = uvs[0].Sub(s.Across.Mul(places[0][0])).Sub(s.Along.Mul(places[0][1]))
	return s
}
