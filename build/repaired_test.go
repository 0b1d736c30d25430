package build_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/fix"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

func (p *project) editKeys() (keys []string) {
	project, _, err := modfile.Open(p.Map)
	for _, e := range must(project, err).Edits() {
		keys = append(keys, e.Key)
	}
	return keys
}

func TestRepairedPathsStillFollowTheMap(t *testing.T) {
	k := newKit("one", 100)
	p := halls(t, 3, k)
	first := p.build()
	edit(t, first.Result.Path, func(m *built) map[string][]byte {
		m.place(gamefile.Waypoint, "mine", m.Rooms[1].Walkmesh.Box().Center())
		return map[string][]byte{m.Name + ".pth": nil}
	})
	// Other bytes than a build gives, as from another version.
	own := must(erf.Open(first.Result.Path))
	paths := entry(first.Name+".pth", gamefile.NewPTH(first.PTH.Points()[:1], nil).Encode())
	writeArchive(t, first.Result.Path, erf.MOD, must(modfile.Repaired(t.Context(), first.Result.Path, own, []res.Entry{paths})))
	result, _, err := fix.Module(t.Context(), must(game.OpenModule(nil, first.Result.Path)), fix.Options{Rules: []string{"paths"}})
	equal(t, "files that fix wrote", len(must(result, err).Written), 1)

	p.addHall(k)
	second := p.build()
	equal(t, "edits", len(p.editKeys()), 1)
	equal(t, "waypoints", len(second.GIT.Objects(gamefile.Waypoint)), len(first.GIT.Objects(gamefile.Waypoint))+1)
	if len(second.PTH.Points()) <= len(first.PTH.Points()) {
		t.Errorf("the paths have %d points, as before the new room", len(second.PTH.Points()))
	}
}

func TestARepairThatShiftsTheAreaIsNoEdit(t *testing.T) {
	p := halls(t, 3, newKit("one", 100))
	first := p.build()
	path, at := first.Result.Path, first.Rooms[1].Walkmesh.Box().Center()
	edit(t, path, func(m *built) map[string][]byte { m.place(gamefile.Waypoint, "before", at); return nil })
	own := must(erf.Open(path))
	var shifted []res.Entry
	for _, file := range own.Entries() {
		if moved := gamefile.Moved(file, geom.Vec2{200, 300}); !res.SameBytes(moved, file) {
			shifted = append(shifted, res.Entry{ID: file.ID, Data: res.Memory(must(moved.Bytes()))})
		}
	}
	writeArchive(t, path, erf.MOD, must(modfile.Repaired(t.Context(), path, own, shifted)))
	edit(t, path, func(m *built) map[string][]byte {
		m.place(gamefile.Waypoint, "after", at.Add(geom.Vec3{200, 300}))
		return nil
	})

	second := p.build()
	if keys := p.editKeys(); len(keys) != 2 {
		t.Errorf("the edits are %v", keys)
	}
	for _, waypoint := range second.GIT.Objects(gamefile.Waypoint)[len(first.GIT.Objects(gamefile.Waypoint)):] {
		near(t, waypoint.String(), second.inRoom(1, waypoint.Pose().Position), first.inRoom(1, at))
	}
}
