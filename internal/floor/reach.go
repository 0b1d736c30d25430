package floor

import (
	"context"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/parallel"
)

const (
	// leastRegion is the least area, in square metres, that is worth a mention:
	// about what a person needs to stand in.
	leastRegion = 0.5
	// crossingSpacing is how far apart the places are at which a linked edge is tried.
	crossingSpacing = 0.5
	fineSpacing     = 0.05
	mostTries       = 64
)

// A Region is a part of one room's floor that a walker cannot leave but by a link.
type Region struct {
	Row  int
	At   geom.Vec3 // a point on it
	Area float64   // square metres
}

// Islands returns the pieces of floor that nobody can walk onto or off, such as
// the top of a table: those that have no link and are not their room's main floor.
func (f *Floor) Islands() []Region {
	var islands []Region
	p := f.wallSearch()
	defer p.done()
	for row := range f.rooms {
		g := p.regions(&f.rooms[row], 0)
		main, _ := g.main()
		for i, r := range g.list {
			if i != main && !r.linked && r.area >= leastRegion {
				islands = append(islands, Region{row, r.at.At, r.area})
			}
		}
	}
	return islands
}

// ShutIn reports whether a person at spot could reach neither the room's main
// floor nor a link: the spot is on an island, or behind a gap that is too narrow.
func (f *Floor) ShutIn(spot Spot) bool {
	p := f.wallSearch()
	defer p.done()
	g := p.regions(&f.rooms[spot.Row], Radius)
	main, _ := g.main()
	region := g.of(spot)
	return region != main && !g.list[region].linked
}

// A Reach is all the floor that a walker can get to.
type Reach struct{ rooms []reachedRoom }

type reachedRoom struct {
	*regions
	exits   [][]Spot // for each region, where its links lead
	reached []bool   // for each region
}

// Reach returns where a walker of a radius can get from a spot. Walls stop it, and
// so does a gap between them that is too narrow. With radius 0 only the floor's
// edges do, so comparing the two tells "blocked" from "not joined".
func (f *Floor) Reach(ctx context.Context, from Spot, radius float64) (*Reach, error) {
	reach := &Reach{make([]reachedRoom, len(f.rooms))}
	err := parallel.For(ctx, len(f.rooms), func(row int) error {
		p := f.wallSearch()
		defer p.done()
		g := p.regions(&f.rooms[row], radius)
		reach.rooms[row] = reachedRoom{g, f.exits(g, radius), make([]bool, len(g.list))}
		return nil
	})
	if err != nil {
		return nil, err
	}
	from, _ = f.pushOut(from, radius)
	for todo := []Spot{from}; len(todo) > 0; {
		spot := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		r := &reach.rooms[spot.Row]
		if region := r.of(spot); !r.reached[region] {
			r.reached[region], todo = true, append(todo, r.exits[region]...)
		}
	}
	return reach, nil
}

// MainReach returns where a walker can get from [Floor.Standing] without
// leaving the room. It fails if the room has no floor.
func (f *Floor) MainReach(row int) (*Reach, bool) {
	p := f.wallSearch()
	defer p.done()
	g := p.regions(&f.rooms[row], Radius)
	main, ok := g.main()
	if !ok {
		return nil, false
	}
	reach := &Reach{make([]reachedRoom, len(f.rooms))}
	reach.rooms[row] = reachedRoom{regions: g, reached: make([]bool, len(g.list))}
	reach.rooms[row].reached[main] = true
	return reach, true
}

// A crossing is a place where a link has floor behind it.
type crossing struct {
	from, to Spot
	width    float64 // of the piece of edge that it stands for
}

// openings returns each unbroken row of crossings on a room's perimeter.
func (f *Floor) openings(r *room) [][]crossing {
	var openings [][]crossing
	for _, loop := range r.perimeter() {
		// Start at a wall, so that no opening is cut in two.
		start := max(0, slices.IndexFunc(loop, func(edge int) bool { return r.Link(edge) == bwm.NoLink }))
		open := false
		for i := range loop {
			edge := loop[(start+i)%len(loop)]
			if r.Link(edge) == bwm.NoLink {
				open = false
				continue
			}
			width := length(r.Edge(edge))
			tries := min(mostTries, 1+int(width/crossingSpacing))
			if width < 4*Radius {
				tries = 1 + int(width/fineSpacing) // a body may fit at just one place
			}
			for try := range tries {
				from := r.spotOn(edge, (float64(try)+0.5)/float64(tries))
				to, ok := f.across(r, edge, from.At)
				if ok && !open {
					openings = append(openings, nil)
				}
				if open = ok; ok {
					openings[len(openings)-1] = append(openings[len(openings)-1], crossing{from, to, width / float64(tries)})
				}
			}
		}
	}
	return openings
}

func widthOf(opening []crossing) float64 {
	width := 0.0
	for _, c := range opening {
		width += c.width
	}
	return width
}

// passes reports whether a body has room on both sides of a crossing.
func (f *Floor) passes(c crossing, radius float64) bool {
	return f.Fits(c.from, radius) && f.Fits(c.to, radius)
}

func (f *Floor) exits(g *regions, radius float64) [][]Spot {
	exits := make([][]Spot, len(g.list))
	for _, opening := range f.openings(g.room) {
		for _, c := range opening {
			if f.passes(c, radius) {
				exits[g.of(c.from)] = append(exits[g.of(c.from)], c.to)
			}
		}
	}
	return exits
}

// Room reports whether the walker gets into the room of a row.
func (r *Reach) Room(row int) bool { return slices.Contains(r.rooms[row].reached, true) }

// Contains reports whether the walker gets to a spot.
func (r *Reach) Contains(spot Spot) bool {
	room := &r.rooms[spot.Row]
	return room.reached[room.of(spot)]
}

// Missed returns the pieces of a room that the walker does not get to. The
// games' own rooms have islands and niches, so only a large one is a fault.
func (r *Reach) Missed(row int) []Region {
	var missed []Region
	for i, region := range r.rooms[row].list {
		if !r.rooms[row].reached[i] && region.area >= leastRegion {
			missed = append(missed, Region{row, region.at.At, region.area})
		}
	}
	return missed
}
