package blueprint

import (
	"bytes"
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/ncs"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// renamable are the types that only blueprints, dialogues and scripts name, so
// that they can go under another name. Tables, models and the folders of speech
// fix the names of the rest.
var renamable = []res.Type{res.NCS, res.DLG, res.UTC, res.UTD, res.UTE, res.UTI, res.UTM, res.UTP, res.UTS, res.UTT, res.UTW}

// namedByScripts are the types that a script's string may stand for.
var namedByScripts = []res.Type{res.NCS, res.DLG, res.UTC, res.UTI, res.UTM, res.UTP, res.UTW, res.WAV}

// A resource is a file with what it names. One that is damaged names nothing.
type resource struct {
	res.Entry
	content []byte
	file    *gff.File    // of a blueprint or a dialogue
	strings []ncs.String // of a script, other than tags
	// names are the resources that it may need. Most of a script's do not exist.
	names []res.ID
}

// readResource reads an entry. source has the items that a creature wears.
func (f *Finder) readResource(entry res.Entry, source res.Source) (*resource, error) {
	r := &resource{Entry: entry}
	if !slices.Contains(renamable, entry.Type) && entry.Type != res.MDL {
		return r, nil
	}
	var err error
	if r.content, err = entry.Bytes(); err != nil {
		return nil, gamefile.Damaged.Wrap(entry.Origin+"/"+entry.String(), err)
	}
	switch entry.Type {
	case res.NCS:
		r.strings, _ = ncs.Strings(r.content)
		r.strings = slices.DeleteFunc(r.strings, func(s ncs.String) bool {
			return s.IsTag || s.Text == "" || len(s.Text) > res.MaxNameLength || len(s.Text) != len(res.Fold(s.Text))
		})
		for _, s := range r.strings {
			r.names = append(r.names, ids(s.Text, namedByScripts...)...)
		}
	case res.MDL:
		r.names = modelFiles(entry.Name, r.content)
	default:
		if r.file, err = gff.Decode(r.content); err != nil {
			return r, nil //nolint:nilerr // it goes in as it is, and check reports it
		}
		for _, reference := range gamefile.References(r.file) {
			if r.names = append(r.names, reference.ID); reference.Type == res.WAV {
				r.names = append(r.names, res.NewID(reference.Name, res.LIP))
			}
		}
		r.names = append(r.names, f.Appearance(r.file, source).files()...)
	}
	return r, nil
}

func ids(name string, types ...res.Type) []res.ID {
	all := make([]res.ID, len(types))
	for i, t := range types {
		all[i] = res.NewID(name, t)
	}
	return all
}

var textureTypes = []res.Type{res.TPC, res.TGA, res.DDS, res.TXI}

func (a Appearance) files() []res.ID {
	return slices.Concat(ids(a.Model, res.MDL), ids(a.Head, res.MDL), ids(a.Texture, textureTypes...))
}

// modelFiles returns the files that may go with an MDL.
func modelFiles(name string, content []byte) []res.ID {
	files := slices.Concat(ids(name, res.MDX, res.PWK), ids(name+"0", res.DWK), ids(name+"1", res.DWK), ids(name+"2", res.DWK))
	model, err := mdl.Inspect(content)
	if err != nil {
		return files
	}
	for _, texture := range model.Textures() {
		files = append(files, ids(texture.Name, textureTypes...)...)
	}
	for _, other := range append(model.References(), model.Supermodel) {
		files = append(files, res.NewID(other, res.MDL))
	}
	return files
}

// renamed returns the resource's content with new names in place of old ones, its
// own among them, or false if it has none of those. newName gives "" for a name
// that stays. A new name is as long as the old, so a script's jumps stay right.
func (r *resource) renamed(newName func(res.ID) string) (res.Data, bool) {
	if newName(r.ID) == "" && !slices.ContainsFunc(r.names, func(id res.ID) bool { return newName(id) != "" }) {
		return r.Data, false
	}
	if r.file == nil {
		content := bytes.Clone(r.content)
		for _, s := range r.strings {
			for _, id := range ids(s.Text, namedByScripts...) {
				copy(content[s.Offset:], newName(id))
			}
		}
		return res.Memory(content), true
	}
	file := r.file.Clone()
	for _, reference := range gamefile.References(file) {
		if name := newName(reference.ID); name != "" {
			reference.Rename(name)
		}
	}
	if kind, ok := gamefile.KindOf(r.Type); ok && newName(r.ID) != "" {
		file.Root.Set(kind.TemplateLabel(), gff.ResRef(newName(r.ID)))
	}
	return res.Memory(file.Encode()), true
}
