package mdl

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
)

// TreeRoot returns where in the file the collision tree starts.
func TreeRoot(m *Model) int { return prefixSize + int(m.Collision().tree[0]) }

// Posed returns each node's transform at one key of every track of an
// animation: the first if share is 0, and the last if it is 1.
func Posed(m *Model, a Animation, share float64) []Transform {
	posed := make([]Transform, len(m.Nodes))
	for i, n := range m.Nodes {
		for _, h := range a.nodes {
			if h.nameIndex != n.nameIndex || n.Parent < 0 {
				continue
			}
			for c := range m.body.controllers(&h) {
				key := int(share * float64(c.count-1))
				if c.isPosition() {
					n.Position = n.Position.Add(m.body.vector(c.value(key)))
				} else if c.isOrientation() {
					n.Orientation = m.body.orientation(c, key)
				}
			}
		}
		above := Transform{Axes: mgl64.Ident3()}
		if n.Parent >= 0 {
			above = posed[n.Parent]
		}
		posed[i] = above.child(n.Position, n.Orientation, 1)
	}
	return posed
}

// BindError returns the farthest that a skin's stored bind pose puts a point
// from where the bone's own transform has it.
func BindError(m *Model) (worst float64) {
	for mesh := range m.Meshes() {
		if mesh.Node.Kind != KindSkin {
			continue
		}
		b, at := m.body, mesh.end
		for bone := 1; bone < min(len(m.Nodes), b.int(at+skinPositions+4)); bone++ {
			bind := m.Nodes[bone].Transform.child(
				b.vector(b.int(at+skinPositions)+bone*vectorSize), b.wFirst(b.int(at+skinOrientations)+bone*quaternionSize), 1)
			p := geom.Vec3{0.3, 0.5, 0.7}
			worst = max(worst, geom.Distance(bind.Point(p), mesh.Node.Transform.Point(p)))
		}
	}
	return worst
}
