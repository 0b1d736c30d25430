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
	p := &kitTexture{kit: m.kit, name: name, lightmap: true, bakedFor: m.source}
	s.all = append(s.all, p)
	return p
}

// dropUnusedTextures leaves out the lightmaps and textures of a kit that baked
// ones or a look have replaced in every use.
func (s *Set) dropUnusedTextures(uses []Use) {
	used := map[*kitTexture]bool{}
	var use func(*kitTexture)
	use = func(p *kitTexture) {
		if !used[p] {
			used[p] = true
			for _, named := range p.references {
				use(named)
			}
		}
	}
	models := slices.Clone(s.shown)
	for _, u := range uses {
		models = append(models, s.models[u.Model])
	}
	for _, m := range models {
		for _, p := range m.textures {
			use(p)
		}
	}
	for _, p := range s.textures.all {
		if p.pinned {
			use(p)
		}
	}
	s.textures.all = slices.DeleteFunc(s.textures.all, func(p *kitTexture) bool { return !used[p] })
}
