package extend

import (
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// Minimap draws the new rooms on the module's minimap, and returns its texture. It
// returns none if there are no new floors, or the module has no minimap to draw on.
func (a *Area) Minimap() ([]res.Entry, error) {
	name, calibration := gamefile.MinimapName(a.Files.Name), a.Files.ARE.Minimap()
	name = name[:min(len(name), res.MaxNameLength)]
	old, found := texture.Find(a.Source, name)
	if !found || calibration.Columns == 0 || !calibration.IsCalibrated() {
		return nil, nil
	}
	look, err := old.Look(0)
	if err != nil {
		return nil, nil //nolint:nilerr // check reports it
	}
	drawn, now := minimap.Extend(look.Image.NRGBA(), calibration, a.Floor, a.firstNew, a.game)
	if drawn == nil {
		return nil, nil
	}
	if now != calibration {
		a.Files.ARE.SetMinimap(now)
	}
	// In a module, only a TPC beats the texture pack's.
	data, err := tpc.Encode(bitmap.From(drawn), tpc.RGBA, nil)
	return []res.Entry{{ID: res.NewID(name, res.TPC), Data: res.Memory(data)}}, err
}
