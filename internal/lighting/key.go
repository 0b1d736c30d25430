package lighting

import (
	"crypto/sha256"
	"fmt"
	"runtime"

	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// version must rise with any change to how light is made or laid out, here or
// in package bake, so that projects bake again.
const version = 2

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

// digestOf stands for a model, the models that it shows, and their textures.
var digestOf = level.Derive(func(m *level.Model) (string, error) {
	model, err := m.Load()
	if err != nil {
		return "", err
	}
	shape, err := scene.ShapeOf(m)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	if m.Original == nil {
		hash.Write(model.MDL())
		hash.Write(model.MDX())
	} else { // a look changes only lights and what follows here
		original, err := filesDigestOf(m.Original)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, original, nodeLamps(model))
	}
	textures := texturesOf(m.Source)
	for _, mesh := range shape.Meshes {
		fmt.Fprintln(hash, mesh.Box, mesh.FaceCount(), mesh.Material, textures.get(mesh.Texture).digest(), textures.get(mesh.Lightmap).digest())
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
})

var filesDigestOf = level.Derive(func(m *level.Model) (string, error) {
	model, err := m.Load()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%x %x", sha256.Sum256(model.MDL()), sha256.Sum256(model.MDX())), nil
})
