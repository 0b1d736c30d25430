package lighting

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

const (
	// Faces of two rows touch if they come within maxGap metres.
	maxGap     = 0.06
	pinSpacing = 0.1
)

// A litFace is a face in a job's frame, with its lightmap.
type litFace struct {
	scene.Face
	normal   geom.Vec3
	box      geom.Box
	lightmap *bitmap.Image
	// yields is set if the face's row is stitched too, so that both meet half way.
	yields bool
}

// yields reports whether a row's lightmaps are wholly ours, and so may be changed to match others.
func (j *job) yields() bool {
	return j.fine && (j.row != j.owner || j.mode == afresh || !factsOf(j.row.Model).hasLightmaps)
}

// stitch returns a row's lightmaps, changed to agree with the rooms beside it
// where their faces touch. Each row is baked alone, with its own texels and its
// own noise, so they agree only roughly before.
func (r *litRow) stitch(rows map[*level.Room]*litRow) []*bitmap.Image {
	pins := map[*bitmap.Image][]bake.Pin{}
	boxes := r.doorways
	if r.row != r.owner && len(r.surfaces.atlases) > 0 {
		boxes = clusters(r.surfaces.atlases[0].sources)
	}
	for _, box := range boxes {
		box = box.Grown(margin)
		var others []litFace
		for _, p := range r.parts[1:] {
			if p.beside {
				others = append(others, litFaces(p, rows[p.Room], box)...)
			}
		}
		for _, own := range litFaces(r.parts[0], r, box) {
			for i := range others {
				if other := &others[i]; own.box.Touches(&other.box) && continues(&own, other, r.row != r.owner) {
					pins[own.lightmap] = appendPins(pins[own.lightmap], &own, other, box, other.yields && r.row == r.owner)
				}
			}
		}
	}
	images := slices.Clone(r.images)
	for i, image := range images {
		if len(pins[image]) > 0 {
			images[i] = bake.Pinned(image, pins[image])
		}
	}
	return images
}

// litFaces returns the faces of a part in a box. row is nil for one that has its model's own light.
func litFaces(p part, row *litRow, box geom.Box) (faces []litFace) {
	shape, err := scene.ShapeOf(p.Model)
	if err != nil {
		return nil // a build reports it
	}
	baked := row != nil && row.images != nil
	if baked {
		shape = row.surfaces.shape()
	}
	frame := p.placement.Frame()
	var last litFace
	for face := range shape.Near(p.placement.Inverse().Frame().Box(box)) {
		if name := face.Mesh.Lightmap; face.Mesh != last.Mesh {
			if last.lightmap = nil; baked {
				last.lightmap = row.image(name)
			}
			if last.yields = last.lightmap != nil && row.yields(); last.lightmap == nil && !isFlat(face.Mesh) {
				last.lightmap = texturesOf(p.Model.Source).get(name).whole()
			}
		}
		last.Face, last.normal = face, frame.Direction(face.Triangle.Normal())
		for k := range last.Triangle {
			frame.Place(&last.Triangle[k])
		}
		if last.box = last.Triangle.Box().Grown(maxGap / 2); last.lightmap != nil && last.normal != (geom.Vec3{}) {
			faces = append(faces, last)
		}
	}
	return faces
}

// continues reports whether light should be the same where two faces touch: they
// face the same way, or if corners count, each shows in front of the other.
func continues(a, b *litFace, corners bool) bool {
	inFront := func(f, of *litFace) bool {
		return slices.ContainsFunc(f.Triangle[:], func(p geom.Vec3) bool { return p.Sub(of.Triangle[0]).Dot(of.normal) > 0.01 })
	}
	facing := a.normal.Dot(b.normal)
	return facing > 0.9 || corners && facing > -0.5 && inFront(a, b) && inFront(b, a)
}

// appendPins walks along the sides of each face, and pins own wherever they touch the other face.
func appendPins(pins []bake.Pin, own, other *litFace, within geom.Box, halfway bool) []bake.Pin {
	for _, pair := range [...][2]*litFace{{own, other}, {other, own}} {
		for k := range 3 {
			side := pair[0].Triangle.Edge(k)
			count := min(math.Ceil(side.Length()/pinSpacing), 1000)
			for i := range int(count) {
				p := side.At((float64(i) + 0.5) / count)
				if !within.Contains(p) || !pair[1].box.Grown(maxGap/2).Contains(p) || geom.Distance(p, pair[1].nearest(p)) > maxGap {
					continue
				}
				pin := bake.Pin{UV: own.uv(p), Color: bake.Sample(other.lightmap, other.uv(p))}
				if halfway {
					pin.Color = geom.Lerp(pin.Color, bake.Sample(own.lightmap, pin.UV), 0.5)
				}
				pins = append(pins, pin)
			}
		}
	}
	return pins
}

// weights returns those of corners 1 and 2 at the point of the triangle's plane that is nearest to p.
func weights(t *geom.Triangle, p geom.Vec3) (u, v float64) {
	a, b, p := t[1].Sub(t[0]), t[2].Sub(t[0]), p.Sub(t[0])
	normal := a.Cross(b)
	return p.Cross(b).Dot(normal) / normal.LenSqr(), a.Cross(p).Dot(normal) / normal.LenSqr()
}

// nearest returns the point of the face that is nearest to p.
func (f *litFace) nearest(p geom.Vec3) geom.Vec3 {
	t := &f.Triangle
	if u, v := weights(t, p); u >= 0 && v >= 0 && u+v <= 1 {
		return p.Sub(f.normal.Mul(p.Sub(t[0]).Dot(f.normal)))
	}
	best := t[0]
	for k := range t {
		if on := t.Edge(k).Nearest(p); geom.Distance(p, on) < geom.Distance(p, best) {
			best = on
		}
	}
	return best
}

// uv returns where the point of the face that is nearest to p lies on its lightmap.
func (f *litFace) uv(p geom.Vec3) geom.Vec2 {
	u, v := weights(&f.Triangle, f.nearest(p))
	return lightmapUV(f.Mesh, f.Corners, u, v)
}
