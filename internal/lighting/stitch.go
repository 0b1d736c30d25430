package lighting

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// pinSpacing is in metres.
const pinSpacing = 0.1

// A freedom says how far a row's lightmaps may be changed to match those that they touch.
type freedom int

const (
	fixed    freedom = iota
	brighten         // a kit's lightmaps in a baked map, to which light is only ever added
	free             // those that are wholly ours
)

// A contact is a place where a face touches one of another row, with the light that it should have.
type contact struct {
	bake.Pin
	position, normal geom.Vec3
	lightmap         string
}

// stitch returns a row's lightmaps, changed to agree with the rooms beside it
// where their faces touch. Each row is baked alone, with its own texels and its
// own noise, so they agree only roughly before.
func (r *litRow) stitch(rows map[*level.Room]*litRow) []*bitmap.Image {
	boxes := r.seams
	if r.row != r.owner && len(r.surfaces.atlases) > 0 {
		boxes = clusters(r.surfaces.atlases[0].sources)
	}
	images, pins := slices.Clone(r.images), map[string][]bake.Pin{}
	for _, box := range boxes {
		contacts := r.contacts(rows, box.Grown(margin))
		if r.freedom == brighten {
			r.spill(images, contacts)
		}
		for _, c := range contacts {
			pins[c.lightmap] = append(pins[c.lightmap], c.Pin)
		}
	}
	for i, a := range r.surfaces.atlases {
		if len(pins[a.name]) > 0 {
			images[i] = bake.Pinned(images[i], pins[a.name])
		}
	}
	return images
}

// contacts returns those in a box.
func (r *litRow) contacts(rows map[*level.Room]*litRow, box geom.Box) (contacts []contact) {
	var others []litFace
	for _, p := range r.parts[1:] {
		if p.beside {
			others = append(others, litFaces(p, rows[p.Room], box)...)
		}
	}
	isPiece := r.row != r.owner
	for _, own := range litFaces(r.parts[0], r, box) {
		for i := range others {
			other := &others[i]
			if other.freedom > own.freedom || !continues(&own, other, isPiece) {
				continue
			}
			for _, p := range appendTouches(nil, &own, other, pinSpacing) {
				if !box.Contains(p) {
					continue
				}
				pin := bake.Pin{UV: own.uv(p), Color: bake.Sample(other.lightmap, other.uv(p))}
				switch here := bake.Sample(own.lightmap, pin.UV); {
				case own.freedom == brighten:
					pin.Color = brighter(here, pin.Color)
				case other.freedom == free && !isPiece: // which comes the other half of the way
					pin.Color = geom.Lerp(here, pin.Color, 0.5)
				}
				contacts = append(contacts, contact{pin, p, own.normal, own.Mesh.Lightmap})
			}
		}
	}
	return contacts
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
			if last.lightmap, last.freedom = nil, fixed; baked {
				last.lightmap = row.image(name)
			}
			if last.lightmap != nil {
				last.freedom = row.freedom
			} else if !isFlat(face.Mesh) {
				last.lightmap = texturesOf(p.Model.Source).get(name).whole()
			}
		}
		normal := frame.Direction(face.Triangle.Normal())
		for k := range face.Triangle {
			frame.Place(&face.Triangle[k])
		}
		if last.lightmap != nil && normal != (geom.Vec3{}) {
			last.set(face, normal)
			faces = append(faces, last)
		}
	}
	return faces
}
