package scene

import "github.com/kotorkit/kotorkit/geom"

// An Occlusion tells whether rays are blocked, for one goroutine. Rays that follow
// each other tend to end at the same faces, so it tries the latest of those first,
// as a ray tracer's shadow cache does.
type Occlusion struct {
	scene  *Scene
	filter Filter
	recent []Face // the latest first
}

const recentFaces = 16

// Occlusion returns a test against the faces that filter takes.
func (s *Scene) Occlusion(filter Filter) *Occlusion {
	filter.anyHit = true
	return &Occlusion{s, filter, make([]Face, 0, recentFaces)}
}

// Blocks reports whether a ray meets any face within limit.
func (o *Occlusion) Blocks(ray geom.Ray, limit float64) bool {
	for i := range o.recent {
		if _, ok := o.filter.stops(&o.recent[i], &ray, limit); ok {
			o.toFront(i, o.recent[i])
			return true
		}
	}
	hit, ok := o.scene.Cast(ray, limit, o.filter)
	if ok {
		o.recent = o.recent[:min(len(o.recent)+1, recentFaces)]
		o.toFront(len(o.recent)-1, hit.Face)
	}
	return ok
}

// toFront puts a face first, at the cost of the one at i.
func (o *Occlusion) toFront(i int, face Face) {
	copy(o.recent[1:], o.recent[:i])
	o.recent[0] = face
}
