package blueprint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// keyTag returns the tag by which a lock knows its key. The key is an item of
// that name, or else a placed item with that tag, or else a new one.
func (c *compiler) keyTag(key string) (gff.String, error) {
	entry, found := res.Chain{c.project, c.files, c.shared}.Find(key, res.UTI)
	var err error
	switch {
	case isBorrowed(key):
		entry, err = c.Find(key, res.UTI)
	case found:
	case slices.ContainsFunc(c.placed, func(p Placed) bool { return p.Kind == gamefile.Item && strings.EqualFold(p.Tag, key) }):
		return gff.String(key), nil
	case !res.IsPlainName(res.Fold(key)):
		err = unknownTemplate.New(key, "there is no such item, and none can be made under this name").
			WithRemedy("Name a new key with up to 16 letters, digits and underscores.")
	default:
		entry = res.Entry{ID: res.NewID(key, res.UTI), Data: res.Memory(newKey(c.Target, res.Fold(key)).Encode())}
		c.files.Add(entry)
	}
	if err != nil {
		return "", err
	}
	item, err := gamefile.Read(entry)
	if err != nil {
		return "", err
	}
	if item.Root.Text("Tag") == "" {
		return "", unknownTemplate.New(key, "this item has no tag, by which a lock could know it").WithRemedy("Choose another item as the key.")
	}
	return gff.String(item.Root.Text("Tag")), nil
}

// newKey returns an item that cannot be sold. The player sees vault_key as "Vault Key".
func newKey(target res.Game, name string) *gff.File {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	for i, word := range words {
		words[i] = string(unicode.ToUpper(rune(word[0]))) + word[1:]
	}
	key := gamefile.NewBlueprint(target, gamefile.Item, name)
	shown, _ := gamefile.LocalizeText(tlk.Locale{}, name, strings.Join(words, " "))
	key.Root.Set("LocalizedName", shown)
	key.Root.Set("Plot", gff.Byte(1))
	return key
}
