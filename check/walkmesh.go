package check

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// readWalkmesh returns a room's walkmesh, or nil if it cannot be read, and what
// is wrong with the file.
func readWalkmesh(subject string, file res.Data) (*bwm.Mesh, diag.List) {
	data, err := file.Bytes()
	var mesh *bwm.Mesh
	if err == nil {
		mesh, err = bwm.Decode(data)
	}
	if err != nil {
		return nil, diag.List{unsoundWalkmesh.Wrap(subject, err)}
	}
	var findings diag.List
	for _, flaw := range bwm.Verify(data) {
		findings.Add(unsoundWalkmesh.New(subject, "%s", flaw.Reason))
	}
	if mesh.Object && len(mesh.Faces) > 0 {
		findings.Add(unsoundWalkmesh.New(subject, "its header says that it belongs to a door or a placeable, not to a room"))
	}
	if isUpsideDown(mesh) {
		findings.Add(unsoundWalkmesh.New(subject, "its floor faces down, as after mirroring without turning the faces over"))
	}
	return mesh, findings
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
