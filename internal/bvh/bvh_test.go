package bvh_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

func TestTreeFindsWhatAFullSearchFinds(t *testing.T) {
	number := rapid.Float64Range(-100, 100)
	points := rapid.Map(rapid.SliceOfN(number, 3, 3), func(xyz []float64) geom.Vec3 { return geom.Vec3(xyz) })
	corpus.Property(t, func(t *rapid.T) {
		var triangles []geom.Triangle
		var boxes []geom.Box
		for _, corners := range rapid.SliceOfN(rapid.SliceOfN(points, 3, 3), 1, 40).Draw(t, "triangles") {
			triangles, boxes = append(triangles, geom.Triangle(corners)), append(boxes, geom.BoxOf(corners...))
		}
		tree := bvh.New(boxes)
		if len(tree) != 2*len(boxes)-1 {
			t.Fatalf("%d nodes for %d items", len(tree), len(boxes))
		}
		from := points.Draw(t, "from")
		query, ray := geom.BoxOf(from).Grown(20), geom.Ray{Origin: from, Direction: triangles[0].Center().Sub(from)}
		var touching []int
		met := map[int]bool{}
		tree.Cast(ray, 10, func(item int, limit float64) float64 { met[item] = true; return limit })
		for i, box := range boxes {
			if box.Touches(&query) {
				touching = append(touching, i)
			}
			if hit, ok := triangles[i].Cross(&ray); ok && hit.Distance < 10 && min(hit.U, hit.V, 1-hit.U-hit.V) > 0.01 && triangles[i].Area() > 1 && !met[i] {
				t.Errorf("the ray missed triangle %d", i)
			}
		}
		if got := slices.Sorted(tree.Touching(query)); !slices.Equal(got, touching) {
			t.Errorf("touching %v, want %v", got, touching)
		}
	})
}
