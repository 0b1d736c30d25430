package game

import (
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/res"
)

// A ModelTable gives the model of each kind of door or placeable, by the row
// that blueprints name. The rows differ between the games. A nil table is empty.
type ModelTable []string

// Doors reads genericdoors.2da, whose row a door gives as its GenericType.
// The engine reads it before it mounts a module, so src is best an [Installation].
func Doors(src res.Source) (ModelTable, error) { return readModelTable(src, "genericdoors") }

// Placeables reads placeables.2da, whose row a placeable gives as its Appearance.
func Placeables(src res.Source) (ModelTable, error) { return readModelTable(src, "placeables") }

func readModelTable(src res.Source, name string) (ModelTable, error) {
	const column = "modelname"
	entry, ok := src.Find(name, res.TwoDA)
	if !ok {
		return nil, unreadableTable.New(name+".2da", "the table was not found")
	}
	subject := entry.Origin + "/" + entry.String()
	content, err := entry.Bytes()
	if err != nil {
		return nil, unreadableTable.Wrap(subject, err)
	}
	table, err := twoda.Decode(content)
	if err != nil {
		return nil, unreadableTable.Wrap(subject, err)
	}
	at := table.Column(column)
	if at < 0 {
		return nil, unreadableTable.New(subject, "the table has no column %q", column)
	}
	models := make(ModelTable, len(table.Rows))
	for i, row := range table.Rows {
		if model := res.Fold(row.Cells[at]); model != "****" {
			models[i] = model
		}
	}
	return models, nil
}

// Model returns the name of a row's model in lower case, if the row has one.
func (t ModelTable) Model(row int) (string, bool) {
	if row < 0 || row >= len(t) {
		return "", false
	}
	return t[row], t[row] != ""
}

// Row returns the first row with this model.
func (t ModelTable) Row(model string) (int, bool) {
	row := slices.Index(t, res.Fold(model))
	return row, row >= 0 && t[row] != ""
}
