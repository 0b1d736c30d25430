package bake

import (
	"math"

	"github.com/kotorkit/kotorkit/geom"
)

// A light is something to aim shadow rays at: a lamp, the sun, or a cluster of emitters.
type light struct {
	position vec
	radius   float32
	// Its strength along a unit vector d is about max(0, facing·d) + all.
	facing vec
	all    float32
	fade   float32 // 1 / Range², or 0

	color    vec       // of a lamp
	instance *instance // with cluster; nil for a lamp
	cluster  *cluster
}

const (
	// The sun is a lamp so far away that its light is parallel and even.
	sunDistance = 1e6
	// Emitters farther than this from all that is lit get no shadow rays. The rays
	// that gather bounces still find them.
	emitterRange = 6
)

// findLights returns the lights that matter to what lies within lit.
func findLights(s *Scene, instances []instance, lit box) []light {
	around := lit.inMetres()
	var lights []light
	addLamp := func(l Lamp) {
		color := toVec(l.Color)
		if color.brightness() <= 0 {
			return
		}
		lamp := light{position: toVec(l.Position), radius: float32(max(l.Size, 1e-3)), color: color, all: color.brightness()}
		if l.Range > 0 {
			lamp.fade = float32(1 / (l.Range * l.Range))
		}
		lights = append(lights, lamp)
	}
	for _, l := range s.Lamps {
		addLamp(l)
	}
	addLamp(Lamp{
		Position: geom.Unit(s.Sun.Direction).Mul(sunDistance), Size: s.Sun.Size * sunDistance,
		Color: s.Sun.Color.Mul(sunDistance * sunDistance),
	})
	for i := range instances {
		in := &instances[i]
		glow := in.glow.brightness()
		for k := range in.clusters {
			c := &in.clusters[k]
			position, radius := in.toScene.point(c.box.center()), c.box.size().length()/2
			if glow == 0 || !around.Grown(emitterRange+float64(radius)).Contains(position.vec3()) {
				in.lights = append(in.lights, -1)
				continue
			}
			in.lights = append(in.lights, int32(len(lights)))
			// Faces that cancel in facing shine every way, with a quarter of their
			// area on average. A little more covers those seen at a slant.
			all := (c.power-c.facing.length())/4 + c.power/16
			lights = append(lights, light{
				position: position, radius: radius, instance: in, cluster: c,
				facing: in.toScene.direction(c.facing).scale(glow / math.Pi), all: all * glow / math.Pi,
			})
		}
	}
	return lights
}

// window fades a lamp out towards its range (Karis, 2013).
func (l *light) window(distanceSquared float32) float32 {
	share := distanceSquared * l.fade
	w := positive(1 - share*share)
	return w * w
}

// estimate returns about how much the light gives to a receiver if nothing is
// in the way. It is 0 only where a lamp reaches none of the receiver's points.
func (l *light) estimate(r *receiver) float32 {
	to := l.position.sub(r.position)
	squared := to.dot(to) + 1e-12
	distance := sqrt(squared)
	inverse := 1 / distance
	cosine := positive((r.normal.dot(to)+r.radius+l.radius/2)*inverse + r.spread)
	nearest := positive(distance - r.radius)
	return (positive(-l.facing.dot(to)*inverse) + l.all) * cosine * l.window(nearest*nearest) /
		((squared + l.radius*l.radius/2 + r.radius*r.radius) * (1 + (r.radius+l.radius/2)*inverse/2))
}

// sampleLamp returns what the lamp gives to a point, and the place on it that
// the numbers u and v choose for the shadow ray.
func (l *light) sampleLamp(p *point, u, v float32) (color, target vec) {
	to := l.position.sub(p.position)
	squared := to.dot(to) + 1e-12
	direction := to.scale(1 / sqrt(squared))
	s, t := direction.tangents()
	strength := positive(p.normal.dot(direction)) * l.window(squared) / larger(squared, l.radius*l.radius)
	return l.color.scale(strength), l.position.add(onDisc(s, t, u, v).scale(l.radius))
}

// sampleCluster is sampleLamp for emitters. rays is the cluster's share of the shadow rays.
func (l *light) sampleCluster(p *point, rays, pick, u, v float32) (color, target vec) {
	in, e := l.instance, &l.cluster.emitters[search(l.cluster.upTo, pick)]
	normal := in.toScene.direction(in.triangles[e.triangle].normal)
	target = in.toScene.point(in.surfaces[e.triangle].at(onTriangle(u, v)))
	to := target.sub(p.position)
	squared := to.dot(to) + 1e-12
	direction := to.scale(1 / sqrt(squared))
	share := l.gatherShare(e, rays, positive(p.normal.dot(direction)), positive(-normal.dot(direction)), squared)
	return e.radiance.mul(in.glow).scale(share), target.add(normal.scale(lift))
}

// gatherWeight is what the rays that gather count for against shadow rays, which are better aimed.
const gatherWeight = 0.6

// gatherShare is the balance heuristic (Veach and Guibas, 1995). An emitter is
// found by both kinds of ray. A shadow ray adds its radiance times this share,
// and one that gathers gatherWeight times as much.
func (l *light) gatherShare(e *emitter, rays, cosineHere, cosineThere, distanceSquared float32) float32 {
	// Both densities are per area of the emitter.
	gathering := cosineHere * cosineThere / (math.Pi * distanceSquared)
	aiming := rays * e.radiance.brightness() / l.cluster.power
	return gathering / (gatherWeight*gathering + aiming + 1e-30)
}
