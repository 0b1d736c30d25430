package kit

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/memo"
	"github.com/kotorkit/kotorkit/res"
)

// A Component is a room that maps can place. Its model, walkmesh, hooks and
// thumbnail share one frame.
type Component struct {
	Name    string         `json:"name"`
	ID      string         `json:"id"`
	Native  jsontext.Value `json:"native,omitzero"` // no known tool reads it
	Hooks   []Hook         `json:"doorhooks"`
	Extra   ComponentExtra `json:"kotorkit,omitzero"`
	Unknown jsontext.Value `json:",embed"`

	Kit   *Kit   `json:"-"`
	Model *Model `json:"-"`

	walkmesh  func() (*bwm.Mesh, error)
	unchanged *Component
	derived   memo.Table
}

// ComponentExtra is what kotorkit records about a component beyond the specification.
type ComponentExtra struct {
	Source Source `json:"source,omitzero"`
	// Scenery is placed together with the component.
	Scenery []Scenery `json:"scenery,omitempty"`
	// Furniture comes with a room that a map has furnished.
	Furniture []Furniture `json:"furniture,omitempty"`
	// Reverb is the room's EnvAudio in the area that it came from.
	Reverb int `json:"reverb,omitzero"`
	// FormerNames keep maps opening that know the component by an earlier name.
	FormerNames []string       `json:"former_names,omitempty"`
	Unknown     jsontext.Value `json:",embed"`
}

// Source says where in its module a component came from.
type Source struct {
	Module   string    `json:"module,omitzero"` // in a kit of several
	Model    string    `json:"model"`
	Row      int       `json:"row"`      // in the LYT
	Origin   geom.Vec3 `json:"origin"`   // the position in that row
	Position geom.Vec3 `json:"position"` // where a map must place the component to put it back
	// Checksum is that of the game's MDX, if extraction has changed the model's faces.
	Checksum string `json:"checksum,omitzero"`
}

// Scenery is a model without a floor that belongs to a component.
type Scenery struct {
	Model    string    `json:"model"`    // in the kit's models folder
	Position geom.Vec3 `json:"position"` // of the model's origin, in the component's frame
}

// String returns "kit/component", by their ids.
func (c *Component) String() string { return c.Kit.ID + "/" + c.ID }

// A Walkmesh is a decoded WOK: the faces that creatures walk on and bump into.
type Walkmesh = bwm.Mesh

// Walkmesh returns the component's walkmesh, reading it on first use. Callers
// share it and must not change it.
func (c *Component) Walkmesh() (*Walkmesh, error) { return c.walkmesh() }

func (c *Component) bind(k *Kit) {
	if c.Name == "" {
		c.Name = c.ID
	}
	c.Kit, c.Model = k, &Model{Kit: k, Name: c.ID}
	c.walkmesh = sync.OnceValues(func() (*bwm.Mesh, error) {
		data, err := k.read(Root, c.ID+".wok")
		if err != nil {
			return nil, err
		}
		return decodeWalkmesh(c.String()+".wok", data)
	})
	c.Model.load = sync.OnceValues(c.readModel)
}

func decodeWalkmesh(subject string, data []byte) (*bwm.Mesh, error) {
	mesh, err := bwm.Decode(data)
	if err != nil {
		return nil, damagedFile.Wrap(subject, err)
	}
	return mesh, nil
}

// readModel reads the component's model and lays it on the walkmesh. PyKotor's
// extractor re-centres the walkmesh alone, which parts the two by many metres.
func (c *Component) readModel() (*mdl.Model, error) {
	model, err := c.Model.read()
	if err != nil {
		return nil, err
	}
	mesh, err := c.Walkmesh()
	if err != nil {
		return nil, err
	}
	if model.Collision() == nil {
		return model, nil
	}
	const tolerance = 0.02
	floor, copied := mesh.Box(), model.Collision().Box()
	step := floor.Min.Sub(copied.Min)
	if floor.IsEmpty() || copied.IsEmpty() || geom.Distance(floor.Size(), copied.Size()) > tolerance || step.Len() < tolerance {
		return model, nil
	}
	return model.Edit(mdl.Changes{Placement: geom.Placement{Position: step}})
}

func (c *Component) validate() error {
	if len(c.Hooks) > MaxHooks {
		return fmt.Errorf("has %d hooks, and the limit is %d", len(c.Hooks), MaxHooks)
	}
	if slices.ContainsFunc(c.Hooks, func(h Hook) bool {
		return !geom.InReach(h.Position()) || !geom.InReach(h.Extra.Meets) || !geom.InReach(geom.Vec3{h.Extra.Width, h.Extra.DoorOffset})
	}) {
		return errors.New("has a hook that lies impossibly far away")
	}
	if slices.ContainsFunc(c.Extra.Scenery, func(s Scenery) bool { return !geom.InReach(s.Position) }) {
		return errors.New("has scenery that lies impossibly far away")
	}
	if len(c.Extra.Furniture) > MaxFurniture {
		return fmt.Errorf("has %d pieces of furniture, and the limit is %d", len(c.Extra.Furniture), MaxFurniture)
	}
	for _, piece := range c.Extra.Furniture {
		if piece.Kind != "placeable" && piece.Kind != "sound" {
			return fmt.Errorf(`has furniture of the kind %q, which is neither "placeable" nor "sound"`, piece.Kind)
		}
		if !geom.InReach(piece.Position) {
			return errors.New("has furniture that lies impossibly far away")
		}
	}
	return nil
}

// Thumbnail returns the component's plan as a PNG: 10 pixels a metre, +Y up, and
// the component's origin in the middle.
func (c *Component) Thumbnail() (res.Data, bool) {
	file, ok := c.Kit.File(Root, c.ID+".png")
	return file.Data, ok
}
