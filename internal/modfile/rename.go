package modfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A moduleName is the names that a map has been built under.
type moduleName struct{ module, area string }

// A renamer keeps edits tied to generated resources when the map's id, and with
// it their ResRefs, have changed.
type renamer struct {
	project   *Project
	now       moduleName
	target    res.Game
	generated *res.Set
	resRefs   map[string]bool // of the generated files
}

func newRenamer(p *Project, m *Module, generated *res.Set) renamer {
	r := renamer{p, moduleName{m.Name, m.Area}, m.Target, generated, map[string]bool{}}
	for _, file := range m.Files {
		r.resRefs[file.Name] = true
	}
	return r
}

// successors returns what a ResRef of an earlier build could be called now.
func (r renamer) successors(name string) (names []string) {
	for _, old := range r.project.names {
		if suffix, ok := strings.CutPrefix(name, old.area); ok && (suffix == "" || suffix[0] == '_') {
			names = append(names, r.now.area+suffix)
		} else if name == gamefile.MinimapName(old.area) {
			names = append(names, gamefile.MinimapName(r.now.area))
		} else if name == gamefile.LoadScreenName(old.module) {
			names = append(names, gamefile.LoadScreenName(r.now.module))
		}
	}
	return names
}

// file returns the name that a file of the project has in the module.
func (r renamer) file(id res.ID) res.ID {
	types := sameSlot(id.Type)
	if id.Type == res.TXI {
		types = append(types, sameSlot(res.TGA)...)
	}
	for _, name := range r.successors(id.Name) {
		_, generated := r.generated.Find(name, types...)
		if renamed := res.NewID(name, id.Type); (generated || name == gamefile.LoadScreenName(r.now.module)) && r.project.edits[fileKey(renamed)] == nil {
			return renamed
		}
	}
	return id
}

// resRef returns what a generated resource of an earlier build is called now.
// Any other name stays.
func (r renamer) resRef(name string) string {
	folded := res.Fold(name)
	for _, successor := range r.successors(folded) {
		// The area's own name is as likely that of a person's script or dialogue.
		if successor != folded && successor != r.now.area && r.resRefs[successor] {
			return successor
		}
	}
	return name
}

// hasAreaPrefix reports whether a ResRef starts with a name that the area has had.
func (r renamer) hasAreaPrefix(name string) bool {
	return strings.HasPrefix(name, r.now.area+"_") || len(r.successors(name)) > 0
}

var generatedSuffix = regexp.MustCompile(`^_[a-z][0-9a-z]{4}$`)

// looksGenerated reports whether a ResRef is like those that a build makes from a hash.
func (r renamer) looksGenerated(name string) bool {
	return slices.ContainsFunc(append(r.successors(name), name), func(name string) bool {
		suffix, ok := strings.CutPrefix(name, r.now.area)
		return ok && generatedSuffix.MatchString(suffix)
	})
}

// value returns a copy of a field's value with its ResRefs renamed.
func (r renamer) value(value gff.Value) gff.Value {
	switch value := value.(type) {
	case gff.ResRef:
		return gff.ResRef(r.resRef(string(value)))
	case *gff.Struct:
		s := &gff.Struct{ID: value.ID}
		for _, field := range value.Fields {
			s.Fields = append(s.Fields, gff.Field{Label: field.Label, Value: r.value(field.Value)})
		}
		return s
	}
	return gff.Clone(value)
}

var word = regexp.MustCompile(`\w+`)

// content returns an edited version of a generated file, fit for the module's
// id and target. What cannot be read goes in as it is, for the check to report.
func (r renamer) content(e *Edit, id, target res.ID) res.Data {
	_, isBlueprint := gamefile.KindOf(id.Type)
	isText := id.Type == res.LYT || id.Type == res.VIS || id.Type == res.TXI
	if id.Type != res.MDL && (id == target || !isText && !isBlueprint) {
		return e.data
	}
	data, err := res.Entry{ID: id, Data: e.data}.Bytes()
	switch {
	case err != nil:
	case isText:
		return res.Memory(word.ReplaceAllFunc(data, func(name []byte) []byte { return []byte(r.resRef(string(name))) }))
	case isBlueprint:
		if file, err := gff.Decode(data); err == nil {
			file.Root = r.value(file.Root).(*gff.Struct)
			return res.Memory(file.Encode())
		}
	default:
		if model, ok := r.model(data, id, target); ok {
			return model
		}
	}
	return e.data
}

// model renames and converts an MDL, which leaves its MDX as it is.
func (r renamer) model(data []byte, id, target res.ID) (res.Data, bool) {
	vertices, ok := r.project.Find(id.Name, res.MDX)
	if !ok {
		vertices, ok = r.generated.Find(target.Name, res.MDX)
	}
	if !ok {
		return nil, false
	}
	mdx, err := vertices.Bytes()
	if err != nil {
		return nil, false
	}
	model, err := mdl.Decode(data, mdx)
	if err != nil || id == target && model.Game == r.target {
		return nil, false
	}
	changed, _, err := model.Files(mdl.Changes{Name: target.Name, Game: r.target, Textures: r.resRef, References: r.resRef})
	return changed, err == nil
}
