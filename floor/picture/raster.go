// Package picture draws floors from above: the picture of a kit's component,
// and the minimap of an area.
package picture

import (
	"image"
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// fill calls span for each row of pixels whose centres lie in a convex polygon.
// Polygons that share an edge leave no pixel out between them.
func fill(size image.Point, polygon []geom.Vec2, span func(y, from, to int)) {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, p := range polygon {
		top, bottom = min(top, p[1]), max(bottom, p[1])
	}
	for y, end := firstPixel(top, size.Y), firstPixel(bottom, size.Y); y < end; y++ {
		left, right, row := math.Inf(1), math.Inf(-1), float64(y)+0.5
		before := &polygon[len(polygon)-1]
		for i := range polygon {
			a, b := before, &polygon[i]
			if before = b; a[1] > b[1] {
				a, b = b, a
			}
			if a[1] <= row && row < b[1] {
				x := a[0] + (row-a[1])*(b[0]-a[0])/(b[1]-a[1])
				left, right = min(left, x), max(right, x)
			}
		}
		if from, to := firstPixel(left, size.X), firstPixel(right, size.X); from < to {
			span(y, from, to)
		}
	}
}

// firstPixel returns the first of count pixels whose centre is at or past x, or count.
func firstPixel(x float64, count int) int { return int(max(0, min(float64(count), math.Ceil(x-0.5)))) }

// stroke calls plot for the pixels within reach of the line from a to b, with their distances.
func stroke(size image.Point, a, b geom.Vec2, reach float64, plot func(pixel int, distance float64)) {
	along, length := geom.Vec2{1, 0}, b.Sub(a).Len()
	if length > 0 {
		along = b.Sub(a).Mul(1 / length)
	}
	ahead, aside := along.Mul(reach), geom.Vec2{-along[1], along[0]}.Mul(reach)
	box := [4]geom.Vec2{a.Sub(ahead).Sub(aside), b.Add(ahead).Sub(aside), b.Add(ahead).Add(aside), a.Sub(ahead).Add(aside)}
	fill(size, box[:], func(y, from, to int) {
		for x := from; x < to; x++ {
			dx, dy := float64(x)+0.5-a[0], float64(y)+0.5-a[1]
			past, off := dx*along[0]+dy*along[1], dy*along[0]-dx*along[1]
			if past > length {
				past -= length
			} else if past > 0 {
				past = 0
			}
			if squared := past*past + off*off; squared < reach*reach {
				plot(y*size.X+x, math.Sqrt(squared))
			}
		}
	})
}
