package rules

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A surveyedKit is what the rules of [Kit] look at.
type surveyedKit struct {
	*kit.Kit
	inst   *game.Installation // may be nil
	models []kitModel
}

// A kitModel is what is kept of one of a kit's models.
type kitModel struct {
	name        string
	textureRefs []mdl.TextureRef
	findings    diag.List
}

// A component is what the rules for one look at. Its model and walkmesh are as
// they are stored, without the mending that loading does.
type component struct {
	*kit.Component
	model    *mdl.Model // nil if it cannot be read
	mesh     *bwm.Mesh
	doorways []kit.Doorway
}

var kitRules = []rule[*surveyedKit]{checkKitTextures, checkKitFiles, checkKitDoors, checkHookDoors}

var componentRules = []rule[*component]{checkComponentFloor, checkHooks, checkThumbnail}

// Kit checks a kit. inst supplies the textures that the kit leaves to the game,
// and may be nil. A flaw that a build corrects or the game tolerates is a warning.
func Kit(ctx context.Context, k *kit.Kit, inst *game.Installation) (diag.List, error) {
	components, err := parallel.Map(ctx, k.Components, func(c *kit.Component) (kitModel, error) { return surveyComponent(ctx, c) })
	if err != nil {
		return nil, err
	}
	others, err := parallel.Map(ctx, slices.Concat(k.Models(kit.Skyboxes), k.Models(kit.Doorways), k.Models(kit.Models)), func(m *kit.Model) (kitModel, error) {
		_, surveyed := surveyKitModel(m)
		return surveyed, nil
	})
	if err != nil {
		return nil, err
	}
	surveyed := &surveyedKit{k, inst, append(components, others...)}
	findings, err := apply(ctx, surveyed, kitRules)
	for _, model := range surveyed.models {
		findings.Add(model.findings...)
	}
	return findings.Sorted(), err
}

// surveyKitModel returns a nil model for files that are absent or damaged.
func surveyKitModel(m *kit.Model) (*mdl.Model, kitModel) {
	surveyed, files := kitModel{name: m.String()}, new(res.Set)
	for _, t := range []res.Type{res.MDL, res.MDX} {
		file, ok := m.Kit.File(m.Folder, m.Name+"."+t.String())
		if !ok {
			return nil, surveyed // checkKitFiles lists it
		}
		files.Add(res.Entry{ID: res.NewID(m.Name, t), Data: file})
	}
	model, err := gamefile.ReadModel(files, res.Fold(m.Name))
	if err != nil {
		surveyed.findings.Add(brokenKitFile.New(m.String()+".mdl", "%s", diag.From(err).Message))
		return nil, surveyed
	}
	flaws := model.Verify()
	if model.Class == mdl.ClassDoor || model.Class == mdl.ClassPlaceable {
		// Many that play have loose bounds.
		flaws = slices.DeleteFunc(flaws, func(f mdl.Flaw) bool { return f.Part == mdl.PartBounds })
	}
	surveyed.textureRefs, surveyed.findings = model.Textures(), modelFindings(m.String()+".mdl", flaws)
	return model, surveyed
}

func surveyComponent(ctx context.Context, c *kit.Component) (kitModel, error) {
	model, surveyed := surveyKitModel(c.Model)
	file, ok := c.Kit.File(kit.Root, c.ID+".wok")
	if !ok {
		return surveyed, nil
	}
	mesh, err := c.Walkmesh()
	if err != nil {
		surveyed.findings.Add(unsoundWalkmesh.New(c.String()+".wok", "%s", diag.From(err).Message))
		return surveyed, nil
	}
	doorways, err := c.Doorways()
	if err != nil {
		return surveyed, err
	}
	for _, f := range judgeWalkmesh(c.String()+".wok", file, mesh) {
		surveyed.findings.Add(errorIf(isUpsideDown(mesh), f))
	}
	findings, err := apply(ctx, &component{c, model, mesh, doorways}, componentRules)
	surveyed.findings.Add(findings...)
	return surveyed, err
}
