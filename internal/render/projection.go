package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
)

// A projection takes a point to (x*w, y*w, w), where x and y count samples from the
// image's top left, and w is the distance ahead of the eye, or 1 in a plan.
type projection [3]mgl64.Vec4

// nearest is how close to the eye, in metres, things are still drawn.
const nearest = 0.05

func (l *projection) project(p geom.Vec3) (out geom.Vec3) {
	for k := range l {
		out[k] = l[k][0]*p[0] + l[k][1]*p[1] + l[k][2]*p[2] + l[k][3]
	}
	return out
}

// after returns the projection for points that frame places first.
func (l *projection) after(frame geom.Frame) (out projection) {
	for k, row := range l {
		out[k] = mgl64.Vec4{row.Vec2().Dot(frame.X), row.Vec2().Dot(frame.Y), row[2], row.Dot(frame.Origin.Vec4(1))}
	}
	return out
}

// screenBounds returns the samples that what is in box can cover, outlines included.
func (l *projection) screenBounds(box geom.Box) image.Rectangle {
	var corners [8]geom.Vec3
	for i := range corners {
		corner := box.Min
		for k := range 3 {
			if i>>k&1 != 0 {
				corner[k] = box.Max[k]
			}
		}
		corners[i] = l.project(corner)
	}
	return bounds(corners[:], outlineWidth)
}

// far is beyond any image, and safe as an int.
const far = 1 << 24

// bounds returns the samples whose centres lie within margin of the box around
// some projected points.
func bounds(points []geom.Vec3, margin float64) image.Rectangle {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	behind := 0
	for _, p := range points {
		if p[2] < nearest {
			behind++
			continue
		}
		x, y := p[0]/p[2], p[1]/p[2]
		left, top, right, bottom = minFloat(left, x), minFloat(top, y), maxFloat(right, x), maxFloat(bottom, y)
	}
	if behind == len(points) {
		return image.Rectangle{}
	} else if behind > 0 {
		return image.Rect(0, 0, far, far)
	}
	return image.Rectangle{
		image.Point{sampleFrom(left - margin), sampleFrom(top - margin)},
		image.Point{sampleFrom(right + margin), sampleFrom(bottom + margin)},
	}
}

// sampleFrom returns the first sample whose centre is at x or beyond.
func sampleFrom(x float64) int {
	return far - int(far+0.5-minFloat(far, maxFloat(0, x)))
}

// minFloat and maxFloat are much quicker than min and max, which must care for
// minus zero. Given a NaN as b, they return a.

func minFloat(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func maxFloat(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}
