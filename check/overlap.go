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

// checkOverlap finds for each room of a module an earlier one that it runs into.
func checkOverlap(ctx context.Context, m *module) (findings diag.List) {
	var index overlap.Index
	solidOf := func(r *room) overlap.Solid { return r.body.At(geom.Placement{Position: r.Position}) }
	for _, r := range m.rooms {
		if r.body == nil || ctx.Err() != nil {
			continue
		}
		solid, tried := solidOf(r), 0
		var worst overlap.Pair
		for hit := range index.Hits(&solid) {
			other := solidOf(m.rooms[hit.ID])
			worst = overlap.Pair{A: hit.ID, B: r.Row, At: hit.At}
			if at, shared := solid.SharesFloor(&other); shared {
				worst.At, worst.Floors = at, true
			}
			if tried++; worst.Floors || tried == mostNearby {
				break
			}
		}
		if tried > 0 {
			findings.Add(overlapFinding(worst, m.rooms[worst.A].Name, r.Name))
		}
		index.Add(r.Row, solid)
	}
	return findings
}
