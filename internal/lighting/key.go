package lighting

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"runtime"

	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// version must rise with any change to how light is made or laid out, here or
// in package bake, so that projects bake again.
const version = 4

// A key is a hash of all that a row's lightmaps follow from.
type key string

func (j *job) key() (key, error) {
	hash := sha256.New()
	// Other processors round otherwise, and might pack the charts differently.
	fmt.Fprintln(hash, version, runtime.GOARCH, j.mode, j.traced, j.fine, j.row.Kind, j.ambient, j.sun, j.sky, j.lamps, j.nodes, j.doorways)
	for _, p := range j.parts {
		digest, err := digestOf(p.Model)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, digest, p.placement, p.fresh, p.beside)
	}
	return key(fmt.Sprintf("%.10x", hash.Sum(nil))), nil
}

// digestOf stands for a model, the models that it shows, their textures, and its look.
func digestOf(m *level.Model) (string, error) {
	files, err := filesDigestOf(cmp.Or(m.Original, m))
	if err != nil || m.Original == nil {
		return files, err
	}
	look, err := meshesDigestOf(m)
	return fmt.Sprint(files, look, tintOf(m)), err
}

var filesDigestOf = level.Derive(func(m *level.Model) (string, error) {
	model, err := m.Load()
	if err != nil {
		return "", err
	}
	meshes, err := meshesDigestOf(m)
	return fmt.Sprintf("%x %x %s", sha256.Sum256(model.MDL()), sha256.Sum256(model.MDX()), meshes), err
})

// meshesDigestOf covers all but the tint that a look can change.
var meshesDigestOf = level.Derive(func(m *level.Model) (string, error) {
	shape, err := scene.ShapeOf(m)
	if err != nil {
		return "", err
	}
	hash, textures := sha256.New(), texturesOf(m.Source)
	for _, mesh := range shape.Meshes {
		fmt.Fprintln(hash, mesh.Box, mesh.FaceCount(), mesh.Material, textures.get(mesh.Texture).digest(), textures.get(mesh.Lightmap).digest())
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
})
