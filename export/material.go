package export

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// images are the textures that a document holds.
type images map[*texture.Texture]storedImage

type storedImage struct {
	use   gltfUse
	blend texture.Blend
}

// addImages stores every texture that the shapes name, encoding on all cores.
func (g *glb) addImages(ctx context.Context, shapes []*scene.Shape, progress diag.Progress) error {
	g.images = images{}
	var wanted []*texture.Texture
	for _, shape := range shapes {
		for _, mesh := range shape.Meshes {
			for _, name := range []string{mesh.Texture, mesh.Lightmap} {
				t := g.textures.Find(shape, name)
				if _, known := g.images[t]; t != nil && !known {
					g.images[t], wanted = storedImage{}, append(wanted, t)
				}
			}
		}
	}
	type encoded struct {
		png   []byte // nil for a damaged texture
		blend texture.Blend
	}
	step := progress.Stage("Encoding textures", len(wanted))
	results, err := parallel.Map(ctx, wanted, func(t *texture.Texture) (encoded, error) {
		defer step()
		look, ok := g.textures.Look(t, 0)
		if !ok {
			return encoded{}, nil
		}
		pixels := look.Image.NRGBA()
		if look.Blend == texture.Additive {
			lightToAlpha(pixels)
		}
		return encoded{texture.PNG(pixels), look.Blend}, nil
	})
	if err != nil {
		return err
	}
	for i, t := range wanted {
		if results[i].png != nil {
			g.images[t] = storedImage{g.addImage(t.Image.Name, results[i].png), results[i].blend}
		}
	}
	return nil
}

// lightToAlpha makes a glow's dark parts transparent, since glTF cannot add light.
func lightToAlpha(m *image.NRGBA) {
	for p := range slices.Chunk(m.Pix, 4) {
		brightest := int(max(p[0], p[1], p[2], 1))
		for k := range 3 {
			p[k] = byte(int(p[k]) * 255 / brightest)
		}
		p[3] = byte(int(p[3]) * (brightest &^ 1) / 255)
	}
}

func (g *glb) materialOf(shape *scene.Shape, mesh *scene.Mesh) gltfMaterial {
	diffuse, lightmap := g.images[g.textures.Find(shape, mesh.Texture)], g.images[g.textures.Find(shape, mesh.Lightmap)]
	colour := clampColour(mesh.Diffuse)
	m := gltfMaterial{Name: cmp.Or(mesh.Texture, "plain"), Emissive: clampColour(mesh.Glow)}
	if diffuse.use.given {
		colour, m.Surface.Texture = [3]float32{1, 1, 1}, diffuse.use
	}
	m.Surface.Colour = [4]float32{colour[0], colour[1], colour[2], float32(mesh.Alpha)}
	if lightmap.use.given {
		// glTF has no slot for a lightmap. This one is where engines look for baked light.
		m.Name, m.Occlusion = m.Name+" + "+mesh.Lightmap, lightmap.use
		m.Occlusion.UVSet = 1
	}
	switch {
	case diffuse.blend == texture.Additive:
		m.AlphaMode, m.Emissive = "BLEND", [3]float32{1, 1, 1}
	case diffuse.blend == texture.Translucent || mesh.Alpha < 1:
		m.AlphaMode = "BLEND"
	case diffuse.blend == texture.Cutout:
		m.AlphaMode = "MASK"
	}
	if m.Emissive != [3]float32{} {
		m.EmissiveTexture = diffuse.use
	}
	return m
}

// clampColour keeps a colour from 0 to 1, whatever the model has.
func clampColour(colour geom.Vec3) (out [3]float32) {
	for k, share := range colour {
		if share > 0 {
			out[k] = float32(min(1, share))
		}
	}
	return out
}
