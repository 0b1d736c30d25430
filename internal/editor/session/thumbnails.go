package session

import (
	"context"
	"image"
	"math"
	"strconv"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/render"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
)

// The sizes of thumbnails, in pixels.
const (
	choiceWidth, choiceHeight = 256, 192
	modulePlanSide            = 2048
)

// A Thumbnail is an image as a PNG. One from above has the part of the world that it covers.
type Thumbnail struct {
	PNG    []byte
	Covers geom.Box
}

// ModuleThumbnail returns a module of the game from above.
func (s *Session) ModuleThumbnail(ctx context.Context, module string) (Thumbnail, error) {
	l, _, err := s.otherLevel(ctx, module)
	if err != nil {
		return Thumbnail{}, err
	}
	shown, _, err := scene.Of(ctx, l, nil) // a module's source has the game behind it
	if err != nil {
		return Thumbnail{}, err
	}
	view := render.Fit(render.Extent(shown), modulePlanSide)
	drawn, err := render.NewPainter(nil, textureSide).Plan(ctx, shown, view)
	if err != nil {
		return Thumbnail{}, err
	}
	return Thumbnail{texture.PNG(drawn), view.Box()}, nil
}

// KitThumbnail returns an image of a kit's "door", "sky" or "texture", for a list of choices.
func (s *Session) KitThumbnail(ctx context.Context, kind, kitID, name string) (Thumbnail, error) {
	k, err := s.State().kit(kitID)
	if err != nil {
		return Thumbnail{}, err
	}
	draw := map[string]func(context.Context, *kit.Kit, string, *game.Installation) (*image.NRGBA, error){
		"door": drawDoor, "sky": drawSky, "texture": drawTexture,
	}[kind]
	if draw == nil {
		return Thumbnail{}, noImage(kind)
	}
	inst, _ := s.Game() // without it, what is left to the game shows grey
	drawn, err := draw(ctx, k, name, inst)
	if err != nil {
		return Thumbnail{}, err
	}
	return Thumbnail{PNG: texture.PNG(drawn)}, nil
}

func noImage(name string) error { return rpc.BadRequest.New(name, "there is no image of this") }

func painterFor(inst *game.Installation) *render.Painter {
	if inst == nil {
		return render.NewPainter(nil, choiceWidth)
	}
	return render.NewPainter(inst, choiceWidth)
}

func drawDoor(ctx context.Context, k *kit.Kit, index string, inst *game.Installation) (*image.NRGBA, error) {
	number, err := strconv.Atoi(index)
	if err != nil || k.Door(number) == nil {
		return nil, noImage(index)
	}
	l := &level.Level{Source: k, Doors: []level.Door{{Pose: geom.Pose{Facing: 90}, Type: kitparts.DoorType(k.Door(number))}}}
	shown, _, err := scene.Of(ctx, l, inst)
	if err != nil || len(shown.Instances[0].Shape.Meshes) == 0 {
		return nil, noImage(index)
	}
	return painterFor(inst).Perspective(ctx, shown, facing(shown.Instances[0].Box()))
}

func drawTexture(_ context.Context, k *kit.Kit, name string, _ *game.Installation) (*image.NRGBA, error) {
	found, ok := texture.Find(k, name)
	if !ok {
		return nil, noImage(name)
	}
	look, err := found.Look(choiceHeight)
	if err != nil {
		return nil, err
	}
	return look.Image.NRGBA(), nil
}

// kit returns a kit of the library, or a module that serves the map as one.
func (state State) kit(id string) (*kit.Kit, error) {
	for _, k := range state.Layout.UsedKits() {
		if k.ID == id {
			return k, nil
		}
	}
	return state.Layout.Kits.Kit(id)
}

// facing returns the camera that shows a box from the south.
func facing(box geom.Box) render.Camera {
	const fieldOfView = 30
	size := box.Max.Sub(box.Min)
	height := 1.1 * max(size[2], size[0]*choiceHeight/choiceWidth)
	distance := size[1]/2 + height/2/math.Tan(fieldOfView*math.Pi/360)
	return render.Camera{
		Eye: box.Center().Sub(geom.Vec3{0, distance}), Target: box.Center(),
		Width: choiceWidth, Height: choiceHeight, FieldOfView: fieldOfView, Brighten: true,
	}
}

// drawSky looks from the sky's middle to a little above the horizon.
func drawSky(ctx context.Context, k *kit.Kit, name string, inst *game.Installation) (*image.NRGBA, error) {
	sky, ok := k.Model(kit.Skyboxes, name)
	if !ok {
		return nil, noImage(name)
	}
	shape, err := scene.ShapeOf(kitparts.Model(sky))
	if err != nil {
		return nil, err
	}
	eye := shape.Box.Center()
	eye[2] = max(0, shape.Box.Min[2]) + 2 // as a person on the ground
	camera := render.Camera{Eye: eye, Target: eye.Add(geom.Vec3{0, 1, 0.25}), Width: choiceWidth, Height: choiceHeight, FieldOfView: 75}
	return painterFor(inst).Perspective(ctx, scene.New([]scene.Instance{{Kind: scene.Sky, Room: level.NoRoom, Shape: shape}}), camera)
}
