package session

import (
	"context"
	"sync"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
)

// shapes gives each component a number by which the page asks for its outline
// and its picture. A component never changes and no number is used twice, so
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
	shape := &Shape{}
	if box := mesh.Box(); !box.IsEmpty() {
		shape.Box = boxView(box)
	}
	for _, loop := range mesh.Perimeter() {
		points := make([]float64, 0, 2*len(loop))
		for _, edge := range loop {
			p := rounded(mesh.Edge(edge).A)
			points = append(points, p[0], p[1])
		}
		shape.Outline = append(shape.Outline, points)
	}
	for hook, d := range doorways {
		if d.Hook == hook {
			shape.Doorways = append(shape.Doorways, doorwayView(hook, d.Position, d.Heading, d.Width()))
		}
	}
	return shape, nil
})

func doorwayView(hook int, position geom.Vec3, heading, width float64) DoorwayView {
	return DoorwayView{Hook: hook, Position: rounded(position), Heading: geom.Round(heading, 2), Width: geom.Round(width, 2)}
}

// The sizes of a shape's picture, in pixels.
const (
	textureSide    = 64
	pixelsAMetre   = 16
	leastPicture   = 192
	largestPicture = 640
)

// Picture returns a shape from above as a PNG, and the part of its frame that
// the picture covers.
func (s *Session) Picture(ctx context.Context, id int) ([]byte, geom.Box, error) {
	s.pageIsUp()
	c, err := s.shapes.component(id)
	if err != nil {
		return nil, geom.Box{}, err
	}
	shape, err := shapeOf(c)
	if err != nil {
		return nil, geom.Box{}, err
	}
	s.mu.Lock()
	painter := s.library.painter
	s.mu.Unlock()
	size := shape.Box[1].Sub(shape.Box[0])
	side := min(max(int(max(size[0], size[1])*pixelsAMetre), leastPicture), largestPicture)
	g, _ := kitparts.Geometry(c) // its shape has been read
	picture, view, err := painter.Thumbnail(ctx, g, side)
	if err != nil {
		return nil, geom.Box{}, err
	}
	return texture.PNG(picture), view.Box(), nil
}
