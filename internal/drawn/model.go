package drawn

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/res"
)

// Component returns the room as a map holds it. kit has its textures.
func (s *Room) Component(kit string) (indoor.Embedded, error) {
	openings, err := s.openings()
	if err != nil {
		return indoor.Embedded{}, err
	}
	ground, err := mesh.Triangulate(s.outline)
	if err != nil {
		return indoor.Embedded{}, err
	}
	walkmesh, err := s.walkmesh(openings)
	if err != nil {
		return indoor.Embedded{}, err
	}
	name := fmt.Sprintf("room_%08x", crc32.ChecksumIEEE(fmt.Appendf(nil, "%v", *s.Drawing)))
	model, err := mdl.New(mdl.Spec{Name: name, Game: res.K1, Meshes: s.meshes(ground, openings), Collision: walkmesh})
	if err != nil {
		return indoor.Embedded{}, err
	}
	e := indoor.Embedded{
		ID: name, Name: s.title(), WOK: walkmesh.Encode(), MDL: model.MDL(), MDX: model.MDX(),
		Extra: indoor.EmbeddedExtra{Kits: []string{kit}, Generated: true, Drawing: s.Drawing},
	}
	for i, o := range openings {
		at := o.place.Position
		at[2] = s.FloorAt(at)
		e.Hooks = append(e.Hooks, indoor.EmbeddedHook{Position: at, Rotation: o.place.Rotation, Edge: mesh.FirstLink + i})
	}
	return e, nil
}

func (s *Room) title() string {
	kind, size := "Room", geom.BoxOf(s.outline...).Size()
	if s.hasSteps() {
		kind = "Stairs"
	} else if s.Rise != 0 {
		kind = "Ramp"
	}
	return fmt.Sprintf("%s, %.0f by %.0f m", kind, size[0], size[1])
}

func (s *Room) hasSteps() bool { return s.Rise != 0 && (s.Stairs || s.slope() > MaxRamp) }

func (s *Room) walkmesh(openings []opening) (*bwm.Mesh, error) {
	triangles, err := mesh.Triangulate(s.outline.Inset(s.margin))
	if err != nil {
		return nil, err
	}
	var floor mesh.Walkmesh
	add := func(corners ...geom.Vec3) {
		for _, part := range s.lifted(mesh.PolygonOf(corners...)) {
			floor.Add(s.style.Ground, part.Corners()...)
		}
	}
	for _, t := range triangles {
		add(t[:]...)
	}
	seams := make([]geom.Segment, len(openings))
	for i, o := range openings {
		frame, x := o.place.Frame(), o.Width/2
		seams[i] = geom.Segment{A: frame.Point(geom.Vec3{x, 0}), B: frame.Point(geom.Vec3{-x, 0})}
		add(frame.Point(geom.Vec3{-x, -s.margin}), frame.Point(geom.Vec3{x, -s.margin}), seams[i].A, seams[i].B)
	}
	walkmesh := floor.Mesh()
	mesh.Stitch(walkmesh)
	for i, seam := range seams {
		seam.A[2], seam.B[2] = s.FloorAt(seam.A), s.FloorAt(seam.B)
		mesh.Link(walkmesh, seam, 0.001, mesh.FirstLink+i)
	}
	mesh.Enclose(walkmesh, func(geom.Segment) float64 { return s.Height })
	return walkmesh, nil
}

func (s *Room) meshes(ground []geom.Triangle, openings []opening) []mdl.MeshSpec {
	var b mesh.Builder
	canvas := style.Canvas(func(material mesh.Material, polygon mesh.Polygon) {
		for _, part := range s.lifted(polygon) {
			b.Add(material, part)
		}
	})
	var thresholds []mesh.Volume
	for _, o := range openings {
		s.style.DrawFrame(canvas.Placed(o.place), o.Frame)
		s.style.DrawThreshold(canvas.Placed(o.place), o.Frame)
		x := o.Width / 2
		thresholds = append(thresholds, mesh.BoxVolume(geom.Box{Min: geom.Vec3{-x, -o.Depth, -1}, Max: geom.Vec3{x, 0.01, 1}}, o.place))
	}
	top := geom.Vec3{0, 0, s.Height}
	for _, t := range ground {
		s.style.Ceiling.Draw(canvas, t[0].Add(top), t[2].Add(top), t[1].Add(top))
		for _, part := range mesh.Subtract(mesh.PolygonOf(t[:]...), thresholds...) {
			if s.hasSteps() {
				s.drawSteps(b.Add, part)
			} else {
				s.style.Floor.Draw(canvas, part.Corners()...)
			}
		}
	}
	for wall := range s.outline {
		s.drawWall(canvas, wall, slices.DeleteFunc(slices.Clone(openings), func(o opening) bool { return o.wall != wall }))
	}
	for _, at := range s.lamps() {
		s.style.DrawLamp(canvas.Placed(geom.Placement{Position: at.Add(top)}))
	}
	return b.Meshes()
}

// drawWall draws one side of the outline with its ribs, less its openings.
func (s *Room) drawWall(canvas style.Canvas, wall int, openings []opening) {
	const ribSpacing = 4.0
	var holes []mesh.Volume
	for _, o := range openings {
		holes = append(holes, mesh.BoxVolume(o.Hole(), o.place))
	}
	holed := style.Canvas(func(material mesh.Material, polygon mesh.Polygon) {
		for _, part := range mesh.Subtract(polygon, holes...) {
			canvas(material, part)
		}
	})
	profile, edge := s.wall, s.outline.Edge(wall)
	if s.hasSteps() { // which dip below the slope that the wall stands on
		profile = profile.Between(-style.Footing, profile.Height())
	}
	profile.Sweep(holed, style.Post{Foot: edge.A, Inward: s.outline.Miter(wall)}, style.Post{Foot: edge.B, Inward: s.outline.Miter((wall + 1) % len(s.outline))}, 0)

	ends := []float64{0, edge.Length()}
	for _, o := range openings {
		ends = append(ends, o.along-o.Width/2, o.along+o.Width/2)
	}
	slices.Sort(ends)
	for i := 0; i < len(ends) && s.ribs; i += 2 {
		length := ends[i+1] - ends[i]
		for bays, n := math.Round(length/ribSpacing), 1.0; n < bays; n++ {
			at := edge.At((ends[i] + length*n/bays) / edge.Length())
			s.style.DrawRib(canvas.Placed(geom.Placement{Position: at, Rotation: geom.Heading(edge.Direction())}), s.wall)
		}
	}
}

// drawSteps draws a part of the floor as treads and risers, which the slope of
// the walkmesh passes through half way up.
func (s *Room) drawSteps(canvas style.Canvas, floor mesh.Polygon) {
	const riser = 0.18
	count := max(1, math.Round(math.Abs(s.Rise)/riser))
	z := 0.0
	tread := func(part mesh.Polygon) {
		corners := part.Corners()
		for i := range corners {
			corners[i][2] = z
		}
		s.style.Floor.Draw(canvas, corners...)
	}
	for i := 0.5; i < count; i++ {
		y, next := s.foot+(s.head-s.foot)*i/count, s.Rise*(i+0.5)/count
		rest, part := floor.Split(mesh.Plane{Normal: geom.Vec3{0, 1, 0}, Offset: y})
		tread(part)
		for k := range part {
			if a, b := part[k].Position, part[(k+1)%len(part)].Position; math.Abs(a[1]-y) < 1e-4 && math.Abs(b[1]-y) < 1e-4 {
				s.style.Trim.Draw(canvas, geom.Vec3{b[0], y, z}, geom.Vec3{a[0], y, z}, geom.Vec3{a[0], y, next}, geom.Vec3{b[0], y, next})
			}
		}
		floor, z = rest, next
	}
	tread(floor)
}

// lamps returns the places in plan of the lamps: a grid, where it keeps clear of the walls.
func (s *Room) lamps() (places []geom.Vec3) {
	const mostInARow = 8
	box, spacing := geom.BoxOf(s.outline...), max(5.5, 1.2*s.Height)
	width, length := s.style.LampSize()
	space := func(p geom.Vec3) float64 {
		if !s.outline.Contains(p) {
			return 0
		}
		return s.DistanceToWall(p)
	}
	cell := func(column, row, columns, rows float64) geom.Vec3 {
		return geom.RoundVec(box.Min.Add(geom.Vec3{box.Size()[0] * (column + 0.5) / columns, box.Size()[1] * (row + 0.5) / rows}), 2)
	}
	count := func(side float64) float64 { return max(1, min(mostInARow, math.Round(side/spacing))) }
	columns, rows := count(box.Size()[0]), count(box.Size()[1])
	for row := 0.0; row < rows; row++ {
		for column := 0.0; column < columns; column++ {
			best := cell(column, row, columns, rows)
			// In a part that the grid misses, take the roomiest place of the cell.
			for i, enough := 0, space(best) > max(width, length)/2+0.2; i < 25 && !enough; i++ {
				if p := cell(5*column+float64(i%5), 5*row+float64(i/5), 5*columns, 5*rows); space(p) > space(best) {
					best = p
				}
			}
			if space(best) > max(0.5, length/2) && !slices.ContainsFunc(places, func(p geom.Vec3) bool { return geom.Distance(p, best) < 3 }) {
				places = append(places, best)
			}
		}
	}
	return places
}
