package render

import (
	"context"
	"image"
	"image/color"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// A View is the part of the world that a plan shows, with +X right and +Y up.
type View struct {
	Center        geom.Vec2 // the point in the middle of the image
	Scale         float64   // pixels a metre
	Width, Height int       // pixels
}

// Fit returns the largest view of box that has no side longer than maxSide pixels.
func Fit(box geom.Box, maxSide int) View {
	if box.IsEmpty() {
		box = geom.BoxOf(geom.Vec3{})
	}
	size := box.Size()
	scale := float64(maxSide) / max(size[0], size[1], 1)
	side := func(metres float64) int { return max(1, min(maxSide, int(math.Ceil(metres*scale)))) }
	return View{box.Center().Vec2(), scale, side(size[0]), side(size[1])}
}

// Pixel returns where p is drawn, from the top left corner of the image.
func (v View) Pixel(p geom.Vec3) geom.Vec2 {
	return geom.Vec2{float64(v.Width)/2 + (p[0]-v.Center[0])*v.Scale, float64(v.Height)/2 - (p[1]-v.Center[1])*v.Scale}
}

// Box returns the part of the world that the image covers, at height 0.
func (v View) Box() geom.Box {
	half := geom.Vec3{float64(v.Width), float64(v.Height), 0}.Mul(0.5 / v.Scale)
	return geom.Box{Min: v.Center.Vec3(0).Sub(half), Max: v.Center.Vec3(0).Add(half)}
}

// wallReach is how far beyond its floor a room is still of interest. Some go on
// for hundreds of metres, as landscape.
const wallReach = 3

// Extent returns the box that a plan of the scene should show: the floors and
// the walls around them.
func Extent(s *scene.Scene) geom.Box {
	extent := geom.BoxOf()
	for i := range s.Instances {
		in := &s.Instances[i]
		if in.Kind != scene.Room {
			continue
		}
		box := in.Box()
		if hasFloor(in) {
			floor := in.Walkmesh.Box()
			limit := floor.Grown(wallReach)
			if len(in.Shape.Meshes) > 0 {
				floor.Add(clamped(box.Min, limit))
				floor.Add(clamped(box.Max, limit))
			}
			box = floor
		}
		extent.Join(box)
	}
	return extent
}

func clamped(p geom.Vec3, box geom.Box) geom.Vec3 {
	for k := range p {
		p[k] = max(box.Min[k], min(box.Max[k], p[k]))
	}
	return p
}

func hasFloor(in *scene.Instance) bool { return in.Walkmesh != nil && in.Walkmesh.Walkable > 0 }

// cutHeight is how far above its highest floor a room is cut open: above most
// furniture, and below the lintels of doors.
const cutHeight = 1.9

// CutOf returns the height in the world above which an instance is cut away. It
// is infinite for one that stays whole.
func CutOf(in *scene.Instance) float64 {
	switch {
	case hasFloor(in):
		top := math.Inf(-1)
		for _, face := range in.Walkmesh.Faces[:in.Walkmesh.Walkable] {
			for _, v := range face.Vertices {
				top = maxFloat(top, in.Walkmesh.Vertices[v][2])
			}
		}
		return top + cutHeight
	case in.Kind == scene.Door:
		return in.Placement.Position[2] + cutHeight
	case in.Kind == scene.Piece:
		return max(in.Placement.Position[2], in.Box().Min[2]) + cutHeight
	}
	return math.Inf(1)
}

// Plan draws the scene from straight above on a transparent ground, without sky
// and scenery. Rooms are cut open at head height, and the cut is outlined. The
// light is raised, since most of the game's rooms are dark.
func (p *Painter) Plan(ctx context.Context, s *scene.Scene, view View) (*image.NRGBA, error) {
	return p.planJob(s, view).paint(ctx, view.Width, view.Height)
}

// PlanOn draws a [Painter.Plan] on a part of an image, from a corner on. That part
// must be of one opaque colour.
func (p *Painter) PlanOn(ctx context.Context, s *scene.Scene, view View, ground *image.RGBA, corner image.Point) error {
	j := p.planJob(s, view)
	j.background, j.filled = color.NRGBA(ground.RGBAAt(corner.X, corner.Y)), true
	return j.paintOn(ctx, &image.NRGBA{Pix: ground.Pix[ground.PixOffset(corner.X, corner.Y):], Stride: ground.Stride, Rect: image.Rect(0, 0, view.Width, view.Height)})
}

func (p *Painter) planJob(s *scene.Scene, view View) *job {
	scale, origin := samples*view.Scale, view.Pixel(geom.Vec3{}).Mul(samples)
	j := &job{Painter: p, plan: true, brighten: true, projection: projection{{scale, 0, 0, origin[0]}, {0, -scale, 0, origin[1]}, {0, 0, 0, 1}}}
	for i := range s.Instances {
		if in := &s.Instances[i]; in.Kind != scene.Sky && in.Kind != scene.Scenery {
			j.add(in, CutOf(in))
		}
	}
	return j
}

// Thumbnail returns the [Painter.Plan] of a geometry, with no side longer than
// maxSide pixels, and its view in its own frame. One whose model
// cannot be read shows its bare floor.
func (p *Painter) Thumbnail(ctx context.Context, g *level.Geometry, maxSide int) (*image.NRGBA, View, error) {
	shape, _ := scene.ShapeOf(g.Model)
	s := scene.New([]scene.Instance{{Name: g.Model.Name, Kind: scene.Room, Shape: shape, Walkmesh: g.Floor}})
	view := Fit(Extent(s).Grown(0.25), maxSide)
	img, err := p.Plan(ctx, s, view)
	return img, view, err
}

// The flat colours of a plan.
var (
	bareFloor   = surface{plain: rgba(84, 90, 100, 255), blend: texture.Opaque}
	wallOutline = surface{plain: rgba(214, 220, 228, 255), blend: texture.Opaque}
	doorOutline = surface{plain: rgba(255, 176, 64, 255), blend: texture.Opaque}
)

// outlineWidth counts samples.
const outlineWidth = 2.2

// addFlat draws a level triangle in one colour, whichever way it is wound.
func (t *tile) addFlat(a, b, c geom.Vec3, height float64, s *surface) {
	var tri triangle
	if !tri.setUp(&[3]geom.Vec3{a, b, c}, t.clip) && !tri.setUp(&[3]geom.Vec3{a, c, b}, t.clip) {
		return
	}
	tri.nearness = plane{0, 0, height}
	if t.depthTest(&tri) {
		t.faces = append(t.faces, face{surface: s, exact: true})
	}
}

// addBareFloor puts the walkmesh under all else, where it shows only if a model is absent.
func (t *tile) addBareFloor(walkmesh *bwm.Mesh) {
	for i := range walkmesh.Walkable {
		floor := walkmesh.Triangle(i)
		t.addFlat(t.projection.project(floor[0]), t.projection.project(floor[1]), t.projection.project(floor[2]), -2*geom.Reach, &bareFloor)
	}
}

// addOutline draws the line along which the cut goes through a triangle.
func (t *tile) addOutline(it *item, corners *[3]geom.Vec3, heights geom.Vec3) {
	ends := make([]geom.Vec3, 0, 2)
	for k := range 3 {
		if next := (k + 1) % 3; (heights[k] > it.cut) != (heights[next] > it.cut) {
			ends = append(ends, geom.Lerp(corners[k], corners[next], (it.cut-heights[k])/(heights[next]-heights[k])))
		}
	}
	if len(ends) == 0 {
		return
	}
	s, height := &wallOutline, it.frame.Origin[2]+it.cut
	if it.Kind == scene.Door {
		s, height = &doorOutline, height+0.01
	}
	along := geom.Unit(geom.Flat(ends[1].Sub(ends[0]))).Mul(outlineWidth / 2)
	aside, a, b := geom.Vec3{-along[1], along[0], 0}, ends[0].Sub(along.Mul(0.5)), ends[1].Add(along.Mul(0.5))
	t.addFlat(a.Sub(aside), a.Add(aside), b.Add(aside), height, s)
	t.addFlat(a.Sub(aside), b.Add(aside), b.Sub(aside), height, s)
}
