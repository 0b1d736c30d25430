package demo

import (
	"strconv"

	"github.com/kotorkit/kotorkit/internal/demo/rooms"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// The creatures and items. The sentry and the cell that it carries are the relay's own.
const (
	Trader = "dmo_trader"
	Medpac = "dmo_medpac"
	Sentry = "rly_sentry"
	Cell   = "rly_cell"
)

// addCreatures adds the creatures and items, and the table of the creatures' models.
func (c *contents) addCreatures() error {
	const hostile = 1
	relay := "modules/" + Relay + "_s.rim"
	for _, b := range []struct {
		archive string
		kind    gamefile.Kind
		name    string
		fields  gamefile.Fields
	}{
		{templatesBIF, gamefile.Creature, Trader, gamefile.Fields{"FirstName": "Trade Droid"}},
		{templatesBIF, gamefile.Item, Medpac, gamefile.Fields{"LocalizedName": "Medpac"}},
		{relay, gamefile.Item, Cell, gamefile.Fields{"LocalizedName": "Power Cell"}},
		{relay, gamefile.Creature, Sentry, gamefile.Fields{
			"FirstName": "Sentry Droid", "Appearance_Type": 1, "FactionID": hostile,
			"ItemList": []any{map[string]any{"InventoryRes": Cell, "Dropable": true}},
		}},
	} {
		file := gamefile.NewBlueprint(c.game, b.kind, b.name)
		if err := b.fields.Apply(tlk.Locale{}, b.name, file).Err(); err != nil {
			return err
		}
		t, _ := b.kind.Type()
		c.add(b.archive, b.name, t, file.Encode())
	}
	table := twoda.Table{Columns: []string{"label", "modeltype", "race"}}
	for row, name := range []string{"c_dmotrader", "c_dmosentry"} {
		model, err := rooms.Droid(c.game, name, row == 1)
		if err != nil {
			return err
		}
		c.addModel(model)
		table.Rows = append(table.Rows, twoda.Row{Label: strconv.Itoa(row), Cells: []string{name, "S", name}})
	}
	data, err := table.Encode()
	c.add(tablesBIF, "appearance", res.TwoDA, data)
	return err
}
