package floor

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disjoint"
)

const (
	// gateSpacing is the most metres of a wide opening that one path point serves.
	gateSpacing = 10.0
	// gateInset keeps a doorway's point off the very seam, where rounding could
	// leave it on neither floor.
	gateInset = 0.05
)

// A Graph is the paths of an area, as area.NewPTH takes them.
type Graph struct {
	Points []geom.Vec3
	Links  [][2]int // each can be walked both ways
}

// PlacedTracks says where in the world a room's tracks lie.
type PlacedTracks struct {
	Tracks    *Tracks
	Placement geom.Placement
}

// Paths returns one connected graph over all the floor that can be walked to
// from the entry. rooms gives the tracks of each layout row; for a row that it
// gives none, they are made from the row's mesh.
func (f *Floor) Paths(entry Spot, rooms []PlacedTracks) Graph {
	n := &network{probe: f.probe(), placed: make([]placedTracks, len(f.rooms))}
	defer n.done()
	n.isBrief = true
	for row := range f.rooms {
		var given PlacedTracks
		if row < len(rooms) {
			given = rooms[row]
		}
		if given.Tracks == nil {
			given = PlacedTracks{Tracks: NewTracks(f.Mesh(row))}
		}
		n.place(row, given)
	}
	for row := range f.rooms {
		for _, opening := range f.openings(&f.rooms[row]) {
			n.addGates(opening)
		}
	}
	return n.connectedTo(entry)
}

// A network is a graph while its rooms are being joined.
type network struct {
	*probe
	Graph
	placed []placedTracks
}

type placedTracks struct {
	*Tracks
	frame geom.Frame
	first int   // the number of its first point
	gates []int // the points in its doorways
}

func (n *network) place(row int, given PlacedTracks) {
	t := placedTracks{Tracks: given.Tracks, frame: given.Placement.Frame(), first: len(n.Points)}
	for _, p := range t.points[:t.used] {
		n.Points = append(n.Points, t.frame.Point(p))
	}
	for _, link := range t.links {
		n.Links = append(n.Links, [2]int{t.first + link[0], t.first + link[1]})
	}
	n.placed[row] = t
}

func (n *network) addPoint(p geom.Vec3) int {
	n.Points = append(n.Points, p)
	return len(n.Points) - 1
}

// addGates puts points in an opening and ties them to the rooms on both sides.
// Of the two rooms, the earlier one does so.
func (n *network) addGates(opening []crossing) {
	if !slices.ContainsFunc(opening, func(c crossing) bool { return n.passes(c, Radius) }) {
		return
	}
	for len(opening) > 0 {
		end := slices.IndexFunc(opening, func(c crossing) bool { return c.to.Row != opening[0].to.Row })
		if end < 0 {
			end = len(opening)
		}
		if part := opening[:end]; part[0].from.Row < part[0].to.Row {
			width := widthOf(part)
			gates := math.Ceil(width / gateSpacing)
			for i := range int(gates) {
				n.addGate(crossingAt(part, width*(float64(i)+0.5)/gates))
			}
		}
		opening = opening[end:]
	}
}

// crossingAt returns the crossing that lies some metres along an opening.
func crossingAt(opening []crossing, along float64) crossing {
	for len(opening) > 1 && along > opening[0].width {
		along, opening = along-opening[0].width, opening[1:]
	}
	return opening[0]
}

func (n *network) addGate(c crossing) {
	spot, _ := n.trace(c.from, c.from.At.Add(direction(c.to.At, c.from.At).Mul(gateInset)))
	gate := n.addPoint(spot.At)
	n.work = 0
	for _, row := range [2]int{c.from.Row, c.to.Row} {
		t := &n.placed[row]
		if way := n.wayIn(spot, t); way != nil {
			n.follow(gate, spot, t, way)
		} else {
			// The room is too shallow for tracks of its own.
			for _, other := range t.gates {
				if n.Sees(spot, Spot{At: n.Points[other]}) {
					n.Links = append(n.Links, [2]int{other, gate})
				}
			}
		}
		t.gates = append(t.gates, gate)
	}
}

// wayIn returns the points of a room's tracks that lead from a spot to its
// path: one of the path's own if any is in the clear, else spares first.
func (n *network) wayIn(from Spot, t *placedTracks) []int {
	for _, try := range [...]struct {
		among  int
		radius float64
	}{{t.used, comfort}, {len(t.points), Radius}, {len(t.points), 0}} {
		for _, i := range t.nearest(from.At, try.among) {
			if n.isClear(from, Spot{At: t.frame.Point(t.points[i])}, try.radius) {
				return wayFrom(i, t.next)
			}
		}
	}
	return nil
}

// nearest returns those of the first so many points that are nearest to p, in order.
func (t *placedTracks) nearest(p geom.Vec3, among int) []int {
	nearest := make([]arc, 0, mostTrials+1)
	for i, point := range t.points[:among] {
		a := arc{i, geom.Distance(p, t.frame.Point(point))}
		if at, _ := slices.BinarySearchFunc(nearest, a, func(a, b arc) int { return cmp.Compare(a.cost, b.cost) }); at < mostTrials {
			nearest = slices.Insert(nearest, at, a)[:min(len(nearest)+1, mostTrials)]
		}
	}
	points := make([]int, len(nearest))
	for i, a := range nearest {
		points[i] = a.to
	}
	return points
}

// follow links a point to a room's path along a way, with as few spares as it needs.
func (n *network) follow(point int, spot Spot, t *placedTracks, way []int) {
	for {
		reach := len(way) - 1
		for reach > 0 && !n.isClear(spot, Spot{At: t.frame.Point(t.points[way[reach]])}, Radius) {
			reach--
		}
		if reach == len(way)-1 {
			n.Links = append(n.Links, [2]int{point, t.first + way[reach]})
			return
		}
		spot, _ = n.trace(spot, t.frame.Point(t.points[way[reach]]))
		n.Links = append(n.Links, [2]int{point, n.addPoint(spot.At)})
		point, way = len(n.Points)-1, way[reach+1:]
	}
}

// connectedTo returns the part of the graph that serves a spot. That leaves out
// islands, and a graph in pieces would misguide the engine.
func (n *network) connectedTo(entry Spot) Graph {
	parts, t := disjoint.New(len(n.Points)), &n.placed[entry.Row]
	for _, link := range n.Links {
		parts.Join(link[0], link[1])
	}
	start := none
	if way := n.wayIn(entry, t); way != nil {
		start = parts.Find(t.first + way[len(way)-1])
	} else if len(t.gates) > 0 {
		start = parts.Find(t.gates[0])
	}
	var g Graph
	number := make([]int, len(n.Points))
	for i, p := range n.Points {
		if parts.Find(i) == start {
			number[i], g.Points = len(g.Points), append(g.Points, p)
		}
	}
	for _, link := range n.Links {
		if parts.Find(link[0]) == start {
			g.Links = append(g.Links, [2]int{number[link[0]], number[link[1]]})
		}
	}
	return g
}
