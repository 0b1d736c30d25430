package build

import (
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/bitmap"
	"github.com/kotorkit/kotorkit/format/gff"
	"github.com/kotorkit/kotorkit/format/lyt"
	"github.com/kotorkit/kotorkit/format/tga"
	"github.com/kotorkit/kotorkit/format/vis"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/res"
)

// layoutFile returns the LYT.
func (c *compiler) layoutFile() *resource {
	layout := lyt.Layout{Source: c.area + ".max"}
	for i, row := range c.plan.Rows {
		layout.Rooms = append(layout.Rooms, lyt.Room{Name: c.rows[i], Position: row.Placement.Position})
	}
	for _, door := range c.plan.Doors {
		half := geom.Toward(door.At.Rotation / 2)
		layout.DoorHooks = append(layout.DoorHooks, lyt.DoorHook{
			Room: c.rows[door.Doorway.Room.Index], Name: c.tagOf(door),
			Position: door.At.Position, Orientation: [4]float64{half[0], 0, 0, half[1]},
		})
	}
	return neededResource(c.area, res.LYT, res.Memory(layout.Encode()))
}

// doorTag returns the name by which scripts find a door.
func doorTag(room, hook int) string { return fmt.Sprintf("door_%d_%d", room, hook) }

func (c *compiler) tagOf(door Door) string {
	return doorTag(c.numbers[door.Doorway.Room.Index], door.Doorway.Hook)
}

func (c *compiler) visibilityFile(ctx context.Context) ([]byte, error) {
	sees, err := c.plan.Visibility(ctx)
	if err != nil {
		return nil, err
	}
	table := make(vis.Table, len(sees))
	for row, seen := range sees {
		table[row] = vis.Room{Name: c.rows[row], Sees: make([]string, len(seen))}
		for i, other := range seen {
			table[row].Sees[i] = c.rows[other]
		}
	}
	return table.Encode(), nil
}

func (c *compiler) pathFile(ctx context.Context) ([]byte, error) {
	paths, err := c.plan.Paths(ctx)
	if err != nil {
		return nil, err
	}
	return gamefile.NewPTH(paths.Points, paths.Links).Encode(), nil
}

// minimap returns the picture, and what ties it to the world.
func (c *compiler) minimap() (*resource, gamefile.Minimap) {
	var doors []geom.Segment
	for _, door := range c.plan.Doors {
		if d := door.Doorway; !door.Static {
			if d.Other != nil && d.Other.Width() < d.Width() {
				d = d.Other
			}
			doors = append(doors, d.Span)
		}
	}
	drawn, calibration := minimap.Draw(c.plan.floor, doors, c.target)
	return newResource(gamefile.MinimapName(c.area), res.TGA, res.Memory(tga.Encode(bitmap.From(drawn)))), calibration
}

// documents are the three files that people go on to edit with other tools, by
// their type: the IFO, the ARE and the GIT.
type documents map[res.Type]*gff.File

// documentTypes gives them an order.
var documentTypes = []res.Type{res.IFO, res.ARE, res.GIT}

func documentID(areaName string, t res.Type) res.ID {
	if t == res.IFO {
		return res.NewID(gamefile.IFOName, t)
	}
	return res.NewID(areaName, t)
}

// documents returns the area's description. templates has each door's blueprint.
func (c *compiler) documents(minimap gamefile.Minimap, templates []string) (documents, diag.List) {
	m := c.plan.Layout.Map
	name, findings := gamefile.Localize("the area's name", m.Name.StrRef, m.Name.Texts)

	ifo := gamefile.NewIFO(c.area)
	ifo.SetName(name)
	ifo.SetEntry(c.plan.Entry.Pose)

	are := gamefile.NewARE(c.target, c.area, c.rows)
	are.SetName(name)
	are.SetMinimap(minimap)
	for i, entry := range are.Root.List("Rooms")[:len(m.Rooms)] {
		entry.Set("EnvAudio", gff.Int(c.plan.Layout.Rooms[i].Component.Extra.Reverb))
	}

	git := gamefile.NewGIT()
	settings := gamefile.Settings{Lighting: m.Lighting, Fog: m.Settings.Fog, Audio: m.Settings.Sound, Atmosphere: m.Settings.Atmosphere}
	if m.Target != 0 && m.Target != c.target {
		settings.Atmosphere.Camera = 0 // the other game may have no such row
	}
	settings.Apply(are, git)
	for i, door := range c.plan.Doors {
		git.Add(c.doorEntry(door, templates[i], &findings))
	}
	for _, object := range c.plan.Objects {
		git.Add(c.objectEntry(object, &findings))
	}
	return documents{res.IFO: ifo.File, res.ARE: are.File, res.GIT: git.File}, findings
}

func (c *compiler) doorEntry(door Door, template string, findings *diag.List) gamefile.Object {
	entry := gamefile.NewObject(c.target, gamefile.Door, template, door.pose)
	entry.SetTag(c.tagOf(door))
	if exit := door.Exit; exit != nil {
		label, more := gamefile.LocalizeText("the label of "+door.Doorway.String(), exit.Label)
		findings.Add(more...)
		entry.SetLink(gamefile.Link{Module: exit.Module, Tag: exit.Destination, Label: label})
	}
	return entry
}

func (c *compiler) objectEntry(object Object, findings *diag.List) gamefile.Object {
	entry := gamefile.NewObject(c.target, object.Kind, object.Template, object.Pose)
	if object.Kind != gamefile.Waypoint {
		return entry
	}
	entry.SetTag(object.Tag)
	if object.Note != "" {
		note, more := gamefile.LocalizeText(fmt.Sprintf("a map note in %s", c.plan.Layout.Rooms[object.Room]), object.Note)
		findings.Add(more...)
		entry.SetMapNote(note)
	}
	return entry
}
