package rules

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// checkTextures finds the textures and models that rooms name and the game
// lacks or would misread.
func checkTextures(_ context.Context, m *module) diag.List {
	_, findings := m.textures()
	return findings
}

// trustedSources returns the kits of the models on trust. Such a model names what
// its kit has, which the module has under other names.
func (m *module) trustedSources() (sources res.Chain) {
	var lightmaps []res.Entry
	for _, r := range m.rooms {
		if r.madeOf == nil {
			continue
		}
		if model := r.madeOf.Model; model.Lightmaps != nil {
			lightmaps = append(lightmaps, model.Lightmaps.Entries()...)
		}
		if source := r.madeOf.Model.Source; !slices.Contains(sources, res.Source(source)) {
			sources = append(sources, source)
		}
	}
	if lightmaps != nil {
		sources = slices.Insert(sources, 0, res.Source(res.NewSet(lightmaps)))
	}
	return sources
}

func (m *module) followTextures(ctx context.Context) (named map[string]bool, findings diag.List) {
	texts := m.trustedSources()
	c := &textureCheck{
		src: append(slices.Clip(texts), m.Mounted.Source), texts: append(texts, m.Own), named: map[string]bool{},
		isSurelyMissing: m.isSurelyMissing,
		judged:          func(image res.Entry) bool { return !m.isTrusted() && m.owns(image) },
	}
	shown := map[string]*room{}
	for _, r := range m.rooms {
		c.addModel(r.Name, r.textureRefs, r)
		for _, name := range r.shows {
			if shown[name] == nil {
				shown[name] = r
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(shown)) {
		r := shown[name]
		switch model, err := gamefile.ReadModel(c.src, name); {
		case gamefile.Absent.Matches(err):
			findings.Add(r.place(m.absent(missingResource.New(name+".mdl", "this model, which %s shows, was not found", r.Name))))
		case err != nil:
			findings.Add(r.place(diag.From(err)))
		default:
			c.addModel(name, model.Textures(), r)
		}
	}
	for _, name := range m.ARE.Textures() {
		c.add(textureUse{name: name, by: m.file(res.ARE)})
	}
	return c.named, append(findings, c.run(ctx, m.Mounted.Name)...)
}

// checkUnusedTextures finds the module's textures that nothing names. It passes
// over TPC files, which kits put into every module.
func checkUnusedTextures(_ context.Context, m *module) diag.List {
	named, _ := m.textures()
	var unused []string
	for _, entry := range m.Own.Entries() {
		if texture.IsImage(entry.Type) && entry.Type != res.TPC && !named[entry.Name] && !strings.HasPrefix(entry.Name, gamefile.MinimapName("")) && !strings.HasPrefix(entry.Name, "load_") {
			unused = append(unused, entry.Name)
		}
	}
	if unused == nil || !m.whole {
		return nil
	}
	return diag.List{unusedFile.New(m.Mounted.Name, "it holds %s that no room shows: %s", diag.Plural(len(unused), "texture"), diag.Some(unused))}
}

// checkKitTextures finds the textures that the kit's models name and that
// neither it, the kits beside it nor the game has, and those that are damaged.
func checkKitTextures(ctx context.Context, k *surveyedKit) diag.List {
	sources := k.Sources()
	if k.inst != nil {
		sources = slices.Insert(sources, 1, res.Source(k.inst)) // as in a build
	}
	c := &textureCheck{
		src: sources, converts: true, named: map[string]bool{},
		isSurelyMissing: func(string) bool { return k.inst != nil },
		judged:          func(image res.Entry) bool { return image.Origin == k.ID },
	}
	for _, model := range k.models {
		c.addModel(model.name, model.textureRefs, nil)
	}
	return c.run(ctx, k.ID)
}
