package rules

import (
	"bytes"
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// sight has for each row one bit for each row that is drawn from it, or nil for none.
type sight [][]uint64

// add makes the pair mutual, as the engine does.
func (s sight) add(a, b int) {
	for _, pair := range [2][2]int{{a, b}, {b, a}} {
		from, to := pair[0], pair[1]
		if s[from] == nil {
			s[from] = make([]uint64, len(s)/64+1)
		}
		s[from][to/64] |= 1 << (to % 64)
	}
}

func (s sight) sees(a, b int) bool { return a == b || s[a] != nil && s[a][b/64]&(1<<(b%64)) != 0 }

// checkVisibility finds rooms that the VIS hides from where they can be seen.
func checkVisibility(ctx context.Context, m *module) diag.List {
	subject := m.file(res.VIS)
	entry, ok := m.find(m.Area.Name, res.VIS)
	switch {
	case !ok && len(m.rowsByName()) > 1 && m.ownLayout:
		return diag.List{m.absent(missingResource.New(subject, "the file was not found, so the game cannot tell which rooms to draw"))}
	case !ok || m.Layout == nil:
		return nil
	}
	data, err := entry.Bytes()
	if err != nil || m.VIS == nil && len(bytes.TrimSpace(data)) > 0 {
		return nil // loading has said that it is damaged
	}
	seen, findings := m.readSight()
	if m.owns(entry) && !text.IsCRLF(data) {
		findings.Add(unsoundVIS.New(subject, "it lacks Windows line ends (CRLF)"))
	} else if m.owns(entry) && bytes.HasPrefix(data, []byte("\uFEFF")) {
		findings.Add(unsoundVIS.New(subject, "it starts with a byte-order mark, which the game takes for a part of the first room's name"))
	}
	return append(findings, gather(ctx, m.rooms, func(r *room) diag.List {
		if !r.hasFloor() && !r.isPlaceholder() && seen[r.Row] == nil && m.whole && m.floors > 0 && m.ownLayout {
			return diag.List{r.place(hiddenRoom.New(r.Name, "it is not drawn from any room"))}
		}
		return m.judgeSight(r, seen)
	})...)
}

func (m *module) readSight() (sight, diag.List) {
	rows, seen := m.rowsByName(), make(sight, len(m.rooms))
	var unknown []string
	for _, entry := range m.VIS {
		a, ok := rows[res.Fold(entry.Name)]
		if !ok {
			unknown = append(unknown, entry.Name)
			continue
		}
		for _, name := range entry.Sees {
			b, ok := rows[name]
			if !ok {
				b, ok = rows[res.Fold(name)]
			}
			if ok {
				seen.add(a, b)
			}
		}
	}
	if unknown != nil && m.ownLayout {
		return seen, diag.List{unsoundVIS.New(m.file(res.VIS), "it has entries for rooms that the layout lacks, whose lines the game may misread: %s", diag.Some(unknown))}
	}
	return seen, nil
}

// judgeSight demands that a room sees its neighbours.
func (m *module) judgeSight(r *room, seen sight) (findings diag.List) {
	for _, d := range r.Doorways {
		if row := d.Run.Link; m.isLinked(d.Run) && r.Row < row && !seen.sees(r.Row, row) && m.areNeighbours(m.rooms[row], r) {
			findings.Add(hiddenRoom.New(m.rooms[row].Name, "it is not drawn from its neighbour %s, so their doorway shows the void", r.Name).Near(d.Position).In(r.Row, row))
		}
	}
	return findings
}
