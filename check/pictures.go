package check

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// checkPictures finds the pictures and models that rooms name and the game
// lacks or would misread, and the module's pictures that nothing names.
func checkPictures(ctx context.Context, m *module) (findings diag.List) {
	c := &pictureCheck{
		src: m.Mounted.Source, texts: m.Own, named: map[string]bool{},
		isSurelyMissing: m.isSurelyMissing,
		judged:          func(image res.Entry) bool { return !m.isTrusted() && m.owns(image) },
	}
	shown := map[string]*room{}
	for _, r := range m.rooms {
		c.addModel(r.Name, r.pictures, r)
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
			c.addModel(name, model.Pictures(), r)
		}
	}
	for _, name := range m.ARE.Textures() {
		c.add(need{name: name, by: m.file(res.ARE)})
	}
	findings.Add(c.run(ctx, m.Mounted.Name)...)
	if m.ownLayout && m.whole && !m.Fresh {
		findings.Add(m.unusedPictures(c.named)...)
	}
	return findings
}

// unusedPictures passes over TPC files, which kits put into every module.
func (m *module) unusedPictures(named map[string]bool) diag.List {
	var unused []string
	for _, entry := range m.Own.Entries() {
		if entry.Type == res.TGA && !named[entry.Name] && !strings.HasPrefix(entry.Name, gamefile.MinimapName("")) && !strings.HasPrefix(entry.Name, "load_") {
			unused = append(unused, entry.Name)
		}
	}
	if unused == nil {
		return nil
	}
	return diag.List{unusedFile.New(m.Mounted.Name, "it holds %s that no room shows: %s", diag.Plural(len(unused), "picture"), diag.Some(unused))}
}

// checkKitPictures finds the pictures that the kit's models name and that
// neither it, the kits beside it nor the game has, and those that are damaged.
func checkKitPictures(ctx context.Context, k *surveyedKit) diag.List {
	sources := k.Sources()
	if k.inst != nil {
		sources = append(sources, k.inst)
	}
	c := &pictureCheck{
		src: sources, named: map[string]bool{},
		isSurelyMissing: func(string) bool { return k.inst != nil },
		judged:          func(image res.Entry) bool { return image.Origin == k.ID },
	}
	for _, model := range k.models {
		c.addModel(model.name, model.pictures, nil)
	}
	return c.run(ctx, k.ID)
}
