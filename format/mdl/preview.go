package mdl

import (
	"cmp"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// A Preview tells what a model will be, without the cost of making and decoding it.
type Preview struct {
	// Source has the model's game and shape, mirrored already if it is to be.
	Source *Model
	// Placement turns and moves Source into the model.
	Placement geom.Placement

	renamed map[renaming]string
}

// PreviewOf returns the preview of an MDL that [Model.Files] returned. It fails
// for any other data.
func PreviewOf(mdl res.Data) (Preview, bool) {
	e, ok := mdl.(*edit)
	if !ok {
		return Preview{}, false
	}
	return Preview{e.from, e.placement, e.renamed}, true
}

// Pictures returns those of Source under their new names.
func (p Preview) Pictures() []Picture {
	pictures := p.Source.Pictures()
	for i, picture := range pictures {
		pictures[i].Name = res.Fold(cmp.Or(p.renamed[renaming{picture.Name, false}], picture.Name))
	}
	return pictures
}

// References returns those of Source under their new names.
func (p Preview) References() []string {
	names := p.Source.References()
	for i, name := range names {
		names[i] = res.Fold(cmp.Or(p.renamed[renaming{name, true}], name))
	}
	return names
}
