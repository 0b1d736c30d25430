package rules

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/level"
)

// widthSlack is by how much two doorways may differ before a hole shows beside the narrower.
const widthSlack = 0.5

// checkJointWidths finds a narrow doorway that meets a wide one with nothing
// around it. Padding is a layout row without a floor that stands at the joint.
func checkJointWidths(_ context.Context, m *module) (findings diag.List) {
	var openings []*level.Doorway
	var middles, pieces []geom.Box
	for _, r := range m.rooms {
		if !r.hasFloor() {
			pieces = append(pieces, geom.BoxOf(r.Placement.Position))
		}
		for _, o := range r.Doorways {
			openings, middles = append(openings, o), append(middles, geom.BoxOf(o.Span.At(0.5)))
		}
	}
	near, padding := bvh.New(middles), bvh.New(pieces)
	for i, narrow := range openings {
		for _, j := range nearby(near, middles[i].Grown(linkReach)) {
			wide := openings[j]
			if wide.Room != narrow.Room && wide.Span.Length() > narrow.Span.Length()+widthSlack && nearby(padding, middles[i].Grown(1)) == nil {
				findings.Add(unpaddedJoint.New(narrow.Room.Name, "its doorway is %.1f m wide and meets one of %.1f m in %s, with nothing to fill the rest",
					narrow.Span.Length(), wide.Span.Length(), wide.Room.Name).Near(middles[i].Min).In(narrow.Room.Row, wide.Room.Row))
			}
		}
	}
	return findings
}
