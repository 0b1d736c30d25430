package bake

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
)

// An emitter is a glowing triangle. It glows evenly, with the mean of its texture.
type emitter struct {
	triangle, cluster int32
	radiance          vec
	power             float32 // brightness times area
}

// A cluster is emitters that lie together, and are weighed as one light.
type cluster struct {
	emitters []emitter
	upTo     []float32 // the share of the power in each emitter and those before it
	box      box
	power    float32
	facing   vec // the sum of the normals, each times its power
}

// maxClusters trades the time to weigh lights at each texel against noise.
const maxClusters = 20

func (m *Model) findEmitters() {
	for i := range m.surfaces {
		if s := &m.surfaces[i]; s.material.Glow != (geom.Vec3{}) {
			radiance := s.meanColor().mul(toVec(s.material.Glow))
			if power := radiance.brightness() * s.area; power > 1e-9 {
				m.emitters = append(m.emitters, emitter{triangle: int32(i), radiance: radiance, power: power})
			}
		}
	}
	if len(m.emitters) == 0 {
		return
	}
	m.clusters = []cluster{m.cluster(m.emitters)}
	for len(m.clusters) < maxClusters {
		worst := 0
		for i := range m.clusters {
			if m.clusters[i].vagueness() > m.clusters[worst].vagueness() {
				worst = i
			}
		}
		if m.clusters[worst].vagueness() == 0 {
			break
		}
		first, second := m.halve(&m.clusters[worst])
		m.clusters = slices.Replace(m.clusters, worst, worst+1, first, second)
	}
	next := int32(0) // halving keeps the clusters in the order of the emitters
	for i, c := range m.clusters {
		sum := float32(0)
		for k := range c.emitters {
			e := &c.emitters[k]
			sum += e.power
			e.cluster, m.surfaces[e.triangle].emitter = int32(i), next
			m.clusters[i].upTo = append(m.clusters[i].upTo, sum/c.power)
			next++
		}
	}
}

// meanColor samples the texture on a lattice. What is cut out counts as black.
func (s *surface) meanColor() (sum vec) {
	const samples = 32
	for i := range samples {
		if u, v := onTriangle((float32(i)+0.5)/samples, fraction(float32(i)*golden)); !s.isHole(u, v) {
			sum = sum.add(s.color(u, v))
		}
	}
	return sum.scale(1.0 / samples)
}

// onTriangle maps the unit square evenly onto the weights of two corners.
func onTriangle(a, b float32) (u, v float32) {
	root := sqrt(a)
	return root * (1 - b), root * b
}

func (m *Model) cluster(emitters []emitter) cluster {
	c := cluster{emitters: emitters, box: emptyBox}
	for _, e := range emitters {
		s := &m.surfaces[e.triangle]
		around := boxAround(s.corner, s.at(1, 0), s.at(0, 1))
		c.box.join(&around)
		c.power += e.power
		c.facing = c.facing.add(m.triangles[e.triangle].normal.scale(e.power))
	}
	return c
}

// vagueness says how much is lost by weighing the cluster as one light.
func (c *cluster) vagueness() float32 {
	if len(c.emitters) == 1 {
		return 0
	}
	return sqrt(c.power) * c.box.size().length()
}

// halve cuts a cluster across its longest side.
func (m *Model) halve(c *cluster) (first, second cluster) {
	size := c.box.size()
	axis := vec{z: 1}
	if size.x >= max(size.y, size.z) {
		axis = vec{x: 1}
	} else if size.y >= size.z {
		axis = vec{y: 1}
	}
	middle := c.box.center().dot(axis)
	n := partition(c.emitters, func(e *emitter) bool { return m.surfaces[e.triangle].at(1.0/3, 1.0/3).dot(axis) < middle })
	if n == 0 || n == len(c.emitters) {
		n = len(c.emitters) / 2
	}
	return m.cluster(c.emitters[:n]), m.cluster(c.emitters[n:])
}
