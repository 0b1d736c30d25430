package blueprint

import (
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/ncs"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// setStore gives a merchant a script that opens its store.
func (c *compiler) setStore(file *gff.File, p *Placed) {
	isIt := func(other Placed) bool {
		if other.Kind != gamefile.Store || other.Tag != "" || other.Template == "" {
			return other.Kind == gamefile.Store && strings.EqualFold(other.Tag, p.Store)
		}
		store, err := c.Read(other.Kind, other.Template)
		return err != nil || strings.EqualFold(store.Root.Text("Tag"), p.Store)
	}
	if !slices.ContainsFunc(c.placed, isIt) {
		c.report(p, "store", noStore.New("", "it opens the store %s, and no store of the map has that tag", p.Store))
	}
	tag, _ := tlk.English.Encode(p.Store) // as the store's own is stored
	label := "OnUsed"
	if p.Kind == gamefile.Creature {
		label = "ScriptDialogue"
	}
	c.setScript(file, p, label, ncs.OpenStore(string(tag)))
}

// startConversation gives a door or a placeable the script without which the engine
// never plays its dialogue, unless it has one for that event.
func (c *compiler) startConversation(file *gff.File, p *Placed) {
	label := "OnUsed"
	if p.Kind == gamefile.Door {
		label = "OnFailToOpen"
	}
	if p.Kind != gamefile.Creature && file.Root.ResRef(label) == "" {
		c.setScript(file, p, label, ncs.StartConversation())
	}
}

// setScript adds a script for one event, named as the object's blueprint is.
func (c *compiler) setScript(file *gff.File, p *Placed, label string, script []byte) {
	c.files.Put(res.Entry{ID: res.NewID(p.ResRef, res.NCS), Data: res.Memory(script)})
	file.Root.Set(label, gff.ResRef(p.ResRef))
}
