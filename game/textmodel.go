package game

import (
	"cmp"

	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/res"
)

// compiled returns the MDL or the MDX of a model that lies in Override as text,
// so that all who read models need know only the binary form.
func (o *Override) compiled(id res.ID) (res.Entry, bool) {
	if id.Type != res.MDL && id.Type != res.MDX {
		return res.Entry{}, false
	}
	sourceID := res.ID{Name: id.Name, Type: res.MDL}
	file, ok := o.files[sourceID]
	if !ok {
		return res.Entry{}, false
	}
	source := o.entry(sourceID, file)
	// A file that cannot be read is for its reader to report.
	size, _ := source.Size()
	if start, _ := res.Part(source.Data, 0, min(size, 8192)).Bytes(); !mdl.IsText(start) {
		return res.Entry{}, false
	}
	return res.Entry{ID: id, Origin: source.Origin, Data: res.Computed(func() ([]byte, error) {
		text, err := source.Bytes()
		if err != nil {
			return nil, err
		}
		model, err := mdl.Compile(text, cmp.Or(o.game, res.K1))
		switch {
		case err != nil:
			return nil, err
		case id.Type == res.MDX:
			return model.MDX(), nil
		}
		return model.MDL(), nil
	})}, true
}
