package rules

import (
	"bytes"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/bwm"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// mostDoorways is between how many of a room's doorways sight lines are tried.
const mostDoorways = 16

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

// judgeSight demands that a room sees its neighbours, and that two of them see
// each other where a straight walk leads from the doorway of one to the other's.
func (m *module) judgeSight(r *room, seen sight) (findings diag.List) {
	type doorway struct {
		to   *room
		spot floor.Spot
	}
	var doorways []doorway
	for _, run := range r.runs {
		if !m.isLinked(run) || !slices.ContainsFunc(m.rooms[run.Link].runs, func(answer bwm.Run) bool { return answer.Link == r.Row }) {
			continue
		}
		other, edge := m.rooms[run.Link], run.Edges[len(run.Edges)/2]
		at := geom.Lerp(r.mesh.Edge(edge).At(0.5), r.mesh.Triangle(edge/3).Center(), 0.01)
		if r.Row < other.Row && !seen.sees(r.Row, other.Row) {
			findings.Add(hiddenRoom.New(other.Name, "it is not drawn from its neighbour %s, so their doorway shows the void", r.Name).Near(at).In(r.Row, other.Row))
		}
		if len(doorways) < mostDoorways && m.ownLayout {
			doorways = append(doorways, doorway{other, floor.Spot{At: at, Row: r.Row, Face: edge / 3}})
		}
	}
	for i, a := range doorways {
		for _, b := range doorways[:i] {
			if !seen.sees(a.to.Row, b.to.Row) && m.isInSight(a.spot, b.spot) {
				findings.Add(hiddenRoom.New(a.to.Name, "it is not drawn from %s, although a straight line joins their doorways across %s", b.to.Name, r.Name).
					Near(a.spot.At).In(b.to.Row, a.to.Row))
			}
		}
	}
	return findings
}

// isInSight is sure only of a level walk that goes on a stride into both rooms.
func (m *module) isInSight(a, b floor.Spot) bool {
	way := geom.Unit(geom.Flat(b.At.Sub(a.At)))
	from, okFrom := m.floor.Under(a.At.Sub(way.Mul(stride)))
	to, okTo := m.floor.Under(b.At.Add(way.Mul(stride)))
	middle, okMiddle := m.floor.Under(geom.Lerp(a.At, b.At, 0.5))
	return okFrom && okTo && okMiddle && from.Row != a.Row && to.Row != b.Row &&
		max(from.At[2], middle.At[2], to.At[2])-min(from.At[2], middle.At[2], to.At[2]) < 1 && m.floor.Sees(from, to)
}
