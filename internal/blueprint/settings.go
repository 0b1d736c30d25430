package blueprint

import (
	"cmp"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

// The values of a trigger's Type.
const transitionTrigger, trapTrigger = 1, 2

// usualTrapDifficulty is that of finding, and of disarming, the game's middling mines.
const usualTrapDifficulty = 20

// settingFields returns the blueprint fields that an object's settings stand
// for, but for its model, its creatures and the name of its key.
func settingFields(o object.Object, target res.Game) gamefile.Fields {
	f := gamefile.Fields{}
	if o.Has("tag") {
		f["Tag"] = o.Tag
	}
	if o.Has("name") {
		if f[o.Kind.NameLabel()] = o.Name; o.Kind == gamefile.Creature {
			f["LastName"] = ""
		}
	}
	if o.Has("conversation") {
		f["Conversation"] = o.Conversation
	}
	if o.Has("faction") && o.Kind == gamefile.Creature {
		f["FactionID"] = *o.Faction
	} else if o.Has("faction") {
		f["Faction"] = *o.Faction
	}
	if o.Has("inventory") {
		if f["ItemList"] = itemList(o); o.Kind == gamefile.Placeable {
			f["HasInventory"] = true
		}
	}
	if o.Has("exit") && o.Kind == gamefile.Trigger {
		f["Type"], f["Cursor"] = transitionTrigger, 1
	}
	if o.Has("trap") {
		f["TrapFlag"], f["TrapType"], f["TrapDetectable"], f["TrapDisarmable"] = true, o.Trap.Type, true, true
		f["TrapDetectDC"], f["DisarmDC"] = *cmp.Or(o.Trap.Detect, new(usualTrapDifficulty)), *cmp.Or(o.Trap.Disarm, new(usualTrapDifficulty))
		if o.Kind == gamefile.Trigger {
			f["Type"] = trapTrigger
		}
	}
	addLock(f, o, target)
	onUsed, _ := o.Fields["OnUsed"].(string)
	if o.Kind == gamefile.Placeable && (o.Has("inventory") || o.Has("conversation") || o.Has("store") || o.Has("trap") || f["Locked"] == true || onUsed != "") {
		f["Useable"], f["Static"] = true, false
	}
	return f
}

func addLock(f gamefile.Fields, o object.Object, target res.Game) {
	if o.Has("difficulty") {
		f["Locked"], f["OpenLockDC"], f["KeyRequired"] = true, *o.Difficulty, false
	} else if o.Has("key") {
		// Without the plot flag the player could break in.
		if f["Locked"], f["KeyRequired"], f["Plot"] = true, true, true; target == res.K2 {
			f["NotBlastable"] = true
		}
	}
	if o.Has("locked") {
		f["Locked"] = *o.Locked
	}
}

func itemList(o object.Object) []any {
	items := make([]any, len(o.Inventory))
	for i, name := range o.Inventory {
		item := map[string]any{"InventoryRes": name, "Repos_PosX": i}
		if items[i] = item; o.Kind == gamefile.Creature {
			item["Dropable"] = true
		}
	}
	return items
}

// setCreatures gives an encounter its creatures. Each has an entry that spawns once:
// among any others the engine would choose, by chance or by the party's level.
func (c *compiler) setCreatures(file *gff.File, p *Placed) {
	list := []any{}
	for _, template := range p.Creatures {
		creature, err := c.Read(gamefile.Creature, template)
		if err != nil {
			c.fail(p, "creatures", err)
			continue
		}
		appearance, _ := gff.Get[gff.Word](creature.Root, "Appearance_Type")
		list = append(list, map[string]any{"ResRef": template, "CR": creature.Root.Float("ChallengeRating"), "Appearance": int(appearance), "SingleSpawn": true})
	}
	fields := gamefile.Fields{"CreatureList": list, "RecCreatures": len(list), "MaxCreatures": len(list)}
	c.report(p, "creatures", fields.Apply(c.game.Locale(), p.Subject, file)...)
}

// setModel gives a door or a placeable the row of its model, and fails if there is none.
func (c *compiler) setModel(file *gff.File, p *Placed) bool {
	table, label := c.tables.of(p.Kind)
	if table == nil {
		given, named := p.Fields[label]
		unknown := noGame.New(p.Model, "its row cannot be looked up without the game's table of %ss", p.Kind)
		if named { // and cleared, as for furniture from the other game
			unknown.Severity, unknown.Message = diag.Note, unknown.Message+", so it is left out"
		}
		if given == nil {
			c.fail(p, "model", unknown)
		}
		return given != nil
	}
	if c.Appearance(file, nil).Model == res.Fold(p.Model) {
		return true
	}
	row, ok := table.Row(p.Model)
	if !ok {
		c.fail(p, "model", unknownModel.New(p.Model, "the game has no %s with this model", p.Kind).Suggest(p.Model, table))
		return false
	}
	c.report(p, "model", gamefile.Fields{label: row}.Apply(c.game.Locale(), p.Subject, file)...)
	return true
}
