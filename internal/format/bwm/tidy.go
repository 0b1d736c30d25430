package bwm

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/disjoint"
)

// weldNeighbours makes faces share their vertices where the stored adjacency
// joins them. PyKotor finds neighbours by place, and can give each face its own.
// An adjacency that is absent or wrong changes nothing.
func (m *Mesh) weldNeighbours(r *binio.Reader, l *layout) {
	same := disjoint.New(len(m.Vertices))
	for edge := range 3 * l.adjacency.seek(r, "adjacencies", 12) {
		other := int(r.I32())
		if other < 0 || other >= 3*m.Walkable {
			continue
		}
		from, to := m.Ends(edge)
		if otherFrom, otherTo := m.Ends(other); from == otherTo && to == otherFrom {
			continue
		}
		for _, end := range [2]int{from, to} {
			for _, v := range m.Faces[other/3].Vertices {
				if geom.Distance(m.Vertices[end], m.Vertices[v]) <= weldDistance {
					same.Join(end, v)
				}
			}
		}
	}
	for i := range m.Faces {
		for k, v := range m.Faces[i].Vertices {
			m.Faces[i].Vertices[k] = same.Find(v)
		}
	}
}

// wallsComeFirst reports whether the walkable count cannot be meant as "the
// first so many". Otherwise it is trusted over the materials, whose table a game can change.
func (m *Mesh) wallsComeFirst() bool {
	return slices.ContainsFunc(m.Faces[:m.Walkable], func(f Face) bool { return f.Material.surelyWall() }) &&
		slices.ContainsFunc(m.Faces[m.Walkable:], func(f Face) bool { return f.Material.surelyFloor() })
}

// mergeTwins drops each floor face that repeats another, but keeps its links. A
// twin can have no neighbours, so a creature that is put on it is trapped.
func (m *Mesh) mergeTwins() {
	type known struct{ face, turn int }
	seen := make(map[[3]int]known, m.Walkable)
	floor := m.Faces[:0]
	for _, f := range m.Faces[:m.Walkable] {
		turn := slices.Index(f.Vertices[:], slices.Min(f.Vertices[:]))
		key := [3]int{f.Vertices[turn], f.Vertices[(turn+1)%3], f.Vertices[(turn+2)%3]}
		first, isTwin := seen[key]
		if !isTwin {
			seen[key], floor = known{len(floor), turn}, append(floor, f)
			continue
		}
		for k := range 3 {
			if link := &floor[first.face].Links[(first.turn+k)%3]; *link == NoLink {
				*link = f.Links[(turn+k)%3]
			}
		}
	}
	m.Faces, m.Walkable = slices.Delete(m.Faces, len(floor), m.Walkable), len(floor)
}
