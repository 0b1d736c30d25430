package seal

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/leak"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// nearby is how far, in metres, what shows through a crack can pass for a part of the room.
const nearby = 35

// Back returns black faces behind the cracks of a level's rooms, through which a
// sky or fog would shine in. The error is only ctx's.
func Back(ctx context.Context, l *level.Level) ([]Piece, error) {
	var instances []scene.Instance
	for _, room := range l.Rooms {
		if room.Geometry != nil {
			shape, _ := scene.ShapeOf(room.Model) // Close reports a model that cannot be read
			instances = append(instances, scene.Instance{Shape: shape, Placement: room.Placement})
		}
	}
	world := scene.New(instances)
	pieces, err := parallel.Map(ctx, l.Rooms, func(room *level.Room) (Piece, error) {
		if !room.HasFloor() || room.Original {
			return Piece{}, nil
		}
		covers, _ := leak.Backing(room.Geometry)
		frame := room.Placement.Frame()
		var quads []leak.Quad
		for _, p := range covers { // some look onto a seal or a neighbour
			sight := geom.Ray{Origin: frame.Point(p.Ray.Origin), Direction: frame.Direction(p.Ray.Direction)}
			if _, closed := world.Cast(sight, nearby, scene.Filter{FrontOnly: true}); !closed {
				quads = append(quads, p.Quad)
			}
		}
		k, isKit := room.Model.Source.Owner.(*kit.Kit)
		if len(quads) == 0 || !isKit {
			return Piece{}, nil
		}
		// What glows is given no lightmap.
		spec, turn := mdl.MeshSpec{Texture: kitparts.AliasesOf(k).Add("black", black), Glow: geom.Vec3{1, 1, 1}}, room.Placement
		turn.Position = geom.Vec3{}
		for _, quad := range quads {
			for i, p := range quad {
				quad[i] = turn.Point(p)
			}
			if turn.Mirrored() {
				slices.Reverse(quad[:])
			}
			spec.AddPolygon(mesh.PolygonOf(quad[:]...)...)
		}
		model, err := mdl.New(mdl.Spec{Name: generatedName, Game: res.K1, Meshes: mesh.Fit(spec)})
		if err != nil {
			return Piece{}, err
		}
		return Piece{room.Row, room.Model.Source.Generated(model), geom.Placement{Position: room.Placement.Position}}, nil
	})
	return slices.DeleteFunc(pieces, func(p Piece) bool { return p.Model == nil }), err
}

func black(name string) kitparts.Alias {
	image := bitmap.New(8, 8)
	copy(image.Pix, slices.Repeat([]byte{0, 0, 0, 255}, 8*8))
	return kitparts.NewAlias(name, res.TGA, res.Memory(tga.Encode(image)), nil)
}
