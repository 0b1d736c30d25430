package mdl

import (
	"fmt"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
)

// carriers yields the nodes that are turned and moved to place the whole model:
// the children of the root, which the engine itself places. Only a root that is
// more than a dummy at the origin is placed instead.
func (m *Model) carriers() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		parent := 0
		if root := &m.Nodes[0]; root.Kind != KindDummy || root.Transform != (Transform{Axes: mgl64.Ident3()}) {
			parent = -1
		}
		for i := range m.Nodes {
			if m.Nodes[i].Parent == parent && !yield(&m.Nodes[i]) {
				return
			}
		}
	}
}

// carrierKeys yields the animations' nodes that have keys for a carrier. They
// are paired by the index of the name: names and numbers repeat in real kits.
func (m *Model) carrierKeys() iter.Seq[*header] {
	return func(yield func(*header) bool) {
		if len(m.Animations) == 0 {
			return
		}
		carries := make([]bool, m.nameTable.count)
		for n := range m.carriers() {
			carries[n.nameIndex] = true
		}
		for _, a := range m.Animations {
			for i := range a.nodes {
				if h := &a.nodes[i]; h.nameIndex < len(carries) && carries[h.nameIndex] && !yield(h) {
					return
				}
			}
		}
	}
}

// headersToTurn yields every header whose controllers a turn changes, and whether they
// give the place at rest.
func (m *Model) headersToTurn() iter.Seq2[*header, bool] {
	return func(yield func(*header, bool) bool) {
		for n := range m.carriers() {
			if !yield(&n.header, true) {
				return
			}
		}
		for h := range m.carrierKeys() {
			if !yield(h, false) {
				return
			}
		}
	}
}

// planTurn makes room behind a node's data to unpack the orientations that are
// turned. Packed again, one near a half turn would be up to 4 degrees off.
func (e *edit) planTurn() error {
	if e.placement.Rotation == 0 {
		return nil
	}
	for h := range e.from.headersToTurn() {
		floats := 0
		for c := range e.from.body.controllers(h) {
			if !c.packed() {
				continue
			}
			if h.data.count+floats > math.MaxUint16 {
				return fmt.Errorf("an animation of model %s has too many keys to be turned", e.from.Name)
			}
			floats += 4 * c.count
		}
		if floats > 0 {
			e.splices.add(h.data.at+4*h.data.count, 0, make([]byte, 4*floats))
		}
	}
	return nil
}

// spin returns the turn about Z by an angle, the same on every processor.
func spin(degrees float64) mgl64.Quat {
	half := geom.Toward(degrees / 2)
	return mgl64.Quat{W: half[0], V: geom.Vec3{0, 0, half[1]}}
}

// spun returns q followed by r, which is a turn about Z. The conversions keep
// arm64 from fusing steps, which would change the last bit.
func spun(q, r mgl64.Quat) mgl64.Quat {
	c, s := r.W, r.V[2]
	return mgl64.Quat{
		W: float64(c*q.W) - float64(s*q.V[2]),
		V: geom.Vec3{
			float64(c*q.V[0]) - float64(s*q.V[1]),
			float64(c*q.V[1]) + float64(s*q.V[0]),
			float64(c*q.V[2]) + float64(s*q.W),
		},
	}
}

func (e *edit) applyPlacement(out block) {
	if e.placement == (geom.Placement{}) {
		return
	}
	in, frame, turn := e.from.body, e.placement.Frame(), spin(e.placement.Rotation)
	for h, atRest := range e.from.headersToTurn() {
		if atRest {
			at := e.splices.moved(h.at)
			out.setVector(at+nodePosition, frame.Point(in.vector(h.at+nodePosition)))
			out.setWFirst(at+nodeOrientation, spun(in.wFirst(h.at+nodeOrientation), turn))
		}
		for c := range in.controllers(h) {
			if c.isPosition() {
				e.placePositions(out, c, frame, atRest)
			}
		}
		if e.placement.Rotation != 0 {
			e.turnOrientations(out, h, turn)
		}
	}
}

// placePositions places the values of a controller. An animation's are added to
// the place at rest, and a handle to its value, so these turn but never move.
func (e *edit) placePositions(out block, c controller, frame geom.Frame, atRest bool) {
	for i := range c.count {
		v := frame.Direction(e.from.body.vector(c.value(i)))
		if atRest && !c.isHandle(i) {
			v = v.Add(frame.Origin)
		}
		out.setVector(e.splices.moved(c.value(i)), v)
	}
}

func (e *edit) turnOrientations(out block, h *header, turn mgl64.Quat) {
	in, floats := e.from.body, h.data.count
	for c := range in.controllers(h) {
		if !c.isOrientation() {
			continue
		}
		values := e.splices.moved(c.values)
		if c.packed() {
			values = e.splices.moved(h.data.at) + 4*floats
			record, node := e.splices.moved(c.at), e.splices.moved(h.at)
			out.setU16(record+controllerFirstValue, floats)
			out[record+controllerColumns] += 4 - packedColumns
			floats += 4 * c.count
			out.setInt(node+nodeData+4, floats)
			out.setInt(node+nodeData+8, floats)
		}
		for i := range c.count {
			out.setWLast(values+i*quaternionSize, spun(in.orientation(c, i), turn))
		}
	}
}
