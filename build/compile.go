package build

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A compiler turns one map into a module's resources. Its stages are resolve,
// gather and assemble, and each needs the one before to have found no error.
type compiler struct {
	options Options
	target  res.Game
	game    *game.Installation // nil unless it is the target
	name    string
	area    string

	layout   *indoor.Layout
	plan     *Plan
	stock    *stock
	wardrobe *wardrobe
	joinery  *joinery
	loose    []res.Entry // files that keep their names

	// repainted names the TGAs that a person has changed. They stay TGAs, since a
	// TPC of the same name would beat them.
	repainted map[string]bool

	later   []res.Data // see deferred
	names   *namer
	numbers []int    // of each room, in names and tags
	rows    []string // the name of each row

	findings diag.List
}

// failure returns err, or else the first error among the findings.
func (c *compiler) failure(err error) error { return cmp.Or(err, c.findings.Err()) }

// resolve settles the target and holds the map against its kits.
func (c *compiler) resolve(ctx context.Context) error {
	o := c.options
	c.target = o.TargetGame()
	if o.Game != nil && cmp.Or(o.Game.Game, c.target) == c.target {
		c.game = o.Game
	}
	if o.Slim && c.game == nil {
		c.findings.Add(notSlimmed.New(o.Map.Path, "no copy of %s is at hand to compare with, so nothing is left out", title(c.target)))
	} else if o.Slim {
		c.stock = &stock{c.game}
	}
	if err := o.Map.Validate(); err != nil {
		return err
	}
	layout, findings, err := indoor.Resolve(ctx, o.Map, o.Kits)
	c.layout, c.findings = layout, append(c.findings, findings...)
	if err = c.failure(err); err != nil {
		return err
	}
	c.name, err = o.Map.ModuleName()
	c.area = areaName(c.name)
	return err
}

// gather makes the plan, and reads all that it needs from the kits.
func (c *compiler) gather(ctx context.Context) error {
	step := c.options.Progress.Stage("Arranging rooms", 1)
	pictures := &gallery{stock: c.stock, byName: map[pictureKey]*picture{}, pinned: map[string]bool{}}
	c.wardrobe = &wardrobe{pictures: pictures, models: map[*kit.Model]*model{}}
	var arranged, skipped diag.List
	c.loose, skipped = alwaysFiles(c.layout.UsedKits(), pictures)

	var group errgroup.Group
	group.Go(func() (err error) {
		c.plan, arranged, err = Arrange(ctx, c.layout)
		return err
	})
	group.Go(func() error {
		var models []*kit.Model
		for _, room := range c.layout.Rooms {
			models = append(models, room.Component.Model)
		}
		return c.wardrobe.gather(ctx, models)
	})
	if err := group.Wait(); err != nil {
		return err
	}

	c.joinery = fitDoors(c.plan, c.target, c.game)
	c.loose = append(c.loose, c.joinery.walkmeshes()...)
	models := slices.Clone(c.joinery.shipped)
	for _, row := range c.plan.Rows {
		models = append(models, row.Model)
	}
	err := c.wardrobe.gather(ctx, models)
	c.findings = slices.Concat(c.findings, arranged, skipped, c.joinery.findings, c.wardrobe.findings, pictures.findings)
	step()
	return c.failure(err)
}

// assemble names everything and makes the module's files. numbers has the
// number of each room.
func (c *compiler) assemble(ctx context.Context, numbers []int) (*Module, error) {
	c.names, c.numbers = &namer{area: c.area, taken: map[string]bool{}}, numbers
	c.rows = c.names.rows(c.plan, numbers)

	var minimap *resource
	var calibration gamefile.Minimap
	var models, pictures, screen []*resource
	var group errgroup.Group
	group.Go(func() error { minimap, calibration = c.minimap(); return nil })
	group.Go(func() (err error) { screen, err = loadScreen(c.options.Map, c.name); return err })
	stored := c.wardrobe.pictures.settle(c.names)
	uses := c.uses()
	group.Go(func() (err error) { models, err = c.modelFiles(ctx, uses); return err })
	group.Go(func() (err error) {
		pictures, err = c.pictureFiles(ctx, stored)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}

	templates, blueprints := c.joinery.blueprints(c.plan.Doors, c.names)
	module := &Module{Name: c.name, Area: c.area, Target: c.target, Plan: c.plan, numbers: numbers}
	var findings diag.List
	module.documents, findings = c.documents(calibration, templates)
	c.findings.Add(findings...)
	module.files = slices.Concat([]*resource{c.layoutFile(), minimap}, screen, blueprints, models, pictures, []*resource{
		c.deferred(ctx, res.VIS, c.visibilityFile), c.deferred(ctx, res.PTH, c.pathFile),
	})
	c.addLoose(module)
	c.economise(module)
	var err error
	module.storedMap, err = c.options.Map.Encode()
	return module, c.failure(cmp.Or(err, module.checkSize()))
}

// deferred returns a file of the area that is made when it is first needed.
// Writing keeps just one core busy, so these go last and are made meanwhile.
func (c *compiler) deferred(ctx context.Context, t res.Type, create func(context.Context) ([]byte, error)) *resource {
	data := res.Computed(sync.OnceValues(func() ([]byte, error) { return create(ctx) }))
	c.later = append(c.later, data)
	return newResource(c.area, t, data)
}

// check holds the layout and its module to the rules that any must keep.
func (c *compiler) check(ctx context.Context, module *Module) error {
	var ofLayout, ofModule diag.List
	var group errgroup.Group
	group.Go(func() (err error) {
		ofLayout, err = check.Layout(ctx, c.layout)
		return err
	})
	group.Go(func() error {
		_, err := parallel.Map(ctx, c.later, res.Data.Bytes)
		if err == nil {
			mounted := check.Mounted{Name: module.Name, Own: module.Resources(), Installation: c.game, Game: c.target, Fresh: true}
			ofModule, err = check.Module(ctx, mounted, nil)
		}
		return err
	})
	err := group.Wait()
	c.findings = slices.Concat(c.findings, ofLayout, ofModule)
	return c.failure(err)
}

// uses lists the models to store: each row's, and then the others.
func (c *compiler) uses() []use {
	var uses []use
	for i, row := range c.plan.Rows {
		uses = append(uses, use{c.wardrobe.models[row.Model], c.rows[i], row.Placement})
	}
	for _, door := range c.joinery.shipped {
		uses = append(uses, use{model: c.wardrobe.models[door], name: res.Fold(door.Name)})
	}
	return append(uses, c.wardrobe.nameShown(c.names)...)
}

func (c *compiler) modelFiles(ctx context.Context, uses []use) ([]*resource, error) {
	files := make([][]*resource, len(uses))
	err := parallel.For(ctx, len(uses), func(i int) (err error) {
		files[i], err = uses[i].files(c.target)
		if i < len(c.plan.Rows) && c.plan.Rows[i].Walkmesh != nil {
			files[i] = append(files[i], neededResource(c.rows[i], res.WOK, res.Memory(c.plan.Rows[i].Walkmesh.Encode())))
		}
		return err
	})
	return slices.Concat(files...), err
}

// addLoose adds the files that keep their names, where those are free.
func (c *compiler) addLoose(module *Module) {
	taken := map[res.ID]res.Data{indoor.Stored: nil, recordID: nil}
	for _, t := range documentTypes {
		taken[documentID(c.area, t)] = nil
	}
	for _, file := range module.files {
		taken[file.ID] = file.Data
	}
	for _, file := range c.loose {
		other, clash := taken[file.ID]
		switch {
		case clash && (other == nil || !res.SameBytes(file, other)):
			c.findings.Add(skippedFile.New(file.Origin, "the module has another %s, so this one is left out", file.ID))
		case !clash && !c.stock.hasFile(file):
			taken[file.ID] = file.Data
			module.files = append(module.files, newResource(file.Name, file.Type, file.Data))
		}
	}
}
