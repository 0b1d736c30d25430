package check

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/parallel"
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
		return Overlap.New(b, "its floor runs into, over or under that of %s", a).Near(pair.At).In(pair.A, pair.B)
	}
	return Intrusion.New(b, "it stands so near to %s that a part of one shows inside the other", a).Near(pair.At).In(pair.A, pair.B)
}

const (
	// sweepBatch is how many rooms are made into bodies at a time.
	sweepBatch = 32
	// sweepMargin is how far beyond its floor a room is taken to reach.
	sweepMargin = 30
)

// checkOverlap finds for each room of a module another that it runs into. It
// sweeps from west to east, so that only a strip of bodies is in memory at once.
func checkOverlap(ctx context.Context, m *module) (findings diag.List) {
	if !m.ownLayout || m.Fresh {
		return nil
	}
	rooms := slices.DeleteFunc(slices.Clone(m.rooms), func(r *room) bool { return !r.hasFloor() })
	west := map[*room]float64{}
	for _, r := range rooms {
		west[r] = r.mesh.Box().Min[0]
	}
	slices.SortStableFunc(rooms, func(a, b *room) int { return cmp.Compare(west[a], west[b]) })

	var index overlap.Index
	strip := map[int]*overlap.Solid{}
	for batch := range slices.Chunk(rooms, sweepBatch) {
		for _, row := range slices.Sorted(maps.Keys(strip)) {
			if strip[row].Box().Max[0] < west[batch[0]]-sweepMargin {
				index.Remove(row)
				delete(strip, row)
			}
		}
		solids, err := parallel.Map(ctx, batch, func(r *room) (*overlap.Solid, error) { return solidOf(r), nil })
		if err != nil {
			return nil // ctx has ended
		}
		for i, solid := range solids {
			row := batch[i].Row
			if pair, ok := worstHit(&index, strip, row, solid); ok {
				findings.Add(overlapFinding(pair, m.rooms[pair.A].Name, m.rooms[pair.B].Name))
			}
			index.Add(row, *solid)
			strip[row] = solid
		}
	}
	return findings
}

// solidOf goes by the walkmesh alone if the model cannot be read.
func solidOf(r *room) *overlap.Solid {
	model, _ := r.Model()
	at := geom.Placement{Position: r.Position}
	local := &room{mesh: r.mesh.Placed(at.Inverse())}
	doorways := make([]geom.Segment, len(r.runs))
	for i, run := range r.runs {
		doorways[i] = local.opening(run).span
	}
	solid := overlap.NewBody(model, local.mesh, doorways).At(at)
	return &solid
}

// worstHit prefers a room whose floor the solid shares.
func worstHit(index *overlap.Index, solids map[int]*overlap.Solid, row int, solid *overlap.Solid) (worst overlap.Pair, found bool) {
	tried := 0
	for hit := range index.Hits(solid) {
		worst = overlap.Pair{A: min(hit.ID, row), B: max(hit.ID, row), At: hit.At}
		if at, shared := solid.SharesFloor(solids[hit.ID]); shared {
			worst.At, worst.Floors = at, true
		}
		if tried++; worst.Floors || tried == mostNearby {
			break
		}
	}
	return worst, tried > 0
}
