package seal

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// padding returns the pieces of the far room's kit that widen or heighten its
// doorway to the near one's size, facing the near room.
func padding(near, far *side) []Piece {
	door := far.doorway.Local.Door
	if door == nil || near.Open || far.Open {
		return nil
	}
	// Padding has its own kit's textures, which would be a foreign slab in another kit's wall.
	if door.Source.Owner != near.doorway.Room.Model.Source.Owner {
		return nil
	}
	// standOut sets padding before the generated frame, which fills what it leaves.
	const standOut = 0.01
	var pieces []Piece
	for i, top := range []bool{false, true} {
		size := func(s *side) float64 {
			if top {
				return s.High[1]
			}
			return s.High[0] - s.Low[0]
		}
		if size(near) < size(far)+noticeable {
			continue
		}
		if model := leastCovering(door.Padding, top, size(near)); model != nil {
			placement := geom.Placement{Position: geom.Vec3{0, standOut * float64(1+i), 0}}.Then(far.Frame)
			pieces = append(pieces, Piece{Model: model, Placement: placement})
		}
	}
	return pieces
}

func leastCovering(pieces []level.Padding, top bool, size float64) *level.Model {
	var best level.Padding
	for _, piece := range pieces {
		if piece.Top != top || piece.Size <= size || best.Model != nil && piece.Size >= best.Size {
			continue
		}
		if whole, _ := isComplete(piece.Model); whole {
			best = piece
		}
	}
	return best.Model
}

// isComplete reports whether a model can be read and its own kit has its textures.
// Padding that fails was copied from another kit, whose door it fits.
var isComplete = level.Derive(func(m *level.Model) (bool, error) {
	model, err := m.Load()
	return err == nil && !slices.ContainsFunc(model.Textures(), func(p mdl.TextureRef) bool {
		_, found := m.Source.Owner.Find(p.Name, texture.Types...)
		return p.Drawn && !found
	}), nil
})
