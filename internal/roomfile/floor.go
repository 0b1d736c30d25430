package roomfile

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// How closely a walkmesh that is made follows what is drawn, in metres.
const (
	wallMargin  = 0.04 // keeps apart the two sides of a wall without thickness
	heightError = 0.15 // enough to lay a ramp over stairs
	maxCorners  = 3000
)

// findFloor makes the walkable part of a walkmesh from what a room draws. It
// traces the main floor on a grid, moves each point of the outline to where the
// floor truly ends, simplifies that, and triangulates.
func findFloor(ctx context.Context, s *solids) (*bwm.Mesh, error) {
	f, err := newHeightfield(ctx, s)
	if err != nil {
		return nil, err
	}
	kept := f.keepMainFloor()
	// Outlines that pass close to each other can cross once they are simplified.
	// The sides of the cells never do.
	for _, attempt := range []struct {
		tolerance, corners float64
		exact              bool
	}{{0.025, 1.5 * f.size, true}, {0.025, 0, true}, {0.01, 0, true}, {0.7 * f.size, 0, false}, {0.1 * f.size, 0, false}} {
		var outlines []mesh.Outline
		for _, traced := range f.trace(kept, attempt.exact) {
			if outline := simplified(traced, attempt.tolerance, attempt.corners); len(outline) >= 3 && math.Abs(outline.Area()) > 0.01 {
				outlines = append(outlines, outline)
			}
		}
		if triangles := f.triangulate(ctx, outlines, kept); triangles != nil {
			return bwm.New(triangles, slices.Repeat([]bwm.Material{bwm.Stone}, len(triangles))), nil
		}
	}
	return nil, errors.New("it has no walkmesh, and its floor is too small or too intricate to make one from")
}

// trace returns a point for each side of a cell that has no neighbour, in loops
// with the floor on their left.
func (f *heightfield) trace(kept []int, exact bool) (loops []mesh.Outline) {
	seen := make([][4]bool, len(f.cells))
	for _, start := range kept {
		for first := 0; start >= 0 && first < 4; first++ {
			var loop mesh.Outline
			for i, side := start, first; !seen[i][side] && (loop != nil || f.cells[i].neighbours[side] < 0); {
				if next := f.cells[i].neighbours[side]; next >= 0 {
					i, side = next, (side+3)%4
					continue
				}
				end := f.cells[i].at.Add(directions[side].Mul(0.4 * f.size))
				if exact {
					end = f.end(f.cells[i].at, directions[side])
				}
				seen[i][side], loop, side = true, append(loop, end), (side+1)%4
			}
			if loop != nil {
				loops = append(loops, loop)
			}
		}
	}
	return loops
}

// end returns where the floor ends in a direction from the middle of a cell.
func (f *heightfield) end(from, direction geom.Vec3) geom.Vec3 {
	end := from
	onFloor := func(distance float64) bool {
		at, standable, _ := f.below(from.Add(direction.Mul(distance)).Add(up.Mul(highestStep)), 2*highestStep)
		if standable {
			end = at
		}
		return standable
	}
	reach := bisect(0, f.size, onFloor)
	if hit, ok := f.wall(from, direction, reach+0.005); ok {
		foot, away := from.Add(direction.Mul(hit.Distance)), geom.Unit(geom.Flat(hit.Triangle.Normal())).Mul(wallMargin)
		if !hit.Front {
			away = away.Mul(-1)
		}
		if _, behind, _ := f.below(foot.Sub(away).Add(up.Mul(highestStep)), 2*highestStep); behind {
			return foot.Add(away)
		}
		return foot
	}
	if onFloor(f.size) { // the floor goes on, under or over itself
		return from.Add(direction.Mul(0.4 * f.size))
	}
	return end
}

// simplified leaves out the points that an outline can do without
// (Douglas-Peucker). It restores corners that fell between two points, if they
// lie within a distance of them.
func simplified(o mesh.Outline, tolerance, within float64) mesh.Outline {
	point := func(i int) geom.Vec3 { return o[i%len(o)] }
	furthest := func(from, to int) (worst int) {
		chord, most := geom.Segment{A: point(from), B: point(to)}, 1.0
		for i := from + 1; i < to; i++ {
			off := point(i).Sub(chord.Nearest(point(i)))
			if excess := max(geom.Flat(off).Len()/tolerance, math.Abs(off[2])/heightError); excess > most {
				worst, most = i, excess
			}
		}
		return worst
	}
	// The point that is furthest from any other is a true corner.
	first := 0
	for i, p := range o {
		if geom.Distance(p, o[0]) > geom.Distance(o[first], o[0]) {
			first = i
		}
	}
	kept := []int{first, first + len(o)}
	for i := 0; i < len(kept)-1; {
		if worst := furthest(kept[i], kept[i+1]); worst > 0 {
			kept = slices.Insert(kept, i+1, worst)
		} else if i > 0 && furthest(kept[i-1], kept[i+1]) == 0 { // a tie put it in the middle of a straight side
			kept = slices.Delete(kept, i, i+1)
		} else {
			i++
		}
	}
	// The ends of a side may lie round its corners already, so its line is taken from the points next to them.
	count := len(kept) - 1
	side := func(i int) (geom.Segment, bool) {
		from, to := kept[i%count], kept[i%count+1]
		return geom.Segment{A: point(from + 1), B: point(to - 1)}, to-from > 3
	}
	corner := func(i, next int) (geom.Vec3, bool) {
		before, long := side(i)
		after, alsoLong := side(next)
		a, b := geom.Side(after.A, after.B, before.A), geom.Side(after.A, after.B, before.B)
		p := before.At(a / (a - b))
		p[2] = point(kept[next%count])[2]
		return p, long && alsoLong && max(geom.Distance(p, point(kept[i%count+1])), geom.Distance(p, point(kept[next%count]))) < within
	}
	var outline mesh.Outline
	for i := count; i < 2*count; i++ {
		_, wasLong := side(i - 1)
		_, long := side(i)
		if p, ok := corner(i-1, i); ok {
			outline = append(outline, p)
		} else if p, ok := corner(i-1, i+1); ok && !long {
			outline = append(outline, p)
		} else if _, taken := corner(i-2+count, i); !taken || wasLong {
			outline = append(outline, point(kept[i%count]))
		}
	}
	return outline
}

// triangulate adds vertices inside the outlines until the triangles follow the
// floor's height. It returns nil for outlines that cross.
func (f *heightfield) triangulate(ctx context.Context, outlines []mesh.Outline, kept []int) (triangles []geom.Triangle) {
	const rounds = 10
	for range rounds {
		if len(slices.Concat(outlines...)) > maxCorners || ctx.Err() != nil {
			break
		}
		finer, err := mesh.Triangulate(outlines...)
		if err != nil {
			break
		}
		count := len(outlines)
		for _, t := range finer {
			if worst, ok := f.furthestFrom(t, kept); ok {
				outlines = append(outlines, mesh.Outline{worst})
			}
		}
		if triangles = finer; len(outlines) == count {
			break
		}
	}
	return triangles
}

// furthestFrom returns the place on the floor that a triangle misses by the most, if that is too much.
func (f *heightfield) furthestFrom(t geom.Triangle, kept []int) (worst geom.Vec3, found bool) {
	low, high := t.Box().Min.Sub(f.origin).Mul(1/f.size), t.Box().Max.Sub(f.origin).Mul(1/f.size)
	most := heightError
	for row := max(0, int(low[1])); row <= min(f.rows-1, int(high[1])); row++ {
		for column := max(0, int(low[0])); column <= min(f.columns-1, int(high[0])); column++ {
			i := kept[row*f.columns+column]
			if i < 0 || slices.Contains(f.cells[i].neighbours[:], -1) {
				continue
			}
			at := f.cells[i].at
			z, inside := t.HeightAt(at)
			// A vertex next to another would make a face too steep to walk on.
			if inside && math.Abs(z-at[2]) > most && !slices.ContainsFunc(t[:], func(p geom.Vec3) bool { return geom.Flat(p.Sub(at)).Len() < 3*f.size }) {
				worst, most, found = at, math.Abs(z-at[2]), true
			}
		}
	}
	return worst, found
}

// wallHeight returns about how high what is drawn beyond an edge of the floor reaches.
func (s *solids) wallHeight(edge geom.Segment) float64 {
	const step, highest = 0.5, 6
	height := step
	for ; height < highest; height += step {
		if _, ok := s.Cast(geom.Ray{Origin: edge.At(0.5).Add(up.Mul(height - 0.01)), Direction: mesh.Left(edge).Mul(-1)}, 0.6, scene.Filter{}); !ok {
			break
		}
	}
	return height
}
