package sight_test

import (
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func TestReportNoVoidRoundTheCorner(t *testing.T) {
	kits, _ := kit.Open(t.Context(), demotest.Kits(t, demotest.Game(t, res.K1)))
	m := indoor.New("row", "")
	at, heading := geom.Vec3{}, 0.0
	for _, id := range []string{"hall_1", "hall_1", "hall_1", "corner_1", "hall_1", "hall_1", "hall_1"} {
		c, err := kits.Kits()[0].Component(id)
		if err != nil {
			t.Fatal(err)
		}
		doorways, _ := c.Doorways()
		p := indoor.Attach(&doorways[0], false, at, heading)
		m.Add(c, p)
		at, heading = p.Point(doorways[1].Position), p.Heading(doorways[1].Heading)
	}
	layout, _, _ := indoor.Resolve(t.Context(), m, kits)
	if seen := holdAgainstRays(t, layout, 5000)[0]; !slices.Contains(seen, 2) || !slices.Contains(seen, 3) || slices.Contains(seen, 6) {
		t.Errorf("the first room sees %v: it must see along its row, and not to the end of the other", seen)
	}
}
