package extract

import (
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// lastSharedRow is of genericdoors.2da. K2's starts as a copy of K1's, and then
// has the Harbinger's doors in place of the Endar Spire's.
const lastSharedRow = 63

// doorRow returns the row in target of the door that source has in this row and
// with this model. If target lacks it, same is false and the row is a plain door's.
func doorRow(row int, model string, source, target res.Game) (_ int, same bool) {
	in := func(k1, k2 int) int {
		if target == res.K2 {
			return k2
		}
		return k1
	}
	switch {
	case source == target:
		return row, true
	case model == "dor_lyv01":
		return in(64, 76), true
	case model == "dor_ukn01":
		return lastSharedRow, true
	case row == gamefile.SpaceshipDoorK1 || row == gamefile.SpaceshipDoorK2 || row > lastSharedRow:
		return in(gamefile.SpaceshipDoorK1, gamefile.SpaceshipDoorK2), false
	}
	return row, true
}
