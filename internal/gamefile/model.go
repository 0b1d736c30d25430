package gamefile

import (
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

// ReadWalkmesh returns the WOK with this name, or nil if there is none. Its error
// is a finding of the kind [Damaged].
func ReadWalkmesh(src res.Source, name string) (*bwm.Mesh, error) {
	return read(src, name, res.WOK, bwm.Decode)
}

// ReadModel returns the model with this name. Its error is a finding of the
// kind [Absent] or [Damaged].
func ReadModel(src res.Source, name string) (*mdl.Model, error) {
	var files [2][]byte
	for i, t := range [2]res.Type{res.MDL, res.MDX} {
		entry, ok := src.Find(name, t)
		if !ok {
			return nil, Absent.New(res.NewID(name, t).String(), "this model file was not found")
		}
		var err error
		if files[i], err = entry.Bytes(); err != nil {
			return nil, Damaged.Wrap(entry.String(), err)
		}
	}
	model, err := mdl.Decode(files[0], files[1])
	if err != nil {
		return nil, Damaged.Wrap(res.NewID(name, res.MDL).String(), err)
	}
	return model, nil
}
