package doorfit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// passable is by how much a door may be narrower than the one it stands in for.
// With more, it leaves a gap that shows, and soon one that lets the player by.
const passable = 0.3

// standIn returns a row and a model of the game for a door that it cannot have:
// the kit's own choice if that closes the doorway, or else the one that fits best.
func (ft *fitter) standIn(door *level.DoorType, chosen int) (int, string) {
	type offer struct {
		row   int
		model string
		width float64
	}
	var offers []offer
	for row := range min(len(ft.table), gamefile.MaxDoorRow+1) {
		model, listed := ft.table.Model(row)
		if _, inGame := ft.game.Find(model, res.MDL); listed && inGame {
			offers = append(offers, offer{row, model, blockedWidth(ft.game, model)})
		}
	}
	if len(offers) == 0 {
		return chosen, fmt.Sprint("row ", chosen)
	}
	needed := blockedWidth(door.Source.Owner, door.ModelName)
	flaw := func(o offer) float64 {
		if o.row == chosen && (o.width == 0 || o.width >= needed-passable) {
			return -1
		}
		return level.Misfit(o.width, needed)
	}
	best := slices.MinFunc(offers, func(a, b offer) int { return cmp.Compare(flaw(a), flaw(b)) })
	return best.row, best.model
}

// blockedWidth returns how wide a door's walkmesh is when it is closed, or 0 if
// that cannot be told.
func blockedWidth(src res.Source, model string) float64 { return closedBox(src, model).Size()[0] }

func closedBox(src res.Source, model string) geom.Box {
	entry, ok := src.Find(model+"0", res.DWK)
	if !ok {
		return geom.Box{}
	}
	content, _ := entry.Bytes() // decoding fails then
	mesh, err := bwm.Decode(content)
	if err != nil || len(mesh.Vertices) == 0 {
		return geom.Box{}
	}
	return mesh.Box()
}
