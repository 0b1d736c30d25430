// Package minimap draws floors from above: the thumbnail of a kit's component,
// and the minimap of an area.
package minimap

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
func firstPixel(x float64, count int) int {
	switch {
	case x > float64(count):
		return count
	case x > 0:
		return int(math.Ceil(x - 0.5))
	}
	return 0
}

// strokePiece is the most pixels of a line whose box is scanned at once.
const strokePiece = 12

// stroke calls plot for the pixels within reach of the line from a to b, with
// their distances. It can name a pixel twice.
func stroke(size image.Point, a, b geom.Vec2, reach float64, plot func(pixel int, distance float64)) {
	x, y := b[0]-a[0], b[1]-a[1]
	length := math.Sqrt(x*x + y*y)
	alongX, alongY := 1.0, 0.0
	if length > 0 {
		alongX, alongY = x/length, y/length
	}
	for start := 0.0; start <= length; start += strokePiece {
		half := min(strokePiece, length-start) / 2
		left, right := pixelsAround(a[0]+alongX*(start+half), math.Abs(alongX)*half+reach, size.X)
		top, bottom := pixelsAround(a[1]+alongY*(start+half), math.Abs(alongY)*half+reach, size.Y)
		for y := top; y < bottom; y++ {
			for x := left; x < right; x++ {
				dx, dy := float64(x)+0.5-a[0], float64(y)+0.5-a[1]
				past, off := dx*alongX+dy*alongY, dy*alongX-dx*alongY
				if past > length {
					past -= length
				} else if past > 0 {
					past = 0
				}
				if squared := past*past + off*off; squared < reach*reach {
					plot(y*size.X+x, math.Sqrt(squared))
				}
			}
		}
	}
}

func pixelsAround(x, reach float64, count int) (first, end int) {
	return firstPixel(x-reach, count), firstPixel(x+reach, count)
}
