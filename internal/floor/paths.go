package floor

import (
	"cmp"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disjoint"
)

const (
	// doorPointSpacing is the most metres of a wide opening that one path point serves.
	doorPointSpacing = 10.0
	// doorPointInset keeps a doorway's point off the very seam, where rounding could
	// leave it on neither floor.
	doorPointInset = 0.05
)

// A Graph is the paths of an area, as gamefile.NewPTH takes them.
type Graph struct {
	Points []geom.Vec3
	Links  [][2]int // each can be walked both ways
}

// PlacedPaths says where in the world a room's paths lie.
type PlacedPaths struct {
	RoomPaths *RoomPaths
	Placement geom.Placement
}

// Paths returns one connected graph over all the floor that can be walked to
// from the entry. rooms gives the paths of each layout row; for a row that it
// gives none, they are made from the row's mesh. The floor around each of
// the arrivals, where a lift brings the player, gets a graph too.
func (f *Floor) Paths(entry Spot, rooms []PlacedPaths, arrivals ...Spot) Graph {
	n := &network{wallSearch: f.wallSearch(), placed: make([]placedPaths, len(f.rooms))}
	defer n.done()
	n.skipsPlans = true
	for row := range f.rooms {
		var given PlacedPaths
		if row < len(rooms) {
			given = rooms[row]
		}
		if given.RoomPaths == nil {
			given = PlacedPaths{RoomPaths: NewRoomPaths(f.Mesh(row))}
		}
		n.addRoom(row, given)
	}
	for row := range f.rooms {
		for _, opening := range f.openings(&f.rooms[row]) {
			n.addDoorPoints(opening)
		}
	}
	return n.connectedTo(append([]Spot{entry}, arrivals...))
}

// A network is a graph while its rooms are being joined.
type network struct {
	*wallSearch
	Graph
	placed []placedPaths
}

type placedPaths struct {
	*RoomPaths
	frame      geom.Frame
	first      int   // the number of its first point
	doorPoints []int // the points in its doorways
}

func (n *network) addRoom(row int, given PlacedPaths) {
	t := placedPaths{RoomPaths: given.RoomPaths, frame: given.Placement.Frame(), first: len(n.Points)}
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

// addDoorPoints puts points in an opening and ties them to the rooms on both sides.
// Of the two rooms, the earlier one does so.
func (n *network) addDoorPoints(opening []crossing) {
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
			count := math.Ceil(width / doorPointSpacing)
			for i := range int(count) {
				n.addDoorPoint(crossingAt(part, width*(float64(i)+0.5)/count))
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

func (n *network) addDoorPoint(c crossing) {
	spot, _ := n.trace(c.from, c.from.At.Add(direction(c.to.At, c.from.At).Mul(doorPointInset)))
	point := n.addPoint(spot.At)
	n.work = 0
	for _, row := range [2]int{c.from.Row, c.to.Row} {
		t := &n.placed[row]
		if way := n.wayIn(spot, t); way != nil {
			n.follow(point, spot, t, way)
		} else {
			// The room is too shallow for paths of its own.
			for _, other := range t.doorPoints {
				if n.Sees(spot, Spot{At: n.Points[other]}) {
					n.Links = append(n.Links, [2]int{other, point})
				}
			}
		}
		t.doorPoints = append(t.doorPoints, point)
	}
}

// wayIn returns the points of a room's paths that lead from a spot to its
// path: one of the path's own if any is in the clear, else spares first.
func (n *network) wayIn(from Spot, t *placedPaths) []int {
	for _, try := range [...]struct {
		among  int
		radius float64
	}{{t.used, wallClearance}, {len(t.points), Radius}, {len(t.points), 0}} {
		for _, i := range t.nearest(from.At, try.among) {
			if n.isClear(from, Spot{At: t.frame.Point(t.points[i])}, try.radius) {
				return wayFrom(i, t.next)
			}
		}
	}
	return nil
}

// nearest returns those of the first so many points that are nearest to p, in order.
func (t *placedPaths) nearest(p geom.Vec3, among int) []int {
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
func (n *network) follow(point int, spot Spot, t *placedPaths, way []int) {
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

// connectedTo returns the part of the graph that serves the spots. That leaves out
// islands, and a graph in pieces would misguide the engine.
func (n *network) connectedTo(entries []Spot) Graph {
	parts := disjoint.New(len(n.Points))
	for _, link := range n.Links {
		parts.Join(link[0], link[1])
	}
	kept := make([]bool, len(n.Points))
	for _, entry := range entries {
		t := &n.placed[entry.Row]
		if way := n.wayIn(entry, t); way != nil {
			kept[parts.Find(t.first+way[len(way)-1])] = true
		} else if len(t.doorPoints) > 0 {
			kept[parts.Find(t.doorPoints[0])] = true
		}
	}
	var g Graph
	number := make([]int, len(n.Points))
	for i, p := range n.Points {
		if kept[parts.Find(i)] {
			number[i], g.Points = len(g.Points), append(g.Points, p)
		}
	}
	for _, link := range n.Links {
		if kept[parts.Find(link[0])] {
			g.Links = append(g.Links, [2]int{number[link[0]], number[link[1]]})
		}
	}
	return g
}
