package game

import (
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// Which returns every copy of a resource in look-up order, the winner first.
// module may be nil. The formats of a texture compete, so for an image
// the copies in all of them are listed.
func (inst *Installation) Which(id res.ID, module *Module) []res.Entry {
	id.Name = cut(id.Name)
	types := []res.Type{id.Type}
	if texture.IsImage(id.Type) {
		types = texture.Types
	}
	var copies []res.Entry
	for i, source := range inst.sources(module.mounted()) {
		for _, t := range types {
			entry, ok := source.Find(id.Name, t)
			if !ok {
				continue
			}
			if copies = append(copies, entry); i == 0 {
				copies = append(copies, inst.override().losers(entry.ID)...)
			}
		}
	}
	return copies
}

// IDs lists in order every resource that a look-up can find. module may be nil.
func (inst *Installation) IDs(module *Module) []res.ID {
	ids := slices.AppendSeq(inst.key.IDs(), maps.Keys(inst.override().files))
	for _, set := range slices.Concat(inst.patches, module.mounted(), inst.global, inst.packs) {
		for _, entry := range set.Entries() {
			ids = append(ids, entry.ID)
		}
	}
	slices.SortFunc(ids, res.ID.Compare)
	return slices.Compact(ids)
}
