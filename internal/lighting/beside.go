package lighting

import (
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

const (
	// margin is how far around a new surface, in metres, old light is looked at.
	margin = 0.5
	// sampleCell is about how far apart samples lie.
	sampleCell = 0.5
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
func (j *job) lightBeside(meshes []*scene.Mesh) regions {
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

func facesOf(meshes []*scene.Mesh) iter.Seq[scene.Face] {
	return func(yield func(scene.Face) bool) {
		for _, mesh := range meshes {
			for i := range mesh.FaceCount() {
				if !yield(mesh.Face(i)) {
					return
				}
			}
		}
	}
}

// clusters returns boxes around the faces that lie within margin of each other.
func clusters(meshes []*scene.Mesh) (boxes []geom.Box) {
	for face := range facesOf(meshes) {
		box := face.Triangle.Box()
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
	return boxes
}

// samplesByBox keeps a model's samples, since its copies have pieces at the same doorways.
var samplesByBox = level.Derive(func(*level.Model) (*sync.Map, error) { return new(sync.Map), nil })

// sample adds the surfaces of a row that have lightmaps and lie in the region.
func (r *region) sample(p part, ambient geom.Vec3) {
	box := p.placement.Inverse().Frame().Box(r.box)
	for k := range 3 {
		box.Min[k], box.Max[k] = math.Round(4*box.Min[k])/4, math.Round(4*box.Max[k])/4
	}
	model, tint := untinted(p.Model)
	known, _ := samplesByBox(model)
	samples, _ := known.LoadOrStore(box, sync.OnceValue(func() []sample { return samplesIn(model, box) }))
	frame, local := p.placement.Frame(), samples.(func() []sample)()
	r.samples = slices.Grow(r.samples, len(local))
	for _, s := range local {
		s.color = times(s.color, tint)
		if s.position, s.normal = frame.Point(s.position), frame.Direction(s.normal); p.fresh {
			s.color = ambient
		}
		r.samples = append(r.samples, s)
	}
}

// samplesIn returns the mean light in each cell of a grid, for each way that faces there look.
func samplesIn(m *level.Model, box geom.Box) []sample {
	shape, err := scene.ShapeOf(m)
	if err != nil {
		return nil // a build reports it
	}
	var samples []sample
	cells := map[[4]int16]int{}
	for face, lightmap := range lightmappedFaces(m, shape, box) {
		normal := face.Triangle.Normal()
		direction := int16(math.Round(normal[0]) + 3*math.Round(normal[1]) + 9*math.Round(normal[2]))
		spread(&face.Triangle, box, sampleCell, func(p geom.Vec3, area float64) {
			at := p.Sub(box.Min)
			cell := [4]int16{int16(at[0] / sampleCell), int16(at[1] / sampleCell), int16(at[2] / sampleCell), direction}
			i, known := cells[cell]
			if !known {
				i, cells[cell], samples = len(samples), len(samples), append(samples, sample{normal: normal})
			}
			u, v := barycentric(&face.Triangle, p)
			s := &samples[i]
			s.area += area
			s.position = geom.Lerp(s.position, p, area/s.area)
			s.color = geom.Lerp(s.color, bake.Sample(lightmap, lightmapUV(face.Mesh, face.Corners, u, v)), area/s.area)
		})
	}
	return samples
}

// lightmappedFaces yields the faces in a box whose light comes from a lightmap of the kit, with that lightmap.
func lightmappedFaces(m *level.Model, shape *scene.Shape, box geom.Box) iter.Seq2[scene.Face, *bitmap.Image] {
	return func(yield func(scene.Face, *bitmap.Image) bool) {
		var mesh *scene.Mesh
		var lightmap *bitmap.Image
		for face := range shape.Near(box) {
			if face.Mesh != mesh {
				if mesh, lightmap = face.Mesh, nil; !isFlat(mesh) && mesh.Glow == (geom.Vec3{}) {
					lightmap = texturesOf(m.Source).get(mesh.Lightmap).whole()
				}
			}
			if lightmap != nil && !yield(face, lightmap) {
				return
			}
		}
	}
}

// spread visits points that lie evenly on the part of a triangle in a box, with the area that each stands for.
func spread(t *geom.Triangle, box geom.Box, spacing float64, visit func(p geom.Vec3, area float64)) {
	var buffers [2][12]geom.Vec3
	polygon := t[:]
	inside := box.Contains(t[0]) && box.Contains(t[1]) && box.Contains(t[2])
	for axis := 0; axis < 3 && !inside; axis++ {
		var up geom.Vec3
		up[axis] = 1
		polygon = geom.Clip(buffers[1][:0], geom.Clip(buffers[0][:0], polygon, up, box.Min[axis]), up.Mul(-1), -box.Max[axis])
	}
	for i := 2; i < len(polygon); i++ {
		a, b, c := polygon[0], polygon[i-1], polygon[i]
		area := geom.Triangle{a, b, c}.Area()
		count := math.Ceil(area/(spacing*spacing) - 0.01) // slivers get none
		for k := range int(count) {
			_, along := math.Modf(0.5 + float64(k)*math.Phi) // a Fibonacci lattice
			visit(geom.Lerp(a, geom.Lerp(b, c, along), math.Sqrt((float64(k)+0.45)/count)), area/count)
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
		softest = 0.03  // square metres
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
