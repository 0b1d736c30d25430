package extract

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A model is the outcome of reading an MDL.
type model struct {
	*mdl.Model // nil if err is not
	name       string
	vertices   res.Data // the MDX, which is never read here
	err        error
}

func (x *extraction) readModel(name string) model {
	if err := checkName(name); err != nil {
		return model{name: name, err: err}
	}
	structure, hasStructure := x.module.Find(name, res.MDL)
	vertices, hasVertices := x.module.Find(name, res.MDX)
	if hasStructure && hasVertices {
		content, _ := structure.Bytes()
		size, sizeErr := vertices.Size()
		if m, err := mdl.Inspect(content); err == nil && sizeErr == nil && m.MDXSize() == size {
			return model{Model: m, name: name, vertices: vertices.Data}
		}
	}
	// Reading both files tells what is wrong, if anything.
	m, err := gamefile.ReadModel(x.module, name)
	return model{m, name, vertices.Data, err}
}

// usable reports whether the model could be read, and makes a finding if not.
func (x *extraction) usable(m model, neededBy ...string) bool {
	switch {
	case gamefile.Absent.Matches(m.err):
		x.report.absent(diag.From(m.err).Subject, neededBy...)
	case m.err != nil:
		x.report.unreadable(m.name+".mdl", m.err, neededBy...)
	}
	return m.err == nil
}

// requesters holds, for the name of each resource, who needs it.
type requesters map[string][]string

func (n requesters) names() []string { return slices.Sorted(maps.Keys(n)) }

// readModels returns those of the models that can be read, ordered by name.
func (x *extraction) readModels(ctx context.Context, wanted requesters) ([]model, error) {
	models, err := parallel.Map(ctx, wanted.names(), func(name string) (model, error) { return x.readModel(name), nil })
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(models, func(m model) bool {
		x.stored[m.name] = true
		return !x.usable(m, wanted[m.name]...)
	}), nil
}

// store puts a model in the kit as it is, and asks for all that it names.
func (x *extraction) store(folder kit.Folder, m model) {
	x.put(folder, m.name, res.MDL, res.Memory(m.MDL()))
	x.put(folder, m.name, res.MDX, m.vertices)
	x.addDependencies(m)
}

// addDependencies asks for the textures and the other models that a model names.
func (x *extraction) addDependencies(m model) {
	x.stored[m.name] = true
	for _, ref := range m.Textures() {
		x.requestTexture(ref.Name, ref.Role == mdl.RoleLightmap, ref.Drawn, fmt.Sprintf("%s in %s", ref.Node, m.name))
	}
	for _, name := range m.References() {
		x.references[name] = append(x.references[name], m.name)
	}
}

// addLooseModels adds the models of the module's own archives that nothing has
// claimed, and then every model that another shows.
func (x *extraction) addLooseModels(ctx context.Context) error {
	loose := requesters{}
	for _, entry := range x.ownOf(res.MDL) {
		if !x.stored[entry.Name] {
			loose[entry.Name] = []string{entry.Origin}
		}
	}
	models, err := x.readModels(ctx, loose)
	if err != nil {
		return err
	}
	for _, m := range models {
		walkmesh, hasWalkmesh := x.module.Find(m.name, res.WOK, res.PWK)
		switch {
		case hasWalkmesh:
			x.store(kit.Models, m)
			x.copy(kit.Models, walkmesh, m.name)
		case m.Class != mdl.ClassDoor && m.Class != mdl.ClassPlaceable && couldSurround(m.Box(), x.floorBox()):
			x.store(kit.Skyboxes, m)
		default:
			x.store(kit.Models, m)
		}
	}
	return x.addReferences(ctx)
}

func (x *extraction) addReferences(ctx context.Context) error {
	tried := map[string]bool{}
	for len(x.references) > 0 {
		wanted := x.references
		x.references = requesters{}
		maps.DeleteFunc(wanted, func(name string, _ []string) bool {
			_, present := x.kit.File(kit.Models, name+".mdl")
			return present || tried[name]
		})
		for name := range wanted {
			tried[name] = true
		}
		models, err := x.readModels(ctx, wanted)
		if err != nil {
			return err
		}
		for _, m := range models {
			x.store(kit.Models, m)
		}
	}
	return nil
}

// copy puts a resource in the kit unread.
func (x *extraction) copy(folder kit.Folder, entry res.Entry, neededBy ...string) {
	// Asking its size shows whether it is there to be copied.
	if _, err := entry.Size(); err != nil {
		x.report.unreadable(entry.String(), err, neededBy...)
		return
	}
	x.put(folder, entry.Name, entry.Type, entry.Data)
}

// extent returns the box around what the model draws, or around its nodes if it
// has only lights and emitters.
func (m model) extent() geom.Box {
	box := m.Box()
	if box.IsEmpty() {
		for _, node := range m.Nodes[min(1, len(m.Nodes)-1):] {
			box.Add(node.Transform.Origin)
		}
	}
	return box
}
