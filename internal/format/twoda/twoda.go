// Package twoda reads 2DA tables, binary or text, and writes binary ones.
package twoda

import (
	"bytes"
	"slices"
	"strings"
)

// maxCells is the size of the largest table that is read. The games' largest,
// appearance.2da, has under 70,000 cells.
const maxCells = 1 << 21

// A Table is a grid of text cells with named columns. The engine addresses rows
// by position: their labels can be out of step with it.
type Table struct {
	Columns []string
	Rows    []Row
	// Default stands for any cell outside the table. Only text tables have one.
	Default string
}

// A Row has one cell for each column. An empty cell is "".
type Row struct {
	Label string
	Cells []string
}

// Decode reads a table in either form.
func Decode(data []byte) (*Table, error) {
	if bytes.HasPrefix(data, []byte(binarySignature)) {
		return decodeBinary(data)
	}
	return decodeText(data)
}

// Column returns the position of the column with this name in any letter case,
// or -1.
func (t *Table) Column(name string) int {
	return slices.IndexFunc(t.Columns, func(column string) bool { return strings.EqualFold(column, name) })
}

// Cell returns the text at a row and a column, or the default outside the table.
func (t *Table) Cell(row int, column string) string {
	at := t.Column(column)
	if row < 0 || row >= len(t.Rows) || at < 0 || at >= len(t.Rows[row].Cells) {
		return t.Default
	}
	return t.Rows[row].Cells[at]
}
