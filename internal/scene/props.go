package scene

import (
	"fmt"
	"sync"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// Props finds the shapes of doors and placeables, and flattens each model once.
// It is safe for concurrent use. Its errors are findings of the kind [LeftOut].
type Props struct {
	src               res.Source
	doors, placeables func() (game.ModelTable, error)
	shapes            sync.Map // a model's name to its func() (*Shape, error)
}

// NewProps returns the props whose blueprints, tables, models and pictures are in src.
func NewProps(src res.Source) *Props {
	return &Props{
		src:        src,
		doors:      sync.OnceValues(func() (game.ModelTable, error) { return game.Doors(src) }),
		placeables: sync.OnceValues(func() (game.ModelTable, error) { return game.Placeables(src) }),
	}
}

// Model returns the shape of the model with this name.
func (p *Props) Model(name string) (*Shape, error) {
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

// Door returns the shape of the door with this row of genericdoors.2da.
func (p *Props) Door(row int) (*Shape, error) { return p.row(p.doors, "genericdoors.2da", row) }

// Blueprint returns the shape of the door or the placeable with this blueprint.
func (p *Props) Blueprint(id res.ID) (*Shape, error) {
	entry, ok := p.src.Find(id.Name, id.Type)
	if !ok {
		return nil, LeftOut.New(id.String(), "the blueprint is absent, so its model is not known")
	}
	file, err := gamefile.Read(entry)
	if err != nil {
		return nil, leftOut(id.String(), err)
	}
	if id.Type == res.UTD {
		return p.Door(gamefile.UTD{File: file}.Row())
	}
	return p.row(p.placeables, "placeables.2da", gamefile.UTP{File: file}.Row())
}

func (p *Props) row(read func() (game.ModelTable, error), tableName string, row int) (*Shape, error) {
	table, err := read()
	if err != nil {
		return nil, leftOut(tableName, err)
	}
	name, ok := table.Model(row)
	if !ok {
		return nil, LeftOut.New(fmt.Sprintf("%s row %d", tableName, row), "the row names no model")
	}
	return p.Model(name)
}

// instance returns a GIT's door or placeable, without a shape if it has no blueprint.
func (p *Props) instance(object gamefile.Object) (in Instance, err error) {
	id, ok := object.Template()
	if !ok {
		return in, nil
	}
	in = Instance{Name: id.Name, Kind: Object, Room: NoRoom, Placement: object.Pose().Placement()}
	if object.Kind == gamefile.Door {
		in.Kind = Door
	}
	in.Shape, err = p.Blueprint(id)
	return in, err
}
