package rules

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/res"
)

// judgeWalkmesh returns what is wrong with a room's WOK, which has been decoded as mesh.
func judgeWalkmesh(subject string, file res.Data, mesh *bwm.Mesh) (findings diag.List) {
	data, err := file.Bytes()
	if err != nil {
		return diag.List{unsoundWalkmesh.Wrap(subject, err)}
	}
	for _, flaw := range bwm.Verify(data) {
		findings.Add(unsoundWalkmesh.New(subject, "%s", flaw.Reason))
	}
	if mesh.Object && len(mesh.Faces) > 0 {
		findings.Add(unsoundWalkmesh.New(subject, "its header says that it belongs to a door or a placeable, not to a room"))
	}
	if isUpsideDown(mesh) {
		findings.Add(unsoundWalkmesh.New(subject, "its floor faces down, as after mirroring without turning the faces over"))
	}
	return findings
}

// isUpsideDown allows for a walkable roof over the whole floor.
func isUpsideDown(mesh *bwm.Mesh) bool {
	var up, down float64
	for face := range mesh.Walkable {
		t := mesh.Triangle(face)
		side := geom.Side(t[0], t[1], t[2])
		up, down = up+max(side, 0), down+max(-side, 0)
	}
	return down > 4*up
}
