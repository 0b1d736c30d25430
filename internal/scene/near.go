package scene

import (
	"iter"

	"github.com/kotorkit/kotorkit/geom"
)

// runLength is how many faces in a row share a box. Models keep neighbours
// together, so most runs can be passed over whole.
const runLength = 16

// Near yields each face whose box touches box. It needs no tree, so it is the
// cheap way to ask a few questions about a small part of the shape.
func (s *Shape) Near(box geom.Box) iter.Seq[Face] {
	return func(yield func(Face) bool) {
		for _, m := range s.Meshes {
			if !m.Box.Touches(&box) {
				continue
			}
			for run, around := range m.runs() {
				if !around.touches(&box) {
					continue
				}
				for i := run * runLength; i < min((run+1)*runLength, m.FaceCount()); i++ {
					if m.boundsOf(i).touches(&box) && !yield(m.Face(i)) {
						return
					}
				}
			}
		}
	}
}

func (m *Mesh) measureRuns() []bounds {
	runs := make([]bounds, (m.FaceCount()+runLength-1)/runLength)
	for i := range m.FaceCount() {
		face := m.boundsOf(i)
		if i%runLength > 0 {
			face = face.join(runs[i/runLength])
		}
		runs[i/runLength] = face
	}
	return runs
}

// bounds is a box in a form that the compiler keeps in registers.
type bounds struct{ x, y, z interval }

type interval struct{ low, high float32 }

func (m *Mesh) boundsOf(face int) bounds {
	i, j, k := m.source.Corners(face)
	a, b, c := &m.points[i], &m.points[j], &m.points[k]
	return bounds{intervalOf(a[0], b[0], c[0]), intervalOf(a[1], b[1], c[1]), intervalOf(a[2], b[2], c[2])}
}

func intervalOf(a, b, c float32) interval { return interval{min(a, b, c), max(a, b, c)} }

func (b bounds) join(other bounds) bounds {
	return bounds{b.x.join(other.x), b.y.join(other.y), b.z.join(other.z)}
}

func (v interval) join(other interval) interval {
	return interval{min(v.low, other.low), max(v.high, other.high)}
}

func (b bounds) box() geom.Box {
	return geom.Box{
		Min: geom.Vec3{float64(b.x.low), float64(b.y.low), float64(b.z.low)},
		Max: geom.Vec3{float64(b.x.high), float64(b.y.high), float64(b.z.high)},
	}
}

func (b bounds) touches(box *geom.Box) bool {
	return b.x.touches(box.Min[0], box.Max[0]) && b.y.touches(box.Min[1], box.Max[1]) && b.z.touches(box.Min[2], box.Max[2])
}

func (v interval) touches(low, high float64) bool {
	return float64(v.low) <= high && low <= float64(v.high)
}
