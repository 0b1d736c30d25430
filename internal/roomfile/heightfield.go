package roomfile

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/disjoint"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// What a person can walk on, in metres.
const (
	minFloorNormalZ = 0.7 // a slope of about 45 degrees
	highestStep     = 0.3
	headroom        = 1.7
)

// bodyHeights are where a walker would meet a wall.
var bodyHeights = [...]float64{0.35, 0.9, 1.6}

// solids are the faces of a room that stop a walker.
type solids struct {
	*scene.FaceTree
	box, floors geom.Box
}

func solidFaces(r *Room) *solids {
	s := &solids{box: geom.BoxOf(), floors: geom.BoxOf()}
	var faces []scene.Face
	for _, m := range scene.NewShape(r.Model, r.Source).Meshes {
		if m.Glow != (geom.Vec3{}) && !m.Opaque() {
			continue // a shaft of light
		}
		s.box.Join(m.Box)
		for i := range m.FaceCount() {
			if faces = append(faces, m.Face(i)); m.Face(i).Triangle.Normal()[2] > minFloorNormalZ {
				s.floors.Join(m.Face(i).Triangle.Box())
			}
		}
	}
	s.FaceTree = scene.NewFaceTree(faces)
	return s
}

var up, down = geom.Vec3{0, 0, 1}, geom.Vec3{0, 0, -1}

// clearance returns the free height above a point.
func (s *solids) clearance(p geom.Vec3) float64 {
	const lift = 0.02 // of the floor, and of what is painted on it
	if hit, ok := s.Cast(geom.Ray{Origin: p.Add(up.Mul(lift)), Direction: up}, geom.Reach, scene.Filter{}); ok {
		return hit.Distance + lift
	}
	return math.Inf(1)
}

// below returns the first surface under p within reach, and whether one can stand on it.
func (s *solids) below(p geom.Vec3, reach float64) (at geom.Vec3, standable, found bool) {
	hit, found := s.Cast(geom.Ray{Origin: p, Direction: down}, reach, scene.Filter{})
	return hit.Point, found && hit.Front && hit.Triangle.Normal()[2] > minFloorNormalZ && s.clearance(hit.Point) >= headroom, found
}

// wall returns the nearest face that a walker at p meets within reach along a level direction.
func (s *solids) wall(p, direction geom.Vec3, reach float64) (nearest scene.Hit, found bool) {
	for _, height := range bodyHeights {
		if hit, ok := s.Cast(geom.Ray{Origin: p.Add(up.Mul(height)), Direction: direction}, reach, scene.Filter{}); ok {
			nearest, found, reach = hit, true, hit.Distance
		}
	}
	return nearest, found
}

// A heightfield is the places where one can stand, on a grid, as in Recast.
type heightfield struct {
	*solids
	origin        geom.Vec3
	size          float64 // of a cell
	columns, rows int
	cells         []cell
	first         []int // the first cell of each column of the grid, and one more
}

type cell struct {
	at         geom.Vec3
	column     int
	roofed     bool
	neighbours [4]int // towards +X, +Y, -X and -Y; -1 for none
}

var directions = [4]geom.Vec3{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func newHeightfield(ctx context.Context, s *solids) (*heightfield, error) {
	const finest, mostCells, mostLevels = 0.125, 400, 32
	if s.floors.IsEmpty() {
		return nil, errors.New("it has no walkmesh, and no face that looks up")
	}
	extent := s.floors.Size()
	f := &heightfield{solids: s, size: max(finest, max(extent[0], extent[1])/mostCells)}
	// People model in round numbers, and a ray along a wall would miss it.
	f.origin = s.floors.Min.Add(geom.Vec3{0.53 * f.size, 0.47 * f.size})
	f.columns, f.rows = int(extent[0]/f.size)+1, int(extent[1]/f.size)+1
	stacks := make([][]cell, f.columns*f.rows)
	err := parallel.For(ctx, f.rows, func(row int) error {
		for column := row * f.columns; column < (row+1)*f.columns; column++ {
			p := f.origin.Add(geom.Vec3{float64(column%f.columns) * f.size, float64(row) * f.size})
			p[2] = s.box.Max[2] + 1
			for range mostLevels {
				at, standable, found := s.below(p, geom.Reach)
				if !found {
					break
				}
				if p[2] = at[2] - 0.03; standable {
					stacks[column] = append(stacks[column], cell{at, column, !math.IsInf(s.clearance(at), 1), [4]int{-1, -1, -1, -1}})
				}
			}
		}
		return nil
	})
	for _, stack := range stacks {
		f.first, f.cells = append(f.first, len(f.cells)), append(f.cells, stack...)
	}
	if f.first = append(f.first, len(f.cells)); err != nil {
		return nil, err
	}
	if len(f.cells) == 0 {
		return nil, errors.New("it has no walkmesh, and no floor with room for a person above it")
	}
	return f, f.link(ctx)
}

// link joins the cells between which one can step.
func (f *heightfield) link(ctx context.Context) error {
	err := parallel.For(ctx, len(f.cells), func(i int) error {
		c := &f.cells[i]
		for side, column := range [2]int{c.column + 1, c.column + f.columns} {
			if column >= f.columns*f.rows || side == 0 && column%f.columns == 0 {
				continue
			}
			for other := f.first[column]; other < f.first[column+1]; other++ {
				rise := f.cells[other].at[2] - c.at[2]
				if math.Abs(rise) > max(highestStep, f.size) {
					continue
				}
				if _, blocked := f.wall(c.at.Add(up.Mul(max(0, rise))), directions[side], f.size); !blocked {
					c.neighbours[side] = other
				}
			}
		}
		return nil
	})
	for i := range f.cells {
		for side, other := range f.cells[i].neighbours[:2] {
			if other >= 0 && f.cells[other].neighbours[side+2] < 0 {
				f.cells[other].neighbours[side+2] = i
			} else {
				f.cells[i].neighbours[side] = -1
			}
		}
	}
	return err
}

// keepMainFloor returns for each column of the grid its cell of the main floor,
// or -1, and cuts the links to all others. The engine allows one floor over a point.
func (f *heightfield) keepMainFloor() []int {
	patches := disjoint.New(len(f.cells))
	for i, c := range f.cells {
		for _, other := range c.neighbours {
			if other >= 0 {
				patches.Join(i, other)
			}
		}
	}
	// The top of the roof is as large as the floor, but has nothing over it.
	scores, start := make([]int, len(f.cells)), 0
	for i, c := range f.cells {
		if scores[patches.Find(i)]++; c.roofed {
			scores[patches.Find(i)] += 9
		}
	}
	main := slices.Index(scores, slices.Max(scores))
	for i, c := range f.cells {
		if patches.Find(i) == main && (patches.Find(start) != main || c.at[2] < f.cells[start].at[2]) {
			start = i
		}
	}
	kept := slices.Repeat([]int{-1}, f.columns*f.rows)
	kept[f.cells[start].column] = start
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for side, other := range f.cells[queue[0]].neighbours {
			switch {
			case other < 0:
			case kept[f.cells[other].column] < 0:
				kept[f.cells[other].column], queue = other, append(queue, other)
			case kept[f.cells[other].column] != other:
				f.cells[queue[0]].neighbours[side] = -1
			}
		}
	}
	return kept
}
