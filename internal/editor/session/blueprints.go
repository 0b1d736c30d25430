package session

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/internal/populate"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// templates are the game and the project as they were when the library was last
// opened, so that its thumbnails do not each open them again.
type templates struct {
	game    *game.Installation // nil for none
	project *modfile.Project
	finder  *blueprint.Finder
}

func (s *Session) openTemplates() (*templates, error) {
	inst, err := s.Game()
	if err != nil {
		return nil, err
	}
	project, _, err := modfile.Open(s.currentMap()) // its findings are among the problems
	if err != nil {
		return nil, err
	}
	t := &templates{inst, project, blueprint.NewFinder(inst, project)}
	s.templates.Store(t)
	return t, nil
}

// A TemplateRequest names a kind of object, and for some endpoints a template of it.
type TemplateRequest struct {
	Kind     indoor.ObjectKind `json:"kind"`
	Template string            `json:"template"`
	Story    bool              `json:"story"`
}

// Blueprints lists the library of one kind.
func (s *Session) Blueprints(ctx context.Context, request TemplateRequest) ([]blueprint.LibrarySection, error) {
	t, err := s.openTemplates()
	if _, ok := request.Kind.Type(); err != nil || !ok {
		return nil, err
	}
	return t.finder.Library(ctx, request.Kind, t.project.Entries())
}

// Blueprint tells what a template has. That of one that cannot be read is empty, and the problems say why.
func (s *Session) Blueprint(_ context.Context, request TemplateRequest) (blueprint.TemplateSummary, error) {
	t, err := s.openTemplates()
	if err != nil {
		return blueprint.TemplateSummary{}, err
	}
	summary, _ := t.finder.Summarize(request.Kind, request.Template, request.Story)
	return summary, nil
}

// BlueprintThumbnail returns an image of a template's model.
func (s *Session) BlueprintThumbnail(ctx context.Context, kind indoor.ObjectKind, template string) (Thumbnail, error) {
	t := s.templates.Load()
	if t == nil || !kind.ReadsBlueprint() || template == "" {
		return Thumbnail{}, noImage(template)
	}
	shape, err := scene.NewObjectShapes(t.finder).Of(indoor.Object{Kind: kind, Template: template})
	if err != nil || len(shape.Meshes) == 0 {
		return Thumbnail{}, noImage(template)
	}
	// A creature faces +Y, and the camera looks from the south.
	turned := geom.Placement{Rotation: 155}
	shown := scene.New([]scene.Instance{{Kind: scene.Object, Room: level.NoRoom, Shape: shape, Placement: turned}})
	camera := facing(shown.Instances[0].Box())
	camera.Eye[2] += geom.Distance(camera.Eye, camera.Target) / 2.5
	drawn, err := painterFor(t.game).Perspective(ctx, shown, camera)
	if err != nil {
		return Thumbnail{}, err
	}
	return Thumbnail{PNG: texture.PNG(drawn)}, nil
}

// An ObjectForm says which settings and which scripts a kind of object has.
type ObjectForm struct {
	Keys    []string `json:"keys"`
	Scripts []string `json:"scripts"`
}

// ObjectForms returns the form of each kind, and those of the "area" and the "module".
func (*Session) ObjectForms(context.Context, rpc.None) (map[string]ObjectForm, error) {
	forms := map[string]ObjectForm{
		"area":   {Scripts: gamefile.ScriptLabels(res.ARE, res.K1)},
		"module": {Scripts: gamefile.ScriptLabels(res.IFO, res.K1)},
	}
	for _, kind := range gamefile.Kinds() {
		form := ObjectForm{Keys: object.Keys(kind)}
		if t, ok := kind.Type(); ok {
			form.Scripts = gamefile.ScriptLabels(t, res.K1)
		}
		forms[string(kind)] = form
	}
	return forms, nil
}

// populate returns a generated map as a dungeon.
func (s *Session) populate(ctx context.Context, m *indoor.Map, kits *kit.Library, request GenerateRequest) (*indoor.Map, diag.List, error) {
	t, err := s.openTemplates()
	if err != nil {
		return nil, nil, err
	}
	return populate.Map(ctx, m, kits, request.Options, request.Seed, t.game, t.project)
}
