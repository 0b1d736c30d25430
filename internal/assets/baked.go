package assets

import "slices"

// baked returns the lightmap of this name that was baked for a model, or nil.
func (s *textureSet) baked(m *model, name string) *kitTexture {
	if m.source.Lightmaps == nil {
		return nil
	}
	if _, ok := locate(m.source.Lightmaps, name); !ok {
		return nil
	}
	t := &kitTexture{kit: m.kit, name: name, lightmap: true, bakedFor: m.source}
	s.all = append(s.all, t)
	return t
}

// dropUnusedTextures leaves out the lightmaps and textures of a kit that baked
// ones or a look have replaced in every use.
func (s *Set) dropUnusedTextures(uses []Use) {
	used := map[*kitTexture]bool{}
	var use func(*kitTexture)
	use = func(t *kitTexture) {
		if !used[t] {
			used[t] = true
			for _, named := range t.references {
				use(named)
			}
		}
	}
	models := slices.Clone(s.shown)
	for _, u := range uses {
		models = append(models, s.models[u.Model])
	}
	for _, m := range models {
		for _, t := range m.textures {
			use(t)
		}
	}
	for _, t := range s.textures.all {
		if t.pinned {
			use(t)
		}
	}
	s.textures.all = slices.DeleteFunc(s.textures.all, func(t *kitTexture) bool { return !used[t] })
}
