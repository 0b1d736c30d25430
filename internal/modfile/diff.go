package modfile

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/pair"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// content is what a copy of a module holds.
type content struct {
	files     map[string]string // as in a record
	documents Documents         // those that it still has, in the map's coordinates
}

// A differ works out the record of a copy from an earlier record of it.
type differ struct {
	before, after *record
	project       edits
}

// updated returns the record of a module that was r and now has this content:
// its edits are r's, with the differences. project lends its keys to entries
// that another copy has brought into it.
func (r *record) updated(now content, project edits) *record {
	after := *r
	after.Files, after.Keys, after.documents, after.edits = now.files, map[string][]string{}, maps.Clone(r.documents), edits{}
	maps.Copy(after.documents, now.documents)
	maps.Copy(after.edits, r.edits)
	// The Holocron Toolset saves every GIT with an empty list of items.
	if items := gamefile.Item.List(); len(after.documents[res.GIT].Root.List(items)) == 0 && len(r.documents[res.GIT].Root.List(items)) > 0 {
		after.documents[res.GIT] = after.documents[res.GIT].Clone()
		after.documents[res.GIT].Root.Set(items, r.documents[res.GIT].Root.List(items))
	}
	d := differ{r, &after, project}
	d.files()
	for _, t := range DocumentTypes {
		d.fields(t, t.String()+"/", r.documents[t].Root, after.documents[t].Root)
	}
	for _, l := range lists() {
		d.entries(l)
	}
	return &after
}

// editKey returns the key of the edit that a file of the module comes from, or would.
func (r *record) editKey(file string) string { return cmp.Or(r.Renamed[file], file) }

func (d differ) files() {
	for file, sum := range d.after.Files {
		if d.before.Files[file] == sum {
			continue
		}
		e := &Edit{Key: d.before.editKey(file), Action: PutFile, value: gff.String(sum)}
		if old := d.before.edits[e.Key]; old != nil {
			e.was = old.was
		} else if generated := d.before.Files[file]; generated != "" {
			e.was = gff.String(generated)
		}
		d.set(e)
	}
	for file, sum := range d.before.Files {
		switch key := d.before.editKey(file); {
		case d.after.Files[file] != "":
		case d.before.edits[key] != nil:
			delete(d.after.edits, key)
		default:
			d.set(&Edit{Key: key, Action: RemoveFile, was: gff.String(sum)})
		}
	}
}

// set stores an edit, or drops it if it gives what the map generated.
func (d differ) set(e *Edit) {
	if d.after.edits[e.Key] = e; e.was != nil && e.value != nil && gamefile.Alike(e.was, e.value) {
		delete(d.after.edits, e.Key)
	}
}

func (d differ) fields(document res.Type, prefix string, before, after *gff.Struct) {
	for _, field := range gamefile.ChangedFields(before, after) {
		key := prefix + url.PathEscape(field.Label)
		_, isList := listOf(document, field.Label)
		inner, isStruct := field.Value.(*gff.Struct)
		switch old := d.before.edits[key]; {
		case isList && strings.Count(prefix, "/") == 1:
		case old != nil:
			d.set(&Edit{Key: key, Action: SetField, value: field.Value, was: old.was})
		case isStruct && before.Struct(field.Label) != nil:
			d.fields(document, key+"/", before.Struct(field.Label), inner)
		default:
			d.set(&Edit{Key: key, Action: SetField, value: field.Value, was: before.Value(field.Label)})
		}
	}
}

func (d differ) entries(l list) {
	before, after := l.in(d.before.documents), l.in(d.after.documents)
	pairs, keys := l.match(before, after), make([]string, len(after))
	for i, j := range pairs.To {
		key := d.before.Keys[l.label][i]
		if j >= 0 {
			keys[j] = key
			d.change(l, key, before[i], after[j])
		} else if old := d.before.edits[l.prefix()+key]; old != nil && old.Action == AddEntry {
			delete(d.after.edits, old.Key)
		} else if l != roomList { // tools drop rooms that have no settings
			d.set(&Edit{Key: l.prefix() + key, Action: RemoveEntry, label: l.describe(before[i])})
		}
	}
	var added gff.List
	var indices []int
	for j, entry := range after {
		if !pairs.Taken[j] {
			added, indices = append(added, entry), append(indices, j)
		}
	}
	for i, key := range d.add(l, added) {
		keys[indices[i]] = key
	}
	d.after.Keys[l.label] = keys
}

func (d differ) change(l list, key string, before, after *gff.Struct) {
	changed := gamefile.ChangedFields(before, after)
	if len(changed) == 0 {
		return
	}
	e := &Edit{Key: l.prefix() + key, Action: ChangeEntry, label: l.describe(after)}
	value, was := new(gff.Struct), new(gff.Struct)
	if old := d.before.edits[e.Key]; old != nil && (old.Action == AddEntry || old.Action == ChangeEntry) {
		e.Action, value = old.Action, old.value.(*gff.Struct).Clone()
		if s, ok := old.was.(*gff.Struct); ok {
			was = s.Clone()
		}
	}
	for _, field := range changed {
		if generated := before.Value(field.Label); e.Action == ChangeEntry && generated != nil && value.Value(field.Label) == nil {
			was.Set(field.Label, generated)
		}
		value.Set(field.Label, field.Value)
		if generated := was.Value(field.Label); generated != nil && gamefile.AlikeField(field.Label, generated, field.Value) {
			value.Delete(field.Label)
			was.Delete(field.Label)
		}
	}
	if e.value = value; e.Action == ChangeEntry {
		e.was = was
	}
	d.set(e)
}

// add makes edits of new entries, and returns their keys. An entry that another
// copy has added under the same name is taken for the same one, so that nothing
// is doubled when people copy the module by hand.
func (d differ) add(l list, added gff.List) []string {
	keys := make([]string, len(added))
	if l == roomList {
		for i, entry := range added {
			keys[i] = roomKey(d.before.Area, l.name(entry))
			blank := gamefile.NewRoomEntry(res.K2, l.name(entry))
			d.change(l, keys[i], blank, entry)
		}
		return keys
	}
	var others gff.List
	var otherKeys []string
	for _, e := range d.project.sorted() {
		if key, ok := strings.CutPrefix(e.Key, l.prefix()); ok && e.Action == AddEntry && d.before.edits[e.Key] == nil {
			others, otherKeys = append(others, e.value.(*gff.Struct)), append(otherKeys, key)
		}
	}
	pairs := pair.New(len(added), len(others))
	pair.By(pairs, added, others, l.nameAndPlace)
	pair.By(pairs, added, others, l.name)
	for i, entry := range added {
		if j := pairs.To[i]; j >= 0 {
			keys[i] = otherKeys[j]
		} else {
			keys[i] = d.newKey(l, entry)
		}
		d.set(&Edit{Key: l.prefix() + keys[i], Action: AddEntry, value: entry, label: l.describe(entry)})
	}
	return keys
}

func (d differ) newKey(l list, entry *gff.Struct) string {
	for seed := l.nameAndPlace(entry); ; seed += "+" {
		key := "added " + text.Hash(seed, 8)
		if !slices.ContainsFunc([]edits{d.before.edits, d.after.edits, d.project}, func(set edits) bool { return set[l.prefix()+key] != nil }) {
			return key
		}
	}
}

// changedKeys returns, in order, the keys of the edits that differ between two sets.
func changedKeys(before, after edits) []string {
	var keys []string
	for key, e := range before {
		if !sameEdit(e, after[key]) {
			keys = append(keys, key)
		}
	}
	for key := range after {
		if before[key] == nil {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
