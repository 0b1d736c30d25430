package check

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/mdl"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// previewModels finds the models of a fresh module that need not be made. Of
// those that are placed from one source, the first stands for all.
func (m *module) previewModels() {
	if !m.isTrusted() {
		return
	}
	type source struct {
		model       *mdl.Model
		hasWalkmesh bool
	}
	seen := map[source]bool{}
	for _, r := range m.rooms {
		entry, _ := m.Own.Find(r.Name, res.MDL)
		_, hasVertices := m.Own.Find(r.Name, res.MDX)
		_, hasWalkmesh := m.Own.Find(r.Name, res.WOK)
		if preview, ok := mdl.PreviewOf(entry.Data); ok && hasVertices {
			key := source{preview.Source, hasWalkmesh}
			r.preview, r.isCopy, seen[key] = &preview, seen[key], true
		}
	}
}

// surveyModel returns what is wrong with a room's model, after its walkmesh has been read.
func (m *module) surveyModel(r *room) diag.List {
	if r.isCopy {
		return nil
	}
	if r.preview != nil {
		r.pictures, r.shows = r.preview.Pictures(), r.preview.References()
		return m.judgeModel(r, r.preview.Source, r.preview.Placement)
	}
	model, err := r.Model()
	if err != nil {
		r.present = false
		if gamefile.Absent.Matches(err) {
			return diag.List{m.absent(diag.From(err))}
		}
		return diag.List{diag.From(err)}
	}
	r.pictures, r.shows = model.Pictures(), model.References()
	return append(m.judgeModel(r, model, geom.Placement{}), modelFindings(r.Name+".mdl", model.Verify())...)
}

// judgeModel holds a model, placed in the frame of its row, against the game and the walkmesh.
func (m *module) judgeModel(r *room, model *mdl.Model, placement geom.Placement) (findings diag.List) {
	if model.Game != m.game {
		findings.Add(wrongGame.New(r.Name+".mdl", "the model is for %s and the module for %s, so the game would crash", model.Game, m.game))
	}
	if r.mesh == nil && r.present && hasWalkableFace(model.Collision()) {
		r.present = false
		findings.Add(m.absent(noWalkmesh.New(r.Name+".wok", "the room's model has a floor, but this walkmesh was not found, so nobody can walk there")))
	}
	if r.hasFloor() {
		toModel := placement.Then(geom.Placement{Position: r.Position}).Inverse()
		findings.Add(checkAgreement(r.Name, model, r.mesh.Placed(toModel), roomSlack)...)
	}
	return findings
}
