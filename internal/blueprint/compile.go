package blueprint

import (
	"cmp"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

// Placed is an object in the world, of a kind that a GIT lists.
type Placed struct {
	object.Object
	// ResRef names the object's own blueprint, should it need one. Objects with one
	// ResRef must have the same settings, and share the blueprint.
	ResRef string
	// Base is the blueprint of an object that has no template, or nil for a new one.
	Base *gff.File
	// Subject and Target are for findings.
	Subject string
	Target  diag.Target
}

// A Patch is fields to set in a file that is no blueprint: the IFO or the ARE.
type Patch struct {
	File   *gff.File
	Fields gamefile.Fields
	Key    string // of the map's setting
}

// A Result is what a module needs for its objects.
type Result struct {
	// Entries has each object's entry of the GIT. That of one that is left out has no struct.
	Entries []gamefile.Object
	// Files are the blueprints that were made, and all that was borrowed.
	Files    *res.Set
	Findings diag.List
}

// A compiler makes the files of one module's objects.
type compiler struct {
	borrower
	Target res.Game
	placed []Placed
	// made are the objects' own blueprints, in order, and byName the same.
	made   []made
	byName map[res.ID]*gff.File
}

type made struct {
	*Placed
	file *gff.File
}

// Compile returns the GIT entries of objects and the files that they need, and
// applies the patches.
func (f *Finder) Compile(target res.Game, objects []Placed, patches ...Patch) Result {
	c := &compiler{Target: target, placed: objects, byName: map[res.ID]*gff.File{}}
	c.borrower = borrower{Finder: f, files: new(res.Set), reserved: map[res.ID]bool{}, sources: map[string]*sourceModule{}}
	c.reserveNamed(patches)

	entries := make([]gamefile.Object, len(objects))
	for i := range objects {
		entries[i] = c.entry(&objects[i])
	}
	for _, patch := range patches {
		onMap := &Placed{Subject: "the map's " + patch.Key, Target: diag.Target{Kind: diag.MapTarget}}
		c.report(onMap, patch.Key, patch.Fields.Apply(c.game.Locale(), onMap.Subject, patch.File)...)
		c.borrowReferences(patch.File, onMap, patch.Key)
	}
	// Keys come last, since one may be an item that something borrowed carries.
	for _, m := range c.made {
		if m.Has("key") && m.Fields["KeyName"] == nil {
			tag, err := c.keyTag(m.Key)
			if m.file.Root.Set("KeyName", tag); err != nil {
				c.fail(m.Placed, "key", err)
			}
		}
		t, _ := m.Kind.Type()
		c.files.Put(res.Entry{ID: res.NewID(m.ResRef, t), Data: res.Memory(m.file.Encode())})
	}
	return Result{entries, c.files, c.findings}
}

func (c *compiler) reserveNamed(patches []Patch) {
	var names []string
	for _, p := range c.placed {
		names = append(names, p.Names()...)
	}
	for _, patch := range patches {
		names = append(names, patch.Fields.Texts()...)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		for _, id := range ids(name, renamable...) {
			c.reserve(id)
		}
	}
}

func (c *compiler) entry(p *Placed) gamefile.Object {
	t, hasBlueprint := p.Kind.Type()
	o, name := p.Object, res.Fold(p.Template)
	switch {
	case !hasBlueprint:
	case p.needsBlueprint():
		id := res.NewID(p.ResRef, t)
		file, done := c.byName[id]
		if !done {
			file = c.makeBlueprint(p)
			c.byName[id] = file
		}
		if name = p.ResRef; file == nil {
			return gamefile.Object{}
		}
	case isBorrowed(name):
		var err error
		if name, err = c.borrowNamed(p.Template, t); err != nil {
			c.fail(p, "template", err)
			return gamefile.Object{}
		}
	}
	entry, findings := object.ToGIT(o, c.Target, c.game.Locale(), name)
	c.report(p, "fields", findings...)
	if o.Kind == gamefile.Waypoint && o.Template != "" && !o.Exact {
		c.fillWaypoint(entry, p)
	}
	// The entry's tag takes the place of the blueprint's, even if it is empty.
	if o.Kind == gamefile.Door && entry.Tag() == "" && !o.Exact {
		if file := c.byName[res.NewID(name, t)]; file != nil {
			entry.SetTag(file.Root.Text("Tag"))
		} else if file, err := c.Read(o.Kind, o.Template); err == nil {
			entry.SetTag(file.Root.Text("Tag"))
		}
	}
	return entry
}

// fillWaypoint gives a waypoint's entry what its template has and its settings leave
// unsaid, since the engine never reads the blueprint.
func (c *compiler) fillWaypoint(entry gamefile.Object, p *Placed) {
	file, err := c.Read(p.Kind, p.Template)
	if err != nil {
		if entry.Tag() == "" && p.Note == "" { // it would be of no use
			c.fail(p, "template", diag.From(err).WithSeverity(diag.Warning))
		}
		return
	}
	blank := gamefile.NewObject(c.Target, p.Kind, "", p.Pose)
	for _, label := range []string{"Tag", "LocalizedName", "MapNote", "HasMapNote", "MapNoteEnabled"} {
		_, inFields := p.Fields[label]
		_, inGITFields := p.GITFields[label]
		if value := file.Root.Value(label); value != nil && !inFields && !inGITFields && gff.Equal(entry.Value(label), blank.Value(label)) {
			entry.Set(label, value)
		}
	}
}

// needsBlueprint reports whether the object cannot use its template as it is.
func (p *Placed) needsBlueprint() bool {
	return p.Kind.ReadsBlueprint() && (p.Customised() || !p.HasStory() ||
		!p.Exact && (p.Template == "" || p.Kind == gamefile.Trigger && p.Has("exit")))
}

// makeBlueprint returns the object's own blueprint, or nil if it is left out.
func (c *compiler) makeBlueprint(p *Placed) *gff.File {
	file, err := c.base(p)
	if err != nil {
		c.fail(p, "template", err)
		return nil
	}
	file.Root.Set(p.Kind.TemplateLabel(), gff.ResRef(p.ResRef))
	c.report(p, "", settingFields(p.Object, c.Target).Apply(c.game.Locale(), p.Subject, file)...)
	if p.Has("store") {
		c.setStore(file, p)
	}
	if p.Has("creatures") {
		c.setCreatures(file, p)
	}
	c.report(p, "fields", p.BlueprintFields().Apply(c.game.Locale(), p.Subject, file)...)
	if p.Has("model") && !c.setModel(file, p) {
		return nil
	}
	if p.Has("conversation") {
		c.startConversation(file, p)
	}
	c.borrowReferences(file, p, "")
	if module, _ := gamefile.SplitTemplate(p.Template); module != "" {
		source, _ := c.Source(p.Template) // base has opened it
		for _, id := range c.Appearance(file, source).files() {
			if _, err := c.borrow(module, id); err != nil {
				c.fail(p, "template", err)
			}
		}
	}
	c.made = append(c.made, made{p, file})
	return file
}

// base returns a copy of the blueprint that an object's own starts as. Its names
// of another module's resources are in the form MODULE/NAME.
func (c *compiler) base(p *Placed) (*gff.File, error) {
	switch {
	case p.Template == "" && p.Base != nil:
		return p.Base.Clone(), nil
	case p.Template == "":
		return gamefile.NewBlueprint(c.Target, p.Kind, p.ResRef), nil
	}
	file, err := c.Read(p.Kind, p.Template)
	if err != nil {
		return nil, err
	}
	source, _ := c.Source(p.Template) // Read has opened it
	if !p.HasStory() {
		RemoveStory(file, source)
	}
	if module, _ := gamefile.SplitTemplate(p.Template); module != "" {
		for _, reference := range gamefile.References(file) {
			if _, exists := source.Find(reference.Name, reference.Type); exists {
				reference.Rename(module + "/" + reference.Name)
			}
		}
	}
	return file, nil
}

// borrowReferences brings what a file names as MODULE/NAME, and gives it the plain names.
func (c *compiler) borrowReferences(file *gff.File, p *Placed, key string) {
	for _, reference := range gamefile.References(file) {
		if isBorrowed(reference.Name) {
			name, err := c.borrowNamed(reference.Name, reference.Type)
			if reference.Rename(name); err != nil {
				c.fail(p, key, err)
			}
		}
	}
}

// fail reports an error about something that an object names.
func (c *compiler) fail(p *Placed, key string, err error) {
	f := diag.From(err)
	f.Message = f.Subject + ": " + f.Message
	c.report(p, key, f)
}

// report gives findings an object's place.
func (c *compiler) report(p *Placed, key string, findings ...diag.Finding) {
	for _, f := range findings {
		target := p.Target
		target.Key = cmp.Or(target.Key, key)
		if f.Subject = p.Subject; target.Kind != diag.MapTarget {
			f = f.Near(p.Position).In(target.Room)
		}
		c.findings.Add(f.On(target))
	}
}
