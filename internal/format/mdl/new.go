package mdl

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// New returns the model that spec describes, laid out as the game's own are. It
// derives normals that are missing, planes, neighbours, bounds and the
// collision tree. In a room, meshes that are animated get the dummy that the
// engine looks for.
func New(spec Spec) (*Model, error) {
	if err := spec.check(); err != nil {
		return nil, fmt.Errorf("model %s: %w", spec.Name, err)
	}
	w := &writer{spec: &spec, signatures: &signaturesOf[spec.Game]}
	bodySize, mdxSize := modelSize+nodeSize, 0
	for i := range spec.Meshes {
		body, mdx := spec.Meshes[i].sizes()
		bodySize, mdxSize = bodySize+body, mdxSize+mdx
	}
	w.body, w.mdx = slices.Grow(w.body, bodySize), slices.Grow(w.mdx, mdxSize)
	w.model(spec.parts())
	return Decode(w.files())
}

func (s *Spec) check() error {
	errs := []error{checkGame(s.Game), checkName(s.Name, nameSize-len(movingSuffix)), checkCollision(s.Collision)}
	if s.Name == "" {
		errs = append(errs, errors.New("it has no name"))
	}
	var resources []string
	for i := range s.Meshes {
		errs = append(errs, s.Meshes[i].check())
		resources = append(resources, s.Meshes[i].Texture, s.Meshes[i].Lightmap)
	}
	for _, e := range s.Emitters {
		resources = append(resources, e.Texture)
	}
	for _, r := range s.References {
		resources = append(resources, r.Model)
	}
	for _, name := range resources {
		errs = append(errs, checkName(name, res.MaxNameLength+1))
	}
	for _, a := range s.Animations {
		errs = append(errs, checkName(a.Name, nameSize))
		for _, track := range a.Tracks {
			errs = append(errs, s.checkTrack(track))
		}
	}
	return cmp.Or(errs...)
}

func (m *MeshSpec) check() error {
	if max(len(m.Vertices), len(m.Faces)) > MaxVertices {
		return fmt.Errorf("mesh %q has more than %d vertices or faces", m.Name, MaxVertices)
	}
	for _, face := range m.Faces {
		if v := face.Vertices; min(v[0], v[1], v[2]) < 0 || max(v[0], v[1], v[2]) >= len(m.Vertices) {
			return fmt.Errorf("a face of mesh %q uses vertices %v of %d", m.Name, v, len(m.Vertices))
		}
	}
	return nil
}

// maxKeys keeps the values of a track within reach of a 16-bit index.
const maxKeys = math.MaxUint16 / 9

func (s *Spec) checkTrack(t Track) error {
	if !slices.ContainsFunc(s.Meshes, func(m MeshSpec) bool { return m.Name == t.Mesh && len(m.Faces) > 0 }) {
		return fmt.Errorf("an animation moves mesh %q, which it does not have", t.Mesh)
	}
	if len(t.Keys) == 0 || len(t.Keys) > maxKeys {
		return fmt.Errorf("mesh %q has %d keys, and not 1 to %d", t.Mesh, len(t.Keys), maxKeys)
	}
	return nil
}

// A part is a node that is yet to be written.
type part struct {
	name        string
	number      int
	kind        Kind
	position    geom.Vec3
	orientation mgl64.Quat
	properties  []property
	write       func(w *writer) // the headers of its kind, and their arrays
	children    []*part
}

// A property is a controller that is yet to be written.
type property struct {
	what   int
	times  []float64 // nil for one value that holds at rest
	values []float64
}

func fixed(what int, values ...float64) property { return property{what: what, values: values} }

// adopt adds child, with the controllers that repeat its place.
func (p *part) adopt(child *part) *part {
	child.orientation = child.orientation.Normalize()
	q := child.orientation
	child.properties = append([]property{
		fixed(controlPosition, child.position[:]...),
		fixed(controlOrientation, q.V[0], q.V[1], q.V[2], q.W),
	}, child.properties...)
	p.children = append(p.children, child)
	return child
}

// parts returns the tree of the model's nodes.
func (s *Spec) parts() *part {
	root := &part{name: s.Name, kind: KindDummy, orientation: mgl64.QuatIdent()}
	moving := root
	if len(s.Animations) > 0 && (s.Class == ClassOther || s.Class == ClassEffect) {
		moving = root.adopt(&part{name: s.Name + movingSuffix, kind: KindDummy})
	}
	for i := range s.Meshes {
		switch mesh := &s.Meshes[i]; {
		case len(mesh.Faces) == 0:
		case slices.ContainsFunc(s.Animations, func(a AnimationSpec) bool { return a.track(mesh.Name) != nil }):
			moving.adopt(mesh.part(KindMesh))
		default:
			root.adopt(mesh.part(KindMesh))
		}
	}
	for _, light := range s.Lights {
		root.adopt(light.part())
	}
	for _, emitter := range s.Emitters {
		root.adopt(emitter.part())
	}
	for _, reference := range s.References {
		root.adopt(reference.part())
	}
	if hasFaces(s.Collision) {
		root.adopt(collisionMesh(s.Collision).part(KindCollision))
	}
	return root
}

func (a *AnimationSpec) track(mesh string) *Track {
	if i := slices.IndexFunc(a.Tracks, func(t Track) bool { return t.Mesh == mesh }); i >= 0 {
		return &a.Tracks[i]
	}
	return nil
}

// parts returns the animation's own tree: the nodes below p that it moves, and
// those above them. It is nil if there are none.
func (a *AnimationSpec) parts(p *part) *part {
	own := &part{name: p.name, number: p.number, kind: KindDummy, orientation: mgl64.QuatIdent(), properties: a.keyed[p]}
	for _, child := range p.children {
		if moved := a.parts(child); moved != nil {
			own.children = append(own.children, moved)
		}
	}
	if track := a.track(p.name); track != nil && p.kind == KindMesh {
		positions, orientations := property{what: controlPosition}, property{what: controlOrientation}
		for _, key := range track.Keys {
			q := key.Orientation.Normalize()
			positions.times = append(positions.times, key.Time)
			positions.values = append(positions.values, key.Offset[:]...)
			orientations.values = append(orientations.values, q.V[0], q.V[1], q.V[2], q.W)
		}
		orientations.times = positions.times
		own.properties = []property{positions, orientations}
	}
	if p.number > 0 && own.children == nil && own.properties == nil {
		return nil
	}
	return own
}

func (l LightSpec) part() *part {
	const (
		priority, dynamic, lightsCreatures, fades = 64, 72, 76, 88
		usualPriority                             = 3
	)
	return &part{
		name: l.Name, kind: KindLight, position: l.Position,
		properties: []property{
			fixed(controlLightColor, l.Color[:]...),
			fixed(controlLightRadius, l.Radius),
			fixed(controlLightMultiplier, cmp.Or(l.Multiplier, 1)),
		},
		write: func(w *writer) {
			at := w.reserve(lightSize)
			w.body.setInt(at+priority, usualPriority)
			for _, flag := range []int{dynamic, lightsCreatures, fades} {
				w.body.setInt(at+flag, 1)
			}
		},
	}
}

func (e EmitterSpec) part() *part {
	const (
		// Controllers. Those of a particle's look come for its start, middle and end.
		rate, life, spread, speed        = 88, 120, 160, 168
		share0, share1, share2           = 220, 224, 228
		color0, color1, color2           = 392, 284, 380
		alpha0, alpha1, alpha2           = 84, 216, 80
		size0, size1, size2              = 144, 232, 148
		gridX, gridY, motion, look, glow = 20, 24, 32, 64, 96 // places in the header
		depthTexture                     = 187
	)
	return &part{
		name: e.Name, kind: KindEmitter, position: e.Position, orientation: e.Orientation,
		properties: []property{
			fixed(rate, e.Rate), fixed(life, e.Life), fixed(spread, mgl64.DegToRad(e.Spread)), fixed(speed, e.Speed),
			fixed(share0, 0), fixed(share1, 0.5), fixed(share2, 1),
			fixed(color0, e.Color[:]...), fixed(color1, e.Color[:]...), fixed(color2, e.Color[:]...),
			fixed(alpha0, 1), fixed(alpha1, 0.5), fixed(alpha2, 0),
			fixed(size0, e.Size), fixed(size1, e.Size), fixed(size2, e.Size),
		},
		write: func(w *writer) {
			at := w.reserve(emitterSize)
			w.body.setInt(at+gridX, 1)
			w.body.setInt(at+gridY, 1)
			w.body.setName(at+motion, nameSize, "Fountain")
			w.body.setName(at+look, nameSize, "Normal")
			w.body.setName(at+glow, nameSize, "Lighten")
			w.body.setName(at+emitterTexture, nameSize, cmp.Or(e.Texture, noName))
			w.body.setName(at+depthTexture, nameSize, noName)
		},
	}
}

func (r ReferenceSpec) part() *part {
	return &part{
		name: r.Name, kind: KindReference, position: r.Position,
		write: func(w *writer) {
			at := w.reserve(referenceSize)
			w.body.setName(at, nameSize, r.Model)
		},
	}
}
