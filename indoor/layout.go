package indoor

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
)

// A Layout is a map resolved against its kits: where every doorway lies, and which
// are joined. It is computed, never stored, and does not follow later edits.
type Layout struct {
	Map   *Map
	Kits  *kit.Library
	Rooms []*Placed // one for each room of the map
	// Joints are the pairs of doorways that meet, in the order of their first.
	Joints []Pair
	// NearMisses are the pairs of open doorways that almost do.
	NearMisses []Pair
}

// A Pair is two doorways. A is in the earlier room.
type Pair struct{ A, B *Doorway }

// Placed is a room of the map in the world.
type Placed struct {
	Index int
	ID    int // see [RoomExtra.ID]
	// Component is nil if the kit or the component is absent or cannot be read.
	Component *kit.Component
	Placement geom.Placement
	// Box holds the walkmesh. It is empty without a component.
	Box      geom.Box
	Doorways []*Doorway // in the order of their hooks
}

// String names the room for people.
func (r *Placed) String() string {
	if r.Component == nil {
		return fmt.Sprintf("room %d", r.Index)
	}
	return fmt.Sprintf("room %d (%s)", r.Index, r.Component)
}

// Walkmesh returns a new copy of the room's walkmesh, in the world and without
// links. The room must have a component.
func (r *Placed) Walkmesh() *kit.Walkmesh {
	own, _ := r.Component.Walkmesh() // Resolve has read it
	mesh := own.Placed(r.Placement)
	mesh.ClearLinks()
	return mesh
}

// Doorway returns the room's doorway with this hook, or nil.
func (r *Placed) Doorway(hook int) *Doorway {
	if i := slices.IndexFunc(r.Doorways, func(d *Doorway) bool { return d.Hook == hook }); i >= 0 {
		return r.Doorways[i]
	}
	return nil
}

// A Doorway is an opening of a placed room, in the world.
type Doorway struct {
	Room     *Placed
	Hook     int
	Position geom.Vec3
	Heading  float64      // the way out of the room
	Span     geom.Segment // from one end to the other, with the floor on its left
	// Local is the same doorway in the component's frame.
	Local *kit.Doorway
	// Other is the doorway that this one is joined to, or nil.
	Other *Doorway
}

// String names the doorway for people.
func (d *Doorway) String() string { return fmt.Sprintf("doorway %d of %s", d.Hook, d.Room) }

// IsPrimary reports whether the doorway is the one that its door is named after:
// an unused one, or at a joint the one whose room has the lower id.
func (d *Doorway) IsPrimary() bool { return d.Other == nil || d.Room.ID < d.Other.Room.ID }

// Target returns the doorway, or its setting with a key, as a finding's target.
func (d *Doorway) Target(key string) diag.Target {
	return diag.Target{Kind: diag.DoorwayTarget, Room: d.Room.Index, Index: d.Hook, Key: key}
}

// Width returns how wide the opening is.
func (d *Doorway) Width() float64 { return d.Local.Width() }

// Extra returns what the kit records about the doorway.
func (d *Doorway) Extra() kit.HookExtra { return d.Room.Component.Hooks[d.Hook].Extra }

// Edges returns the doorway's edges in [Placed.Walkmesh], head to tail.
func (d *Doorway) Edges() []int { return bwm.PlacedRun(d.Local.Edges, d.Room.Placement) }

// Attach returns the placement that joins a component's doorway to this one.
func (d *Doorway) Attach(doorway *kit.Doorway, mirrored bool) geom.Placement {
	return Attach(doorway, mirrored, d.Position, d.Heading)
}

// Attach returns the placement that joins a component's doorway to one that
// lies at a position and leads out along heading.
func Attach(doorway *kit.Doorway, mirrored bool, position geom.Vec3, heading float64) geom.Placement {
	p := geom.Placement{FlipX: mirrored}
	p.Rotation = heading + 180 - p.Heading(doorway.Heading)
	// Doorways that were modelled square are slightly off it. Left in, that would
	// add up along a corridor, and loops would not close.
	if square := 90 * geom.Round(p.Rotation/90, 0); square-0.5 < p.Rotation && p.Rotation < square+0.5 {
		p.Rotation = square
	}
	p.Rotation = geom.Wrap(geom.Round(p.Rotation, 4))
	p.Position = position.Sub(p.Point(doorway.Position))
	return p
}

// Resolve finds a map's layout from its kits. It reads walkmeshes but no models, and
// is quick enough to call after every edit. A room that cannot be resolved is
// an error among the findings, and the rest of the layout still holds. The
// error result is only ctx's.
func Resolve(ctx context.Context, m *Map, kits *kit.Library) (*Layout, diag.List, error) {
	m = m.withIDs()
	layout := &Layout{Map: m, Kits: kits, Rooms: make([]*Placed, len(m.Rooms))}
	components, errs, unopened := findComponents(ctx, m, kits)
	err := parallel.For(ctx, len(m.Rooms), func(i int) error {
		layout.Rooms[i] = &Placed{Index: i, ID: m.Rooms[i].Extra.ID, Placement: m.Rooms[i].Placement(), Box: geom.BoxOf()}
		if errs[i] == nil {
			errs[i] = layout.Rooms[i].place(components[i])
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	layout.join()
	layout.cutBackdrops()
	findings := append(roomFindings(m, errs), layout.checkSettings()...)
	for i, room := range layout.Rooms {
		findings.Add(unopened[i].Findings(i, room)...)
	}
	return layout, findings, nil
}

var floorBox = kit.Derive(func(c *kit.Component) (geom.Box, error) {
	mesh, err := c.Walkmesh()
	if err != nil {
		return geom.Box{}, err
	}
	return mesh.Box(), nil
})

func (r *Placed) place(c *kit.Component) error {
	box, err := floorBox(c)
	if err != nil {
		return err
	}
	doorways, err := c.Doorways()
	if err != nil {
		return err
	}
	r.Component, r.Box = c, r.Placement.Frame().Box(box)
	for hook := range doorways {
		local := &doorways[hook]
		if local.Hook != hook {
			continue
		}
		placed := local.Placed(r.Placement)
		r.Doorways = append(r.Doorways, &Doorway{Room: r, Hook: hook, Local: local, Span: placed.Span, Position: placed.Position, Heading: placed.Heading})
	}
	return nil
}

// roomFindings gives one finding for each cause, with all the rooms that it stops.
func roomFindings(m *Map, errs []error) diag.List {
	var findings diag.List
	byText := map[string]int{}
	for room, err := range errs {
		if err == nil {
			continue
		}
		i, seen := byText[err.Error()]
		if !seen {
			i, byText[err.Error()] = len(findings), len(findings)
			findings.Add(diag.From(err).Near(m.Rooms[room].Position))
		}
		findings[i].Rooms = append(findings[i].Rooms, room)
	}
	for i, f := range findings {
		var rooms []string
		for _, room := range f.Rooms {
			rooms = append(rooms, fmt.Sprint("room ", room))
		}
		findings[i].Message += " (needed by " + diag.Some(rooms) + ")"
	}
	return findings
}

// Doorways yields every doorway, in the order of rooms and hooks.
func (l *Layout) Doorways() iter.Seq[*Doorway] {
	return func(yield func(*Doorway) bool) {
		for _, room := range l.Rooms {
			for _, doorway := range room.Doorways {
				if !yield(doorway) {
					return
				}
			}
		}
	}
}

// Open returns the doorways that are joined to nothing. Exits are among them.
func (l *Layout) Open() []*Doorway {
	return slices.DeleteFunc(slices.Collect(l.Doorways()), func(d *Doorway) bool { return d.Other != nil })
}

// Group returns the rooms that joints connect with these, and these, in order.
func (l *Layout) Group(rooms ...int) []int {
	reached := map[int]bool{}
	var group []int
	for todo := slices.Clone(rooms); len(todo) > 0; todo = todo[1:] {
		if room := todo[0]; !reached[room] {
			reached[room], group = true, append(group, room)
			for _, doorway := range l.Rooms[room].Doorways {
				if doorway.Other != nil {
					todo = append(todo, doorway.Other.Room.Index)
				}
			}
		}
	}
	slices.Sort(group)
	return group
}

// UsedKits returns the kits that have a placed room, in the order of their first.
func (l *Layout) UsedKits() []*kit.Kit {
	var kits []*kit.Kit
	for _, room := range l.Rooms {
		if room.Component != nil && !slices.Contains(kits, room.Component.Kit) {
			kits = append(kits, room.Component.Kit)
		}
	}
	return kits
}
