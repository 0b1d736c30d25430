// Package assets gathers what the models of a module name in turn, gives each
// resource a ResRef, and stores equal content once.
package assets

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A model is a kit's model that the module shows, however often.
type model struct {
	source *level.Model
	kit    *kit.Kit
	loaded *mdl.Model // nil if it cannot be read
	// textures and shown hold what the model names and a kit has. The rest is
	// left to the game.
	textures map[string]*kitTexture
	shown    map[string]*model
	// name is set for a model that others show. Rows have names of their own.
	name string
}

// A Set gathers the models of one module, with all that they name.
type Set struct {
	textures *textureSet
	models   map[*level.Model]*model
	shown    []*model // by other models, in the order they were met
	loose    []res.Entry
	findings diag.List
}

// NewSet returns a set that holds what the kits want in every module. atHand is the
// game whose TPCs stand in for their copies, and target is the same if the module is
// for it. Either may be nil. A slim set leaves out what the target has already.
func NewSet(kits []*kit.Kit, atHand, target *game.Installation, slim bool) *Set {
	s := &Set{models: map[*level.Model]*model{}, textures: &textureSet{byName: map[textureKey]*kitTexture{}, pinned: map[string]bool{}}}
	if target != nil {
		s.textures.game = target
	}
	if atHand != nil {
		s.textures.retail = &retail{atHand, slim && target != nil}
	}
	s.addAlways(kits)
	return s
}

// Findings tells what could not be read so far, and what was taken from other kits.
func (s *Set) Findings() diag.List {
	return slices.Concat(s.findings, s.textures.findings, s.textures.borrowingFindings())
}

// Add reads models, those that they show in turn, and their textures. The error
// is only ctx's.
func (s *Set) Add(ctx context.Context, sources []*level.Model) error {
	var fresh []*model
	meet := func(source *level.Model) *model {
		if s.models[source] == nil {
			s.models[source] = &model{source: source, kit: source.Source.Owner.(*kit.Kit), textures: map[string]*kitTexture{}, shown: map[string]*model{}}
			fresh = append(fresh, s.models[source])
		}
		return s.models[source]
	}
	for _, source := range sources {
		meet(source)
	}
	for len(fresh) > 0 {
		batch := fresh
		fresh = nil
		errs, err := parallel.Try(ctx, len(batch), func(i int) (err error) {
			batch[i].loaded, err = batch[i].source.Load()
			return err
		})
		if err != nil {
			return err
		}
		for i, m := range batch {
			if errs[i] != nil {
				s.findings.Add(diag.From(errs[i]))
				continue
			}
			s.resolveTextures(m)
			for _, name := range m.loaded.References() {
				if source := kitparts.Named(m.kit, name); source != nil {
					m.shown[name] = meet(source)
					s.shown = append(s.shown, m.shown[name])
				}
			}
		}
	}
	return s.textures.read(ctx)
}

func (s *Set) resolveTextures(m *model) {
	for _, named := range m.loaded.Textures() {
		if !named.Drawn {
			continue
		}
		if t := s.textures.baked(m, named.Name); t != nil {
			m.textures[named.Name] = t
		} else if t := s.textures.find(m.kit, named.Name); t != nil {
			m.textures[named.Name] = t
			t.lightmap = t.lightmap || named.Role == mdl.RoleLightmap
		}
	}
}

// A Use is a model under one name in the module.
type Use struct {
	Model *level.Model
	Name  string
	// Placement mirrors and turns it. Its position is left to the LYT.
	Placement geom.Placement
	// Offset is how far that position is from the one that the LYT has.
	Offset geom.Vec3
	// Walkmesh, unless it is nil, becomes its collision node. It is in the world.
	Walkmesh *bwm.Mesh
}

// Options say how a set's files are written.
type Options struct {
	Target res.Game
	// Compress stores colour textures as DXT.
	Compress bool
	Progress diag.Progress
}

// Files names all that the set holds, and so is called once. It returns the MDL
// and MDX of each use, then those of each model that another shows, and then
// the textures.
func (s *Set) Files(ctx context.Context, uses []Use, names *Namer, options Options) (models [][]res.Entry, textures []res.Entry, err error) {
	s.dropUnusedTextures(uses)
	stored := s.textures.dedupe(names)
	for _, m := range s.shown {
		if m.name == "" {
			m.name = names.Name(modelLetter, m.source.Path)
			uses = append(slices.Clip(uses), Use{Model: m.source, Name: m.name})
		}
	}
	models, err = parallel.Map(ctx, uses, func(u Use) ([]res.Entry, error) { return s.models[u.Model].files(u, options.Target) })
	if err != nil {
		return nil, nil, err
	}
	textures, err = textureFiles(ctx, stored, options)
	return models, textures, err
}

// files returns the MDL and the MDX. They are made only as they are written.
func (m *model) files(u Use, target res.Game) ([]res.Entry, error) {
	turn := u.Placement
	turn.Position = u.Offset
	var collision *bwm.Mesh
	if u.Walkmesh != nil {
		collision = u.Walkmesh.Placed(geom.Placement{Position: u.Offset.Sub(u.Placement.Position)})
	}
	structure, vertices, err := m.loaded.Files(mdl.Changes{
		Placement: turn, Name: u.Name, Game: target, Collision: collision,
		Textures: func(name string) string {
			if t := m.textures[name]; t != nil {
				return cmp.Or(t.stored, t.name) // the game knows no alias
			}
			return ""
		},
		References: func(name string) string {
			if shown := m.shown[name]; shown != nil {
				return shown.name
			}
			return ""
		},
	})
	if err != nil {
		return nil, unplaceableModel.Wrap(m.source.String()+".mdl", err)
	}
	return []res.Entry{{ID: res.NewID(u.Name, res.MDL), Data: structure}, {ID: res.NewID(u.Name, res.MDX), Data: vertices}}, nil
}
