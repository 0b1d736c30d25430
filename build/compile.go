package build

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/assets"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/doorfit"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/obstacle"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/rules"
	"github.com/kotorkit/kotorkit/internal/seal"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A job is a map that is ready to be built: the options, with all that follows
// from them alone. The phases of a build are resolve, gather, encode and verify.
type job struct {
	Options
	target res.Game
	game   *game.Installation // nil unless it is the target
	name   string
	area   string
	layout *indoor.Layout
	// project has the files of the map's folder, from [job.compile] on.
	project *modfile.Project
	// original is the module that the map extends, or nil.
	original *modfile.Original
}

// failure returns err, or else the first error among the findings.
func failure(findings diag.List, err error) error { return cmp.Or(err, findings.Err()) }

// resolve chooses the target, and resolves the map against its kits.
func resolve(ctx context.Context, o Options) (j job, findings diag.List, err error) {
	if o.Map == nil {
		return j, nil, errors.New("there is no map to build: set Options.Map")
	}
	if o.Kits == nil {
		o.Kits = kit.NewLibrary() // a map can embed all its rooms
	}
	j = job{Options: o, target: o.TargetGame()}
	if o.HasTargetGame() {
		j.game = o.Game
	}
	if err := o.Map.Validate(); err != nil {
		return j, nil, err
	}
	j.layout, findings, err = indoor.Resolve(ctx, o.Map, o.Kits)
	if o.Slim && j.game == nil {
		findings.Add(notSlimmed.New(o.Map.Path, "no copy of %s is at hand to compare with, so nothing is left out", j.target.Title()))
	}
	if err = failure(findings, err); err != nil {
		return j, findings, err
	}
	j.name, err = o.Map.ModuleName()
	if j.area = assets.AreaName(j.name); err == nil && o.Map.Settings.Extends != nil {
		err = j.openOriginal()
	}
	return j, findings, err
}

// compile makes the module, with the edits of the project.
func (j job) compile(ctx context.Context, files *modfile.Job) (_ *Module, findings diag.List, err error) {
	j.project = files.Project
	c, findings, err := j.gather(ctx)
	if err != nil {
		return nil, findings, err
	}
	encode := j.encode
	if j.original != nil {
		encode = j.encodeExtension
	}
	module, more, err := encode(ctx, c)
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	more, err = module.shift(files.Shift())
	if findings.Add(more...); err != nil {
		return nil, findings, err
	}
	module.files = files
	module.file, more, err = j.project.Apply(module.file)
	return module, slices.Concat(findings, more, strandedObjects(j.project, j.layout, c.level)), err
}

// content is all that a module is made of, before any of it has a name.
type content struct {
	level  *level.Level
	assets *assets.Set
	doors  doorfit.Doors
}

// gather arranges the level, and reads all that it needs from the kits.
func (j job) gather(ctx context.Context) (c content, findings diag.List, err error) {
	defer j.Progress.Stage("Arranging rooms", 1)()
	var kits []*kit.Kit
	var roomModels []*level.Model
	for _, room := range j.layout.Rooms {
		if j.layout.Map.IsOriginal(room.Index) {
			continue
		}
		if roomModels = append(roomModels, kitparts.Model(room.Component.Model)); !slices.Contains(kits, room.Component.Kit) {
			kits = append(kits, room.Component.Kit)
		}
	}
	c.assets = assets.NewSet(kits, j.Game, j.game, j.Slim)
	var group errgroup.Group
	group.Go(func() (err error) {
		c.level, findings, err = arrange.Level(ctx, j.layout, j.game)
		return err
	})
	group.Go(func() error { return c.assets.Add(ctx, roomModels) })
	if err := group.Wait(); err != nil {
		return c, nil, err
	}
	var unlit, unfit diag.List
	if c.level, unlit, err = j.light(ctx, c.level); err != nil {
		return c, nil, err
	}
	if c.level, err = seal.Merge(ctx, c.level); err != nil {
		return c, nil, err
	}
	c.doors, unfit = doorfit.Fit(c.level, j.target, j.game)
	c.level.Obstacles = obstacle.Find(c.level, j.finder())
	c.level = j.withSharedSurfaces(c.level)
	models := slices.Clone(c.doors.Models)
	for _, room := range c.level.Rooms {
		if j.isWritten(c.level, room) {
			models = append(models, c.level.Drawn(room))
		}
	}
	err = c.assets.Add(ctx, models)
	findings = slices.Concat(findings, unlit, unfit, c.assets.Findings())
	return c, findings, failure(findings, err)
}

// encode names everything and makes the module's files.
func (j job) encode(ctx context.Context, c content) (*Module, diag.List, error) {
	names := assets.NewNamer(j.area)
	rows := names.Rows(c.level)
	var minimap *bitmap.Image
	var calibration gamefile.Minimap
	var screen, models []res.Entry
	var group errgroup.Group
	group.Go(func() error { minimap, calibration = derive.Minimap(c.level, j.target); return nil })
	group.Go(func() (err error) { screen, err = loadScreen(j.Map, j.name); return err })
	group.Go(func() (err error) { models, err = j.modelFiles(ctx, c, rows, names); return err })
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	module := &Module{Name: j.name, Area: j.area, Target: j.target, Layout: j.layout, level: c.level}
	documents, findings := j.documents(c.level, rows, calibration)
	module.file = &modfile.Module{Name: j.name, Area: j.area, Target: j.target, Documents: documents}
	for i, room := range c.level.Rooms {
		module.file.Rows = append(module.file.Rows, gamefile.LayoutRow{Name: rows[i], HasFloor: room.HasFloor()})
	}
	blueprints, more := j.addObjects(c, module.file, names)
	findings.Add(more...)
	// Writing keeps just one core busy, so these go last and are made meanwhile.
	module.deferred = []res.Data{
		res.Computed(sync.OnceValues(func() ([]byte, error) { return visibilityFile(ctx, c.level, rows) })),
		res.Computed(sync.OnceValues(func() ([]byte, error) { return pathFile(ctx, c.level) })),
	}
	module.file.Files = slices.Concat([]res.Entry{
		newEntry(j.area, res.LYT, res.Memory(layoutFile(j.area, c.level, rows))),
		newEntry(gamefile.MinimapName(j.area), res.TGA, res.Memory(tga.Encode(minimap))),
	}, screen, blueprints, models, []res.Entry{newEntry(j.area, res.VIS, module.deferred[0]), newEntry(j.area, res.PTH, module.deferred[1])})
	findings.Add(module.addLoose(c)...)
	findings.Add(module.fitToEngine()...)
	var err error
	module.file.Map, err = j.Map.Encode()
	return module, findings, failure(findings, err)
}

func newEntry(name string, t res.Type, data res.Data) res.Entry {
	return res.Entry{ID: res.NewID(name, t), Data: data}
}

// modelFiles returns each row's model and walkmesh, the other models, and the textures.
func (j job) modelFiles(ctx context.Context, c content, rows []string, names *assets.Namer) ([]res.Entry, error) {
	var uses []assets.Use
	for i, room := range c.level.Rooms {
		uses = append(uses, assets.Use{Model: c.level.Drawn(room), Name: rows[i], Placement: room.Placement, Walkmesh: room.Walkmesh})
	}
	models, textures, err := j.assetFiles(ctx, c, uses, names)
	if err == nil {
		err = parallel.For(ctx, len(rows), func(i int) error {
			if walkmesh := c.level.Rooms[i].Walkmesh; walkmesh != nil {
				models[i] = append(models[i], newEntry(rows[i], res.WOK, res.Memory(walkmesh.Encode())))
			}
			return nil
		})
	}
	return append(slices.Concat(models...), textures...), err
}

// assetFiles returns the files of these models, then those of the doors' and any others, and the textures.
func (j job) assetFiles(ctx context.Context, c content, uses []assets.Use, names *assets.Namer) ([][]res.Entry, []res.Entry, error) {
	for _, door := range c.doors.Models {
		uses = append(uses, assets.Use{Model: door, Name: res.Fold(door.Name)})
	}
	return c.assets.Files(ctx, uses, names, assets.Options{Target: j.target, Compress: j.Compress, Progress: j.Progress})
}

// addLoose adds the files that keep their names, where those are free.
func (m *Module) addLoose(c content) diag.List {
	taken := map[res.ID]res.Data{}
	for _, id := range modfile.Reserved(m.Area) {
		taken[id] = nil
	}
	for _, file := range m.file.Files {
		taken[file.ID] = file.Data
	}
	loose, findings := c.assets.Loose(c.doors.Walkmeshes(), taken)
	m.file.Files = append(m.file.Files, loose...)
	return findings
}

// verify checks the layout and its module, and sets the module's cost.
func (j job) verify(ctx context.Context, module *Module) (diag.List, error) {
	var ofLayout, ofModule diag.List
	var group errgroup.Group
	group.Go(func() (err error) {
		ofLayout, err = rules.Layout(ctx, j.layout)
		return err
	})
	group.Go(func() error {
		_, err := parallel.Map(ctx, module.deferred, res.Data.Bytes)
		if j.original != nil {
			ofModule, module.Cost, err = module.surveyExtension(ctx, module.mounted(j.game), true)
		} else if err == nil {
			ofModule, module.Cost, err = rules.Survey(ctx, module.mounted(j.game), &rules.Built{Level: module.level}, nil)
		}
		return err
	})
	err := group.Wait()
	findings := slices.Concat(ofLayout, module.inMap(ofModule), j.overrideFindings(module))
	return findings, failure(findings, err)
}

func (m *Module) mounted(inst *game.Installation) rules.Mounted {
	return rules.Mounted{Name: m.Name, Own: m.Resources(), Installation: inst, Game: m.Target}
}
