package roomfile

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/res"
)

// Drawn returns each different drawn room of a layout, named after the map and the room's id.
func Drawn(layout *indoor.Layout) (rooms []*Room, err error) {
	seen := map[*indoor.Embedded]bool{}
	for i, placed := range layout.Rooms {
		if e := layout.Map.EmbeddedOf(i); e != nil && e.Extra.Drawing != nil && !seen[e] {
			r, err := FromMap(placed, fmt.Sprint(layout.Map.ID, " ", placed.ID))
			if err != nil {
				return nil, err
			}
			seen[e], rooms = true, append(rooms, r)
		}
	}
	if rooms == nil {
		return nil, unreadableRoom.New(layout.Map.Path, "the map has no drawn room").WithRemedy("Draw one with `kotorkit room`, or in the editor.")
	}
	return rooms, nil
}

// FromMap returns a placed room as it is, with its cuts, under a name.
func FromMap(placed *indoor.Placed, name string) (*Room, error) {
	c := placed.Component
	if c == nil || res.Slug(name) == "" {
		return nil, unreadableRoom.New(placed.String(), "it needs a name with a letter or a digit, and its kit at hand").WithRemedy("Give it another name.")
	}
	model, err := c.Model.Load()
	if err != nil {
		return nil, err
	}
	r := &Room{ID: res.Slug(name), Name: name, Model: model, Hooks: slices.Clone(c.Hooks), Source: c.Kit.Sources()}
	r.Walkmesh, _ = c.Walkmesh() // the layout has read it
	for _, d := range placed.Doorways {
		r.Hooks[d.Hook].Extra.Width = geom.Round(d.Width(), 4)
	}
	return r, nil
}
