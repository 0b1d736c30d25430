package session

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A LibraryView is what the palette shows.
type LibraryView struct {
	Kits []KitView `json:"kits"`
}

// A KitView is one kit.
type KitView struct {
	ID         string          `json:"id"`
	Name       string          `json:"name"`
	Components []ComponentView `json:"components"`
	Doors      []DoorView      `json:"doors"`
	Skies      []string        `json:"skies"`
}

// A ComponentView is one card of the palette.
type ComponentView struct {
	edit.ComponentRef
	Name     string     `json:"name"`
	Shape    int        `json:"shape"`
	Size     [2]float64 `json:"size"`
	Doorways int        `json:"doorways"`
	// Fault says why the component cannot be placed.
	Fault string `json:"fault,omitzero"`
}

// A DoorView is one kind of door.
type DoorView struct {
	// Model is empty if neither the kit nor the game tells it.
	Model  string  `json:"model"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func (s *Session) libraryView(ctx context.Context, l *library) LibraryView {
	var view LibraryView
	doors := sync.OnceValues(func() (table game.ModelTable, _ res.Game) {
		if l.gameDir == "" {
			return table, 0
		}
		inst, err := game.Open(l.gameDir)
		if err != nil {
			return table, 0
		}
		table, _ = game.Doors(inst) // without it no row has a model
		return table, inst.Game
	})
	for _, k := range l.kits.Kits() {
		kitView := KitView{ID: k.ID, Name: k.Name}
		// The only error is ctx's, and then nobody wants the view.
		kitView.Components, _ = parallel.Map(ctx, k.Components, func(c *kit.Component) (ComponentView, error) {
			return s.componentView(c), nil
		})
		for _, door := range k.Doors {
			kitView.Doors = append(kitView.Doors, DoorView{doorModel(door, doors), door.Width, door.Height})
		}
		for _, sky := range k.Models(kit.Skyboxes) {
			kitView.Skies = append(kitView.Skies, sky.Name)
		}
		view.Kits = append(view.Kits, kitView)
	}
	return view
}

// doorModel looks a model up in the game where the kit, as the Toolset's do, names none.
func doorModel(door *kit.Door, doors func() (game.ModelTable, res.Game)) string {
	if door.Extra.Model != "" {
		return res.Fold(door.Extra.Model)
	}
	table, target := doors()
	data, _ := door.Blueprint(target) // then it does not decode
	blueprint, err := gamefile.DecodeUTD(data)
	if err != nil {
		return ""
	}
	model, _ := table.Model(blueprint.Row())
	return res.Fold(model)
}

// A TextureChoice is a texture of a kit.
type TextureChoice struct {
	Kit  string `json:"kit"`
	Name string `json:"name"`
}

// Textures lists the textures of all kits, each name once, beginning with the kit with this id.
func (s *Session) Textures(_ context.Context, first string) ([]TextureChoice, error) {
	state := s.State()
	kits := slices.Concat(state.Layout.UsedKits(), state.Layout.Kits.Kits())
	if k, err := state.kit(first); err == nil {
		kits = slices.Insert(kits, 0, k)
	}
	var choices []TextureChoice
	listed := map[string]bool{}
	for _, k := range kits {
		for _, file := range k.Files(kit.Textures) {
			name, extension, _ := strings.Cut(res.Fold(file.Name), ".")
			if t, _ := res.TypeOf(extension); texture.IsImage(t) && !listed[name] {
				choices, listed[name] = append(choices, TextureChoice{k.ID, name}), true
			}
		}
	}
	return choices, nil
}

func (s *Session) componentView(c *kit.Component) ComponentView {
	view := ComponentView{ComponentRef: edit.RefTo(c), Name: c.Name, Shape: s.shapes.id(c)}
	shape, err := shapeOf(c)
	if err != nil {
		view.Fault = err.Error()
		return view
	}
	view.Size, view.Doorways = shape.Box[1].Sub(shape.Box[0]).Vec2(), len(shape.Doorways)
	return view
}
