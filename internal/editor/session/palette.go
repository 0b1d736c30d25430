package session

import (
	"context"

	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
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
	Model  string  `json:"model"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func (s *Session) libraryView(ctx context.Context, l *library) LibraryView {
	var view LibraryView
	for _, k := range l.kits.Kits() {
		kitView := KitView{ID: k.ID, Name: k.Name}
		// The only error is ctx's, and then nobody wants the view.
		kitView.Components, _ = parallel.Map(ctx, k.Components, func(c *kit.Component) (ComponentView, error) {
			return s.componentView(c), nil
		})
		for _, door := range k.Doors {
			kitView.Doors = append(kitView.Doors, DoorView{door.Extra.Model, door.Width, door.Height})
		}
		for _, sky := range k.Models(kit.Skyboxes) {
			kitView.Skies = append(kitView.Skies, sky.Name)
		}
		view.Kits = append(view.Kits, kitView)
	}
	return view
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
