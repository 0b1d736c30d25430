package look

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/kit"
)

// Component returns a component without the meshes that a look hides, and with
// the floor that it opens. It reads the model only for a look that hides any.
func Component(kits *kit.Library, c *kit.Component, l Look) (*kit.Component, Unopened) {
	if len(l.Hide) == 0 {
		return c, nil
	}
	model, err := c.Model.Load()
	if err != nil {
		return c, nil // a build reports it
	}
	hidden := drawnOf(model, l.Hide)
	if len(hidden) == 0 {
		return c, nil
	}
	var key []string
	for _, m := range hidden {
		key = append(key, fmt.Sprint("hide ", m.Node.Name, contains(l.OpenFloor, m.Node.Name)))
	}
	var unopened Unopened
	changed, err := kits.Changed(c, fmt.Sprint(key), func() (kit.Change, error) {
		walkmesh, err := c.Walkmesh()
		if err != nil {
			return kit.Change{}, err
		}
		without, err := model.WithHidden(hidden)
		if err != nil {
			return kit.Change{}, err
		}
		if props := drawnOf(model, l.OpenFloor); len(props) > 0 {
			props = slices.DeleteFunc(props, func(m *mdl.Mesh) bool { return !slices.Contains(hidden, m) })
			walkmesh, unopened = openFloor(walkmesh, props, scene.NewShape(without, c.Kit.Sources()))
		}
		return kit.Change{Hooks: c.Hooks, Walkmesh: walkmesh, Model: func() (*mdl.Model, error) { return without, nil }, AddsNoFace: true}, nil
	})
	if err != nil {
		return c, nil // placing the room, or applying its look, meets the error again
	}
	// Only the first caller has made the change.
	known, _ := unopenedOf(changed)
	if unopened != nil {
		known.Store(unopened)
	}
	unopened, _ = known.Load().(Unopened)
	return changed, unopened
}

var unopenedOf = kit.Derive(func(*kit.Component) (*atomic.Value, error) { return new(atomic.Value), nil })

// Unopened names the hidden meshes under which no floor could be opened.
type Unopened []string

// Findings tells of them for the room with an index.
func (s Unopened) Findings(room int, subject fmt.Stringer) diag.List {
	if len(s) == 0 {
		return nil
	}
	return diag.List{floorNotOpened.New(subject.String(), "no floor could be opened under %s", diag.Some(s)).
		In(room).On(diag.Target{Kind: diag.RoomTarget, Room: room, Key: "look"})}
}

const (
	// propMargin is how far, in metres, a walkmesh keeps off a prop at most.
	propMargin = 0.8
	// stepHeight is what may lie on a floor without being in the way.
	stepHeight = 0.35
	// leastOpening is in square metres.
	leastOpening = 0.05
	// maxNotchEdges bounds the search, which tries each pair of corners.
	maxNotchEdges = 48
)

// openFloor returns the walkmesh with floor where props stood, and the names of
// those that gave none. rest is what is still drawn.
//
// A prop that stands free is a hole in the walkmesh, and one against a wall a
// notch in its perimeter. Either is a run of perimeter edges near the prop, and
// is filled as far as nothing else stands there.
func openFloor(old *bwm.Mesh, props []*mdl.Mesh, rest *scene.Shape) (_ *bwm.Mesh, unopened Unopened) {
	o := opener{Mesh: old.Clone(), rest: rest}
	for _, prop := range props {
		box := prop.Box().Grown(propMargin)
		box.Min[2] -= style.PersonHeight // a table's top, say
		o.near = append(o.near, box)
	}
	var fills []geom.Box
	for _, loop := range old.Perimeter() {
		for _, run := range o.runsNearProps(loop) {
			if outline := o.fillLargest(run); outline != nil {
				fills = append(fills, geom.BoxOf(outline...))
			}
		}
	}
	for i, prop := range props {
		if !slices.ContainsFunc(fills, func(b geom.Box) bool { return b.Touches(&o.near[i]) }) {
			unopened = append(unopened, prop.Node.Name)
		}
	}
	return o.Mesh, unopened
}

type opener struct {
	*bwm.Mesh
	rest *scene.Shape
	near []geom.Box
}

// runsNearProps returns the stretches of a loop that lie by the props and are no doorway.
func (o *opener) runsNearProps(loop []int) (runs [][]int) {
	isNear := func(p geom.Vec3) bool {
		return slices.ContainsFunc(o.near, func(b geom.Box) bool { return b.Contains(p) })
	}
	isAway := func(edge int) bool {
		return o.Link(edge) != bwm.NoLink || !isNear(o.Edge(edge).A) || !isNear(o.Edge(edge).B)
	}
	start := slices.IndexFunc(loop, isAway)
	if start < 0 {
		return [][]int{loop}
	}
	var run []int
	for _, edge := range slices.Concat(loop[start+1:], loop[:start+1]) {
		if !isAway(edge) {
			run = append(run, edge)
		} else if len(run) > 0 {
			runs, run = append(runs, run), nil
		}
	}
	return runs
}

// fillLargest fills the largest part of a run that is clear, and returns its outline, or nil.
func (o *opener) fillLargest(run []int) mesh.Outline {
	parts := [][]int{run}
	for from := 0; from < len(run) && len(run) <= maxNotchEdges; from++ {
		for to := from + 2; to <= len(run); to++ {
			parts = append(parts, run[from:to])
		}
	}
	slices.SortStableFunc(parts, func(a, b []int) int { return cmp.Compare(o.outline(b).Area(), o.outline(a).Area()) })
	for _, part := range parts {
		outline := o.outline(part)
		if outline.Area() < leastOpening {
			break
		}
		if triangles, err := mesh.Triangulate(outline); err == nil && !slices.ContainsFunc(triangles, o.isTaken) {
			o.fill(part, outline, triangles)
			return outline
		}
	}
	return nil
}

// outline returns the ground to the right of some edges, counter-clockwise.
func (o *opener) outline(edges []int) (outline mesh.Outline) {
	for _, edge := range slices.Backward(edges) {
		outline = append(outline, o.Edge(edge).B)
	}
	if first := o.Edge(edges[0]).A; first != outline[0] {
		outline = append(outline, first)
	}
	return outline
}

// isTaken reports whether a triangle has floor on it already, or something that a player would walk through.
func (o *opener) isTaken(t geom.Triangle) bool {
	const slack = 0.01
	box := t.Box().Grown(style.PersonHeight)
	above := func(low float64) mesh.Volume {
		up := geom.Vec3{0, 0, 1}
		volume := mesh.Volume{mesh.PlaneAt(t[0].Add(up.Mul(low)), t.Normal().Mul(-1)), mesh.PlaneAt(t[0].Add(up.Mul(style.PersonHeight)), t.Normal())}
		for k := range 3 {
			left := mesh.Left(t.Edge(k))
			volume = append(volume, mesh.PlaneAt(t[k].Add(left.Mul(slack)), left.Mul(-1)))
		}
		return volume
	}
	enters := func(v mesh.Volume, other geom.Triangle) bool {
		inside, _ := v.Split(mesh.PolygonOf(other[:]...))
		return inside != nil && inside.Area() > slack*slack
	}
	ground, space := above(-stepHeight), above(stepHeight)
	for face := range o.Walkable {
		if enters(ground, o.Triangle(face)) {
			return true
		}
	}
	for face := range o.rest.Near(box) {
		if enters(space, face.Triangle) && face.Mesh.Opaque() {
			return true
		}
	}
	return false
}

// fill adds floor to the right of some edges, and removes the unwalkable faces that were there.
func (o *opener) fill(edges []int, outline mesh.Outline, triangles []geom.Triangle) {
	const onEdge, wallHeight = 0.05, 3
	box := geom.BoxOf(outline...).Grown(style.PersonHeight)
	kept := slices.DeleteFunc(slices.Clone(o.Faces[o.Walkable:]), func(f bwm.Face) bool {
		t := geom.Triangle{o.Vertices[f.Vertices[0]], o.Vertices[f.Vertices[1]], o.Vertices[f.Vertices[2]]}
		around, middle := t.Box(), geom.Flat(t.Center())
		return around.Touches(&box) && around.Min[2] < box.Max[2] && (outline.Contains(middle) || slices.ContainsFunc(edges, func(edge int) bool {
			s := o.Edge(edge)
			return s.Flat().Distance(middle) < onEdge
		}))
	})
	o.Faces = append(o.Faces[:o.Walkable], kept...)
	vertexAt := map[geom.Vec3]int{}
	for _, edge := range edges {
		from, to := o.Ends(edge)
		vertexAt[o.Vertices[from]], vertexAt[o.Vertices[to]] = from, to
	}
	material := o.Faces[edges[0]/3].Material
	for _, t := range triangles {
		o.AddFloor(bwm.NewFace(vertexAt[t[0]], vertexAt[t[1]], vertexAt[t[2]], material))
	}
	if len(outline) > len(edges) {
		var wall mesh.Walkmesh
		wall.Wall(outline[len(outline)-1], outline[0], wallHeight)
		for _, t := range wall.Triangles {
			o.AddWall(t)
		}
	}
}
