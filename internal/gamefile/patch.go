package gamefile

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/res"
)

// Fields are changes to a GFF struct, as JSON values by label. A label may be a
// path, such as "ClassList/0/ClassLevel". A field gets the type that the engine
// reads, or else the one that it has; {"dword": 5} gives the type outright. nil
// removes a field, and the label "#id" is the struct's id.
type Fields map[string]any

const (
	idLabel  = "#id"
	maxLabel = 16
)

// Apply changes a file. It goes on past a field that cannot be set. subject is for findings.
func (f Fields) Apply(locale tlk.Locale, subject string, file *gff.File) diag.List {
	p := patcher{locale: locale, subject: subject}
	p.apply(f, file.Root, forms()[file.Type], "")
	return p.findings
}

// Apply changes an entry of a GIT, as [Fields.Apply] does a file.
func (o Object) Apply(locale tlk.Locale, subject string, f Fields) diag.List {
	p := patcher{locale: locale, subject: subject}
	p.apply(f, o.Struct, o.Kind.form(), "")
	return p.findings
}

// Diff returns the fields that turn base into file.
func Diff(base, file *gff.File) Fields { return diff(base.Root, file.Root, forms()[base.Type]) }

// Diff returns the fields that turn base into o.
func (o Object) Diff(base Object) Fields { return diff(base.Struct, o.Struct, o.Kind.form()) }

// InEntry reports whether the engine reads the field with this label, or path,
// from the GIT entry of such an object, and not from its blueprint.
func (k Kind) InEntry(label string) bool {
	label, _, _ = strings.Cut(label, "/")
	return !k.ReadsBlueprint() || k.form().want(label) != nil && k.blueprintForm().want(label) == nil
}

type patcher struct {
	locale   tlk.Locale
	subject  string
	findings diag.List
}

func (p *patcher) apply(fields Fields, s *gff.Struct, f *form, prefix string) {
	// A list sorts before the paths into it.
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		if err := p.set(s, f, path, fields[path], prefix+path); err != nil {
			p.findings.Add(BadField.New(p.subject, "its field %s cannot be set: %v", prefix+path, err))
		}
	}
}

func (p *patcher) set(s *gff.Struct, f *form, path string, value any, fullPath string) error {
	label, rest, isPath := strings.Cut(path, "/")
	switch {
	case isPath:
		inner := s.Struct(label)
		if list, isList := s.Value(label).(gff.List); isList {
			var number string
			number, rest, _ = strings.Cut(rest, "/")
			i, err := strconv.Atoi(number)
			if err != nil || i < 0 || i >= len(list) {
				return fmt.Errorf("%s has no entry %q: it has %d, counted from 0", label, number, len(list))
			}
			inner = list[i]
		}
		if inner == nil {
			return fmt.Errorf("there is no list or struct %s", label)
		}
		return p.set(inner, f.innerOf(label), rest, value, fullPath)
	case label == idLabel:
		id, err := whole[gff.Dword](value, 0, math.MaxUint32)
		s.ID = uint32(id)
		return err
	case label == "" || len(label) > maxLabel && f.like(s, label) == nil:
		return fmt.Errorf("a label has 1 to %d characters", maxLabel)
	case value == nil:
		s.Delete(label)
		return nil
	}
	like := f.like(s, label)
	if typed, inner, ok := unwrap(value); ok {
		like, value = typed, inner
	}
	if like == nil {
		p.findings.Add(BadField.New(p.subject, "it has no field %s", fullPath).
			WithRemedy(`Correct the label, whose letter case counts. To add a field, give its type: {"byte": 1}.`).Suggest(label, f.labels(s)))
		return nil
	}
	field, err := p.convert(value, like, s.Struct(label), f.innerOf(label), fullPath)
	if err == nil {
		s.Set(label, field)
	}
	return err
}

// convert returns a JSON value as a field of the same type as like. A struct starts as old.
func (p *patcher) convert(value any, like gff.Value, old *gff.Struct, f *form, path string) (gff.Value, error) {
	fill := func(s *gff.Struct, value any, path string) error {
		fields, ok := value.(map[string]any)
		if !ok {
			return errExpected("fields in { }", value)
		}
		p.apply(fields, s, f, path+"/")
		return nil
	}
	switch like.(type) {
	case *gff.Struct:
		if old == nil {
			old = f.new(res.K1)
		}
		return old, fill(old, value, path)
	case gff.List:
		entries, ok := value.([]any)
		if !ok {
			return nil, errExpected("a list in [ ]", value)
		}
		list := make(gff.List, len(entries))
		for i, entry := range entries {
			list[i] = f.newEntry(i)
			if err := fill(list[i], entry, fmt.Sprint(path, "/", i)); err != nil {
				return nil, err
			}
		}
		return list, nil
	case gff.LocString:
		if text, ok := value.(string); ok {
			localized, findings := LocalizeText(p.locale, p.subject, text)
			p.findings.Add(findings...)
			return localized, nil
		}
	}
	return fromJSON(value, like)
}

func diff(base, s *gff.Struct, f *form) Fields {
	fields := Fields{}
	if s.ID != base.ID {
		fields[idLabel] = float64(s.ID)
	}
	for _, field := range base.Fields {
		if s.Value(field.Label) == nil {
			fields[field.Label] = nil
		}
	}
	for _, field := range s.Fields {
		label, inner := field.Label, f.innerOf(field.Label)
		was, value := base.Value(label), s.Value(label) // of two with one label, the engine reads the first
		if name, ok := value.(gff.ResRef); gff.Equal(was, value) || ok && gff.Equal(was, resRef(string(name))) {
			continue
		}
		list, isList := value.(gff.List)
		if old, wasList := was.(gff.List); isList && wasList && len(old) == len(list) {
			for i := range list {
				for path, change := range diff(old[i], list[i], inner) {
					fields[fmt.Sprint(label, "/", i, "/", path)] = change
				}
			}
			continue
		}
		var plain any
		switch value := value.(type) {
		case gff.List:
			entries := make([]any, len(value))
			for i, entry := range value {
				entries[i] = map[string]any(diff(inner.newEntry(i), entry, inner))
			}
			plain = entries
		case *gff.Struct:
			old := base.Struct(label)
			if old == nil {
				old = inner.new(res.K1)
			}
			plain = map[string]any(diff(old, value, inner))
		default:
			plain = toJSON(value)
		}
		like := f.like(base, label)
		if _, _, looksTyped := unwrap(plain); looksTyped || like == nil || gff.TypeName(like) != gff.TypeName(value) {
			plain = map[string]any{gff.TypeName(value): plain}
		}
		fields[label] = plain
	}
	return fields
}

// Texts returns every text among the values, at any depth and in no order.
func (f Fields) Texts() []string { return appendTexts(nil, map[string]any(f)) }

func appendTexts(texts []string, value any) []string {
	switch value := value.(type) {
	case string:
		texts = append(texts, value)
	case []any:
		for _, inner := range value {
			texts = appendTexts(texts, inner)
		}
	case map[string]any:
		for _, inner := range value {
			texts = appendTexts(texts, inner)
		}
	}
	return texts
}

// With returns a copy that also sets one more field.
func (f Fields) With(label string, value any) Fields {
	more := Fields{}
	maps.Copy(more, f)
	more[label] = value
	return more
}
