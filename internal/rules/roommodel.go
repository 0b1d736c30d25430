package rules

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// trustModels finds the models of a built module that need not be made. Of the
// rooms that are placed from one geometry, the first stands for all.
func (m *module) trustModels() {
	if m.built == nil || m.built.Level == nil || len(m.built.Level.Rooms) != len(m.rooms) {
		return
	}
	seen := map[*level.Geometry]bool{}
	for row, r := range m.rooms {
		r.madeOf = m.built.Level.Rooms[row]
		r.isCopy, seen[r.madeOf.Geometry] = seen[r.madeOf.Geometry], true
	}
}

// surveyModel returns what is wrong with a room's model, after its walkmesh has been read.
func (m *module) surveyModel(r *room) (findings diag.List) {
	if m.skipsModels {
		_, hasModel := m.find(r.Name, res.MDL)
		r.present = r.present && hasModel
		return nil
	}
	if r.madeOf != nil {
		model, _ := r.madeOf.Model.Load() // the build has read it
		if r.meshes = drawnMeshes(model); r.isCopy {
			return nil
		}
		r.textureRefs, r.shows = model.Textures(), model.References()
		placement := r.madeOf.Placement
		placement.Position = r.Placement.Position // which has the module's shift
		return m.judgeModel(r, model, placement)
	}
	model, err := r.Model.Load()
	if err != nil {
		r.present = false
		if gamefile.Absent.Matches(err) {
			return diag.List{m.absent(diag.From(err))}
		}
		return diag.List{diag.From(err)}
	}
	r.textureRefs, r.shows, r.meshes = model.Textures(), model.References(), drawnMeshes(model)
	if model.Game != m.game {
		findings.Add(wrongGame.New(r.Name+".mdl", "the model is for %s and the module for %s, so the game would crash", model.Game, m.game))
	}
	return slices.Concat(findings, m.judgeModel(r, model, r.Placement), modelFindings(r.Name+".mdl", model.Verify()))
}

// judgeModel holds a model, placed in the world, against the walkmesh.
func (m *module) judgeModel(r *room, model *mdl.Model, placement geom.Placement) (findings diag.List) {
	if r.mesh == nil && r.present && hasWalkableFace(model.Collision()) {
		r.present = false
		findings.Add(m.absent(noWalkmesh.New(r.Name+".wok", "the room's model has a floor, but this walkmesh was not found, so nobody can walk there")))
	}
	if r.hasFloor() {
		findings.Add(checkAgreement(r.Name, model, r.mesh.Placed(placement.Inverse()), roomSlack)...)
	}
	return findings
}
