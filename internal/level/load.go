package level

import (
	"cmp"
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bvh"
	"github.com/kotorkit/kotorkit/internal/doorway"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/res"
)

// Load returns the level of a module, whoever built it. src is the module's whole
// look-up order. It fails as [gamefile.Load] does, and with ctx. Walkmeshes are
// read at once. A model is read anew at each need, so that a large area is never
// in memory whole.
func Load(ctx context.Context, src res.Source) (*Level, diag.List, error) {
	files, findings, err := gamefile.Load(src)
	if err != nil {
		return nil, nil, err
	}
	l := &Level{Files: files, Source: src, Settings: files.Settings()}
	if files.Layout != nil {
		source := &Source{Source: src, Owner: src, Name: files.Name}
		rooms, err := parallel.Map(ctx, files.Layout.Rooms, func(row lyt.Room) (*Room, error) { return loadRoom(source, row), nil })
		if err != nil {
			return nil, nil, err
		}
		for row, room := range rooms {
			room.ID = row
			l.AddRoom(room)
		}
	}
	l.IndexFloor()
	l.joinLinked()
	l.loadObjects()
	return l, findings, nil
}

func loadRoom(source *Source, row lyt.Room) *Room {
	r := &Room{Kind: Placeholder, Label: row.Name, Owner: NoRoom, Placement: geom.Placement{Position: row.Position}}
	if row.IsPlaceholder() {
		return r
	}
	name := res.Fold(row.Name)
	r.Kind, r.Name, r.Label = Scenery, name, name
	r.Geometry = &Geometry{Model: &Model{
		Name: name, Path: name, Source: source,
		Load: func() (*mdl.Model, error) { return gamefile.ReadModel(source, name) },
	}}
	r.Walkmesh, r.WalkmeshErr = gamefile.ReadWalkmesh(source, name)
	if r.loaded = r.Walkmesh; r.Walkmesh == nil {
		return r
	}
	back := r.Placement.Inverse()
	if r.Floor = r.Walkmesh.Placed(back); r.Walkmesh.Walkable == 0 {
		return r
	}
	// Found in the world, where the file has them, so that no rounding comes in.
	openings := doorway.Marked(r.Walkmesh)
	r.Kind, r.Hooks = Walkable, make([]Hook, len(openings))
	for i, opening := range openings {
		r.Hooks[i].Opening = opening.Placed(back)
		r.Doorways = append(r.Doorways, &Doorway{Opening: opening, Room: r, Local: &r.Hooks[i]})
	}
	return r
}

const (
	// seamGap is how far apart the floors of two linked rooms may be.
	seamGap = 0.5
	// mostDoorways bounds the work for a room. No real one has a tenth as many.
	mostDoorways = 512
)

// joinLinked joins the doorways that name each other's rooms, and of which one
// has its middle on the other.
func (l *Level) joinLinked() {
	for d := range l.Doorways() {
		if other := l.linkedTo(d); other != nil && d.Room.Row < other.Room.Row && l.linkedTo(other) == d {
			l.Join(d, other)
		}
	}
}

func (l *Level) linkedTo(d *Doorway) (best *Doorway) {
	if d.Run.Link < 0 || d.Run.Link >= len(l.Rooms) || len(l.Rooms[d.Run.Link].Doorways) > mostDoorways {
		return nil
	}
	for _, other := range l.Rooms[d.Run.Link].Doorways {
		if other.Run.Link == d.Room.Row && min(d.Distance(other.Position), other.Distance(d.Position)) < seamGap &&
			(best == nil || geom.Distance(d.Position, other.Position) < geom.Distance(d.Position, best.Position)) {
			best = other
		}
	}
	return best
}

// Distance returns how far p is from the marked edges of a loaded doorway.
func (d *Doorway) Distance(p geom.Vec3) float64 { return d.Room.loaded.Distance(d.Run.Edges, p) }

func (l *Level) loadObjects() {
	l.Entry = l.spotAt(l.Files.IFO.Entry())
	blueprints := map[res.ID]*gamefile.UTD{}
	for _, o := range l.Files.GIT.All() {
		template, _ := o.Template()
		if o.Kind != gamefile.Door {
			placed := object.Object{Kind: o.Kind, Template: template.Name, Tag: o.Tag(), Pose: o.Pose()}
			l.Objects = append(l.Objects, Object{Object: placed, Room: l.spotAt(placed.Pose).Room, Index: NoIndex})
			continue
		}
		if _, known := blueprints[template]; !known {
			blueprints[template] = l.doorBlueprint(template)
		}
		door := Door{Pose: o.Pose(), Template: template.Name, Tag: o.Tag(), Entry: o}
		if blueprint := blueprints[template]; blueprint != nil {
			door.Static, door.Locked = blueprint.Static(), blueprint.Locked()
		}
		if link, ok := o.Link(); ok && link.Module != "" {
			door.Exit = &Exit{Module: link.Module, Destination: link.Tag}
		}
		l.Doors = append(l.Doors, door)
	}
	l.matchDoors()
}

// doorBlueprint returns nil for one that is absent or damaged, which check reports.
func (l *Level) doorBlueprint(id res.ID) *gamefile.UTD {
	if entry, ok := l.Source.Find(id.Name, id.Type); ok {
		if file, err := gamefile.Read(entry); err == nil {
			return &gamefile.UTD{File: file}
		}
	}
	return nil
}

func (l *Level) spotAt(pose geom.Pose) Spot {
	if under, ok := l.Floor.Under(pose.Position); ok {
		return Spot{under.Row, pose}
	}
	return Spot{NoRoom, pose}
}

// DoorReach is how far from a seam its door may stand. The games' stand up to
// 0.4 m off, in the room that has the frame.
const DoorReach = 0.75

// matchDoors gives each doorway the nearest door that stands in it.
func (l *Level) matchDoors() {
	points := make([]geom.Box, len(l.Doors))
	for i, door := range l.Doors {
		points[i] = geom.BoxOf(geom.Vec3{2 * geom.Reach})
		if door.IsSomewhere() {
			points[i] = geom.BoxOf(door.Position)
		}
	}
	tree := bvh.New(points)
	for d := range l.Doorways() {
		// In a wide opening a door need not be quite in the middle.
		least := max(DoorReach, d.Room.loaded.Length(d.Run.Edges)/4)
		for i := range tree.Touching(geom.BoxOf(d.Position).Grown(least)) {
			door := &l.Doors[i]
			if distance := geom.Distance(door.Position, d.Position); distance < least && d.Distance(door.Position) < DoorReach {
				d.Found, least = door, distance
			}
		}
		if d.Local.Doorless = d.Found == nil; d.Found != nil {
			whole := d.Room.loaded.Span(d.Run.Edges)
			along := geom.Unit(geom.Flat(whole.B.Sub(whole.A)))
			d.Local.DoorOffset = geom.Round(d.Found.Position.Sub(d.Position).Dot(geom.Vec3{along[1], -along[0], 0}), 3)
			d.Found.Doorway = cmp.Or(d.Found.Doorway, d)
		}
	}
}
