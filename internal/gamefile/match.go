package gamefile

import (
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/pair"
	"github.com/kotorkit/kotorkit/res"
)

// Match pairs the objects of two versions of a list. An object may have been
// renamed or moved, but not both.
func Match(before, after []Object) *pair.Pairs {
	pairs := pair.New(len(before), len(after))
	pair.By(pairs, before, after, Object.NameAndPlace)
	pair.By(pairs, before, after, Object.place)
	pair.By(pairs, before, after, Object.Name)
	return pairs
}

// Name returns what tells an object from others but for its place: its blueprint,
// its tag and a camera's number.
func (o Object) Name() string {
	template, _ := o.Template()
	return fmt.Sprint(template.Name, " ", res.Fold(o.Tag()), " ", o.Int("CameraID"))
}

// NameAndPlace is [Object.Name] with the position, to the centimetre.
func (o Object) NameAndPlace() string { return fmt.Sprint(o.Name(), o.place()) }

func (o Object) place() geom.Vec3 { return geom.RoundVec(o.Pose().Position, 2) }
