package mdl

import (
	"bytes"
	"errors"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// Limits, far above what the games hold.
const (
	MaxNodes      = 1 << 16 // in a model and its animations together
	MaxDepth      = 256     // of a tree of nodes, or a collision tree
	maxNameLength = 255     // of a node
)

// Errors for real models of forms that this package does not read.
var (
	ErrText = errors.New("it is a text (ASCII) model, where a binary one is needed: `kotorkit add` compiles it")
	ErrXbox = errors.New("it is an Xbox model: use the files of the PC game")
)

// Decode checks a model's two files and returns a view of them. It keeps the
// bytes, which the caller must not change afterwards.
func Decode(mdl, mdx []byte) (*Model, error) {
	if mdx == nil {
		mdx = []byte{}
	}
	return decode(mdl, mdx)
}

// Inspect is [Decode] without the MDX. The model has its names, nodes, faces
// and positions, but no normals or UVs.
func Inspect(mdl []byte) (*Model, error) { return decode(mdl, nil) }

func decode(mdl, mdx []byte) (*Model, error) {
	game, err := identify(mdl)
	if err != nil {
		return nil, err
	}
	if want := block(mdl).int(8); mdx != nil && len(mdx) != want {
		return nil, binio.Errorf("MDX", int64(min(len(mdx), want)),
			"it has %d bytes where its MDL needs %d: it is of another model, or was copied as text", len(mdx), want)
	}
	d := decoder{
		Model:  &Model{Game: game, mdl: mdl, mdx: mdx, body: mdl[prefixSize:]},
		r:      binio.NewReader("MDL", mdl),
		seen:   map[int]bool{},
		budget: 2 * (len(mdl) + len(mdx)),
	}
	d.model()
	if err := d.r.Err(); err != nil {
		return nil, err
	}
	return d.Model, nil
}

func identify(mdl []byte) (res.Game, error) {
	if len(mdl) >= 4 && block(mdl).u32(0) != 0 {
		if bytes.Contains(bytes.ToLower(text.Decode(mdl[:min(len(mdl), 8192)])), []byte("newmodel")) {
			return 0, ErrText
		}
		return 0, binio.Errorf("MDL", 0, "it does not start as a model does")
	}
	if len(mdl) < prefixSize+modelSize || len(mdl)-prefixSize < block(mdl).int(4) {
		return 0, binio.Errorf("MDL", int64(len(mdl)), "it is cut off")
	}
	switch first := block(mdl).u32(prefixSize); first {
	case signaturesOf[res.K1].model[0]:
		return res.K1, nil
	case signaturesOf[res.K2].model[0]:
		return res.K2, nil
	case xboxK1, xboxK2:
		return 0, ErrXbox
	default:
		return 0, binio.Errorf("MDL", prefixSize, "%d is the mark of neither game", first)
	}
}

// A decoder fills in a model. After the first fault every table is empty and
// nothing fits, so the walk ends by itself.
type decoder struct {
	*Model
	r    *binio.Reader
	seen map[int]bool // the places of nodes
	// budget is how many more bytes the file's parts may claim. Parts that
	// share their bytes would otherwise make a small file take any time.
	budget int
}

func (d *decoder) failf(at int, reason string, args ...any) {
	d.r.Seek(prefixSize + at)
	d.r.Failf(reason, args...)
}

func (d *decoder) claim(at, size int) bool {
	if d.budget -= size; d.budget < 0 {
		d.failf(at, "its parts overlap")
	}
	return d.r.Err() == nil
}

// table checks that count records lie at a place.
func (d *decoder) table(what string, at, count, size int) table {
	if d.r.Table(what, prefixSize+at, count, size) == 0 || !d.claim(at, count*size) {
		return table{}
	}
	return table{at, count}
}

// fits checks that a header lies at a place.
func (d *decoder) fits(what string, at, size int) bool {
	if at < 0 || at > len(d.body)-size {
		d.failf(at, "%s lies outside its %d bytes", what, len(d.mdl))
	}
	return d.claim(at, size)
}

// pointer reads an offset, and notes its place for edits that move bytes.
func (d *decoder) pointer(at int) int {
	d.pointers = append(d.pointers, uint32(at))
	return d.body.int(at)
}

// array reads and checks an offset that is followed by a count.
func (d *decoder) array(what string, at, size int) table {
	return d.table(what, d.pointer(at), d.body.int(at+4), size)
}

func (d *decoder) field(at, size int) string { return binio.CString(d.body[at : at+size]) }

// packedName reads a name that ends at its NUL.
func (d *decoder) packedName(at int) string {
	length := -1
	if at < len(d.body) {
		length = bytes.IndexByte(d.body[at:min(len(d.body), at+maxNameLength+1)], 0)
	}
	if length < 0 {
		d.failf(at, "a name does not end")
		return ""
	}
	return string(d.body[at : at+length])
}

func (d *decoder) model() {
	d.Name = d.field(headerName, nameSize)
	d.Class = Class(d.body[modelClass])
	d.Supermodel = resourceName(d.field(modelSupermodel, nameSize))
	d.pointer(modelHead)
	d.nameTable = d.array("names", modelNames, 4)
	for i := range d.nameTable.count {
		d.pointer(d.nameTable.at + 4*i)
	}

	d.Nodes = make([]Node, 0, min(d.nameTable.count, 1024))
	d.walk(d.pointer(headerRoot), -1, 0, d.node)
	for i := range d.Nodes {
		if mesh := d.Nodes[i].Mesh; mesh != nil {
			mesh.Node = &d.Nodes[i]
		}
	}

	animations := d.array("animations", modelAnimations, 4)
	for i := range animations.count {
		d.animation(d.pointer(animations.at + 4*i))
	}
}

func (d *decoder) animation(at int) {
	if !d.fits("an animation", at, animationSize) {
		return
	}
	a := Animation{
		Name:   d.field(at+headerName, nameSize),
		Start:  d.field(at+animationStart, nameSize),
		Length: d.body.float(at + animationLength),
		at:     at,
	}
	d.pointer(at + animationEvents)
	if root := d.pointer(at + headerRoot); root != 0 {
		d.walk(root, -1, 0, func(h header, _ int) int {
			a.nodes = append(a.nodes, h)
			return 0
		})
	}
	d.Animations = append(d.Animations, a)
}

// walk calls visit for the node at a place and for all below it. What visit
// returns for a node is the parent that it gets for the node's children.
func (d *decoder) walk(at, parent, depth int, visit func(h header, parent int) int) {
	switch {
	case d.seen[at]:
		d.failf(at, "a node is in its tree twice")
	case depth > MaxDepth:
		d.failf(at, "its nodes are nested more than %d deep", MaxDepth)
	case len(d.seen) >= MaxNodes:
		d.failf(at, "it has more than %d nodes", MaxNodes)
	}
	if !d.fits("a node", at, nodeSize) {
		return
	}
	d.seen[at] = true
	d.pointer(at + nodeOwner)
	d.pointer(at + nodeParent)
	h := header{
		at:          at,
		nameIndex:   d.body.u16(at + nodeName),
		controllers: d.array("controllers", at+nodeControllers, controllerSize),
		data:        d.array("controller values", at+nodeData, 4),
	}
	for c := range d.body.controllers(&h) {
		// Edits rewrite these; the rest are only carried along.
		if c.isPosition() || c.isOrientation() {
			if !c.fits(&h) {
				d.failf(c.at, "a controller's values lie outside its node's data")
			}
			d.claim(c.at, c.value(c.count)-c.values)
		}
	}
	index := visit(h, parent)
	children := d.array("children", at+nodeChildren, 4)
	for i := range children.count {
		d.walk(d.pointer(children.at+4*i), index, depth+1, visit)
	}
}

func (d *decoder) node(h header, parent int) int {
	n := Node{
		Kind:        Kind(d.body.u16(h.at)),
		Parent:      parent,
		Position:    d.body.vector(h.at + nodePosition),
		Orientation: d.body.wFirst(h.at + nodeOrientation),
		header:      h,
	}
	if h.nameIndex < d.nameTable.count {
		n.Name = d.packedName(d.nameAt(h.nameIndex))
	} else {
		d.failf(h.at, "a node has name %d of %d", h.nameIndex, d.nameTable.count)
	}
	above := &Transform{Axes: mgl64.Ident3()}
	if parent >= 0 {
		above = &d.Nodes[parent].Transform
	}
	n.Transform = above.child(n.Position, n.Orientation, d.body.scalar(&h, controlScale))
	inReach := geom.InReach
	if n.Kind == KindDummy || n.Kind&flagMesh != 0 {
		inReach = isPivot
	}
	if !inReach(n.Transform.Origin) || !geom.InReach(n.Transform.Axes.Mul3x1(geom.Vec3{1, 1, 1})) {
		d.failf(h.at, "node %q lies at no real place", n.Name)
	}
	n.isPortal = parent >= 0 && (d.Nodes[parent].isPortal || d.Class == ClassDoor && strings.EqualFold(n.Name, portalName))
	d.contents(&n)
	d.Nodes = append(d.Nodes, n)
	return len(d.Nodes) - 1
}

// isPivot is [geom.InReach] with more room. A real room has a mesh whose pivot
// lies 60 km from its vertices, so only where these end up must be in reach.
func isPivot(p geom.Vec3) bool {
	const limit = 100 * geom.Reach
	return math.Abs(p[0]) <= limit && math.Abs(p[1]) <= limit && math.Abs(p[2]) <= limit
}

// nameAt returns the place of a node's name.
func (m *Model) nameAt(index int) int { return m.body.int(m.nameTable.at + 4*index) }

// contents reads what follows the node's header.
func (d *decoder) contents(n *Node) {
	at := n.at + nodeSize
	switch n.Kind {
	case KindDummy:
	case KindLight:
		d.light(n, at)
	case KindEmitter:
		if d.fits("an emitter", at, emitterSize) {
			d.slot(n, RoleEmitter, at+emitterTexture, nameSize)
			d.slot(n, roleModel, at+emitterChunk, emitterChunkSize)
		}
	case KindReference:
		if d.fits("a reference", at, referenceSize) {
			n.Reference = d.slot(n, roleModel, at, nameSize)
		}
	case KindMesh, KindSkin, KindDangly, KindCollision, KindSaber:
		d.mesh(n, at)
	default:
		d.failf(n.at, "node %q is of a kind (%#x) that neither game has", n.Name, uint16(n.Kind))
	}
}

func (d *decoder) light(n *Node, at int) {
	if !d.fits("a light", at, lightSize) {
		return
	}
	n.Light = &Light{
		Color:      d.body.color(&n.header, controlLightColor),
		Radius:     d.body.scalar(&n.header, controlLightRadius),
		Multiplier: d.body.scalar(&n.header, controlLightMultiplier),
	}
	for array := 4; array < lightFlareNames; array += 12 {
		d.pointer(at + array)
	}
	flares := d.array("flares", at+lightFlareNames, 4)
	for i := range flares.count {
		d.slot(n, RoleFlare, d.pointer(flares.at+4*i), 0)
	}
}

// slot reads the name of another resource, and notes its place.
func (d *decoder) slot(n *Node, role Role, at, size int) string {
	var name string
	if size > 0 {
		name = d.field(at, size)
	} else {
		name = d.packedName(at)
		d.claim(at, len(name))
	}
	if name = resourceName(name); name != "" && d.r.Err() == nil {
		drawn := n.Mesh == nil || n.Mesh.Drawn
		d.slots = append(d.slots, slot{TextureRef{name, role, drawn, n.Name}, at, size})
	}
	return name
}
