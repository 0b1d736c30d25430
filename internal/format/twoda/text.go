package twoda

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kotorkit/kotorkit/internal/text"
)

const (
	emptyCell = "****"
	blanks    = " \t\u00a0" // the last comes with text that is copied from a web page
)

// decodeText reads a signature line, a default or none, the column names, and
// then a line for each row, its label first.
func decodeText(data []byte) (*Table, error) {
	var t *Table
	number := 0
	for line := range strings.Lines(string(text.Decode(data))) {
		number++
		words := split(line)
		switch {
		case len(words) == 0:
		case t == nil:
			if len(words) < 2 || !strings.EqualFold(words[0], "2DA") || !strings.EqualFold(words[1], "V2.0") {
				return nil, fmt.Errorf("damaged 2DA at line %d: it must start with \"2DA V2.0\" or \"2DA V2.b\"", number)
			}
			t = &Table{}
		case t.Columns == nil && strings.HasPrefix(strings.ToUpper(words[0]), "DEFAULT:"):
			if words = append(split(words[0][len("DEFAULT:"):]), words[1:]...); len(words) > 0 {
				t.Default = words[0]
			}
		case t.Columns == nil:
			t.Columns = words
		case (len(t.Rows)+1)*(len(t.Columns)+4) > maxCells:
			return nil, fmt.Errorf("2DA at line %d: so many rows of %d columns are over the limit", number, len(t.Columns))
		default:
			// The engine takes missing cells as empty, and ignores extra ones.
			row := Row{Label: words[0], Cells: make([]string, len(t.Columns))}
			copy(row.Cells, words[1:])
			t.Rows = append(t.Rows, row)
		}
	}
	if t == nil || t.Columns == nil {
		return nil, errors.New("damaged 2DA: it ends before the names of its columns")
	}
	return t, nil
}

// split parts a line at blanks outside double quotes.
func split(line string) (words []string) {
	line = strings.TrimRight(line, "\r\n")
	for len(words) <= maxCells {
		if line = strings.TrimLeft(line, blanks); line == "" {
			break
		}
		var word string
		if quoted, ok := strings.CutPrefix(line, `"`); ok {
			word, line, _ = strings.Cut(quoted, `"`)
		} else if end := strings.IndexAny(line, blanks); end >= 0 {
			word, line = line[:end], line[end:]
		} else {
			word, line = line, ""
		}
		if word == emptyCell {
			word = ""
		}
		words = append(words, word)
	}
	return words
}
