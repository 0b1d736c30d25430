package blueprint

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/res"
)

// A LibrarySection is the blueprints of one kind in the project, the game or one of its modules.
type LibrarySection struct {
	// Module is empty for the project and the game, whose templates are plain names.
	Module string `json:"module"`
	// Title is the module's area as the player knows it, and Planet the part before its dash.
	Title      string    `json:"title"`
	Planet     string    `json:"planet"`
	Blueprints []Listing `json:"blueprints"`
}

// A Listing is a blueprint's ResRef, and the name that the player sees.
type Listing struct {
	ResRef string `json:"resref"`
	Name   string `json:"name"`
}

// Library lists the blueprints of a kind: those of own, the game's, and then each
// module's. It leaves out what cannot be read. The error is only ctx's.
func (f *Finder) Library(ctx context.Context, kind gamefile.Kind, own []res.Entry) ([]LibrarySection, error) {
	t, _ := kind.Type()
	var modules []string
	if f.game != nil {
		modules = append([]string{""}, f.game.ModuleNames()...)
	}
	sections, err := parallel.Map(ctx, modules, func(module string) (LibrarySection, error) {
		if module != "" {
			return f.moduleSection(res.Fold(module), kind), nil
		}
		var entries []res.Entry
		for _, id := range f.game.IDs(nil) {
			if id.Type == t {
				entry, _ := f.game.Find(id.Name, t)
				entries = append(entries, entry)
			}
		}
		return f.librarySection(LibrarySection{Title: "The game", Planet: "The game"}, kind, entries), nil
	})
	sections = append([]LibrarySection{f.librarySection(LibrarySection{Title: "This project", Planet: "This project"}, kind, own)}, sections...)
	return slices.DeleteFunc(sections, func(s LibrarySection) bool { return len(s.Blueprints) == 0 }), err
}

func (f *Finder) moduleSection(module string, kind gamefile.Kind) LibrarySection {
	own, err := f.module(module)
	if err != nil {
		return LibrarySection{}
	}
	s := LibrarySection{Module: module, Title: module}
	if area, err := gamefile.LoadHeader(own); err == nil {
		s.Title = cmp.Or(f.game.Localized(area.ARE.Name()), module)
	}
	s.Planet, _, _ = strings.Cut(s.Title, " - ")
	return f.librarySection(s, kind, own.Entries())
}

func (f *Finder) librarySection(s LibrarySection, kind gamefile.Kind, entries []res.Entry) LibrarySection {
	t, _ := kind.Type()
	for _, entry := range entries {
		if entry.Type != t {
			continue
		}
		if file, err := gamefile.Read(entry); err == nil {
			s.Blueprints = append(s.Blueprints, Listing{entry.Name, f.nameOf(kind, file)})
		}
	}
	slices.SortFunc(s.Blueprints, func(a, b Listing) int { return strings.Compare(a.ResRef, b.ResRef) })
	return s
}

func (f *Finder) nameOf(kind gamefile.Kind, file *gff.File) string {
	return strings.TrimSpace(f.game.Localized(file.Root.LocString(kind.NameLabel())) + " " + f.game.Localized(file.Root.LocString("LastName")))
}

// A TemplateSummary is what a template has before an object changes it.
type TemplateSummary struct {
	Name string `json:"name"`
	// Inventory has its items as an object would name them.
	Inventory []string `json:"inventory"`
	// Fields has its numbers and short texts, by label.
	Fields map[string]string `json:"fields"`
}

// Summarize describes a template, with its story or without.
func (f *Finder) Summarize(kind gamefile.Kind, template string, story bool) (TemplateSummary, error) {
	file, err := f.Read(kind, template)
	if err != nil {
		return TemplateSummary{}, err
	}
	source, _ := f.Source(template) // Read has opened it
	if !story {
		RemoveStory(file, source)
	}
	s := TemplateSummary{Name: f.nameOf(kind, file), Fields: map[string]string{}}
	for label, value := range gamefile.Diff(gff.New(file.Type), file) {
		switch value.(type) {
		case string, float64:
			s.Fields[label] = fmt.Sprint(value)
		}
	}
	module, _ := gamefile.SplitTemplate(template)
	for _, item := range file.Root.List("ItemList") {
		name := res.Fold(item.ResRef("InventoryRes"))
		if module != "" {
			own, _ := f.module(module)
			if _, ok := own.Find(name, res.UTI); ok {
				name = module + "/" + name
			}
		}
		s.Inventory = append(s.Inventory, name)
	}
	return s, nil
}
