// Package rooms models the demo game's outpost: its rooms with their walkmeshes
// and baked light, its doors, a footlocker and the sky.
//
// Rooms fill whole cells of a grid and have their doorways in the middle of a
// cell's side, so that any of them fit together and loops close.
package rooms

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

// Measures of the plan, in metres.
const (
	Cell = 8.0 // the side of a cell
	Rise = 1.5 // how far the ramp climbs
)

// A Size is that of an opening, in metres.
type Size struct{ Width, Height float64 }

// The sizes of doorways. There is no door for the last.
var (
	Small = Size{3, 2.75}
	Large = Size{4.5, 3.5}
	Wide  = Size{6, 4}
)

// A Doorway is where a room meets the next.
type Doorway struct {
	Position geom.Vec3 // the middle of the seam, on the floor
	Heading  float64   // out of the room
	Size
}

// A Design is a room that is yet to be built. Its middle is at the origin.
type Design struct {
	Doorways []Doorway

	outline []geom.Vec3 // of the walls, counter-clockwise
	windows []geom.Vec3 // points of the outline
	height  float64     // of the walls
	rise    float64     // of the east end over the west end
	open    bool        // to the sky

	floor, accent, sconce material
	ambient               geom.Vec3
	furnish               func(*builder)
}

// A Room is a design that has been built.
type Room struct {
	Model    *mdl.Model
	Walkmesh *bwm.Mesh // without links
	Lightmap *bitmap.Image
}

// Build makes the room, for a model and a lightmap of these names.
func (d *Design) Build(ctx context.Context, game res.Game, name, lightmap string) (*Room, error) {
	b := &builder{spec: mdl.Spec{Name: name, Game: game}}
	d.shell(b)
	d.furnish(b)
	b.addMeshes(lightmap)
	for _, mesh := range b.spec.Meshes {
		for i := range mesh.Vertices {
			mesh.Vertices[i].Position = d.slope(mesh.Vertices[i].Position)
		}
	}
	for i := range b.spec.Lights {
		b.spec.Lights[i].Position = d.slope(b.spec.Lights[i].Position)
	}
	for i := range b.lamps {
		b.lamps[i].Position = d.slope(b.lamps[i].Position)
	}
	image, err := b.bake(ctx, d.ambient)
	if err != nil {
		return nil, err
	}
	room := &Room{Lightmap: image, Walkmesh: d.walkmesh(b.obstacles)}
	b.spec.Collision = room.Walkmesh
	room.Model, err = mdl.New(b.spec)
	return room, err
}

// slope lifts a point of a level room to where it lies in a ramp. The passages
// of the doorways stay level.
func (d *Design) slope(p geom.Vec3) geom.Vec3 {
	const length = Cell - 1
	p[2] = geom.Round(p[2]+d.rise*max(0, min(1, p[0]/length+0.5)), decimals)
	return p
}

// addMeshes gathers the faces into one mesh a material. Without a lightmap, the
// engine lights them itself.
func (b *builder) addMeshes(lightmap string) {
	for i := range b.faces {
		f := &b.faces[i]
		mesh := b.meshFor(f)
		if f.lit() {
			mesh.Lightmap = lightmap
		}
		for _, polygon := range f.polygons {
			corners := make([]mdl.Vertex, len(polygon))
			for k, p := range polygon {
				corners[k] = mdl.Vertex{Position: p, UV: f.material.uv(f.flatten(p), f.low, f.high)}
			}
			mesh.AddPolygon(corners...)
		}
	}
}

func (b *builder) meshFor(f *face) *mdl.MeshSpec {
	mesh := mdl.MeshSpec{Name: f.material.texture, Texture: f.material.texture}
	if f.moving != "" {
		mesh.Name, mesh.Pivot = f.moving, b.pivot
	}
	if i := slices.IndexFunc(b.spec.Meshes, func(m mdl.MeshSpec) bool { return m.Name == mesh.Name }); i >= 0 {
		return &b.spec.Meshes[i]
	}
	if !f.lit() {
		mesh.Glow = geom.Vec3{1, 1, 1}
	}
	if f.material.clear {
		mesh.TransparencyHint = 1
	}
	b.spec.Meshes = append(b.spec.Meshes, mesh)
	return &b.spec.Meshes[len(b.spec.Meshes)-1]
}
