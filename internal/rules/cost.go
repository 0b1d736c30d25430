package rules

import (
	"context"

	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// drawnMeshes counts the meshes of a model that the game draws.
func drawnMeshes(model *mdl.Model) (count int) {
	for mesh := range model.Meshes() {
		if mesh.Drawn && mesh.FaceCount > 0 {
			count++
		}
	}
	return count
}

// measure adds up what the area costs the game. What cannot be read counts for
// nothing; other rules report it.
func (m *module) measure(ctx context.Context) engine.Cost {
	cost := engine.Cost{RetailRows: engine.RetailRooms}
	if m.Area == nil {
		return cost
	}
	for _, r := range m.rooms {
		if r.isPlaceholder() {
			continue
		}
		cost.Rows++
		cost.Meshes += r.meshes
		for _, t := range []res.Type{res.MDL, res.MDX} {
			if file, ok := m.find(r.Name, t); ok {
				size, _ := file.Size()
				cost.ModelBytes += size
			}
		}
	}
	images := m.images()
	sizes, _ := parallel.Map(ctx, images, func(image res.Entry) (int64, error) { return textureBytes(image), nil }) // only ctx can fail
	cost.Textures = len(images)
	for _, size := range sizes {
		cost.TextureBytes += size
	}
	return cost
}

// images returns the module's own images, and those of the game that its rooms name.
func (m *module) images() (images []res.Entry) {
	for _, entry := range m.Own.Entries() {
		if texture.IsImage(entry.Type) {
			images = append(images, entry)
		}
	}
	packed := append(m.trustedSources(), m.Own)
	named, _ := m.textures()
	for name := range named {
		if _, isPacked := packed.Find(name, texture.Types...); !isPacked {
			if image, ok := m.find(name, texture.Types...); ok {
				images = append(images, image)
			}
		}
	}
	return images
}

// textureBytes returns the memory that an image takes. A TPC or a DDS is loaded as
// it is stored, and a TGA becomes four bytes a pixel and a third more for mipmaps.
func textureBytes(image res.Entry) int64 {
	if image.Type != res.TGA {
		size, _ := image.Size()
		return size
	}
	info, _ := texture.FromImage(image).Info()
	return int64(info.Width) * int64(info.Height) * 4 * 4 / 3
}
