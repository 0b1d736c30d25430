package rules

import (
	"context"
	"maps"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// A blueprintCheck follows the names in an area's files.
type blueprintCheck struct {
	*module
	findings diag.List
	tables   map[gamefile.Kind]game.ModelTable
	followed map[res.ID]bool
	missing  map[string][]string // file names, by what they are
}

// checkBlueprints finds the blueprints, their models, and the scripts,
// dialogues and items that are named but absent.
func checkBlueprints(_ context.Context, m *module) diag.List {
	c := &blueprintCheck{module: m, tables: map[gamefile.Kind]game.ModelTable{}, followed: map[res.ID]bool{}, missing: map[string][]string{}}
	c.followNames(m.IFO.File)
	c.followNames(m.ARE.File)
	seen := map[res.ID]bool{}
	for _, o := range m.GIT.All() {
		// A waypoint's entry holds all that the game reads.
		if id, ok := o.Template(); ok && !seen[id] && o.Kind != gamefile.Waypoint {
			seen[id] = true
			c.follow(o, id)
		}
	}
	for _, noun := range slices.Sorted(maps.Keys(c.missing)) {
		names := slices.Compact(slices.Sorted(slices.Values(c.missing[noun])))
		c.findings.Add(m.absent(missingResource.New(m.Mounted.Name, "%s named but not found: %s", diag.Plural(len(names), noun), diag.Some(names))))
	}
	return c.findings
}

func (c *blueprintCheck) follow(o gamefile.Object, id res.ID) {
	entry, ok := c.find(id.Name, id.Type)
	switch {
	case !ok && !c.isSurelyMissing(id.Name):
		c.missing["blueprint"] = append(c.missing["blueprint"], id.String())
		return
	case !ok:
		c.findings.Add(near(o, missingResource.New(id.String(), "this blueprint was not found, so the %s will not be there", o.Kind)))
		return
	}
	file, err := gamefile.Read(entry)
	if err != nil {
		c.findings.Add(near(o, diag.From(err)))
		return
	}
	c.findings.Add(checkTypes(id.String(), file)...)
	c.followNames(file)
	switch o.Kind {
	case gamefile.Door:
		c.followRow(o, id, gamefile.UTD{File: file}.Row(), game.Doors)
	case gamefile.Placeable:
		c.followRow(o, id, gamefile.UTP{File: file}.Row(), game.Placeables)
	}
}

// followRow finds the model that a row of one of the game's tables names.
func (c *blueprintCheck) followRow(o gamefile.Object, id res.ID, row int, read func(res.Source) (game.ModelTable, error)) {
	if c.Installation == nil {
		return
	}
	table, seen := c.tables[o.Kind]
	if !seen {
		var err error
		if table, err = read(c.Installation); err != nil {
			c.findings.Add(warning(diag.From(err)))
		}
		c.tables[o.Kind] = table
	}
	model, ok := table.Model(row)
	if _, found := c.find(model, res.MDL); table == nil || found {
		return
	}
	if ok {
		c.findings.Add(near(o, missingResource.New(id.String(), "its model %s was not found, so the %s cannot be seen", model, o.Kind)))
	} else {
		c.findings.Add(near(o, missingResource.New(id.String(), "the game's table of %ss has no model in row %d", o.Kind, row)))
	}
}

// nouns has the types of resource that must be found. Speech and most sounds lie
// in folders of their own, outside the look-up order.
var nouns = map[res.Type]string{res.NCS: "script", res.DLG: "dialogue", res.UTI: "item", res.UTC: "creature", res.MDL: "model"}

// followNames looks for all that a file names, and for what those name in turn.
// The game's own files are taken on trust.
func (c *blueprintCheck) followNames(file *gff.File) {
	for _, reference := range gamefile.References(file) {
		id, noun := reference.ID, nouns[reference.Type]
		if noun == "" || c.followed[id] {
			continue
		}
		c.followed[id] = true
		entry, ok := c.find(id.Name, id.Type)
		if !ok {
			c.missing[noun] = append(c.missing[noun], id.String())
		} else if id.Type != res.NCS && id.Type != res.MDL && c.owns(entry) {
			if named, err := gamefile.Read(entry); err != nil {
				c.findings.Add(warning(diag.From(err)))
			} else {
				c.followNames(named)
			}
		}
	}
}
