package lighting

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

const (
	// margin is how far around a new surface, in metres, old light is looked at.
	margin = 0.5
	// sampleArea is the square metres that one sample stands for, at most.
	sampleArea = 0.15
	// ownWeight makes a surface's own light count as much as the samples along
	// one of its sides do from about 2 m. A surface without any takes lastResort.
	ownWeight  = 0.1
	lastResort = 1e-4
	// Beyond maxDistance a region's samples weigh next to nothing.
	maxDistance = 8
)

// A sample is the light at a place on an old surface, in sRGB.
type sample struct {
	position, normal, color geom.Vec3
	area                    float64
}

// A region is the samples around some new faces that lie together.
type region struct {
	box     geom.Box
	samples []sample
}

type regions []region

// doorwayBox returns the space in which two rooms' surfaces meet.
func doorwayBox(h *level.Hook) geom.Box {
	const height = 4
	return geom.BoxOf(h.Span.A, h.Span.B.Add(geom.Vec3{0, 0, height}))
}

// lightBeside samples the base of the surfaces that some meshes meet.
func (j *job) lightBeside(meshes []*bake.Mesh) regions {
	boxes := j.doorways
	if j.row != j.owner || j.mode != afresh && factsOf(j.row.Model).hasLightmaps {
		boxes = clusters(meshes)
	}
	all := make(regions, len(boxes))
	for i, box := range boxes {
		all[i].box = box.Grown(margin)
		for k, p := range j.parts {
			// A room that is lit afresh takes up the light of the others, and so they
			// need not take up its own. Only a room with no source of light does.
			isOwn := k == 0 && (j.row != j.owner || p.fresh)
			if p.beside && !isOwn && (!p.fresh || j.row == j.owner && !j.parts[0].fresh) {
				all[i].sample(p, j.ambient)
			}
		}
	}
	return all
}

// clusters returns boxes around the faces that lie within margin of each other.
func clusters(meshes []*bake.Mesh) (boxes []geom.Box) {
	for _, mesh := range meshes {
		for _, face := range mesh.Faces {
			v := face.Vertices
			box := geom.BoxOf(mesh.Vertices[v[0]].Position, mesh.Vertices[v[1]].Position, mesh.Vertices[v[2]].Position)
			grown := box.Grown(margin)
			boxes = slices.DeleteFunc(boxes, func(other geom.Box) bool {
				touches := other.Touches(&grown)
				if touches {
					box.Join(other)
				}
				return touches
			})
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// sample adds the surfaces of a row that have lightmaps and lie in the region.
func (r *region) sample(p part, ambient geom.Vec3) {
	shape, err := scene.ShapeOf(p.Model)
	if err != nil {
		return // a build reports it
	}
	textures, frame := texturesOf(p.Model.Source), p.placement.Frame()
	box := p.placement.Inverse().Frame().Box(r.box)
	var mesh *scene.Mesh
	var light func(corners [3]int, u, v float64) geom.Vec3
	var buffers [2][12]geom.Vec3
	for face := range shape.Near(box) {
		if face.Mesh != mesh {
			mesh, light = face.Mesh, nil
			if p.fresh {
				light = func([3]int, float64, float64) geom.Vec3 { return ambient }
			} else if image := textures.get(mesh.Lightmap).whole(); image != nil && !isFlat(mesh) && mesh.Glow == (geom.Vec3{}) {
				light = func(corners [3]int, u, v float64) geom.Vec3 {
					return bake.Sample(image, lightmapUV(mesh, corners, u, v))
				}
			}
		}
		if light == nil {
			continue
		}
		t := &face.Triangle
		polygon := t[:]
		for axis := range 3 {
			var up geom.Vec3
			up[axis] = 1
			polygon = geom.Clip(buffers[1][:0], geom.Clip(buffers[0][:0], polygon, up, box.Min[axis]), up.Mul(-1), -box.Max[axis])
		}
		normal := t.Normal()
		for i := 2; i < len(polygon); i++ {
			part := geom.Triangle{polygon[0], polygon[i-1], polygon[i]}
			area := part.Area()
			count := math.Ceil(area/sampleArea - 0.005) // slivers get none
			for k := range int(count) {
				// A Fibonacci lattice, laid evenly on the triangle.
				_, along := math.Modf(0.5 + float64(k)*math.Phi)
				position := geom.Lerp(part[0], geom.Lerp(part[1], part[2], along), math.Sqrt((float64(k)+0.45)/count))
				u, v := weights(t, position)
				r.samples = append(r.samples, sample{frame.Point(position), frame.Direction(normal), light(face.Corners, u, v), area / count})
			}
		}
	}
}

func lightmapUV(mesh *scene.Mesh, corners [3]int, u, v float64) geom.Vec2 {
	return mesh.LightmapUV(corners[0]).Mul(1 - u - v).Add(mesh.LightmapUV(corners[1]).Mul(u)).Add(mesh.LightmapUV(corners[2]).Mul(v))
}

// at blends a colour of some weight with the samples, by inverse distance
// (Shepard's method). Samples count most if they face the same way, and not at
// all if they lie behind the point's surface, or it behind theirs.
func (all regions) at(position, normal, color geom.Vec3, weight float64) geom.Vec3 {
	const (
		behind  = -0.12 // metres
		softest = 0.015 // square metres
	)
	red, green, blue := color[0]*weight, color[1]*weight, color[2]*weight
	for i := range all {
		if !all[i].box.Grown(maxDistance).Contains(position) {
			continue
		}
		for k := range all[i].samples {
			s := &all[i].samples[k]
			x, y, z := s.position[0]-position[0], s.position[1]-position[1], s.position[2]-position[2]
			facing := s.normal[0]*normal[0] + s.normal[1]*normal[1] + s.normal[2]*normal[2]
			// A frame that is set back into a wall, or stands out from it, still belongs to it.
			if facing < 0.9 && (x*normal[0]+y*normal[1]+z*normal[2] < behind || x*s.normal[0]+y*s.normal[1]+z*s.normal[2] > -behind || facing < -0.5) {
				continue
			}
			squared := x*x + y*y + z*z + softest
			w := s.area / (squared * squared)
			if facing > 0 {
				w *= 1 + 5*facing*facing
			}
			red, green, blue, weight = red+w*s.color[0], green+w*s.color[1], blue+w*s.color[2], weight+w
		}
	}
	return geom.Vec3{red / weight, green / weight, blue / weight}
}
