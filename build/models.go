package build

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/mdl"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A model is a kit's model that the module shows, however often.
type model struct {
	source *kit.Model
	loaded *mdl.Model // nil if it cannot be read
	// pictures and shown hold what the model names and a kit has. The rest is
	// left to the game.
	pictures map[string]*picture
	shown    map[string]*model
	// name is set for a model that others show. Rows have names of their own.
	name string
}

// A wardrobe gathers the models of one module, with all that they need.
type wardrobe struct {
	pictures *gallery
	models   map[*kit.Model]*model
	shown    []*model // by other models, in the order they were met
	findings diag.List
}

// gather reads models, those that they show in turn, and their pictures.
func (w *wardrobe) gather(ctx context.Context, sources []*kit.Model) error {
	var fresh []*model
	meet := func(source *kit.Model) *model {
		if w.models[source] == nil {
			w.models[source] = &model{source: source, pictures: map[string]*picture{}, shown: map[string]*model{}}
			fresh = append(fresh, w.models[source])
		}
		return w.models[source]
	}
	for _, source := range sources {
		meet(source)
	}
	for len(fresh) > 0 {
		wave := fresh
		fresh = nil
		errs, err := parallel.Try(ctx, len(wave), func(i int) (err error) {
			wave[i].loaded, err = wave[i].source.Load()
			return err
		})
		if err != nil {
			return err
		}
		for i, m := range wave {
			if errs[i] != nil {
				w.findings.Add(diag.From(errs[i]))
				continue
			}
			w.dress(m)
			for _, name := range m.loaded.References() {
				if source, ok := m.source.Kit.Model(kit.Models, name); ok {
					m.shown[name] = meet(source)
					w.shown = append(w.shown, m.shown[name])
				}
			}
		}
	}
	return w.pictures.read(ctx)
}

func (w *wardrobe) dress(m *model) {
	for _, named := range m.loaded.Pictures() {
		if !named.Drawn {
			continue
		}
		if p := w.pictures.find(m.source.Kit, named.Name); p != nil {
			m.pictures[named.Name] = p
			p.lightmap = p.lightmap || named.Role == mdl.RoleLightmap
		}
	}
}

// A use is a model under one name in the module.
type use struct {
	model     *model
	name      string
	placement geom.Placement
}

// nameShown names the models that others show, and returns their uses.
func (w *wardrobe) nameShown(names *namer) []use {
	var uses []use
	for _, m := range w.shown {
		if m.name == "" {
			m.name = names.name(modelLetter, m.source.String())
			uses = append(uses, use{model: m, name: m.name})
		}
	}
	return uses
}

// files returns the MDL and the MDX. They are made only as they are written.
func (u use) files(target res.Game) ([]*resource, error) {
	turn := u.placement
	turn.Position = geom.Vec3{} // the LYT moves it
	structure, vertices, err := u.model.loaded.Files(mdl.Changes{
		Placement: turn, Name: u.name, Game: target,
		Pictures: func(name string) string { return u.model.pictures[name].storedName() },
		References: func(name string) string {
			if shown := u.model.shown[name]; shown != nil {
				return shown.name
			}
			return ""
		},
	})
	if err != nil {
		return nil, unplaceableModel.Wrap(u.model.source.String()+".mdl", err)
	}
	return []*resource{neededResource(u.name, res.MDL, structure), neededResource(u.name, res.MDX, vertices)}, nil
}
