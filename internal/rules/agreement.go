package rules

import (
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

const (
	// roomSlack is how far a placed walkmesh may lie from its model. Closing the
	// gap at a doorway moves its edge a little.
	roomSlack = 0.15
	// heightSlack is how far the floor that is seen may be from the one that is walked.
	heightSlack = 0.5
	// floorSamples is at how many places a doubtful floor is tried.
	floorSamples = 48
)

// checkAgreement holds a walkmesh against a model in the same frame.
// A room's model has a copy of its walkmesh, which settles most cases at once.
func checkAgreement(subject string, model *mdl.Model, mesh *bwm.Mesh, slack float64) diag.List {
	copied := model.Collision()
	if copied != nil && copied.FaceCount > 0 {
		walked, seen := boxAndCentreOf(len(mesh.Faces), mesh.Triangle), boxAndCentreOf(copied.FaceCount, copied.Triangle)
		shift := walked.box.Min.Sub(seen.box.Min)
		if geom.Distance(walked.box.Size(), seen.box.Size()) <= slack && geom.Distance(walked.centre, seen.centre.Add(shift)) <= slack {
			if apart := shift.Len(); apart > slack {
				return diag.List{errorIf(apart > heightSlack, floorApart.New(subject, "the walkmesh lies %.2f m away from the model", apart))}
			}
			return nil
		}
	}
	if share := seenShare(model, mesh); share < 0.75 {
		return diag.List{errorIf(share < 0.25 && copied != nil,
			floorApart.New(subject, "only %.0f%% of the walkmesh's floor lies on the model", 100*share))}
	}
	return nil
}

// A boxAndCentre tells meshes apart that differ by a shift, a turn or a mirroring,
// however their faces are cut or ordered.
type boxAndCentre struct {
	box    geom.Box
	centre geom.Vec3 // of the surface
}

func boxAndCentreOf(faces int, triangle func(int) geom.Triangle) boxAndCentre {
	o, total := boxAndCentre{box: geom.BoxOf()}, 0.0
	for face := range faces {
		t := triangle(face)
		area := t.Area()
		o.box.Join(t.Box())
		o.centre, total = o.centre.Add(t.Center().Mul(area)), total+area
	}
	o.centre = o.centre.Mul(1 / max(total, 1e-9))
	return o
}

// seenShare returns how much of a floor lies on the model's copy or on what it draws.
func seenShare(model *mdl.Model, mesh *bwm.Mesh) float64 {
	points := floor.Samples(mesh, floorSamples)
	count := len(points)
	if count == 0 {
		return 1
	}
	// The copy has few faces, and seldom leaves a point to the others.
	var parts []*mdl.Mesh
	for part := range model.Meshes() {
		if part == model.Collision() {
			parts = slices.Insert(parts, 0, part)
		} else if part.Drawn {
			parts = append(parts, part)
		}
	}
	for _, part := range parts {
		for face := 0; face < part.FaceCount && len(points) > 0; face++ {
			t := part.Triangle(face)
			box := t.Box().Grown(heightSlack)
			points = slices.DeleteFunc(points, func(p geom.Vec3) bool {
				if !box.Contains(p) {
					return false
				}
				z, over := t.HeightAt(p)
				return over && math.Abs(z-p[2]) <= heightSlack
			})
		}
	}
	return 1 - float64(len(points))/float64(count)
}

func hasWalkableFace(collision *mdl.Mesh) bool {
	for face := 0; collision != nil && face < collision.FaceCount; face++ {
		if bwm.Material(collision.Face(face).Material).Walkable() {
			return true
		}
	}
	return false
}
