package build

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/seal"
	"github.com/kotorkit/kotorkit/kit"
)

// A Plan is a module as geometry, before it has any bytes. It is the same for
// both games, safe for concurrent use, and must not be changed.
type Plan struct {
	Layout *indoor.Layout
	// Rows are those of the module's LYT: the map's rooms in order, then
	// scenery, the pieces that close holes around doors, and the sky.
	Rows    []Row
	Doors   []Door
	Objects []Object
	// Entry is where the player arrives.
	Entry Spot

	floor    *floor.Floor
	start    floor.Spot // the entry, on the floor
	hasEntry bool       // false without any floor
}

// A Row is one placed model.
type Row struct {
	Kind scene.Kind
	// Room is the room of the map that the row is or belongs to. The sky
	// has [scene.NoRoom].
	Room int
	// Model is nil for a room whose kit is absent.
	Model     *kit.Model
	Placement geom.Placement
	// Walkmesh is in the world and linked to its neighbours. It may be nil.
	Walkmesh *bwm.Mesh
}

// Arrange works out where everything in a layout's module stands. Rooms that
// could not be resolved stay empty, and the rest of the plan still holds. The
// error result is only ctx's.
func Arrange(ctx context.Context, layout *indoor.Layout) (*Plan, diag.List, error) {
	p := &Plan{Layout: layout}
	var err error
	if p.Rows, err = parallel.Map(ctx, layout.Rooms, roomRow); err != nil {
		return nil, nil, err
	}
	findings := p.joinFloors()
	findings.Add(p.addScenery()...)
	openings, more := p.placeDoors()
	findings.Add(more...)
	if more, err = p.addPieces(ctx, openings); err != nil {
		return nil, nil, err
	}
	findings.Add(more...)
	findings.Add(p.addSky()...)

	meshes := make([]*bwm.Mesh, len(p.Rows))
	for i, row := range p.Rows {
		meshes[i] = row.Walkmesh
	}
	p.floor = floor.New(meshes)
	findings.Add(p.placeEntry()...)
	p.placeObjects()
	return p, findings, nil
}

// Floor returns the linked walkmeshes of all rows.
func (p *Plan) Floor() *floor.Floor { return p.floor }

func roomRow(room *indoor.Placed) (Row, error) {
	row := Row{Kind: scene.Room, Room: room.Index, Placement: room.Placement}
	if room.Component != nil {
		row.Model, row.Walkmesh = room.Component.Model, room.Walkmesh()
	}
	return row, nil
}

func (p *Plan) joinFloors() (findings diag.List) {
	side := func(d *indoor.Doorway) floor.Side {
		return floor.Side{Mesh: p.Rows[d.Room.Index].Walkmesh, Row: d.Room.Index, Edges: d.Edges(), Span: d.Span}
	}
	joints := make([]floor.Joint, len(p.Layout.Joints))
	for i, j := range p.Layout.Joints {
		joints[i] = floor.Joint{A: side(j.A), B: side(j.B), At: geom.Lerp(j.A.Position, j.B.Position, 0.5)}
	}
	// An exit works only for a player who gets to stand within its door.
	for _, exit := range p.Layout.Exits() {
		joints = append(joints, floor.Joint{A: side(exit.Doorway), At: exit.Doorway.Position})
	}
	for i, seam := range floor.Join(joints...)[:len(p.Layout.Joints)] {
		if j := p.Layout.Joints[i]; seam.Width == 0 {
			findings.Add(unwalkableJoint.New(j.A.String(), "its hook meets %s, but their floors do not face each other", j.B).
				Near(j.A.Position).In(j.A.Room.Index, j.B.Room.Index))
		}
	}
	return findings
}

func (p *Plan) addScenery() (findings diag.List) {
	for _, room := range p.Layout.Rooms {
		if room.Component == nil {
			continue
		}
		for _, scenery := range room.Component.Extra.Scenery {
			model, ok := room.Component.Kit.Model(kit.Models, scenery.Model)
			if !ok {
				findings.Add(missingScenery.New(room.Component.String(), "its scenery models/%s.mdl is not in the kit, and is left out", scenery.Model))
				continue
			}
			at := geom.Placement{Position: scenery.Position}.Then(room.Placement)
			p.Rows = append(p.Rows, Row{Kind: scene.Scenery, Room: room.Index, Model: model, Placement: at})
		}
	}
	return findings
}

func (p *Plan) addPieces(ctx context.Context, openings []seal.Opening) (diag.List, error) {
	pieces, findings, err := seal.Close(ctx, p.Layout, openings)
	for _, piece := range pieces {
		row := Row{Kind: scene.Piece, Room: piece.Room, Model: piece.Model, Placement: piece.Placement}
		if piece.Walkmesh != nil {
			row.Walkmesh = piece.Walkmesh.Placed(piece.Placement)
		}
		p.Rows = append(p.Rows, row)
	}
	return findings, err
}

func (p *Plan) addSky() diag.List {
	m, kits := p.Layout.Map, p.Layout.Kits
	if m.Skybox == "" {
		return nil
	}
	used := p.Layout.UsedKits()
	if sky, ok := kits.Skybox(m.Skybox, used...); ok {
		p.Rows = append(p.Rows, Row{Kind: scene.Sky, Room: scene.NoRoom, Model: sky, Placement: geom.Placement{Position: m.Settings.SkyPosition}})
		return nil
	}
	var known []string
	for _, k := range slices.Concat(used, kits.Kits()) {
		for _, sky := range k.Models(kit.Skyboxes) {
			known = append(known, sky.Name)
		}
	}
	slices.Sort(known)
	return diag.List{unknownSky.New(m.Path, "no kit has the sky %q", m.Skybox).Suggest(m.Skybox, slices.Compact(known))}
}
