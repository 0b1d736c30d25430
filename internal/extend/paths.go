package extend

import (
	"cmp"
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/derive"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
)

// addPaths adds the paths of the new rooms, and ties them to the original ones. An
// area that has none, or damaged ones, is left as it is.
func (a *Area) addPaths(ctx context.Context) error {
	paths := &network{Area: a, Graph: floor.Graph{Points: a.Files.PTH.Points()}}
	links, err := a.Files.PTH.Links()
	if paths.original = len(paths.Points); err != nil || paths.original == 0 {
		return nil //nolint:nilerr // check reports it
	}
	for from, targets := range links {
		for _, to := range targets {
			paths.Links = append(paths.Links, [2]int{from, to})
		}
	}
	done := map[int]bool{}
	for _, room := range a.arranged.Rooms {
		spot, ok := a.arranged.Floor.Standing(room.Row)
		if room.Original || !ok || done[room.Row] {
			continue
		}
		from := *a.arranged
		from.Entry.Room, from.Entry.Position = room.Row, spot.At
		derived, err := derive.Paths(ctx, &from)
		if err != nil {
			return err
		}
		paths.add(derived)
		for _, row := range a.layout.Group(room.Row) {
			done[row] = true
		}
	}
	if len(paths.Points) > paths.original {
		a.Files.PTH = gamefile.NewPTH(paths.Points, paths.Links)
	}
	return nil
}

// A network is an area's paths while they grow. The original points come first.
type network struct {
	*Area
	floor.Graph
	original int
}

// add takes from the paths of the whole map the points in new rooms, and from each
// that leads out of those, the shortest way on to one of the original points.
func (n *network) add(derived floor.Graph) {
	neighbours := make([][]int, len(derived.Points))
	for _, link := range derived.Links {
		neighbours[link[0]], neighbours[link[1]] = append(neighbours[link[0]], link[1]), append(neighbours[link[1]], link[0])
	}
	isNew := make([]bool, len(derived.Points))
	for i, p := range derived.Points {
		spot, ok := n.Floor.Under(p)
		isNew[i] = ok && n.isNew(spot.Row)
	}
	numbers := map[int]int{}
	number := func(i int) int {
		if _, ok := numbers[i]; !ok {
			numbers[i], n.Points = len(n.Points), append(n.Points, derived.Points[i])
		}
		return numbers[i]
	}
	var entrances []int
	for _, link := range derived.Links {
		if isNew[link[0]] || isNew[link[1]] {
			n.Links = append(n.Links, [2]int{number(link[0]), number(link[1])})
			entrances = append(entrances, slices.DeleteFunc(link[:], func(i int) bool { return isNew[i] })...)
		}
	}
	for _, entrance := range slices.Compact(slices.Sorted(slices.Values(entrances))) {
		// Breadth first, until a point sees one of the original.
		previous := map[int]int{entrance: entrance}
		for queue := []int{entrance}; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			if seen, ok := n.nearestSeen(derived.Points[at]); ok {
				for n.Links = append(n.Links, [2]int{number(at), seen}); at != entrance; at = previous[at] {
					n.Links = append(n.Links, [2]int{number(at), number(previous[at])})
				}
				break
			}
			for _, next := range neighbours[at] {
				if _, met := previous[next]; !met && !isNew[next] {
					previous[next], queue = at, append(queue, next)
				}
			}
		}
	}
}

// nearestSeen returns the nearest original point that a person can walk straight to from p.
func (n *network) nearestSeen(p geom.Vec3) (int, bool) {
	const tried = 8
	from, ok := n.Floor.Under(p)
	order := make([]int, n.original)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(geom.Distance(n.Points[a], geom.Flat(p)), geom.Distance(n.Points[b], geom.Flat(p)))
	})
	for _, i := range order[:min(len(order), tried)] {
		for to := range n.Floor.Levels(n.Points[i]) {
			if ok && n.Floor.Sees(from, to) && geom.Distance(n.Floor.Step(from, geom.Flat(to.At.Sub(from.At)), floor.Radius).At, to.At) < floor.Radius {
				return i, true
			}
		}
	}
	return 0, false
}
