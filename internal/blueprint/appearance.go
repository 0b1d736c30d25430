package blueprint

import (
	"cmp"
	"fmt"
	"strconv"
	"sync"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

// tables are the 2DAs that give blueprints their models. One that cannot be read is empty.
type tables struct {
	doors, placeables            func() game.ModelTable
	appearance, heads, baseItems func() table
}

func newTables(source res.Source) *tables {
	models := func(read func(res.Source) (game.ModelTable, error)) func() game.ModelTable {
		return sync.OnceValue(func() game.ModelTable { t, _ := read(source); return t })
	}
	open := func(name string) func() table {
		return sync.OnceValue(func() (t table) {
			if entry, ok := source.Find(name, res.TwoDA); ok {
				content, _ := entry.Bytes()
				t.Table, _ = twoda.Decode(content)
			}
			return t
		})
	}
	return &tables{models(game.Doors), models(game.Placeables), open("appearance"), open("heads"), open("baseitems")}
}

// of returns the table of a door's or a placeable's models, and the label of the row in its blueprint.
func (t *tables) of(kind gamefile.Kind) (game.ModelTable, string) {
	if kind == gamefile.Door {
		return t.doors(), "GenericType"
	}
	return t.placeables(), "Appearance"
}

type table struct{ *twoda.Table }

// cell returns a cell in lower case, or "" if it is blank or absent.
func (t table) cell(row int, column string) string {
	if t.Table == nil || row < 0 || row >= len(t.Rows) || t.Column(column) < 0 {
		return ""
	}
	if cell := res.Fold(t.Rows[row].Cells[t.Column(column)]); cell != "****" {
		return cell
	}
	return ""
}

// An Appearance names the models that show an object. Any name may be empty.
type Appearance struct {
	Model string
	// Texture replaces that of a creature's model.
	Texture string
	// Head is a model that goes on the node "headhook" of a creature's.
	Head string
}

// Appearance returns how the game shows a blueprint. source has the items that it names.
func (f *Finder) Appearance(file *gff.File, source res.Source) (a Appearance) {
	switch file.Type {
	case "UTD":
		a.Model, _ = f.tables.doors().Model(gamefile.UTD{File: file}.Row())
	case "UTP":
		a.Model, _ = f.tables.placeables().Model(gamefile.UTP{File: file}.Row())
	case "UTI":
		class := f.tables.baseItems().cell(file.Root.Int("BaseItem"), "itemclass")
		if variation := file.Root.Byte("ModelVariation"); class != "" && variation > 0 {
			a.Model = fmt.Sprintf("%s_%03d", class, variation)
		}
	case "UTC":
		a = f.tables.creature(file, source)
	}
	return a
}

// armourSlot is the struct id of the body's entry in an Equip_ItemList.
const armourSlot = 2

func (t *tables) creature(file *gff.File, source res.Source) Appearance {
	word, _ := gff.Get[gff.Word](file.Root, "Appearance_Type")
	row, appearance := int(word), t.appearance()
	if appearance.cell(row, "modeltype") != "b" { // one model, head and all
		return Appearance{Model: appearance.cell(row, "race"), Texture: appearance.cell(row, "racetex")}
	}
	// What the creature wears picks a pair of columns, and the texture's number.
	letter, variation := "a", 1
	for _, slot := range file.Root.List("Equip_ItemList") {
		if entry, ok := source.Find(slot.ResRef("EquippedRes"), res.UTI); ok && slot.ID == armourSlot {
			if armour, err := gamefile.Read(entry); err == nil {
				letter = cmp.Or(t.baseItems().cell(armour.Root.Int("BaseItem"), "bodyvar"), letter)
				variation = max(armour.Root.Byte("TextureVar"), 1)
			}
		}
	}
	a := Appearance{Model: appearance.cell(row, "model"+letter)}
	if texture := appearance.cell(row, "tex"+letter); texture != "" {
		a.Texture = fmt.Sprintf("%s%02d", texture, variation)
	}
	if head, err := strconv.Atoi(appearance.cell(row, "normalhead")); err == nil {
		a.Head = t.heads().cell(head, "head")
	}
	return a
}

// FinderFor returns a finder for the objects of a level. A loaded one has its
// whole look-up order already; a map's needs inst, which may be nil.
func FinderFor(l *level.Level, inst *game.Installation) *Finder {
	if l.Files != nil {
		inst = nil
	}
	return NewFinder(inst, l.Source)
}

// AppearanceOf returns how the game shows an object, and where its models are.
func (f *Finder) AppearanceOf(o object.Object) (Appearance, res.Source, error) {
	source, err := f.Source(o.Template)
	if err != nil || o.Has("model") {
		return Appearance{Model: res.Fold(o.Model)}, source, err
	}
	key := appearanceKey{o.Kind, o.Template}
	if known, ok := f.appearances.Load(key); ok && len(o.Fields) == 0 {
		return known.(Appearance), source, nil
	}
	file := gamefile.NewBlueprint(res.K1, o.Kind, "")
	if o.Template != "" {
		if file, err = f.Read(o.Kind, o.Template); err != nil {
			return Appearance{}, source, err
		}
	}
	o.BlueprintFields().Apply(f.game.Locale(), "", file) // a build reports those that cannot be set
	a := f.Appearance(file, source)
	if len(o.Fields) == 0 {
		f.appearances.Store(key, a)
	}
	return a, source, nil
}

type appearanceKey struct {
	kind     gamefile.Kind
	template string
}
