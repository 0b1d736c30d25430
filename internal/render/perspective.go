package render

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/scene"
)

// A Camera says what an image in perspective shows.
type Camera struct {
	Eye, Target   geom.Vec3
	Width, Height int
	// FieldOfView is the angle from the top of the image to the bottom. Zero means 55.
	FieldOfView float64
	// Background shows where nothing is drawn. A loud colour gives holes away.
	Background color.NRGBA
	// Brighten raises the light as in a plan.
	Brighten bool
	// CutAway opens the rooms as in a plan, and leaves out sky and scenery.
	CutAway bool
}

// Perspective draws the scene as a camera sees it. As in the game, the backs of
// faces are not drawn.
func (p *Painter) Perspective(ctx context.Context, s *scene.Scene, camera Camera) (*image.NRGBA, error) {
	if camera.Eye == camera.Target || !geom.InReach(camera.Eye) || !geom.InReach(camera.Target) {
		return nil, errors.New("a camera needs an eye and a target at two different places")
	}
	j := &job{Painter: p, projection: camera.projection(), brighten: camera.Brighten, background: camera.Background}
	for i := range s.Instances {
		switch in := &s.Instances[i]; {
		case !camera.CutAway:
			j.add(in, math.Inf(1))
		case in.Kind != scene.Sky && in.Kind != scene.Scenery:
			j.add(in, CutOf(in))
		}
	}
	return j.paint(ctx, camera.Width, camera.Height)
}

func (c Camera) projection() (l projection) {
	ahead := geom.Unit(c.Target.Sub(c.Eye))
	right := cmp.Or(geom.Unit(ahead.Cross(geom.Vec3{0, 0, 1})), geom.Vec3{1, 0, 0})
	middleX, middleY := samples*float64(c.Width)/2, samples*float64(c.Height)/2
	focus := middleY / math.Tan(mgl64.DegToRad(cmp.Or(c.FieldOfView, 55))/2)
	for k, row := range []geom.Vec3{
		right.Mul(focus).Add(ahead.Mul(middleX)),
		ahead.Cross(right).Mul(focus).Add(ahead.Mul(middleY)),
		ahead,
	} {
		l[k] = row.Vec4(-row.Dot(c.Eye))
	}
	return l
}
