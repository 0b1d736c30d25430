package blueprint

import (
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// A borrower copies resources out of the game's modules, with all that they name.
// A resource keeps its name unless a different one has it.
type borrower struct {
	*Finder
	files *res.Set
	// reserved are the project's files that the map uses under their own names.
	// Any other file of the project is taken for an edited copy of a borrowed one.
	reserved map[res.ID]bool
	sources  map[string]*sourceModule
	findings diag.List
}

// A sourceModule is a module that is borrowed from.
type sourceModule struct {
	name string
	own  res.Source
	// resources has those that were sought, with nil for one that is absent.
	resources map[res.ID]*resource
	// newNames holds for all types alike, since a script's string does not say its type.
	newNames map[string]string
	borrowed map[res.ID]string // under which name
}

func (m *sourceModule) newName(id res.ID) string {
	if m.resources[id] == nil || !slices.Contains(renamable, id.Type) {
		return ""
	}
	return m.newNames[id.Name]
}

func (m *sourceModule) owns(id res.ID) bool {
	_, ok := m.own.Find(id.Name, id.Type)
	return ok
}

// reserve keeps borrowed resources off a project file's name, and off those of the files that it names.
func (b *borrower) reserve(id res.ID) {
	entry, ok := b.project.Find(id.Name, id.Type)
	if !ok || b.reserved[id] {
		return
	}
	b.reserved[id] = true
	if r, err := b.readResource(entry, b.shared); err == nil { // or else writing it fails
		for _, named := range r.names {
			b.reserve(named)
		}
	}
}

// borrow brings a resource of a module, and returns the name that it goes under.
// Of one that the module leaves to the game, it brings what the module adds.
func (b *borrower) borrow(module string, id res.ID) (string, error) {
	if module != "" && module == b.within {
		return id.Name, nil
	}
	m, err := b.source(module)
	if err != nil {
		return "", err
	}
	if name, done := m.borrowed[id]; done {
		return name, nil
	}
	needed, err := b.closure(m, id)
	if err != nil {
		return "", err
	}
	// A new name changes the resources that use it, which may then clash in turn.
	for again := true; again; {
		again = false
		for _, r := range needed {
			if slices.Contains(renamable, r.Type) && m.newName(r.ID) == "" && b.clashes(m, r) {
				m.newNames[r.Name], again = b.freeName(m, r.Name), true
			}
		}
	}
	for _, r := range needed {
		b.store(m, r)
	}
	if m.borrowed[id] = m.newName(id); m.borrowed[id] == "" {
		m.borrowed[id] = id.Name
	}
	return m.borrowed[id], nil
}

func (b *borrower) source(module string) (*sourceModule, error) {
	if b.sources[module] == nil {
		own, err := b.module(module)
		if err != nil {
			return nil, err
		}
		b.sources[module] = &sourceModule{module, own, map[res.ID]*resource{}, map[string]string{}, map[res.ID]string{}}
	}
	return b.sources[module], nil
}

// closure returns a resource and all that it names in turn, breadth first. Of the
// game's own files it reads only blueprints and dialogues: its scripts serve all modules.
func (b *borrower) closure(m *sourceModule, root res.ID) ([]*resource, error) {
	var needed []*resource
	seen := map[res.ID]bool{root: true}
	for queue := []res.ID{root}; len(queue) > 0; queue = queue[1:] {
		id := queue[0]
		r, sought := m.resources[id]
		if !sought {
			entry, ok := m.own.Find(id.Name, id.Type)
			if !ok && id.Type != res.NCS && slices.Contains(renamable, id.Type) {
				entry, ok = b.game.Find(id.Name, id.Type)
			}
			if ok {
				var err error
				if r, err = b.readResource(entry, res.Chain{m.own, b.game}); err != nil {
					return nil, err
				}
			}
			m.resources[id] = r
		}
		if r == nil {
			continue
		}
		needed = append(needed, r)
		for _, named := range r.names {
			if !seen[named] {
				seen[named], queue = true, append(queue, named)
			}
		}
	}
	return needed, nil
}

// clashes reports whether a different resource has r's name. The game's count: one
// in Override would beat r, and r would hide any other from the map's own objects.
func (b *borrower) clashes(m *sourceModule, r *resource) bool {
	data, changed := r.renamed(m.newName)
	if !m.owns(r.ID) {
		return changed
	}
	holders := []res.Source{b.files, b.game}
	if b.reserved[r.ID] {
		holders = append(holders, b.project)
	}
	return slices.ContainsFunc(holders, func(holder res.Source) bool {
		other, held := holder.Find(r.Name, r.Type)
		return held && !res.SameBytes(other, data)
	})
}

// freeName returns an unused name as long as name, whose end is a hash.
func (b *borrower) freeName(m *sourceModule, name string) string {
	digits := min(len(name), 4)
	// The project is left out: it may hold an edited copy under the very name.
	taken := res.Chain{b.files, b.game, m.own}
	for try := 0; ; try++ {
		free := name[:len(name)-digits] + text.Hash(fmt.Sprint(m.name, "/", name, " ", try), digits)
		if _, isTaken := taken.Find(free, renamable...); !isTaken || try > maxTries {
			return free
		}
	}
}

// maxTries ends the search for a name of one letter, should all be taken.
const maxTries = 1000

func (b *borrower) store(m *sourceModule, r *resource) {
	entry := r.Entry
	entry.Data, _ = r.renamed(m.newName)
	if name := m.newName(r.ID); name != "" {
		entry.Name = name
		b.files.Put(entry)
	} else if m.owns(r.ID) && !b.files.Add(entry) && !slices.Contains(renamable, r.Type) {
		if first, _ := b.files.Find(r.Name, r.Type); first.Origin != r.Origin && !res.SameBytes(first, r) {
			b.findings.Add(fixedNameClash.New(r.String(), "%s and %s have different files of this name", first.Origin, r.Origin))
		}
	}
}

// borrowNamed borrows the resource that a name of the form MODULE/NAME stands for.
func (b *borrower) borrowNamed(name string, t res.Type) (string, error) {
	module, plain := gamefile.SplitTemplate(name)
	if _, err := b.Find(name, t); err != nil && (module == "" || module != b.within) {
		return "", err
	}
	return b.borrow(module, res.NewID(plain, t))
}
