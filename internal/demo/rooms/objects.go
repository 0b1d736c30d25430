package rooms

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo/paint"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/res"
)

// An Object is a door or a placeable.
type Object struct {
	Model *mdl.Model
	// Walkmeshes has a placeable's one, or a door's three: closed, and opened
	// from each side.
	Walkmeshes []*bwm.Mesh
}

// objectWalkmesh returns blocks that stand in the way, and the places before and
// behind them from which they are used.
func objectWalkmesh(height float64, outlines ...[]geom.Vec3) *bwm.Mesh {
	var w mesh.Walkmesh
	for _, outline := range outlines {
		addBlock(&w, outline, height)
	}
	m := w.Mesh()
	m.Object, m.Use = true, [2]geom.Vec3{{0, 1}, {0, -1}}
	m.AbsoluteUse = m.Use
	return m
}

// Door returns a door of two leaves that slide apart.
func Door(game res.Game, name string, size Size) (*Object, error) {
	const thick = 0.075 // each way
	half := size.Width / 2
	b := &builder{spec: mdl.Spec{Name: name, Game: game, Class: mdl.ClassDoor}}
	for i, leaf := range doorLeaves {
		b.moving, b.frame = leaf, geom.Placement{Rotation: 180 * float64(i)}
		b.sheet(doorLeaf, 0, half, thick, 0, size.Height)
		b.polygon(doorLeaf, geom.Vec3{0, -thick}, geom.Vec3{half, -thick}, geom.Vec3{half, -thick, size.Height}, geom.Vec3{0, -thick, size.Height})
		b.faces[len(b.faces)-1].turnRound()
		b.at(0, 0, 90, func() { b.sheet(doorLeaf, -thick, thick, 0, 0, size.Height) })
		b.polygon(doorLeaf, raised(rectangle(0, -thick, half, thick), size.Height)...)
	}
	b.addMeshes("")
	b.spec.Animations = []mdl.AnimationSpec{slide("closed", 0, 0)}
	for _, side := range []string{"1", "2"} {
		b.spec.Animations = append(b.spec.Animations, slide("opening"+side, 0, half), slide("opened"+side, half, half), slide("closing"+side, half, 0))
	}
	model, err := mdl.New(b.spec)
	closed := objectWalkmesh(size.Height, rectangle(-half, -thick, half, thick))
	open := objectWalkmesh(size.Height, rectangle(-half-0.25, -thick, -half, thick), rectangle(half, -thick, half+0.25, thick))
	return &Object{model, []*bwm.Mesh{closed, open, open}}, err
}

var doorLeaves = [2]string{"leaf_right", "leaf_left"}

// turnRound mirrors the texture of a face that it is stretched over.
func (f *face) turnRound() { f.low[0], f.high[0] = f.high[0], f.low[0] }

// slide moves each leaf from one distance from the middle to another.
func slide(name string, from, to float64) mdl.AnimationSpec {
	a := mdl.AnimationSpec{Name: name}
	if from != to {
		a.Length = 0.75
	}
	for i, leaf := range doorLeaves {
		outwards := geom.Toward(180 * float64(i))
		keys := []mdl.Key{{Offset: outwards.Mul(from)}}
		if from != to {
			keys = append(keys, mdl.Key{Time: a.Length, Offset: outwards.Mul(to)})
		}
		a.Tracks = append(a.Tracks, mdl.Track{Mesh: leaf, Keys: keys})
	}
	return a
}

// Footlocker returns a placeable.
func Footlocker(game res.Game, name string) (*Object, error) {
	b := &builder{spec: mdl.Spec{Name: name, Game: game, Class: mdl.ClassPlaceable}}
	outline := rectangle(-0.55, -0.3, 0.55, 0.3)
	b.prism(crateSide, trim, inset(outline, 0.03), 0, 0.45)
	b.prism(trim, steel, outline, 0.45, 0.56)
	b.sheet(greenLamp, -0.1, 0.1, 0.305, 0.48, 0.53)
	b.addMeshes("")
	model, err := mdl.New(b.spec)
	return &Object{model, []*bwm.Mesh{objectWalkmesh(0.56, outline)}}, err
}

// Sky returns a globe round the origin that shows the evening from inside.
func Sky(game res.Game, name string) (*mdl.Model, error) {
	const radius, sides = 400, 24
	// The panorama spans these heights, in degrees; its edges are drawn out to the poles.
	const lowest, highest = -15.0, 75.0
	dome := mdl.MeshSpec{Name: "dome", Texture: paint.Sky, Glow: geom.Vec3{1, 1, 1}, Background: true}
	corner := func(side int, elevation float64) mdl.Vertex {
		share, tilt := float64(side)/sides, geom.Toward(elevation)
		out := geom.Toward(180 - 360*share).Mul(tilt[0]).Add(geom.Vec3{0, 0, tilt[1]})
		v := max(0.004, min(0.996, (elevation-lowest)/(highest-lowest)))
		return mdl.Vertex{Position: geom.RoundVec(out.Mul(radius), 2), UV: geom.Vec2{share, v}}
	}
	elevations := []float64{-90, -50, lowest, 0, 15, 30, 45, 60, highest, 90}
	for i, upper := range elevations[1:] {
		for side := range sides {
			corners := []mdl.Vertex{corner(side, elevations[i]), corner(side+1, elevations[i]), corner(side+1, upper), corner(side, upper)}
			if elevations[i] == -90 {
				corners = corners[1:]
			} else if upper == 90 {
				corners = corners[:3]
			}
			dome.AddPolygon(corners...)
		}
	}
	return mdl.New(mdl.Spec{Name: name, Game: game, Meshes: []mdl.MeshSpec{dome}})
}
