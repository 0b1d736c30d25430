package rooms

import (
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

// Droid returns a creature's model, with an eye that is amber if it is armed.
func Droid(game res.Game, name string, armed bool) (*mdl.Model, error) {
	b := &builder{spec: mdl.Spec{Name: name, Game: game, Class: mdl.ClassCharacter}}
	eye := blueLamp
	for _, x := range []float64{-0.17, 0.17} {
		b.box(steel, x-0.09, -0.12, 0, x+0.09, 0.2, 0.1)
		b.box(trim, x-0.06, -0.07, 0.1, x+0.06, 0.07, 0.85)
		b.box(trim, 2.1*x-0.05, -0.06, 0.8, 2.1*x+0.05, 0.06, 1.4)
	}
	if armed {
		eye = amberLamp
		b.box(hazard, 0.3, 0, 0.85, 0.42, 0.55, 0.97)
	}
	b.box(steel, -0.29, -0.16, 0.85, 0.29, 0.16, 1.45)
	b.box(steel, -0.14, -0.13, 1.5, 0.14, 0.13, 1.75)
	b.sheet(eye, -0.1, 0.1, 0.135, 1.6, 1.67)
	b.addMeshes("")
	return mdl.New(b.spec)
}
