package demo

import (
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo/rooms"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/res"
)

// doorSetback is how far from its seam a door stands, inside one of the two
// rooms, as in the games.
const doorSetback = 0.4

func (c *contents) addLightmap(name string, image res.Data) {
	c.addData(lightmapsBIF, name, res.TGA, image)
	c.add(lightmapsBIF, name, res.TXI, []byte(txi.Lightmap))
}

// addRoom builds a row of a plan, and returns its walkmesh in the world.
func (c *contents) addRoom(ctx context.Context, p *plan, row int) (*bwm.Mesh, error) {
	name, at := p.roomName(row), p.rooms[row].at
	room, err := p.rooms[row].design.Build(ctx, c.game, name, name+"_lm0")
	if err != nil {
		return nil, err
	}
	// A layout moves a room, but cannot turn it.
	model, err := room.Model.Edit(mdl.Changes{Placement: geom.Placement{Rotation: at.Rotation}})
	if err != nil {
		return nil, err
	}
	c.addModel(model)
	c.addLightmap(name+"_lm0", res.Memory(tga.Encode(room.Lightmap)))
	return room.Walkmesh.Placed(at), nil
}

// A module is a plan whose rooms have been built.
type module struct {
	*plan
	*contents
	walkmeshes []*bwm.Mesh
	seams      []seam
}

func (c *contents) newModule(p *plan) *module {
	return &module{p, c, make([]*bwm.Mesh, len(p.rooms)), p.seams()}
}

func (m *module) add(archive string, t res.Type, data []byte) {
	m.contents.add(archive, m.area, t, data)
}

// finish links the rooms, and adds all the files of the area.
func (m *module) finish() error {
	m.link()
	layout, err := m.layout()
	if err != nil {
		return err
	}
	var names []string
	for _, room := range layout.Rooms {
		names = append(names, room.Name)
	}
	m.add(layoutsBIF, res.LYT, layout.Encode())
	m.add(layoutsBIF, res.VIS, allSeeAll(names).Encode())

	ground := floor.New(m.walkmeshes)
	entry, ok := ground.Under(m.entry.Position)
	if !ok {
		return fmt.Errorf("the entry of %s is not on its floor", m.module)
	}
	paths := ground.Paths(entry, nil)
	m.add(m.storyArchive(), res.PTH, gamefile.NewPTH(paths.Points, paths.Links).Encode())

	ifo, are, git := gamefile.NewIFO(m.area), gamefile.NewARE(m.game, m.area, names), gamefile.NewGIT()
	ifo.SetEntry(m.entry)
	are.SetName(gff.LocString{StrRef: int32(m.title)})
	gamefile.Settings{Lighting: gamefile.Color{0.36, 0.38, 0.44}}.Apply(are, git)
	doors := m.furnish(git)
	minimap, calibration := minimap.Draw(ground, doors, m.game)
	are.SetMinimap(calibration)
	m.contents.add(m.archive(), gamefile.IFOName, res.IFO, ifo.Encode())
	m.add(m.archive(), res.ARE, are.Encode())
	m.add(m.archive(), res.GIT, git.Encode())

	packed, err := tpc.Encode(bitmap.From(minimap), tpc.DXT5, nil)
	m.contents.add(interfacePack, gamefile.MinimapName(m.area), res.TPC, packed)
	return err
}

func (p *plan) archive() string      { return "modules/" + p.module + ".rim" }
func (p *plan) storyArchive() string { return "modules/" + p.module + "_s.rim" }

// link gives the edge under each seam the row of the room behind it.
func (m *module) link() {
	for _, s := range m.seams {
		mesh := m.walkmeshes[s.row]
		for edge := range 3 * mesh.Walkable {
			if geom.Distance(mesh.Edge(edge).At(0.5), s.Position) < 0.01 {
				mesh.SetLink(edge, s.beyond)
			}
		}
	}
}

// layout adds the walkmeshes and the sky, and returns where all rooms stand.
func (m *module) layout() (*lyt.Layout, error) {
	layout := &lyt.Layout{Source: m.area + ".max"}
	for row, room := range m.rooms {
		layout.Rooms = append(layout.Rooms, lyt.Room{Name: m.roomName(row), Position: room.at.Position})
		m.contents.add(modelsBIF, m.roomName(row), res.WOK, m.walkmeshes[row].Encode())
	}
	if !m.sky {
		return layout, nil
	}
	sky, err := rooms.Sky(m.game, m.area+"_sky")
	if err != nil {
		return nil, err
	}
	m.addModel(sky)
	m.contents.add(modelsBIF, sky.Name, res.WOK, new(bwm.Mesh).Encode())
	layout.Rooms = append(layout.Rooms, lyt.Room{Name: sky.Name, Position: m.rooms[0].at.Position})
	return layout, nil
}

func allSeeAll(names []string) vis.Table {
	table := make(vis.Table, len(names))
	for i, name := range names {
		table[i] = vis.Room{Name: name, Sees: append(names[:i:i], names[i+1:]...)}
	}
	return table
}

// furnish places the doors and all other objects, and returns the line of each door.
func (m *module) furnish(git gamefile.GIT) (doors []geom.Segment) {
	for _, s := range m.seams {
		kind, ok := doorFor(s.Size)
		if !ok || s.row > s.beyond {
			continue
		}
		// Small doors come from the game's stock; a large one is the module's own.
		template := kind.template
		if s.Size == rooms.Large {
			template = fmt.Sprintf("%s_door%02d", m.area, len(doors))
			m.contents.add(m.storyArchive(), template, res.UTD, gamefile.NewUTD(m.game, template, kind.rows[m.game]).Encode())
		}
		at := geom.Pose{Position: s.Position.Sub(geom.Toward(s.Heading).Mul(doorSetback)), Facing: s.Heading}
		door := gamefile.NewObject(m.game, gamefile.Door, template, at)
		door.SetTag(fmt.Sprintf("door%02d", len(doors)))
		git.Add(door)
		doors = append(doors, s.span())
	}
	for _, at := range m.footlockers {
		git.Add(gamefile.NewObject(m.game, gamefile.Placeable, Footlocker, at))
	}
	arrival := gamefile.NewObject(m.game, gamefile.Waypoint, waypoint, m.entry)
	arrival.SetTag(Arrival)
	git.Add(arrival)
	return doors
}
