package mdl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/text"
)

// This file reads the syntax of a text (ASCII) model, as KOTORmax, MDLEdit and
// MDLOps write it. compile.go gives it its meaning.

// A textModel is a text model's statements, grouped.
type textModel struct {
	textBlock
	nodes      []*textBlock
	animations []*textAnimation
	err        error // the first
}

type textAnimation struct {
	textBlock
	nodes []*textBlock
}

// A textBlock is the statements of a model, an animation or a node.
type textBlock struct {
	model      *textModel
	line       int
	kind, name string
	statements map[string]*statement // by their keywords, in lower case
}

// A statement is a line that starts with a keyword, and the lines of numbers below it.
type statement struct {
	keyword string
	line    int
	words   []string
	rows    [][]float64
}

func (t *textModel) failf(line int, format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
	}
}

func (t *textModel) number(line int, word string) float64 {
	value, err := strconv.ParseFloat(word, 64)
	if limit := float64(1 << 32); err != nil || !(-limit <= value && value <= limit) {
		t.failf(line, "%.20q is not a number of the form 1.5", word)
		return 0
	}
	return value
}

func parseText(data []byte) (*textModel, error) {
	t := &textModel{}
	open := func(line int, kind string, name []string) textBlock {
		return textBlock{t, line, strings.ToLower(kind), strings.Join(name, " "), map[string]*statement{}}
	}
	t.textBlock = open(1, "", nil)
	outer, nodes, count := &t.textBlock, &t.nodes, 0
	current, last, done := outer, &statement{}, false
	for line, words := range text.Words(data) {
		if words = uncommented(words); len(words) == 0 {
			continue
		}
		switch keyword := strings.ToLower(words[0]); {
		case strings.ContainsRune("+-.0123456789", rune(keyword[0])) && last.keyword != "texturenames":
			row := make([]float64, len(words))
			for i, word := range words {
				row[i] = t.number(line, word)
			}
			last.rows = append(last.rows, row)
		case keyword == "newmodel":
			t.name = strings.Join(words[1:], " ")
		case keyword == "newanim" && len(words) > 1:
			a := &textAnimation{textBlock: open(line, "", words[1:2])}
			t.animations, outer, nodes, current = append(t.animations, a), &a.textBlock, &a.nodes, &a.textBlock
			count++
		case keyword == "node" && len(words) > 2:
			current = new(open(line, words[1], words[2:]))
			*nodes = append(*nodes, current)
			count++
		case keyword == "endnode":
			current, last = outer, &statement{}
		case keyword == "endmodelgeom" || keyword == "doneanim" || keyword == "donemodel":
			done = true
		case last.keyword == "texturenames" && len(words) == 1:
			last.words = append(last.words, words[0])
		default:
			last = &statement{keyword: keyword, line: line, words: words[1:]}
			current.statements[keyword] = last
		}
		if count > MaxNodes {
			t.failf(line, "it has more than %d nodes", MaxNodes)
		}
		if t.err != nil {
			return nil, t.err
		}
	}
	if current != outer || !done {
		t.failf(current.line, "the file is cut off after this line")
	}
	if t.name == "" || len(t.nodes) == 0 {
		t.failf(1, "it lacks the line newmodel, or has no nodes")
	}
	return t, t.err
}

func uncommented(words []string) []string {
	for i, word := range words {
		if word[0] == '#' {
			return words[:i]
		}
	}
	return words
}

// find returns the statement with the first of these keywords that the block
// has, or an empty one.
func (b *textBlock) find(keywords ...string) *statement {
	for _, keyword := range keywords {
		if s, ok := b.statements[keyword]; ok {
			return s
		}
	}
	return &statement{line: b.line}
}

// word returns the rest of a statement's line.
func (b *textBlock) word(keywords ...string) string {
	return strings.Join(b.find(keywords...).words, " ")
}

// numbers returns the values of a statement, or usual if there is none.
func (b *textBlock) numbers(keyword string, usual ...float64) []float64 {
	s := b.find(keyword)
	if len(s.words) == 0 {
		return usual
	}
	values := make([]float64, len(usual))
	if len(s.words) < len(values) {
		b.model.failf(s.line, "%s needs %d numbers", keyword, len(values))
		return usual
	}
	for i := range values {
		values[i] = b.model.number(s.line, s.words[i])
	}
	return values
}

func (b *textBlock) number(keyword string, usual float64) float64 {
	return b.numbers(keyword, usual)[0]
}

func (b *textBlock) vector(keyword string, usual geom.Vec3) geom.Vec3 {
	return geom.Vec3(b.numbers(keyword, usual[:]...))
}

func (b *textBlock) flag(keyword string) bool { return b.number(keyword, 0) != 0 }

// list returns the rows of a statement, each of at least so many numbers.
func (b *textBlock) list(columns int, keywords ...string) [][]float64 {
	s := b.find(keywords...)
	if len(s.words) == 1 && b.model.number(s.line, s.words[0]) != float64(len(s.rows)) {
		b.model.failf(s.line, "%s %s is followed by %d rows", s.keyword, s.words[0], len(s.rows))
	}
	for i, row := range s.rows {
		if len(row) < columns {
			b.model.failf(s.line, "row %d of %s needs %d numbers", i+1, s.keyword, columns)
			return nil
		}
	}
	return s.rows
}
