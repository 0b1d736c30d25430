package build

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

var shifted = diag.Kind{
	ID: "area-shifted", Severity: diag.Warning,
	Meaning: "The map lies so far south-west that the game's path search would crash, so the whole area was moved, with all that was placed in it. The map is unchanged. For a first build this is a note.",
	Remedy: "Correct any coordinates of this area in scripts, and in other maps' ways back. " +
		"Play it from a save that has not been there: a save keeps the objects' old places.",
}

// shift takes a module from the map's coordinates to the game's. It keeps the last
// build's shift if that suffices, and says so if it does not.
func (m *Module) shift(previous geom.Vec2, built bool) (findings diag.List, err error) {
	if m.file.Original != nil { // its scripts hold coordinates
		return nil, nil
	}
	if m.Shift, err = m.neededShift(previous); err != nil || m.Shift == (geom.Vec2{}) {
		return nil, err
	}
	m.file.Move(m.Shift)
	if by := m.Shift.Sub(previous); !built {
		findings.Add(shifted.New(m.Name, "in the game, everything stands at its place in the map plus (%g, %g)", by[0], by[1]).
			WithSeverity(diag.Note).WithRemedy("Add that to the map's coordinates before you use them in a script."))
	} else if by != (geom.Vec2{}) {
		findings.Add(shifted.New(m.Name, "everything has moved by (%g, %g) since the last build, and now stands at its place in the map plus (%g, %g)",
			by[0], by[1], m.Shift[0], m.Shift[1]))
	}
	return findings, nil
}

// neededShift waits for the paths only if a floor comes near the limit.
func (m *Module) neededShift(previous geom.Vec2) (geom.Vec2, error) {
	if !slices.ContainsFunc(m.level.Rooms, func(r *level.Room) bool {
		return r.HasFloor() && !engine.IsSafe(r.Walkmesh.Box().Min.Add(previous.Vec3(0)))
	}) {
		return previous, nil
	}
	paths, _ := m.Resources().Find(m.Area, res.PTH)
	file, err := gamefile.Read(paths)
	if err != nil {
		return previous, err
	}
	return engine.Shift(gamefile.PTH{File: file}.Points(), previous), nil
}

// inMap takes the places of findings about the module back to the map's coordinates and rooms.
func (m *Module) inMap(findings diag.List) diag.List {
	for i, f := range findings {
		if f.At != nil {
			findings[i] = f.Near(f.At.Sub(m.Shift.Vec3(0)))
		}
		if m.rows != nil {
			findings[i].Rooms = nil
			for _, row := range f.Rooms {
				if room := slices.Index(m.rows, row); room >= 0 {
					findings[i].Rooms = append(findings[i].Rooms, room)
				}
			}
		}
	}
	return findings
}
