package modfile

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/checksum"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// An applier applies a project's edits to one generated module.
type applier struct {
	project   *Project
	generated *res.Set
	names     renamer
	out       *Module
	findings  diag.List
}

// Apply returns a generated module with the project's edits, and leaves that
// one as it is. Where the map and an edit differ, the edit wins.
func (p *Project) Apply(generated *Module) (*Module, diag.List, error) {
	if len(p.edits) == 0 {
		return generated, nil, generated.checkSize()
	}
	out := *generated
	out.Documents, out.Keys, out.edits, out.renamed = Documents{}, map[*gff.Struct]string{}, maps.Clone(p.edits), map[string]string{}
	for t, document := range generated.Documents {
		out.Documents[t] = document.Clone()
	}
	for _, l := range lists() {
		for i, key := range l.keys(l.in(generated.Documents), generated.Area, generated.Keys) {
			out.Keys[l.in(out.Documents)[i]] = key
		}
	}
	a := &applier{project: p, generated: generated.Resources(), out: &out}
	a.names = newRenamer(p, generated, a.generated)
	if err := a.files(generated.Files); err != nil {
		return nil, a.findings, err
	}
	out.Documents.move(out.Shift.Mul(-1))
	for _, t := range DocumentTypes {
		a.fields(t)
	}
	for _, l := range lists() {
		a.entries(l)
	}
	out.Documents.move(out.Shift)
	return &out, a.findings, out.checkSize()
}

func (a *applier) files(generated []res.Entry) error {
	own := new(res.Set)
	removed := map[res.ID]*Edit{}
	for _, e := range a.project.edits.sorted() {
		id, ok := e.File()
		if !ok {
			continue
		}
		target := a.names.file(id)
		if target != id {
			a.out.renamed[fileKey(target)] = e.Key
		}
		if e.Action == RemoveFile {
			removed[target] = e
		} else if err := a.put(own, e, id, target); err != nil {
			return err
		}
	}
	a.out.Files = nil
	for _, file := range generated {
		_, replaced := own.Find(file.Name, sameSlot(file.Type)...)
		e := removed[file.ID]
		switch {
		case replaced:
			a.keepTXI(own, file)
		case e != nil && a.isRequired(file.ID):
			a.restore(e, file.ID)
			fallthrough
		case e == nil:
			a.out.Files = append(a.out.Files, file)
		}
	}
	a.out.Files = append(a.out.Files, own.Entries()...)
	return nil
}

// sameSlot returns the types of which the game reads only one under a name.
func sameSlot(t res.Type) []res.Type {
	if texture.IsImage(t) {
		return texture.Types
	}
	return []res.Type{t}
}

func (a *applier) put(own *res.Set, e *Edit, id, target res.ID) error {
	file := res.Entry{ID: target, Data: e.data, Origin: a.project.Dir}
	generated, replaces := a.generated.Find(target.Name, sameSlot(target.Type)...)
	if isDocument(a.out.Area, target) {
		document, err := gamefile.Read(moved(file, a.out.Area, a.out.Shift))
		if err != nil {
			return badProject.Wrap(a.project.describe(e), err)
		}
		a.out.Documents[target.Type] = document
		a.findings.Add(editWins.New(a.project.describe(e), "it takes the place of the whole generated %s, which no longer follows the map", target).
			WithRemedy("Delete it from the project, and make your changes in the built module instead."))
		return nil
	}
	if replaces {
		file.Data = a.names.content(e, id, target)
	}
	if !own.Add(moved(file, a.out.Area, a.out.Shift)) {
		a.findings.Add(skippedFile.New(a.project.describe(e), "the project has another file for %s", target))
	}
	if was, edited := e.was.(gff.String); edited && !replaces && a.names.hasAreaPrefix(id.Name) {
		a.findings.Add(editWins.New(id.String(), "it stays as it was edited, though the map no longer needs it").
			WithRemedy("Delete it from the module or from %s, unless something of yours uses it.", cmp.Or(a.project.Dir, "the project")))
	} else if edited && replaces && generated.ID == id {
		now, err := checksum.Of(generated.Data)
		if err != nil {
			return err
		}
		if now.String() != string(was) {
			a.findings.Add(editWins.New(id.String(), "it stays as it was edited, though the map now calls for another").
				WithRemedy("Bring it up to date, or delete it from the module or from %s to get the generated one.", cmp.Or(a.project.Dir, "the project")))
		}
	}
	return nil
}

// keepTXI saves the text inside a generated TPC whose image the project replaces.
func (a *applier) keepTXI(own *res.Set, replaced res.Entry) {
	if _, isTPC := own.Find(replaced.Name, res.TPC); replaced.Type != res.TPC || isTPC {
		return
	}
	if _, separate := a.generated.Find(replaced.Name, res.TXI); separate {
		return
	}
	if info, err := texture.FromImage(replaced).Info(); err == nil && len(info.TXI) > 0 {
		own.Add(res.Entry{ID: res.NewID(replaced.Name, res.TXI), Data: res.Memory(info.TXI)})
	}
}

// isRequired reports whether the module cannot do without a generated file.
func (a *applier) isRequired(id res.ID) bool {
	if _, isBlueprint := gamefile.KindOf(id.Type); isBlueprint || texture.IsImage(id.Type) {
		return strings.HasPrefix(id.Name, a.out.Area+"_")
	}
	return slices.Contains([]res.Type{res.LYT, res.MDL, res.MDX, res.WOK}, id.Type)
}

// restore forgets the removal of a file, so that it is reported once.
func (a *applier) restore(e *Edit, id res.ID) {
	delete(a.out.edits, e.Key)
	a.findings.Add(restored.New(id.String(), "it had been deleted from the module, which cannot do without it"))
}

func (a *applier) overridden(document res.Type, e *Edit) {
	a.findings.Add(editWins.New(DocumentID(a.out.Area, document).String(), "%s stays as it was edited, though the map now has it otherwise", e))
}

func (a *applier) fields(document res.Type) {
	for _, e := range a.project.edits.sorted() {
		path, ok := strings.CutPrefix(e.Key, document.String()+"/")
		if !ok || e.Action != SetField {
			continue
		}
		s, labels := a.out.Documents[document].Root, strings.Split(path, "/")
		for i, escaped := range labels {
			label, _ := url.PathUnescape(escaped) // the key was made by escaping it
			if i == len(labels)-1 {
				if a.set(s, label, e.value, e.was) {
					a.overridden(document, e)
				}
			} else if s.Struct(label) == nil {
				s.Set(label, new(gff.Struct))
			}
			s = s.Struct(label)
		}
	}
}

// set sets a field, and reports whether the map has changed it too.
func (a *applier) set(s *gff.Struct, label string, value, was gff.Value) (overrides bool) {
	value, generated := a.names.value(value), s.Value(label)
	s.Set(label, value)
	return was != nil && generated != nil && !gamefile.AlikeField(label, a.names.value(was), generated) && !gamefile.AlikeField(label, generated, value)
}

func (a *applier) entries(l list) {
	entries := slices.Clone(l.in(a.out.Documents))
	byKey := map[string]*gff.Struct{}
	for i, key := range l.keys(entries, a.out.Area, a.out.Keys) {
		byKey[key] = entries[i]
	}
	edited := false
	for _, e := range a.project.edits.sorted() {
		key, ok := strings.CutPrefix(e.Key, l.prefix())
		if !ok || e.Action == SetField {
			continue
		}
		entry := byKey[key]
		if entry == nil && l == roomList {
			if entry = a.newRoom(key); entry != nil {
				entries = append(entries, entry)
			}
		}
		switch edited = true; {
		case e.Action == AddEntry:
			entry = a.names.value(e.value).(*gff.Struct)
			entries, a.out.Keys[entry] = append(entries, entry), key
		case e.Action == RemoveEntry:
			entries = slices.DeleteFunc(entries, func(s *gff.Struct) bool { return s == entry })
		case entry == nil:
			a.findings.Add(unusedEdit.New(e.String(), "it was changed with another tool, and the map no longer has it"))
		default:
			a.change(l, entry, e)
		}
	}
	if !edited {
		return
	}
	document := a.out.Documents[l.document]
	if document.Root.Set(l.label, entries); l == roomList {
		gamefile.ARE{File: document}.FitRooms(a.out.Target, a.out.Rows)
	}
}

func (a *applier) change(l list, entry *gff.Struct, e *Edit) {
	was, _ := e.was.(*gff.Struct)
	overrides := false
	for _, field := range e.value.(*gff.Struct).Fields {
		if field.Label != l.kind.TemplateLabel() || !a.isDeletedBlueprint(l.kind, field.Value) {
			overrides = a.set(entry, field.Label, field.Value, was.Value(field.Label)) || overrides
		}
	}
	if overrides {
		a.overridden(l.document, e)
	}
}

// isDeletedBlueprint reports whether value names a blueprint that a build once
// made, and that is now neither generated nor in the project.
func (a *applier) isDeletedBlueprint(kind gamefile.Kind, value gff.Value) bool {
	name, _ := a.names.value(value).(gff.ResRef)
	t, _ := kind.Type()
	id := res.NewID(string(name), t)
	return a.names.looksGenerated(id.Name) && !slices.ContainsFunc(a.out.Files, func(file res.Entry) bool { return file.ID == id })
}

// newRoom returns an ARE entry for the LYT row with this key, or nil.
func (a *applier) newRoom(key string) *gff.Struct {
	for _, row := range a.out.Rows {
		if roomKey(a.out.Area, row.Name) == key {
			return gamefile.NewRoomEntry(a.out.Target, row.Name)
		}
	}
	return nil
}
