package scene

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/doorfit"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/res"
)

// props finds the shapes of doors and placeables, and flattens each model once.
// It is safe for concurrent use. Its errors are findings of the kind [LeftOut].
type props struct {
	src               res.Source
	fitted            doorfit.Doors
	doors, placeables func() (game.ModelTable, error)
	shapes            sync.Map // a model's name to its func() (*Shape, error)
}

// newProps finds a module's props in its look-up order, and a map's in the game
// and then in its kits.
func newProps(l *level.Level, inst *game.Installation) *props {
	src, target := l.Source, res.K1
	if inst != nil && l.Files == nil {
		src, target = res.Chain{inst, l.Source}, cmp.Or(inst.Game, res.K1)
	}
	fitted, _ := doorfit.Fit(l, target, inst) // a build reports what does not fit
	return &props{
		src: src, fitted: fitted,
		doors:      sync.OnceValues(func() (game.ModelTable, error) { return game.Doors(src) }),
		placeables: sync.OnceValues(func() (game.ModelTable, error) { return game.Placeables(src) }),
	}
}

// model returns the shape of the model with this name.
func (p *props) model(name string) (*Shape, error) {
	name = res.Fold(name)
	once, _ := p.shapes.LoadOrStore(name, sync.OnceValues(func() (*Shape, error) {
		model, err := gamefile.ReadModel(p.src, name)
		if err != nil {
			return nil, leftOut(name+".mdl", err)
		}
		shape := NewShape(model, p.src)
		shape.Name = name
		return shape, nil
	}))
	return once.(func() (*Shape, error))()
}

func (p *props) door(door level.Door) (*Shape, error) {
	if door.Type == nil {
		return p.blueprint(res.NewID(door.Template, res.UTD))
	}
	switch fitted := p.fitted.ByType[door.Type]; {
	case door.Type.Model != nil && (fitted == nil || !fitted.Replaced):
		return ShapeOf(door.Type.Model)
	case fitted == nil:
		return nil, LeftOut.New(door.Type.Name, "its blueprint cannot be read")
	default:
		return p.row(p.doors, "genericdoors.2da", fitted.Blueprint.Row())
	}
}

// blueprint returns the shape of the door or the placeable with this blueprint.
func (p *props) blueprint(id res.ID) (*Shape, error) {
	entry, ok := p.src.Find(id.Name, id.Type)
	if !ok {
		return nil, LeftOut.New(id.String(), "the blueprint is absent, so its model is not known")
	}
	file, err := gamefile.Read(entry)
	if err != nil {
		return nil, leftOut(id.String(), err)
	}
	if id.Type == res.UTD {
		return p.row(p.doors, "genericdoors.2da", gamefile.UTD{File: file}.Row())
	}
	return p.row(p.placeables, "placeables.2da", gamefile.UTP{File: file}.Row())
}

func (p *props) row(read func() (game.ModelTable, error), tableName string, row int) (*Shape, error) {
	table, err := read()
	if err != nil {
		return nil, leftOut(tableName, err)
	}
	name, ok := table.Model(row)
	if !ok {
		return nil, LeftOut.New(fmt.Sprintf("%s row %d", tableName, row), "the row names no model")
	}
	return p.model(name)
}
