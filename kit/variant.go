package kit

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

// EmbeddedID is the kit that a map names for a component that it holds itself.
const EmbeddedID = "__embedded__"

// A variantKey identifies a component that a map defines, by its content. The
// library hands out one component for each, so that what is derived from it is
// not derived again after every edit of the map.
type variantKey struct {
	base    *Component
	content [sha256.Size]byte
}

func (l *Library) variant(base *Component, create func() *Component, content ...[]byte) *Component {
	hash := sha256.New()
	for _, part := range content {
		fmt.Fprintln(hash, len(part))
		hash.Write(part)
	}
	key := variantKey{base, [sha256.Size]byte(hash.Sum(nil))}
	stored, ok := l.variants.Load(key)
	if !ok {
		stored, _ = l.variants.LoadOrStore(key, create())
	}
	return stored.(*Component)
}

func (c *Component) clone() *Component {
	return &Component{Name: c.Name, ID: c.ID, Hooks: c.Hooks, Extra: c.Extra, Kit: c.Kit, Model: c.Model, walkmesh: c.walkmesh, unchanged: c.unchanged}
}

// WithHooks returns c as it would be with other hooks, to show before [Component.Mend].
func (c *Component) WithHooks(hooks []Hook) *Component {
	clone := c.clone()
	clone.Hooks = hooks
	return clone
}

// WithMoreHooks returns c with these hooks after its own.
func (l *Library) WithMoreHooks(c *Component, hooks []Hook) *Component {
	return l.variant(c, func() *Component { return c.WithHooks(slices.Concat(c.Hooks, hooks)) }, []byte("hooks"), fmt.Append(nil, hooks))
}

// WithWalkmesh returns c with the walkmesh in a WOK file in place of its own.
func (l *Library) WithWalkmesh(c *Component, wok []byte) *Component {
	return l.variant(c, func() *Component {
		clone := c.clone()
		clone.walkmesh = sync.OnceValues(func() (*bwm.Mesh, error) {
			return decodeWalkmesh("the walkmesh_override of "+c.String(), wok)
		})
		return clone
	}, wok)
}

// Uncentred returns an extracted component in the frame of the model that it
// was made from.
func (c *Component) Uncentred() *Component {
	clone, _ := uncentredOf(c)
	return clone
}

var uncentredOf = Derive(func(c *Component) (*Component, error) {
	step := c.Extra.Source.Position.Sub(c.Extra.Source.Origin)
	clone := c.clone()
	clone.Extra.Source.Position = c.Extra.Source.Origin
	clone.Hooks, clone.Extra.Scenery = slices.Clone(c.Hooks), slices.Clone(c.Extra.Scenery)
	for i, hook := range c.Hooks {
		clone.Hooks[i].SetPosition(hook.Position().Add(step))
	}
	for i, scenery := range c.Extra.Scenery {
		clone.Extra.Scenery[i].Position = scenery.Position.Add(step)
	}
	clone.walkmesh = sync.OnceValues(func() (*bwm.Mesh, error) {
		mesh, err := c.Walkmesh()
		if err != nil {
			return nil, err
		}
		return mesh.Placed(geom.Placement{Position: step}), nil
	})
	clone.Model = &Model{Kit: c.Kit, Name: c.ID, load: sync.OnceValues(func() (*mdl.Model, error) {
		model, err := c.Model.Load()
		if err != nil {
			return nil, err
		}
		return model.Edit(mdl.Changes{Placement: geom.Placement{Position: step}})
	})}
	return clone, nil
})

// Parts are what a map holds of an embedded component.
type Parts struct {
	ID, Name      string
	WOK, MDL, MDX []byte // without an MDL, the room shows its bare walkmesh
	Hooks         []Hook
	Kits          []string // the kits whose textures the model names
}

// Embed returns the component made of these parts. It has no doors of its own.
func (l *Library) Embed(parts Parts) *Component {
	var textureKits res.Chain
	var found []string // which are at hand can change, as modules are asked for
	for _, name := range parts.Kits {
		if k := l.textureKit(name); k != nil {
			textureKits, found = append(textureKits, k), append(found, name)
		}
	}
	return l.variant(nil, func() *Component {
		k := New(EmbeddedID, "In this map")
		k.library, k.textureKits = l, textureKits
		k.Put(Root, parts.ID+".wok", res.Memory(parts.WOK))
		k.Put(Root, parts.ID+".mdl", res.Memory(parts.MDL))
		k.Put(Root, parts.ID+".mdx", res.Memory(parts.MDX))
		c := &Component{ID: parts.ID, Name: parts.Name, Hooks: parts.Hooks}
		k.AddComponent(c)
		if len(parts.MDL) == 0 {
			c.Model.load = sync.OnceValues(c.bareModel)
		}
		return c
	}, parts.WOK, parts.MDL, parts.MDX, fmt.Appendf(nil, "%q %q %v %q", parts.ID, parts.Name, parts.Hooks, found))
}

// bareModel shows the floor of a component that has only a walkmesh.
func (c *Component) bareModel() (*mdl.Model, error) {
	mesh, err := c.Walkmesh()
	if err != nil {
		return nil, err
	}
	spec := mdl.Spec{Name: "bare", Game: res.K1, Meshes: []mdl.MeshSpec{{Name: "floor"}}, Collision: mesh}
	for face := range mesh.Walkable {
		t := mesh.Triangle(face)
		spec.Meshes[0].AddPolygon(mdl.Vertex{Position: t[0]}, mdl.Vertex{Position: t[1]}, mdl.Vertex{Position: t[2]})
	}
	model, err := mdl.New(spec)
	if err != nil {
		return nil, damagedFile.Wrap(c.String(), err)
	}
	return model, nil
}

// A Change is what a map does to one placed component.
type Change struct {
	Hooks    []Hook
	Walkmesh *Walkmesh
	Model    func() (*MDL, error) // called once, when it is first needed
	// AddsNoFace says that the model has nothing new that would need light.
	AddsNoFace bool
}

// Changed returns c after a change. key says which, and change is called once for each.
func (l *Library) Changed(c *Component, key string, change func() (Change, error)) (*Component, error) {
	stored := l.variant(c, func() *Component {
		changed := c.clone()
		changed.unchanged = cmp.Or(c.unchanged, c)
		made, err := change()
		changed.Hooks, changed.walkmesh = made.Hooks, func() (*bwm.Mesh, error) { return made.Walkmesh, err }
		name := fmt.Sprintf("%s_%x", c.ID, sha256.Sum256([]byte(c.Model.Name+key)))
		changed.Model = &Model{Kit: c.Kit, Name: name[:len(c.ID)+9], Changed: c.Model.Changed || !made.AddsNoFace, load: sync.OnceValues(made.Model)}
		return changed
	}, []byte("changed"), []byte(key))
	if _, err := stored.Walkmesh(); err != nil {
		return nil, err
	}
	return stored, nil
}

// Unchanged returns the component from which [Library.Changed] made c, in one step or several, or nil.
func (c *Component) Unchanged() *Component { return c.unchanged }
