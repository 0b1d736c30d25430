package build

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

// layoutFile returns the LYT. rows has the name of each.
func layoutFile(area string, l *level.Level, rows []string) []byte {
	layout := lyt.Layout{Source: area + ".max"}
	for i, room := range l.Rooms {
		layout.Rooms = append(layout.Rooms, lyt.Room{Name: rows[i], Position: room.Placement.Position})
	}
	for _, door := range l.Doors {
		half := geom.Toward(door.Placement().Rotation / 2)
		layout.DoorHooks = append(layout.DoorHooks, lyt.DoorHook{
			Room: rows[door.Doorway.Room.Row], Name: door.Doorway.Tag(),
			Position: door.Position, Orientation: [4]float64{half[0], 0, 0, half[1]},
		})
	}
	return layout.Encode()
}

func visibilityFile(ctx context.Context, l *level.Level, rows []string) ([]byte, error) {
	table, err := derive.VIS(ctx, l, rows)
	return table.Encode(), err
}

func pathFile(ctx context.Context, l *level.Level) ([]byte, error) {
	paths, err := derive.Paths(ctx, l)
	return gamefile.NewPTH(paths.Points, paths.Links).Encode(), err
}

// documents returns the area's description. Its GIT has no objects yet.
func (j job) documents(l *level.Level, rows []string, minimap gamefile.Minimap) (modfile.Documents, diag.List) {
	m := j.Map
	name, findings := gamefile.Localize(j.game.Locale(), "the area's name", m.Name.StrRef, m.Name.Texts)

	ifo := gamefile.NewIFO(j.area)
	ifo.SetName(name)
	ifo.SetEntry(l.Entry.Pose)

	are := gamefile.NewARE(j.target, j.area, rows)
	are.SetName(name)
	are.SetMinimap(minimap)
	for i, entry := range are.Root.List("Rooms")[:len(m.Rooms)] {
		entry.Set("EnvAudio", gff.Int(l.Rooms[i].Reverb))
	}

	git := gamefile.NewGIT()
	settings, dropped := settingsFor(j.target, m, l.Settings)
	findings.Add(dropped...)
	settings.Apply(are, git)
	return modfile.Documents{res.IFO: ifo.File, res.ARE: are.File, res.GIT: git.File}, findings
}
