package mdl

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
)

// What controllers control. All but the first three depend on the node's kind.
const (
	controlPosition    = 8
	controlOrientation = 20
	controlScale       = 36

	controlLightColor      = 76
	controlLightRadius     = 88
	controlLightMultiplier = 140

	controlMeshGlow  = 100
	controlMeshAlpha = 132
)

// The controller record.
const (
	controllerRows       = 6
	controllerFirstTime  = 8
	controllerFirstValue = 10
	controllerColumns    = 12
	controllerSize       = 16

	bezierFlag    = 0x10
	packedColumns = 2
)

// A controller gives one property of a node, at rest or over time.
type controller struct {
	at      int // of the record
	what    int
	columns int
	bezier  bool // each value is followed by two handles, relative to it
	count   int  // values and handles
	values  int  // place of the first
}

// packed reports whether each value is an orientation in 32 bits.
func (c controller) packed() bool { return c.what == controlOrientation && c.columns == packedColumns }

func (c controller) isPosition() bool { return c.what == controlPosition && c.columns == 3 }

func (c controller) isOrientation() bool {
	return c.what == controlOrientation && c.columns == 4 || c.packed()
}

func (c controller) isHandle(i int) bool { return c.bezier && i%3 != 0 }

// value returns the place of value i.
func (c controller) value(i int) int {
	if c.packed() {
		return c.values + 4*i
	}
	return c.values + 4*c.columns*i
}

// fits reports whether the values lie within the node's data.
func (c controller) fits(h *header) bool { return c.value(c.count) <= h.data.at+4*h.data.count }

// controllers yields the controllers of a node.
func (b block) controllers(h *header) iter.Seq[controller] {
	return func(yield func(controller) bool) {
		for i := range h.controllers.count {
			at := h.controllers.at + i*controllerSize
			c := controller{
				at:      at,
				what:    b.int(at),
				columns: int(b[at+controllerColumns] & 0x0F),
				bezier:  b[at+controllerColumns]&bezierFlag != 0,
				count:   b.u16(at + controllerRows),
				values:  h.data.at + 4*b.u16(at+controllerFirstValue),
			}
			if c.bezier {
				c.count *= 3
			}
			if c.count > 0 && !yield(c) {
				return
			}
		}
	}
}

// property returns the first value of a node's controller, of one or three
// columns, or usual if it has none that makes sense.
func (b block) property(h *header, what, columns int, usual geom.Vec3) geom.Vec3 {
	for c := range b.controllers(h) {
		if c.what != what || c.columns != columns || !c.fits(h) {
			continue
		}
		var v geom.Vec3
		for k := range columns {
			v[k] = b.float(c.values + 4*k)
		}
		if geom.InReach(v) {
			return v
		}
	}
	return usual
}

func (b block) scalar(h *header, what int) float64 { return b.property(h, what, 1, geom.Vec3{1})[0] }

func (b block) color(h *header, what int) geom.Vec3 { return b.property(h, what, 3, geom.Vec3{}) }

// orientation returns value i of an orientation controller.
func (b block) orientation(c controller, i int) mgl64.Quat {
	if !c.packed() {
		return b.wLast(c.value(i))
	}
	bits := b.u32(c.value(i))
	v := geom.Vec3{float64(bits&0x7FF)/1023 - 1, float64(bits>>11&0x7FF)/1023 - 1, float64(bits>>22)/511 - 1}
	if square := v.Dot(v); square < 1 {
		return mgl64.Quat{W: math.Sqrt(1 - square), V: v}
	}
	return mgl64.Quat{V: geom.Unit(v)}
}
