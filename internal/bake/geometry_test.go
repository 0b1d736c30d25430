package bake

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
)

// scattered returns parallelograms of all sizes, some without area and some alike.
func scattered(random *rand.Rand, n int) *Mesh {
	vector := func(size float64) geom.Vec3 {
		return geom.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(size)
	}
	var all [][3]geom.Vec3
	for i := range n {
		size := math.Exp(random.Float64()*4 - 3)
		q := [3]geom.Vec3{vector(4), vector(size), vector(size)}
		switch i % 20 {
		case 18:
			q[2] = q[1]
		case 19:
			q = all[0]
		}
		all = append(all, q)
	}
	return quads(Material{}, all...)
}

func TestBVHFindsWhatEveryTriangleDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 2, 9, 400} {
		mesh := scattered(random, n)
		w := newWorld(props(mesh))
		var pending stack
		for i := range 1000 {
			from := geom.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(5)
			target := mesh.face(random.IntN(len(mesh.Faces))).triangle().Center()
			if i%4 == 0 { // along an axis
				from[0], from[1] = target[0], target[1]
			}
			want, exact := 2.0, geom.Ray{Origin: from, Direction: target.Sub(from)}
			for k := range mesh.Faces {
				triangle := mesh.face(k).triangle()
				if c, ok := triangle.Cross(&exact); ok && c.Distance >= 0 && triangle.Area() > minArea {
					want = min(want, c.Distance)
				}
			}
			r := ray{origin: toVec(from), direction: toVec(exact.Direction), limit: 2}
			shadow := ray{origin: r.origin, direction: r.direction, limit: 2, anyHit: true}
			w.trace(&r, &pending)
			within(t, exact, float64(r.limit), want, 2e-3)
			if blocked := w.trace(&shadow, &pending) != nil; blocked != (want < 2) {
				t.Errorf("%v: blocked is %v", exact, blocked)
			}
		}
	}
}

// Each parallelogram is painted a colour of its own, and must show no other.
func TestUnwrapLeavesNoBleeding(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, density := range []float64{0.5, 4, 30} {
		mesh := scattered(random, 120)
		atlas := Unwrap([]*Mesh{mesh}, density)
		if atlas.Width > maxSide || slices.Contains(atlas.Overlapping(), true) {
			t.Errorf("at %v texels a metre, the atlas of %d by %d overlaps or is too large", density, atlas.Width, atlas.Height)
		}
		color := func(face int) geom.Vec3 { return grey(float64(face/2%7) / 7) }
		lightmap := NewLayout(atlas).Paint(func(p Place) geom.Vec3 { return color(p.Face) })[0]
		for i := range mesh.Faces {
			f := atlas.Meshes[0].face(i)
			if f.triangle() != mesh.face(i).triangle() {
				t.Fatalf("face %d has moved", i)
			}
			for k := range f {
				for _, uv := range []geom.Vec2{f[k].LightmapUV, f[k].LightmapUV.Add(f[(k+1)%3].LightmapUV).Mul(0.5)} {
					if f.triangle().Area() > minArea {
						within(t, []any{density, i}, lightmap.At(uv)[0], color(i)[0], 1e-3)
					}
				}
			}
		}
	}
}

func TestUnwrapKeepsTheDensityAndFillsTheAtlas(t *testing.T) {
	atlas := Unwrap([]*Mesh{quads(Material{}, inside(geom.Vec3{}, geom.Vec3{12, 7, 3})...)}, 4)
	f := atlas.Meshes[0].face(4)
	density := atlas.texelsBetween(f[0].LightmapUV, f[1].LightmapUV) / geom.Distance(f[0].Position, f[1].Position)
	if density < 4*minDensity || density > 4.4 || atlas.Width*atlas.Height > 128*64 {
		t.Errorf("%.1f texels a metre in %d by %d", density, atlas.Width, atlas.Height)
	}
}

func TestOverlapping(t *testing.T) {
	mesh := func(z float64, scale float64, offset geom.Vec2) *Mesh {
		m := quads(Material{}, floorAt(0, 0, 2, 2, z))
		for i := range m.Vertices {
			m.Vertices[i].LightmapUV = m.Vertices[i].UV.Mul(scale).Add(offset)
		}
		return m
	}
	atlas := Atlas{32, 32, []*Mesh{
		mesh(0, 0.4, geom.Vec2{}), mesh(3, 0.4, geom.Vec2{0.2, 0}), mesh(6, 0.4, geom.Vec2{0, 0.5}), mesh(9, 0.4, geom.Vec2{0.8, 0.5}),
	}}
	if got, want := atlas.Overlapping(), []bool{true, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
