package build

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/assets"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/extend"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

var unknownRepair = diag.Kind{
	ID: "unknown-map-repair", Severity: diag.Error,
	Meaning: "A map that extends a module asks for a repair that does not exist.",
	Remedy:  "Use the names that `kotorkit fix --help` lists.",
}

// openOriginal finds the module that the job's map extends.
func (j *job) openOriginal() (err error) {
	if j.Map.Target != 0 && j.Map.Target != j.target {
		return modfile.NoOriginal.New(j.name, "the map extends a module of %s, and cannot be built for %s", j.Map.Target.Title(), j.target.Title()).
			WithRemedy("For a copy that can, import the module without --extend.")
	}
	if j.original, err = modfile.OpenOriginal(j.Map, j.game); err != nil {
		return err
	}
	header, err := gamefile.LoadHeader(j.original)
	if err == nil {
		// A patch has only what the game lacks.
		j.area, j.Slim = header.Name, true
	}
	return err
}

// prefix starts the names of generated resources. The module that a map extends may
// have such names already, so the map's are told apart by what it imported.
func (j job) prefix() string {
	e := j.Map.Settings.Extends
	if e == nil {
		return j.area
	}
	imported := fmt.Append(nil, e.Module, e.Rooms)
	for _, o := range e.Objects {
		imported = append(imported, o.Template...)
	}
	const kept, digits = 6, 3
	return j.area[:min(kept, len(j.area))] + text.Hash(string(imported), digits)
}

// finder returns where the map's templates are sought.
func (j job) finder() *blueprint.Finder {
	if j.original != nil {
		return blueprint.NewFinderIn(j.game, j.project, j.name, j.original.Own)
	}
	return blueprint.NewFinder(j.game, j.project)
}

// isWritten reports whether the module needs a model for a row of the map's level.
// An original one needs it if it was cut or lit, or has a look.
func (j job) isWritten(l *level.Level, room *level.Room) bool {
	if !room.Original || l.Drawn(room) != room.Model || room.Model.Original != nil {
		return true
	}
	if room.Kind != level.Walkable {
		return false
	}
	placed := j.layout.Rooms[room.Row].Component
	plain, err := placed.Kit.Component(placed.ID)
	return err != nil || plain.Model != placed.Model
}

// encodeExtension is [job.encode] for a map that extends a module: that module's
// files, with those that change.
func (j job) encodeExtension(ctx context.Context, c content) (*Module, diag.List, error) {
	repaired, err := j.repairs(ctx)
	if err != nil {
		return nil, nil, err
	}
	original, _, err := level.Load(ctx, res.Chain{res.NewSet(slices.Clone(repaired)), j.original})
	if err != nil {
		return nil, nil, err
	}
	names := assets.NewNamer(j.prefix())
	rows := names.Rows(c.level)
	area, err := extend.Rooms(ctx, original, c.level, j.layout, rows, j.target)
	if err != nil {
		return nil, nil, err
	}
	module := &Module{Name: j.name, Area: j.area, Target: j.target, Layout: j.layout, level: c.level, rows: area.Rows}
	module.file = &modfile.Module{Name: j.name, Area: j.area, Target: j.target, Original: j.original}
	for _, room := range area.Rooms {
		module.file.Rows = append(module.file.Rows, gamefile.LayoutRow{Name: room.Name, HasFloor: room.Kind == level.Walkable})
	}
	findings := append(area.Describe(j.game.Locale()), extend.OpenDoors(c.level, j.finder())...)
	blueprints, more := j.changeObjects(c, area, module.file, names)
	findings.Add(more...)
	minimap, err := area.Minimap()
	if err != nil {
		return nil, findings, err
	}
	screen, err := loadScreen(j.Map, j.name)
	if err != nil {
		return nil, findings, err
	}
	models, err := j.changedModels(ctx, c, area, names)
	if err != nil {
		return nil, findings, err
	}
	changes, err := area.Changes()
	if err != nil {
		return nil, findings, err
	}
	files := level.Replace(j.original.Own.Entries(), slices.Concat(repaired, changes, minimap, screen, blueprints, models))
	module.file.Files = slices.DeleteFunc(files, func(file res.Entry) bool { return slices.Contains(modfile.Reserved(j.area), file.ID) })
	findings.Add(module.addLoose(c)...)
	module.file.Map, err = j.Map.Encode()
	return module, findings, failure(findings, err)
}

// repairs returns the files of the original that the map's repairs change.
func (j job) repairs(ctx context.Context) ([]res.Entry, error) {
	names := j.Map.Settings.Extends.Repairs
	for _, name := range names {
		if !slices.Contains(rules.RepairNames(), name) {
			return nil, unknownRepair.New(j.Map.Path, "it asks for the repair %q", name).Suggest(name, rules.RepairNames())
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	files, _, err := rules.Repair(ctx, rules.Mounted{Name: j.name, Own: j.original.Own, Installation: j.game, Game: j.target, Source: j.original}, names)
	return files, err
}

// changeObjects gives m the original's documents, with the map's objects and
// fields, and returns the files that those need.
func (j job) changeObjects(c content, area *extend.Area, m *modfile.Module, names *assets.Namer) ([]res.Entry, diag.List) {
	built := gamefile.NewGIT()
	m.Documents = modfile.Documents{res.IFO: area.Files.IFO.File, res.ARE: area.Files.ARE.File, res.GIT: built.File}
	files, findings := j.addObjects(c, m, names)
	byKey, byID := map[string]*gff.Struct{}, map[int]*gff.Struct{}
	for entry, key := range m.Keys {
		byKey[key] = entry
	}
	for _, o := range j.Map.Settings.Extends.Objects {
		byID[o.ID] = byKey[modfile.ObjectKey(o.ID)]
	}
	became, more := area.Objects(built, byID, j.game.Locale())
	keys := map[*gff.Struct]string{}
	for entry, key := range m.Keys {
		keys[became[entry]] = key
	}
	m.Documents[res.GIT], m.Keys = area.Files.GIT.File, keys
	return files, append(findings, more...)
}

// changedModels returns the models of the new rows and of the original rooms that
// have changed, with their textures.
func (j job) changedModels(ctx context.Context, c content, area *extend.Area, names *assets.Namer) ([]res.Entry, error) {
	var uses []assets.Use
	for i, room := range c.level.Rooms {
		if j.isWritten(c.level, room) && area.Rows[i] != level.NoRoom {
			if err := area.CheckModel(room); err != nil {
				return nil, err
			}
			row := area.Rooms[area.Rows[i]]
			uses = append(uses, assets.Use{
				Model: c.level.Drawn(room), Name: row.Name, Walkmesh: row.Walkmesh,
				Placement: room.Placement, Offset: room.Placement.Position.Sub(row.Placement.Position),
			})
		}
	}
	models, textures, err := j.assetFiles(ctx, c, uses, names)
	return append(slices.Concat(models...), textures...), err
}

// overrideFindings tells of the files in Override that would beat an extension's.
func (j job) overrideFindings(m *Module) (findings diag.List) {
	for _, shadow := range m.file.Shadows() {
		switch {
		case shadow.IsMoved:
		case j.Install:
			f := modfile.OverrideInTheWay.New(shadow.Path, "it would beat the module's own, so it is moved to the game's backups")
			if users := modfile.SharedWith(j.game, j.name, []res.Entry{shadow.Entry}); len(users) > 0 {
				f.Message += ", and into " + diag.Some(slices.Sorted(maps.Keys(users)))
			}
			findings.Add(f.WithSeverity(diag.Note).WithRemedy("`kotorkit uninstall %s` puts it back.", j.name))
		default:
			findings.Add(modfile.OverrideInTheWay.New(shadow.Path, "the game would use it in place of the module's own"))
		}
	}
	return findings
}

// Inherited returns what is wrong with the module that an extension extends, and
// still is with it, as warnings and notes. Those that a repair answers have its
// fix. For any other module it returns nothing.
func (m *Module) Inherited(ctx context.Context, inst *game.Installation) (diag.List, error) {
	original := m.file.Original
	if original == nil {
		return nil, nil
	}
	mounted, changes := m.mounted(inst), m.file.Changes()
	mounted.Source = res.Chain{res.NewSet(changes), original}
	now, err := rules.Module(ctx, mounted, nil, nil)
	if err != nil {
		return nil, err
	}
	left := now
	if len(changes) > 0 {
		mounted.Own, mounted.Source = original.Own, original
		known, err := rules.Module(ctx, mounted, nil, nil)
		if err != nil {
			return nil, err
		}
		gone := rules.Without(known, now)
		left = rules.Without(known, gone)
	}
	for i, f := range left {
		if f.Severity == diag.Error {
			left[i].Severity = diag.Warning
		}
		if slices.Contains(m.Layout.Map.Settings.Extends.Repairs, f.Fix.Value) { // it has run, and left this
			left[i].Fix = diag.Fix{}
		}
	}
	return m.inMap(left), nil
}

// surveyExtension returns what is wrong with an extension that was not wrong with
// its original. Unless models are trusted, it reads them all.
func (m *Module) surveyExtension(ctx context.Context, mounted rules.Mounted, trusted bool) (diag.List, Cost, error) {
	survey := func(own *res.Set, source res.Source) (diag.List, Cost, error) {
		mounted.Own, mounted.Source = own, source
		return rules.Survey(ctx, mounted, &rules.Built{Trusted: trusted}, nil)
	}
	original, changes := m.file.Original, m.file.Changes()
	known, cost, err := survey(original.Own, original)
	if err != nil || len(changes) == 0 {
		return nil, cost, err
	}
	findings, cost, err := survey(m.Resources(), res.Chain{res.NewSet(changes), original})
	shadows := m.file.Shadows()
	return slices.DeleteFunc(rules.Without(findings, known), func(f diag.Finding) bool {
		return slices.ContainsFunc(shadows, func(s modfile.Shadow) bool {
			return f.ID == rules.ShadowedID && res.Fold(f.Subject[:min(len(f.Subject), len(s.Name)+1)]) == s.Name+"."
		})
	}), cost, err
}
