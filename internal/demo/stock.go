package demo

import (
	"slices"
	"strconv"

	"github.com/kotorkit/kotorkit/internal/demo/rooms"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// The blueprints that any module can use.
const (
	Footlocker = "dmo_footlocker"
	waypoint   = "sw_waypoint001"
)

const footlockerModel = "plc_dmolocker"

// The lines of dialog.tlk.
const (
	textOutpost = iota + 1
	textRelay
)

func talkTable() []byte {
	return tlk.Encode(tlk.English, []tlk.Entry{
		{Text: []byte("Bad StrRef")},
		textOutpost: {Text: []byte("Ember Outpost")},
		textRelay:   {Text: []byte("Relay Station")},
	})
}

// A doorKind is one of the game's doors.
type doorKind struct {
	model, template string
	size            rooms.Size
	rows            [3]int // in each game's genericdoors.2da; they differ, as the real ones do
}

var doorKinds = []doorKind{
	{"dor_dmo01", "sw_door_demo1", rooms.Small, [3]int{res.K1: 0, res.K2: 1}},
	{"dor_dmo02", "sw_door_demo2", rooms.Large, [3]int{res.K1: 1, res.K2: 0}},
}

func doorFor(size rooms.Size) (doorKind, bool) {
	i := slices.IndexFunc(doorKinds, func(kind doorKind) bool { return kind.size == size })
	return doorKinds[max(i, 0)], i >= 0
}

// addStock adds the doors and the placeable, with their blueprints and tables.
func (c *contents) addStock() error {
	models := make([]string, len(doorKinds))
	for _, kind := range doorKinds {
		door, err := rooms.Door(c.game, kind.model, kind.size)
		if err != nil {
			return err
		}
		c.addModel(door.Model)
		for state, walkmesh := range door.Walkmeshes {
			c.add(modelsBIF, kind.model+strconv.Itoa(state), res.DWK, walkmesh.Encode())
		}
		c.add(templatesBIF, kind.template, res.UTD, gamefile.NewUTD(c.game, kind.template, kind.rows[c.game]).Encode())
		models[kind.rows[c.game]] = kind.model
	}
	if err := c.addTable("genericdoors", models...); err != nil {
		return err
	}

	locker, err := rooms.Footlocker(c.game, footlockerModel)
	if err != nil {
		return err
	}
	c.addModel(locker.Model)
	c.add(modelsBIF, footlockerModel, res.PWK, locker.Walkmeshes[0].Encode())
	c.add(templatesBIF, Footlocker, res.UTP, gamefile.NewUTP(c.game, Footlocker, 0).Encode())
	c.add(templatesBIF, waypoint, res.UTW, gamefile.NewUTW(waypoint).Encode())
	return c.addTable("placeables", footlockerModel)
}

// addTable adds a table with a row for each model.
func (c *contents) addTable(name string, models ...string) error {
	table := twoda.Table{Columns: []string{"label", "strref", "modelname"}}
	for row, model := range models {
		table.Rows = append(table.Rows, twoda.Row{Label: strconv.Itoa(row), Cells: []string{model, "", model}})
	}
	data, err := table.Encode()
	c.add(tablesBIF, name, res.TwoDA, data)
	return err
}
