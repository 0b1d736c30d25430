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

// setStore gives a merchant a script, named as its blueprint is, that opens its store.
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
	c.files.Put(res.Entry{ID: res.NewID(p.ResRef, res.NCS), Data: res.Memory(ncs.OpenStore(string(tag)))})
	if p.Kind == gamefile.Creature {
		file.Root.Set("ScriptDialogue", gff.ResRef(p.ResRef))
	} else {
		file.Root.Set("OnUsed", gff.ResRef(p.ResRef))
	}
}
