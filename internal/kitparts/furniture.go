package kitparts

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/kit"
)

// Furniture returns the objects that a furnished component brings, in its frame.
func Furniture(c *kit.Component) []object.Object {
	var objects []object.Object
	for _, piece := range c.Extra.Furniture[:min(len(c.Extra.Furniture), kit.MaxFurniture)] {
		if kind := gamefile.Kind(piece.Kind); (kind == gamefile.Placeable || kind == gamefile.Sound) && geom.InReach(piece.Position) {
			objects = append(objects, object.Object{Kind: kind, Model: piece.Model, Pose: piece.Pose, Fields: piece.Fields})
		}
	}
	return objects
}
