package scene

import (
	"slices"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

// ObjectShapes finds the shapes of objects, and flattens each once. It is safe
// for concurrent use.
type ObjectShapes struct {
	finder *blueprint.Finder
	shapes sync.Map // a blueprint.Appearance to its func() (*Shape, error)
}

// NewObjectShapes returns one that finds blueprints and models with finder.
func NewObjectShapes(finder *blueprint.Finder) *ObjectShapes { return &ObjectShapes{finder: finder} }

// Of returns the shape of a placeable, a door, a creature or an item. Its errors
// are findings of the kind [LeftOut].
func (s *ObjectShapes) Of(o object.Object) (*Shape, error) {
	appearance, source, err := s.finder.AppearanceOf(o)
	t, _ := o.Kind.Type()
	if subject := res.NewID(o.Template, t).String(); err != nil {
		return nil, leftOut(subject, err)
	} else if appearance.Model == "" {
		return nil, LeftOut.New(subject, "the game's table of %ss has no model for it", o.Kind)
	}
	return s.shape(appearance, source)
}

func (s *ObjectShapes) shape(a blueprint.Appearance, source res.Source) (*Shape, error) {
	once, _ := s.shapes.LoadOrStore(a, sync.OnceValues(func() (*Shape, error) {
		model, err := gamefile.ReadModel(source, a.Model)
		if err != nil {
			return nil, leftOut(a.Model+".mdl", err)
		}
		shape := NewShape(model, source)
		shape.Name = strings.Trim(strings.Join([]string{a.Model, a.Texture, a.Head}, "_"), "_")
		for _, mesh := range shape.Meshes {
			if a.Texture != "" && mesh.source.HasUVs() {
				mesh.Texture = a.Texture
			}
		}
		hook := slices.IndexFunc(model.Nodes, func(n mdl.Node) bool { return strings.EqualFold(n.Name, "headhook") })
		if head, err := gamefile.ReadModel(source, a.Head); err == nil && hook >= 0 {
			f := flattener{shape: shape, models: map[string]*mdl.Model{}}
			f.add(head, model.Nodes[hook].Transform, nil)
		}
		return shape, nil
	}))
	return once.(func() (*Shape, error))()
}
