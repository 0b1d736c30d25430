package bake

import (
	"math"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

var white = geom.Vec3{1, 1, 1}

func grey(level float64) geom.Vec3 { return white.Mul(level) }

// quads returns a mesh of parallelograms, each given as a corner and two sides.
// The front is where the cross product of the sides points.
func quads(material Material, all ...[3]geom.Vec3) *Mesh {
	var spec mdl.MeshSpec
	for _, q := range all {
		spec.AddPolygon(
			mdl.Vertex{Position: q[0]}, mdl.Vertex{Position: q[0].Add(q[1]), UV: geom.Vec2{1, 0}},
			mdl.Vertex{Position: q[0].Add(q[1]).Add(q[2]), UV: geom.Vec2{1, 1}}, mdl.Vertex{Position: q[0].Add(q[2]), UV: geom.Vec2{0, 1}},
		)
	}
	return &Mesh{spec.Vertices, spec.Faces, material}
}

func floorAt(x0, y0, x1, y1, z float64) [3]geom.Vec3 {
	return [3]geom.Vec3{{x0, y0, z}, {x1 - x0}, {0, y1 - y0}}
}

func flipped(q [3]geom.Vec3) [3]geom.Vec3 { return [3]geom.Vec3{q[0], q[2], q[1]} }

// inside returns the six sides of a box, facing in.
func inside(low, high geom.Vec3) (sides [][3]geom.Vec3) {
	size := high.Sub(low)
	for k := range 3 {
		var a, b, across geom.Vec3
		a[(k+1)%3], b[(k+2)%3], across[k] = size[(k+1)%3], size[(k+2)%3], size[k]
		sides = append(sides, [3]geom.Vec3{low, a, b}, [3]geom.Vec3{low.Add(across), b, a})
	}
	return sides
}

func outside(low, high geom.Vec3) [][3]geom.Vec3 {
	sides := inside(low, high)
	for i := range sides {
		sides[i] = flipped(sides[i])
	}
	return sides
}

// A baked is lit meshes, which tests read as the game would.
type baked struct {
	t        *testing.T
	atlas    Atlas
	lightmap *Lightmap
}

// bakeMeshes lights some meshes, which it adds to the scene.
func bakeMeshes(t *testing.T, scene Scene, density float64, quality Quality, meshes ...*Mesh) baked {
	t.Helper()
	return bakeAtlas(t, scene, quality, Unwrap(meshes, density))
}

func bakeAtlas(t *testing.T, scene Scene, quality Quality, atlas Atlas) baked {
	t.Helper()
	scene.Instances = append([]Instance{{Model: NewModel(atlas.Meshes), Glow: white}}, scene.Instances...)
	result, err := Bake(t.Context(), &scene, NewLayout(atlas), quality)
	if err != nil {
		t.Fatal(err)
	}
	return baked{t, atlas, result.Lightmaps[0]}
}

func props(meshes ...*Mesh) []Instance { return []Instance{{Model: NewModel(meshes), Glow: white}} }

// along returns the light where a ray first meets the front of a face.
func (b baked) along(origin, direction geom.Vec3) geom.Vec3 {
	b.t.Helper()
	nearest, uv := math.Inf(1), geom.Vec2{}
	for _, f := range facesOf([]Atlas{b.atlas}) {
		t := f.triangle()
		if c, ok := t.Cross(&geom.Ray{Origin: origin, Direction: direction}); ok && c.Front && c.Distance >= 0 && c.Distance < nearest {
			nearest = c.Distance
			uv = f.face[0].LightmapUV.Mul(1 - c.U - c.V).Add(f.face[1].LightmapUV.Mul(c.U)).Add(f.face[2].LightmapUV.Mul(c.V))
		}
	}
	if math.IsInf(nearest, 1) {
		b.t.Fatalf("nothing lies along %v from %v", direction, origin)
	}
	return b.lightmap.At(uv)
}

// floor returns the red light on the floor, which is at height 0.
func (b baked) floor(x, y float64) float64 {
	b.t.Helper()
	return b.along(geom.Vec3{x, y, 0.01}, geom.Vec3{0, 0, -1})[0]
}

func within(t *testing.T, what any, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%v: got %.4f, want %.4f within %.4f", what, got, want, tolerance)
	}
}
