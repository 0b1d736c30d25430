package generate

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A seed must give the same map everywhere, but some processors fuse a
// multiplication with an addition and so differ in the last bit. Hence every
// choice is made on whole numbers, and every number that is stored is rounded.

// tieMargin is added to thresholds, so that no round measure of a model lies on
// one, where the last bit would decide.
const tieMargin = 0.0137

// roundInt returns about the nearest integer. It does not change at halves,
// since models are full of those.
func roundInt(x float64) int { return int(math.Floor(x + 0.4718281828)) }

// snap rounds to a quarter of a millimetre. The steps are binary, so no decimal
// lies half way between two, and products of the results are exact.
func snap(x float64) float64 { return math.Round(x*4096)/4096 + 0 }

func snapVec(v geom.Vec3) geom.Vec3 { return geom.Vec3{snap(v[0]), snap(v[1]), snap(v[2])} }

// distance is [geom.Distance] with the same last bit everywhere.
func distance(a, b geom.Vec3) float64 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
}

// An angle is a heading in small whole steps, from 0 up to a full turn.
type angle int32

const (
	degree   angle = 10_000
	fullTurn       = 360 * degree
)

// snapHeading returns a heading as an angle. Like [indoor.Attach], it takes one that
// is within half a degree of a right angle for that right angle.
func snapHeading(degrees float64) angle {
	const right = 90 * degree
	a := angle(roundInt(degrees * float64(degree)))
	if nearest := (a + right/2) / right * right; max(a-nearest, nearest-a) < degree/2 {
		a = nearest
	}
	return a % fullTurn
}

func (a angle) degrees() float64 { return float64(a) / float64(degree) }

func (a angle) plus(b angle) angle { return (a + b) % fullTurn }

// skew returns by how much two headings fail to be opposite.
func (a angle) skew(b angle) angle {
	apart := max(a-b, b-a) - fullTurn/2
	return max(apart, -apart)
}

// A pose is where a doorway lies, and the way out of it.
type pose struct {
	at      geom.Vec3
	heading angle
}

// placement returns the one that takes the origin to the doorway, and +X to the way out.
func (p pose) placement() geom.Placement {
	return geom.Placement{Position: p.at, Rotation: p.heading.degrees()}
}

// ahead returns the point some metres beyond the doorway.
func (p pose) ahead(metres float64) geom.Vec3 { return p.placement().Point(geom.Vec3{metres, 0, 0}) }
