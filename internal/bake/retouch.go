package bake

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// Retouched returns a lightmap in which some faces have another colour, which
// change gives for each place and the colour that [Sample] finds there. It is the
// same image if no pixel changes.
func Retouched(image *bitmap.Image, faces [][3]mdl.Vertex, change func(position, normal, color geom.Vec3) geom.Vec3) *bitmap.Image {
	if len(faces) == 0 {
		return image
	}
	// Each pixel takes the mean change of the places that read it.
	steps, weights := make([]vec, image.Width*image.Height), make([]float32, image.Width*image.Height)
	for i := range faces {
		f := face{&faces[i][0], &faces[i][1], &faces[i][2]}
		corners, cross := f.corners()
		normal, area := cross.unit().vec3(), cross.length()
		rasterize(f, image.Width, image.Height, func(part fragment) {
			uv := geom.Vec2{float64(part.middleX) / float64(image.Width), float64(part.middleY) / float64(image.Height)}
			color := Sample(image, uv)
			step := toVec(change(blend(corners[0], corners[1], corners[2], part.u, part.v).vec3(), normal, color).Sub(color))
			for _, t := range bilinear(uv[0], uv[1], image.Width, image.Height) {
				weight := t.weight * part.share * area
				steps[t.texel], weights[t.texel] = steps[t.texel].add(step.scale(weight)), weights[t.texel]+weight
			}
		})
	}
	retouched := cloneImage(image)
	for i, weight := range weights {
		if pixel := retouched.Pix[4*i:]; weight > minArea {
			setColor(pixel, colorOf(pixel).add(steps[i].scale(1/weight)))
		}
	}
	if slices.Equal(retouched.Pix, image.Pix) {
		return image
	}
	return retouched
}

func cloneImage(image *bitmap.Image) *bitmap.Image {
	return &bitmap.Image{Width: image.Width, Height: image.Height, Pix: slices.Clone(image.Pix)}
}
