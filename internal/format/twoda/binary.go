package twoda

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/kotorkit/kotorkit/internal/binio"
)

const binarySignature = "2DA V2.b"

func decodeBinary(data []byte) (*Table, error) {
	r := binio.NewReader("2DA", data)
	r.Signature(binarySignature + "\n")
	// word reads up to a tab, or the NUL that some tools put in its place.
	word := func() string {
		length := bytes.IndexAny(data[min(r.Offset(), len(data)):], "\t\x00")
		if length < 0 {
			r.Failf("it is cut off in a column's or a row's name")
		}
		defer r.Skip(1)
		return string(r.Bytes(length))
	}
	t := &Table{}
	for r.Err() == nil && (r.Offset() >= len(data) || data[r.Offset()] != 0) {
		if t.Columns = append(t.Columns, word()); len(t.Columns) > math.MaxUint16 {
			r.Failf("it has over %d columns", math.MaxUint16)
		}
	}
	r.Skip(1)
	width, count := len(t.Columns), r.Int()
	if count > maxCells/(width+4) {
		r.Failf("%d rows of %d columns are over the limit", count, width)
	}
	t.Rows = make([]Row, r.Table("rows", r.Offset(), count, 1+2*width))
	for i := 0; i < len(t.Rows) && r.Err() == nil; i++ {
		t.Rows[i].Label = word()
	}
	offsets := binio.NewReader("2DA", r.Bytes(2*width*len(t.Rows)))
	r.Bytes(2) // the size of the pool, which K2's tables leave 0
	if r.Err() != nil {
		return nil, r.Err()
	}
	pool, texts := string(data[r.Offset():]), map[uint16]string{}
	cells := make([]string, width*len(t.Rows))
	for i := range cells {
		offset := offsets.U16()
		text, known := texts[offset]
		if !known {
			if int(offset) >= len(pool) {
				return nil, binio.Errorf("2DA", int64(len(data)), "it is cut off: the text of row %d, column %q is missing", i/width, t.Columns[i%width])
			}
			text, _, _ = strings.Cut(pool[offset:min(len(pool), int(offset)+math.MaxUint16)], "\x00")
			texts[offset] = text
		}
		cells[i] = text
	}
	for i := range t.Rows {
		t.Rows[i].Cells = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return t, nil
}

// Encode returns the table in the binary form, which is what the games ship.
func (t *Table) Encode() ([]byte, error) {
	var out, offsets, pool binio.Writer
	out.Text(binarySignature + "\n")
	for _, column := range t.Columns {
		if strings.ContainsAny(column, "\t\x00") {
			return nil, fmt.Errorf("a 2DA cannot have a column named %q", column)
		}
		out.Text(column + "\t")
	}
	out.U8(0)
	out.Int(len(t.Rows))
	stored := map[string]int{}
	for i, row := range t.Rows {
		if len(row.Cells) != len(t.Columns) || strings.ContainsAny(row.Label, "\t\x00") {
			return nil, fmt.Errorf("row %d of the 2DA needs %d cells and a label without tabs", i, len(t.Columns))
		}
		out.Text(row.Label + "\t")
		for _, cell := range row.Cells {
			if _, ok := stored[cell]; !ok {
				if strings.ContainsRune(cell, 0) {
					return nil, fmt.Errorf("a 2DA cannot hold the text %q", cell)
				}
				stored[cell] = len(pool)
				pool.Name(cell, len(cell)+1)
			}
			offsets.U16(uint16(stored[cell]))
		}
	}
	if len(pool) > math.MaxUint16 {
		return nil, fmt.Errorf("the 2DA has %d bytes of different texts, and the format holds %d", len(pool), math.MaxUint16)
	}
	out.Bytes(offsets)
	out.U16(uint16(len(pool)))
	return append(out, pool...), nil
}
