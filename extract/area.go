package extract

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// loadArea reads the module's area. An archive without one, such as a pack of
// rooms or textures, gets a blank area around whatever it does hold.
func (x *extraction) loadArea(ctx context.Context) error {
	var l *level.Level
	var findings diag.List
	var err error
	_, hasHeader := x.own.Find(gamefile.IFOName, res.IFO)
	if hasHeader {
		if l, findings, err = level.Load(ctx, x.module); err != nil {
			x.report.unreadable(gamefile.IFOName+".ifo", err, "the module")
		}
	}
	if l == nil {
		if l, findings, err = level.Load(ctx, x.withBlankHeader()); err != nil {
			return err
		}
	}
	for _, f := range findings {
		x.report.unreadable(f.Subject, f, "the area")
	}
	if _, found := x.module.Find(l.Files.Name, res.LYT); hasHeader && !found {
		x.report.absent(l.Files.Name+".lyt", "the area")
	}
	x.level, x.area = l, l.Files
	return nil
}

// withBlankHeader returns the module with an IFO and an ARE for the area that its
// other files are named after.
func (x *extraction) withBlankHeader() res.Source {
	name := "no_area"
	for _, t := range []res.Type{res.LYT, res.GIT, res.ARE} { // the surest last
		if entries := x.ownOf(t); len(entries) > 0 && entries[0].Name != "" {
			name = entries[0].Name
		}
	}
	var header res.Set
	header.Add(res.Entry{ID: res.NewID(gamefile.IFOName, res.IFO), Data: res.Memory(gamefile.NewIFO(name).Encode())})
	header.Add(res.Entry{ID: res.NewID(name, res.ARE), Data: res.Memory(gamefile.NewARE(res.K1, name, nil).Encode())})
	return res.Chain{&header, x.module}
}

// ownOf returns the entries of the module's own archives that have this type.
func (x *extraction) ownOf(t res.Type) []res.Entry {
	var entries []res.Entry
	for _, entry := range x.own.Entries() {
		if entry.Type == t {
			entries = append(entries, entry)
		}
	}
	return entries
}

// reverbs returns the EnvAudio of the rooms, by their names.
func (x *extraction) reverbs() map[string]int {
	reverbs := map[string]int{}
	for _, entry := range x.area.ARE.Root.List("Rooms") {
		reverbs[res.Fold(entry.Text("RoomName"))] = entry.Int("EnvAudio")
	}
	return reverbs
}
