package check

import (
	"context"
	"math"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
)

const (
	// widthSlack is by how much two doorways may differ before a hole shows beside the narrower.
	widthSlack = 0.5
	// mostNearby bounds the work where thousands of things are piled on one spot.
	mostNearby = 16
)

// An opening is the straight part of a run. Kits also mark a jamb.
type opening struct {
	room *room
	span geom.Segment
}

func (r *room) opening(run bwm.Run) opening {
	longest := r.mesh.Edge(run.Edges[0])
	for _, edge := range run.Edges {
		if s := r.mesh.Edge(edge); s.Length() > longest.Length() {
			longest = s
		}
	}
	if !(longest.Length() > 0) {
		return opening{r, longest}
	}
	whole := r.span(run)
	return opening{r, geom.Segment{A: longest.At(min(0, longest.Project(whole.A))), B: longest.At(max(1, longest.Project(whole.B)))}}
}

// checkJointWidths finds a narrow doorway that meets a wide one with nothing
// around it. Padding is a layout row without a floor that stands at the joint.
func checkJointWidths(_ context.Context, m *module) (findings diag.List) {
	if !m.ownLayout || m.Fresh {
		return nil
	}
	var openings []opening
	var middles, pieces []geom.Box
	for _, r := range m.rooms {
		if !r.hasFloor() {
			pieces = append(pieces, geom.BoxOf(r.Position))
		}
		for _, run := range r.runs {
			o := r.opening(run)
			openings, middles = append(openings, o), append(middles, geom.BoxOf(o.span.At(0.5)))
		}
	}
	near, padding := geom.NewTree(middles), geom.NewTree(pieces)
	for i, narrow := range openings {
		for _, j := range nearby(near, middles[i].Grown(answerReach)) {
			wide := openings[j]
			if wide.room != narrow.room && wide.span.Length() > narrow.span.Length()+widthSlack && nearby(padding, middles[i].Grown(1)) == nil {
				findings.Add(unpaddedJoint.New(narrow.room.Name, "its doorway is %.1f m wide and meets one of %.1f m in %s, with nothing to fill the rest",
					narrow.span.Length(), wide.span.Length(), wide.room.Name).Near(middles[i].Min).In(narrow.room.Row, wide.room.Row))
			}
		}
	}
	return findings
}

// nearby returns the first few items of a tree that touch a box.
func nearby(tree geom.Tree, box geom.Box) (items []int) {
	for item := range tree.Touching(box) {
		if items = append(items, item); len(items) == mostNearby {
			break
		}
	}
	return items
}

// skew returns by how many degrees two lines differ, from 0 to 90.
func skew(a, b float64) float64 {
	turn := math.Abs(geom.Turn(a, b))
	return min(turn, 180-turn)
}
