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

// dropUnusedLightmaps leaves out those of a kit that baked ones have replaced in every use.
func (s *Set) dropUnusedLightmaps(uses []Use) {
	used := map[*kitTexture]bool{}
	models := slices.Clone(s.shown)
	for _, u := range uses {
		models = append(models, s.models[u.Model])
	}
	for _, m := range models {
		for _, p := range m.textures {
			used[p] = true
		}
	}
	s.textures.all = slices.DeleteFunc(s.textures.all, func(p *kitTexture) bool { return p.lightmap && !p.pinned && !used[p] })
}
