package check_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// checkHalls checks a map of the kit's hall at the origin, and more at these placements.
func checkHalls(t *testing.T, f files, edit func(*indoor.Map), others ...geom.Placement) diag.List {
	t.Helper()
	k, m := f.loadKit(t), indoor.New("halls", "Halls")
	for _, placement := range append([]geom.Placement{{}}, others...) {
		m.Add(k.Components[0], placement)
	}
	if edit != nil {
		edit(m)
	}
	layout, _, err := indoor.Resolve(t.Context(), m, kit.NewLibrary(k))
	return must(check.Layout(t.Context(), must(layout, err)))
}

func at(x, y, z float64) geom.Placement { return geom.Placement{Position: geom.Vec3{x, y, z}} }

var layoutFaults = []struct {
	name       string
	second     geom.Placement
	text, want string
}{
	{"joined", at(0, 10, 0), "", ""},
	{"joined across a hair's gap", at(0, 10.06, 0), "", ""},
	{"near miss", at(0, 10.4, 0), "0.40 m away from doorway 1 of room 0", "warning near-miss, warning room-not-joined"},
	{"apart", at(50, 0, 0), "room 1 (base/hall): no doorway", "warning room-not-joined"},
	{"crossing", geom.Placement{Rotation: 90}, "under that of room 0", "warning rooms-overlap, warning room-not-joined"},
	{"a storey above", at(0, 0, 8), "", "warning rooms-overlap, warning room-not-joined"},
	{"awning in the next room", at(-8, 0, 0), "shows inside", "warning room-intrudes, warning room-not-joined"},
}

func TestPlantedLayoutFaults(t *testing.T) {
	f := newKit()
	f.putModel("hall", res.K1, strip(4, 4), func(spec *mdl.Spec) {
		corner := func(x, y float64) mdl.Vertex { return mdl.Vertex{Position: geom.Vec3{x, y, 1.2}} }
		spec.Meshes[0].AddPolygon(corner(2, -1), corner(9, -1), corner(9, 1), corner(2, 1))
	})
	for _, fault := range layoutFaults {
		t.Run(fault.name, func(t *testing.T) {
			findings := checkHalls(t, f, nil, fault.second)
			expect(t, findings, fault.text, kinds(fault.want)...)
			for _, finding := range findings {
				if finding.At == nil || !slices.Contains(finding.Rooms, 1) {
					t.Errorf("%s is at %v in rooms %v", finding.ID, finding.At, finding.Rooms)
				}
			}
		})
	}
}

func TestUnjoinedRoomsAreThoseAwayFromTheEntry(t *testing.T) {
	enter := func(m *indoor.Map) { m.SetEntry(2, indoor.Spot{Position: geom.Vec3{50, 0, 0}}) }
	findings := checkHalls(t, newKit(), enter, at(0, 10, 0), at(50, 0, 0))
	if len(findings) != 1 || !slices.Equal(findings[0].Rooms, []int{0, 1}) {
		t.Errorf("got %+v", findings)
	}
}

// A kind of finding that no test brings about may be one that cannot happen.
func TestEveryKindIsPlanted(t *testing.T) {
	planted := []string{"warning door-askew", "note void-shows"} // by tests of their own
	for _, fault := range slices.Concat(moduleFaults, leniencies) {
		planted = append(planted, kinds(fault.want)...)
	}
	for _, fault := range kitFaults {
		planted = append(planted, kinds(fault.want)...)
	}
	for _, fault := range layoutFaults {
		planted = append(planted, kinds(fault.want)...)
	}
	ids := regexp.MustCompile(`ID: "(.*?)"`).FindAllSubmatch(must(os.ReadFile("../internal/rules/findings.go")), -1)
	if len(ids) < 40 {
		t.Fatalf("found only %d kinds", len(ids))
	}
	for _, id := range ids {
		if !slices.ContainsFunc(planted, func(kind string) bool { return strings.HasSuffix(kind, " "+string(id[1])) }) {
			t.Errorf("no test plants %s", id[1])
		}
	}
}
