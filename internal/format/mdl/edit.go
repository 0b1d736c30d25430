package mdl

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/res"
)

// Changes says what to do to a model. The zero value changes nothing.
type Changes struct {
	// Placement mirrors, turns and moves every part. A room is moved by its
	// row in the layout, so there the position stays zero.
	Placement geom.Placement
	// Name renames the model, its root, the dummy that holds its moving parts
	// and the start of its animations.
	Name string
	// Game converts the model.
	Game res.Game
	// HidePortal is for a door that is placed as a room, from which the engine
	// cuts nothing off; see [Node.IsPortal].
	HidePortal bool
	// Collision, if it has faces, replaces those of the collision node, or makes
	// that node. It is in the frame of the changed model, so it is not placed.
	Collision *bwm.Mesh
	// Tint, unless it is nil, multiplies the colour of each light.
	Tint *geom.Vec3
	// Textures and References get each name in lower case, drawn or not, and
	// return the new one. The same name or an empty one keeps it. They are not
	// called once Edit or Files has returned.
	Textures, References func(name string) string
}

// Edit returns the changed model.
//
// Mirroring and converting touch the whole model, so m keeps their results for
// later edits; all else costs about as much as copying the MDL. The new model
// shares its MDX with m, or with every other mirrored edit of m, unless its
// collision node is replaced.
func (m *Model) Edit(c Changes) (*Model, error) {
	e, err := m.plan(c)
	if err != nil {
		return nil, err
	}
	return decode(e.apply(nil), e.mdx().joined())
}

// Files returns the two files of the changed model, as [Model.Edit] would make
// them. The MDL knows its size, but is made only when it is read or written, so
// thousands of them take next to no memory.
func (m *Model) Files(c Changes) (mdl, mdx res.Data, err error) {
	e, err := m.plan(c)
	if err != nil {
		return nil, nil, err
	}
	return e, e.mdx(), nil
}

// An edit is the cheap changes to a model, checked and ready to be applied.
type edit struct {
	from       *Model         // mirrored and converted already
	placement  geom.Placement // turns and moves
	splices    splices        // the changes that move bytes
	name       string
	renamed    map[renaming]string
	hidePortal bool
	tint       *geom.Vec3
	collision  *collisionEdit // nil if the node stays
}

func (m *Model) plan(c Changes) (*edit, error) {
	placement := c.Placement.Canonical()
	if !geom.InReach(placement.Position) || !geom.InReach(geom.Vec3{placement.Rotation}) {
		return nil, fmt.Errorf("model %s cannot be put at %v, turned by %v degrees", m.Name, placement.Position, c.Placement.Rotation)
	}
	from, err := m.variant(c.Game, placement.FlipX)
	if err != nil {
		return nil, err
	}
	placement.FlipX = false
	e := &edit{from: from, placement: placement, hidePortal: c.HidePortal, tint: c.Tint}
	if hasFaces(c.Collision) {
		if err := e.planCollision(c.Collision); err != nil {
			return nil, err
		}
	}
	if err := e.planName(c.Name); err != nil {
		return nil, err
	}
	if err := e.planSlots(c); err != nil {
		return nil, err
	}
	if err := e.planTurn(); err != nil {
		return nil, err
	}
	return e, e.splices.settle()
}

// apply makes the MDL, in buffer if that is large enough.
func (e *edit) apply(buffer []byte) []byte {
	mdl := e.splices.apply(buffer, e.from)
	out := whole(mdl)
	e.applyName(out)
	e.applySlots(out)
	e.applyPlacement(out)
	if e.tint != nil {
		e.applyTint(out)
	}
	for mesh := range e.from.Meshes() {
		if e.hidePortal && mesh.Node.isPortal {
			out[e.splices.moved(mesh.at)+meshRender] = 0
		}
	}
	e.applyCollision(mdl)
	return mdl
}

// Size implements [res.Data].
func (e *edit) Size() (int64, error) { return int64(len(e.from.mdl) + e.splices.growth()), nil }

// Bytes implements [res.Data].
func (e *edit) Bytes() ([]byte, error) { return e.apply(nil), nil }

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// WriteTo implements [res.Data].
func (e *edit) WriteTo(w io.Writer) (int64, error) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = e.apply(*buffer)
	n, err := w.Write(*buffer)
	return int64(n), err
}

// variants holds the costly edits of a model, each made at most once.
type variants struct{ mirrored, converted variant }

type variant struct {
	once  sync.Once
	model *Model
	err   error
}

func (v *variant) get(create func() (*Model, error)) (*Model, error) {
	v.once.Do(func() { v.model, v.err = create() })
	return v.model, v.err
}

func (m *Model) variant(game res.Game, mirrored bool) (_ *Model, err error) {
	if game != 0 {
		if err := checkGame(game); err != nil {
			return nil, err
		}
	}
	// Mirroring comes first, so that both games share the mirrored MDX.
	if mirrored {
		if m, err = m.variants.mirrored.get(m.mirror); err != nil {
			return nil, err
		}
	}
	if game == 0 || game == m.Game {
		return m, nil
	}
	return m.variants.converted.get(func() (*Model, error) { return m.convert(game) })
}

func checkGame(game res.Game) error {
	if game != res.K1 && game != res.K2 {
		return fmt.Errorf("a model is for k1 or k2, not for %q", game)
	}
	return nil
}

// checkName makes sure that a field of size bytes holds name and its NUL.
func checkName(name string, size int) error {
	if len(name) >= size || strings.ContainsRune(name, 0) {
		return fmt.Errorf("the name %q does not fit in a model, which has room for %d characters", name, size-1)
	}
	return nil
}
