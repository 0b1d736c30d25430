package blueprint

import (
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// defaultScripts are the game's own AI, without which a creature neither sees nor fights.
var defaultScripts = map[string]string{
	"ScriptAttacked": "k_def_attacked01", "ScriptDamaged": "k_def_damage01", "ScriptDeath": "k_def_death01",
	"ScriptDialogue": "k_def_dialogue01", "ScriptDisturbed": "k_def_disturb01", "ScriptEndDialogu": "k_def_endconv",
	"ScriptEndRound": "k_def_combend01", "ScriptHeartbeat": "k_def_heartbt01", "ScriptOnBlocked": "k_def_blocked01",
	"ScriptOnNotice": "k_def_percept01", "ScriptSpawn": "k_def_spawn01", "ScriptSpellAt": "k_def_spellat01",
	"ScriptUserDefine": "k_def_userdef01",
}

// RemoveStory takes from a blueprint what ties it to its module: scripts,
// dialogue, the plot flag, the lock, and plot items, which source has. A creature
// gets the game's default scripts in place of its own.
func RemoveStory(file *gff.File, source res.Source) {
	root := file.Root
	for _, reference := range gamefile.References(file) {
		switch {
		case reference.Type == res.NCS && file.Type == "UTC":
			if !strings.HasPrefix(reference.Name, "k_def_") {
				reference.Rename(defaultScripts[reference.Label])
			}
		case reference.Type == res.NCS, reference.Type == res.DLG:
			reference.Rename("")
		}
	}
	for _, label := range []string{"Plot", "Min1HP", "NoPermDeath", "Locked", "KeyRequired"} {
		if root.Byte(label) != 0 {
			root.Set(label, gff.Byte(0))
		}
	}
	if root.Text("KeyName") != "" {
		root.Set("KeyName", gff.String(""))
	}
	if items := root.List("ItemList"); items != nil {
		root.Set("ItemList", slices.DeleteFunc(items, func(item *gff.Struct) bool { return isPlotItem(item.ResRef("InventoryRes"), source) }))
	}
	if file.Type == "UTP" && root.Byte("HasInventory") == 0 { // using it would now do nothing
		root.Set("Useable", gff.Byte(0))
	}
}

func isPlotItem(name string, source res.Source) bool {
	entry, ok := source.Find(name, res.UTI)
	if !ok {
		return false
	}
	item, err := gamefile.Read(entry)
	return err == nil && item.Root.Byte("Plot") != 0
}
