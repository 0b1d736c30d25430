package geom

// A Pose is a place and a direction to face, in degrees from +X. A door faces
// the way that one walks through it.
type Pose struct {
	Position Vec3    `json:"position"`
	Facing   float64 `json:"facing"`
}

// Placed returns the pose after a placement, to the micrometre.
func (p Pose) Placed(by Placement) Pose {
	return Pose{RoundVec(by.Point(p.Position), 6), Round(by.Heading(p.Facing), 6)}
}

// Placement returns what puts a model into the pose. Models face +Y.
func (p Pose) Placement() Placement {
	return Placement{Position: p.Position, Rotation: Wrap(p.Facing - 90)}
}
