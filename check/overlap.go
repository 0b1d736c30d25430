package check

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/mdl"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/scene/overlap"
)

// checkPlacedOverlap finds the rooms of a map that run into each other.
func checkPlacedOverlap(ctx context.Context, layout *indoor.Layout) (findings diag.List) {
	pairs, _ := overlap.Find(ctx, layout) // only ctx can fail
	for _, pair := range pairs {
		findings.Add(overlapFinding(pair, layout.Rooms[pair.A].String(), layout.Rooms[pair.B].String()))
	}
	return findings
}

func overlapFinding(pair overlap.Pair, a, b string) diag.Finding {
	if pair.Floors {
		return Overlap.New(b, "its floor runs into that of %s", a).Near(pair.At).In(pair.A, pair.B)
	}
	return Intrusion.New(b, "it stands so near to %s that a part of one shows inside the other", a).Near(pair.At).In(pair.A, pair.B)
}

// bodyOf returns the body of a module's room, in its model's frame.
func bodyOf(r *room, model *mdl.Model) *overlap.Body {
	local := &room{mesh: r.mesh.Placed(geom.Placement{Position: r.Position.Mul(-1)})}
	doorways := make([]geom.Segment, len(r.runs))
	for i, run := range r.runs {
		doorways[i] = local.opening(run).span
	}
	return overlap.NewBody(model, local.mesh, doorways)
}

// checkOverlap finds the rooms of a module that run into each other.
func checkOverlap(ctx context.Context, m *module) (findings diag.List) {
	var index overlap.Index
	for _, r := range m.rooms {
		if r.body == nil || ctx.Err() != nil {
			continue
		}
		solid := r.body.At(geom.Placement{Position: r.Position})
		apart := true
		for hit := range index.Hits(&solid) {
			findings.Add(Overlap.New(r.Name, "it runs into %s", m.rooms[hit.ID].Name).Near(hit.At).In(hit.ID, r.Row))
			apart = false
			break
		}
		// Leaving out what is reported keeps a pile of rooms cheap.
		if apart {
			index.Add(r.Row, solid)
		}
	}
	return findings
}
