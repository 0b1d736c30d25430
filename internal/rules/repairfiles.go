package rules

import (
	"bytes"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// repairArchive only reports: writing the module anew is the repair.
func repairArchive(_ context.Context, r *repairer) error {
	if r.isModFile() {
		for _, f := range checkMod(r.module) {
			r.report(f.Subject, "written anew, since %s", f.Message)
		}
	}
	return nil
}

func repairLayout(_ context.Context, r *repairer) error {
	entry, ok := r.find(r.Area.Name, res.LYT)
	if !ok || r.Layout == nil || r.isShipped(entry) {
		return nil
	}
	data, err := entry.Bytes()
	if flaws := lyt.Verify(data); err == nil && len(flaws) > 0 && !bytes.Equal(data, r.Layout.Encode()) {
		r.put(entry.Name, res.LYT, r.Layout.Encode())
		r.report(entry.String(), "written anew, since %s", flaws[0].Message)
	}
	return err
}

func repairFields(ctx context.Context, r *repairer) error {
	for _, document := range []struct {
		subject string
		file    *gff.File
	}{{ifoFile, r.IFO.File}, {r.file(res.ARE), r.ARE.File}, {r.file(res.GIT), r.GIT.File}, {r.file(res.PTH), r.PTH.File}} {
		if count := gamefile.Retype(document.file); count > 0 {
			r.report(document.subject, "%s stored in the type that the game reads", diag.Plural(count, "field"))
		}
	}
	if r.IFO.EntryArea() != r.Area.Name {
		r.IFO.Root.Set("Mod_Entry_Area", gff.ResRef(r.Area.Name))
		r.report(ifoFile, "Mod_Entry_Area set to %s", r.Area.Name)
	}
	if len(checkRoomList(ctx, r.module)) > 0 {
		rows, listed := make([]gamefile.LayoutRow, len(r.rooms)), r.ARE.Rooms()
		for i, room := range r.rooms {
			rows[i] = gamefile.LayoutRow{Name: room.Name, HasFloor: room.hasFloor()}
		}
		if r.ARE.FitRooms(r.game, rows); !slices.Equal(r.ARE.Rooms(), listed) {
			r.report(r.file(res.ARE), "its list of rooms made to fit the layout")
		}
	}
	if r.ignoresBlueprints() {
		r.GIT.Root.Set("UseTemplates", gff.Byte(1))
		r.report(r.file(res.GIT), "UseTemplates set to 1")
	}
	if skipped := slices.DeleteFunc(r.GIT.All(), func(o gamefile.Object) bool { return o.ID == o.Kind.StructID() }); len(skipped) > 0 {
		for _, o := range skipped {
			o.ID = o.Kind.StructID()
		}
		r.report(r.file(res.GIT), "%s given the struct id of their kind", diag.Plural(len(skipped), "object"))
	}
	return nil
}

func repairVisibility(ctx context.Context, r *repairer) error {
	entry, found := r.find(r.Area.Name, res.VIS)
	if r.floors == 0 || found && r.isShipped(entry) || !found && (len(r.rowsByName()) < 2 || !r.ownLayout && r.Installation == nil) {
		return nil
	}
	if r.VIS != nil && len(r.excuseGameVIS(append(checkVisibility(ctx, r.module), checkFarRooms(ctx, r.module)...))) == 0 {
		return nil
	}
	// What the VIS had stays, since its maker may have known better.
	had, _ := r.readSight()
	derived, err := derive.Visibility(ctx, r.level)
	if err != nil {
		return err
	}
	rows, added := r.rowsByName(), 0
	var table vis.Table
	for _, a := range r.rooms {
		if a.isPlaceholder() || rows[a.Name] != a.Row {
			continue
		}
		entry := vis.Room{Name: a.Name}
		for _, b := range r.rooms {
			_, isDerived := slices.BinarySearch(derived[a.Row], b.Row)
			if a == b || b.isPlaceholder() || rows[b.Name] != b.Row || !isDerived && !had.sees(a.Row, b.Row) && !r.areNeighbours(a, b) && !r.areNeighbours(b, a) {
				continue
			}
			if entry.Sees = append(entry.Sees, b.Name); a.Row < b.Row && !had.sees(a.Row, b.Row) {
				added++
			}
		}
		table = append(table, entry)
	}
	if data := table.Encode(); !found || !res.SameBytes(entry, res.Memory(data)) {
		r.put(r.Area.Name, res.VIS, data)
		r.report(r.file(res.VIS), "written anew, with %s of rooms added that see each other", diag.Plural(added, "pair"))
	}
	return nil
}

func repairMinimap(ctx context.Context, r *repairer) error {
	faults := slices.DeleteFunc(checkMinimap(ctx, r.module), func(f diag.Finding) bool { return f.Severity == diag.Note })
	name := r.minimapName()
	old, found := texture.Find(r.Mounted.Source, name)
	if len(faults) == 0 || !r.whole || found && !r.ownLayout && r.isShipped(old.Image) {
		return nil
	}
	drawn, calibration := derive.Minimap(r.level, r.game)
	r.ARE.SetMinimap(calibration)
	if found && old.Image.Type != res.TGA { // a TPC or a DDS would beat a new TGA
		data, err := tpc.Encode(drawn, tpc.RGBA, nil)
		if err != nil {
			return err
		}
		r.put(name, res.TPC, data)
	} else {
		r.put(name, res.TGA, tga.Encode(drawn))
	}
	r.report(name, "drawn anew, since %s", faults[0].Message)
	return nil
}
