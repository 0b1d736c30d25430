package session

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
)

// shapes gives each component a number by which the page asks for its outline
// and its thumbnail. A component never changes and no number is used twice, so
// what the page keeps under a number cannot go stale.
type shapes struct {
	mu         sync.Mutex
	last       int
	ids        map[*kit.Component]int
	components map[int]*kit.Component
}

// reset lets go of the components of kits that are no longer in use.
func (s *shapes) reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ids, s.components = map[*kit.Component]int{}, map[int]*kit.Component{}
}

func (s *shapes) id(c *kit.Component) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ids[c] == 0 {
		s.last++
		s.ids[c], s.components[s.last] = s.last, c
	}
	return s.ids[c]
}

func (s *shapes) component(id int) (*kit.Component, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c := s.components[id]; c != nil {
		return c, nil
	}
	return nil, rpc.BadRequest.New("", "there is no shape %d", id)
}

// A Shape is a component's floor in plan, in its own frame.
type Shape struct {
	// Outline is the loops of the floor's rim, each as x, y, x, y and so on.
	Outline  [][]float64   `json:"outline"`
	Box      Box           `json:"box"`
	Doorways []DoorwayView `json:"doorways"`
	// Middle is a point on the floor, for a label.
	Middle geom.Vec2 `json:"middle"`

	floor float64 // see [RoomView.Floor]
}

// Shapes returns the shapes with these numbers, and nil for one that is gone.
func (s *Session) Shapes(ctx context.Context, ids []int) ([]*Shape, error) {
	return parallel.Map(ctx, ids, func(id int) (shape *Shape, _ error) {
		if c, err := s.shapes.component(id); err == nil {
			shape, _ = shapeOf(c) // what cannot be read is among the problems
		}
		return shape, nil
	})
}

var shapeOf = kit.Derive(func(c *kit.Component) (*Shape, error) {
	mesh, err := c.Walkmesh()
	if err != nil {
		return nil, err
	}
	doorways, err := c.Doorways()
	if err != nil {
		return nil, err
	}
	shape := &Shape{Outline: outlineOf(mesh), Middle: rounded(middleOf(mesh)).Vec2(), floor: floorHeight(mesh)}
	if box := mesh.Box(); !box.IsEmpty() {
		shape.Box = boxView(box)
	}
	for hook, d := range doorways {
		if d.Hook == hook {
			shape.Doorways = append(shape.Doorways, doorwayView(hook, d.Position, d.Heading, d.Width()))
		}
	}
	return shape, nil
})

func outlineOf(mesh *bwm.Mesh) (outline [][]float64) {
	for _, loop := range mesh.Perimeter() {
		points := make([]float64, 0, 2*len(loop))
		for _, edge := range loop {
			p := rounded(mesh.Edge(edge).A)
			points = append(points, p[0], p[1])
		}
		outline = append(outline, points)
	}
	return outline
}

// middleOf returns a point of the floor at or near the middle of its box. It
// prefers a large face, since small ones lie along walls and in doorways.
func middleOf(mesh *bwm.Mesh) (nearest geom.Vec3) {
	middle, least := mesh.Box().Center(), math.Inf(1)
	for i := range mesh.Walkable {
		face := mesh.Triangle(i)
		if _, over := face.HeightAt(middle); over {
			return middle
		}
		if distance := geom.Flat(face.Center().Sub(middle)).Len() - 3*math.Sqrt(face.Area()); distance < least {
			nearest, least = face.Center(), distance
		}
	}
	return nearest
}

// floorHeight returns the median height of the walkable faces, weighted by area.
// A walkmesh's box would not do, since it holds walls and ceilings too.
func floorHeight(mesh *bwm.Mesh) float64 {
	faces, total := make([]geom.Triangle, mesh.Walkable), 0.0
	for i := range faces {
		faces[i] = mesh.Triangle(i)
		total += faces[i].Area()
	}
	height := func(t geom.Triangle) float64 { return t.Center()[2] }
	slices.SortFunc(faces, func(a, b geom.Triangle) int { return cmp.Compare(height(a), height(b)) })
	below := 0.0
	for _, face := range faces {
		if below += face.Area(); below >= total/2 {
			return height(face)
		}
	}
	return 0
}

func doorwayView(hook int, position geom.Vec3, heading, width float64) DoorwayView {
	return DoorwayView{Hook: hook, Position: rounded(position), Heading: geom.Round(heading, 2), Width: geom.Round(width, 2)}
}

// The sizes of a shape's thumbnail, in pixels.
const (
	textureSide      = 64
	pixelsAMetre     = 16
	leastThumbnail   = 192
	largestThumbnail = 640
)

// RoomThumbnail returns a shape from above, in its own frame.
func (s *Session) RoomThumbnail(ctx context.Context, id int) (Thumbnail, error) {
	s.pageIsUp()
	c, err := s.shapes.component(id)
	if err != nil {
		return Thumbnail{}, err
	}
	shape, err := shapeOf(c)
	if err != nil {
		return Thumbnail{}, err
	}
	s.mu.Lock()
	painter := s.library.painter
	s.mu.Unlock()
	size := shape.Box[1].Sub(shape.Box[0])
	side := min(max(int(max(size[0], size[1])*pixelsAMetre), leastThumbnail), largestThumbnail)
	g, _ := kitparts.Geometry(c) // its shape has been read
	thumbnail, view, err := painter.Thumbnail(ctx, g, side)
	if err != nil {
		return Thumbnail{}, err
	}
	return Thumbnail{texture.PNG(thumbnail), view.Box()}, nil
}
