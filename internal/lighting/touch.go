package lighting

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// Faces of two rows touch if they come within maxGap metres.
const maxGap = 0.06

// A litFace is a face in a job's frame, with its lightmap.
type litFace struct {
	scene.Face
	normal   geom.Vec3
	box      geom.Box
	lightmap *bitmap.Image
	freedom  freedom
	// prism encloses what is within maxGap of the face. It is made when first needed.
	prism    [5]mesh.Plane
	hasPrism bool
}

func (f *litFace) set(face scene.Face, normal geom.Vec3) {
	f.Face, f.normal, f.box, f.hasPrism = face, normal, face.Triangle.Box().Grown(maxGap/2), false
	f.prism[0] = mesh.PlaneAt(face.Triangle[0], normal)
}

// continues reports whether light should be the same if two faces touch: they
// face the same way, or if corners count, each shows in front of the other.
func continues(a, b *litFace, corners bool) bool {
	if !a.box.Touches(&b.box) {
		return false
	}
	inFront := func(f, of *litFace) bool {
		const least = 0.01
		p, t := &of.prism[0], &f.Triangle
		return p.Height(t[0]) > least || p.Height(t[1]) > least || p.Height(t[2]) > least
	}
	facing := a.normal.Dot(b.normal)
	return facing > 0.9 || corners && facing > -0.5 && inFront(a, b) && inFront(b, a)
}

// appendTouches adds the places, some metres apart, at which the sides of each face touch the other.
func appendTouches(places []geom.Vec3, a, b *litFace, spacing float64) []geom.Vec3 {
	for _, pair := range [...][2]*litFace{{a, b}, {b, a}} {
		for k := range 3 {
			start, end := &pair[0].Triangle[k], &pair[0].Triangle[(k+1)%3]
			from, to := pair[1].near(start, end)
			if from >= to {
				continue
			}
			count, around := min(math.Ceil(geom.Distance(*start, *end)/spacing), 1000), pair[1].box.Grown(maxGap/2)
			for i := math.Ceil(from*count-0.5) + 0.5; i < to*count; i++ {
				// The prism reaches far beyond a sharp corner.
				if p := geom.Lerp(*start, *end, i/count); around.Contains(p) {
					places = append(places, p)
				}
			}
		}
	}
	return places
}

// near returns the part of a line, from 0 to 1, that lies in the face's prism (Cyrus-Beck clipping).
func (f *litFace) near(start, end *geom.Vec3) (from, to float64) {
	if !f.hasPrism {
		t := &f.Triangle
		f.prism[1], f.hasPrism = mesh.PlaneAt(t[0], f.normal.Mul(-1)), true
		for k := range t {
			// A mirrored face runs the other way round.
			p := mesh.PlaneAt(t[k], geom.Unit(t[(k+1)%3].Sub(t[k]).Cross(f.normal)))
			if f.prism[2+k] = p; p.Height(t[(k+2)%3]) > 0 {
				f.prism[2+k] = mesh.Plane{Normal: p.Normal.Mul(-1), Offset: -p.Offset}
			}
		}
	}
	to = 1
	for i := range f.prism {
		switch a, b := f.prism[i].Height(*start)-maxGap, f.prism[i].Height(*end)-maxGap; {
		case a > 0 && b > 0:
			return 0, 0
		case a > 0:
			from = max(from, a/(a-b))
		case b > 0:
			to = min(to, a/(a-b))
		}
	}
	return from, to
}

// barycentric returns the weights of corners 1 and 2 at the point of the triangle's plane that is nearest to p.
func barycentric(t *geom.Triangle, p geom.Vec3) (u, v float64) {
	var aa, ab, bb, ap, bp float64
	for k := range 3 {
		a, b, c := t[1][k]-t[0][k], t[2][k]-t[0][k], p[k]-t[0][k]
		aa, ab, bb, ap, bp = aa+a*a, ab+a*b, bb+b*b, ap+a*c, bp+b*c
	}
	determinant := aa*bb - ab*ab
	return (bb*ap - ab*bp) / determinant, (aa*bp - ab*ap) / determinant
}

// uv returns where the point of the face that is nearest to p lies on its lightmap.
func (f *litFace) uv(p geom.Vec3) geom.Vec2 {
	u, v := barycentric(&f.Triangle, p)
	along := func(from, to int) float64 {
		return max(0, min(geom.Segment{A: f.Triangle[from], B: f.Triangle[to]}.Project(p), 1))
	}
	switch {
	case !(u >= 0):
		u, v = 0, along(0, 2)
	case !(v >= 0):
		u, v = along(0, 1), 0
	case u+v > 1:
		v = along(1, 2)
		u = 1 - v
	}
	return lightmapUV(f.Mesh, f.Corners, u, v)
}
