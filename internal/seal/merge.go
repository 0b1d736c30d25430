package seal

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/memo"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/res"
)

// cellSize is the side, in metres, of the squares whose generated pieces share a
// row. A row is drawn wherever any of its rooms is, so it must stay local.
const cellSize = 128

// A cell is a square of the map, for the pieces that have one kit's textures.
type cell struct {
	source *level.Source
	x, y   int
}

// Merge returns the level as it is written: with one row for the generated pieces
// of each cell, in place of one for each room. Rooms keep their rows. The faces
// could go into each room's own model instead, but that would no longer be the
// kit's, which other tools compare it with.
func Merge(ctx context.Context, l *level.Level) (*level.Level, error) {
	var cells []cell
	var kept []*level.Room
	pieces, first := map[cell][]*level.Room{}, len(l.Rooms)
	for _, room := range l.Rooms {
		if room.Kind != level.Piece || room.Model.Name != generatedName {
			if kept = append(kept, room); room.Kind == level.Walkable && room.Row > first {
				return l, nil // its row is in its neighbours' links
			}
			continue
		}
		at := room.Placement.Position
		c := cell{room.Model.Source, int(math.Round(at[0] / cellSize)), int(math.Round(at[1] / cellSize))}
		if pieces[c] == nil {
			cells = append(cells, c)
		}
		pieces[c], first = append(pieces[c], room), min(first, room.Row)
	}
	rows, err := parallel.Map(ctx, cells, func(c cell) (*level.Room, error) { return c.row(ctx, l, pieces[c]) })
	if err != nil {
		return nil, err
	}
	merged := *l
	merged.Rooms, merged.Lit = slices.Insert(kept, first, rows...), map[*level.Room]*level.Model{}
	for row, room := range merged.Rooms {
		if row >= first {
			merged.Rooms[row] = new(*room)
			merged.Rooms[row].Row = row
		}
		if lit, ok := l.Lit[room]; ok {
			merged.Lit[merged.Rooms[row]] = lit
		}
	}
	merged.IndexFloor()
	return &merged, nil
}

// row returns the row that draws some pieces, none of which is turned.
func (c cell) row(ctx context.Context, l *level.Level, pieces []*level.Room) (_ *level.Room, err error) {
	row := &level.Room{Kind: level.Piece, Label: generatedName, Owner: pieces[0].Owner, Placement: geom.Placement{Position: c.origin()}}
	inputs := []any{c.source}
	for _, piece := range pieces {
		drawn := l.Drawn(piece)
		model, _ := drawn.Load() // geometry meets the error again
		row.Owners, inputs = append(row.Owners, piece.Owner), append(inputs, model, piece.Placement)
		if drawn.Lightmaps != nil {
			for _, file := range drawn.Lightmaps.Entries() {
				inputs = append(inputs, file.ID, file.Origin) // a hash of its content
			}
		}
	}
	slot := memo.SlotOf[*level.Geometry](ctx, [3]any{c.source.Name, c.x, c.y})
	if row.Geometry, _ = slot.Get(inputs); row.Geometry == nil {
		if row.Geometry, err = c.geometry(l, pieces); err != nil {
			return nil, err
		}
		slot.Put(inputs, row.Geometry)
	}
	return row, nil
}

func (c cell) origin() geom.Vec3 { return geom.Vec3{cellSize * float64(c.x), cellSize * float64(c.y)} }

func (c cell) geometry(l *level.Level, pieces []*level.Room) (*level.Geometry, error) {
	var meshes []mdl.MeshSpec
	var lightmaps []res.Entry
	for _, piece := range pieces {
		drawn := l.Drawn(piece)
		model, err := drawn.Load()
		if err != nil {
			return nil, err
		}
		for mesh := range model.Meshes() {
			meshes = appendMesh(meshes, mesh, piece.Placement.Position.Sub(c.origin()))
		}
		if drawn.Lightmaps != nil {
			lightmaps = append(lightmaps, drawn.Lightmaps.Entries()...)
		}
	}
	model, err := mdl.New(mdl.Spec{Name: generatedName, Game: res.K1, Meshes: meshes})
	if err != nil {
		return nil, err
	}
	merged := c.source.Generated(model)
	merged.Path, merged.Lightmaps = fmt.Sprint(merged.Path, " ", c.x, " ", c.y), res.NewSet(lightmaps)
	return &level.Geometry{Model: merged}, nil
}

// appendMesh adds a mesh's faces, moved, to one that looks the same and has room, or to a new one.
func appendMesh(meshes []mdl.MeshSpec, mesh *mdl.Mesh, step geom.Vec3) []mdl.MeshSpec {
	i := slices.IndexFunc(meshes, func(m mdl.MeshSpec) bool {
		return m.Texture == mesh.Texture && m.Lightmap == mesh.Lightmap && m.Glow == mesh.Glow && m.Transparency == 1-mesh.Alpha &&
			max(len(m.Vertices)+mesh.VertexCount, 3*(len(m.Faces)+mesh.FaceCount)) <= mdl.MaxVertices
	})
	if i < 0 {
		i, meshes = len(meshes), append(meshes, mdl.MeshSpec{Texture: mesh.Texture, Lightmap: mesh.Lightmap, Glow: mesh.Glow, Transparency: 1 - mesh.Alpha})
	}
	to := &meshes[i]
	first := len(to.Vertices)
	to.Vertices, to.Faces = slices.Grow(to.Vertices, mesh.VertexCount), slices.Grow(to.Faces, mesh.FaceCount)
	for v := range mesh.VertexCount {
		to.Vertices = append(to.Vertices, mdl.Vertex{Position: mesh.Point(v).Add(step), Normal: mesh.Normal(v), UV: mesh.UV(v), LightmapUV: mesh.LightmapUV(v)})
	}
	for face := range mesh.FaceCount {
		f := mesh.Face(face)
		f.Vertices = [3]int{first + f.Vertices[0], first + f.Vertices[1], first + f.Vertices[2]}
		to.Faces = append(to.Faces, f)
	}
	return meshes
}
