package look

import (
	"cmp"
	"context"

	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
)

// An Edit is some changes to a look, which are made in the order of its fields.
type Edit struct {
	Reset bool `json:"reset,omitzero"`
	// Like is a kit to take textures from; see [Restyle].
	Like string `json:"like,omitzero"`
	// Textures are as for [Look.WithTextures].
	Textures map[string]string `json:"textures,omitempty"`
	NoTint   bool              `json:"noTint,omitzero"`
	Tint     *gamefile.Color   `json:"tint,omitzero"`
	Show     []string          `json:"show,omitempty"`
	Hide     []string          `json:"hide,omitempty"`
	// OpenFloor holds for the meshes of Hide.
	OpenFloor bool  `json:"openFloor,omitzero"`
	AddFloor  *bool `json:"addFloor,omitzero"`
}

// Apply returns the look of some rooms after the edit.
func (e Edit) Apply(ctx context.Context, l Look, kits *kit.Library, rooms []*kit.Component) (Look, error) {
	if e.Reset {
		l = Look{Unknown: l.Unknown}
	}
	if e.Like != "" {
		like, err := kits.Kit(e.Like)
		if err != nil {
			return l, err
		}
		textures, err := Restyle(ctx, rooms, like)
		if err != nil {
			return l, err
		}
		l = l.WithTextures(textures)
	}
	if l = l.WithTextures(e.Textures); e.NoTint {
		l.Tint = nil
	}
	for _, mesh := range e.Show {
		l = l.withShown(mesh)
	}
	for _, mesh := range e.Hide {
		l = l.withShown(mesh)
		if l.Hide = append(l.Hide, mesh); e.OpenFloor {
			l.OpenFloor = append(l.OpenFloor, mesh)
		}
	}
	l.Tint, l.AddFloor = cmp.Or(e.Tint, l.Tint), *cmp.Or(e.AddFloor, &l.AddFloor)
	return l, nil
}
