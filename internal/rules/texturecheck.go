package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// A textureUse is a texture and the first thing that names it.
type textureUse struct {
	name, by string
	role     mdl.Role
	room     *room // nil outside a module's rooms
}

// A textureCheck follows the names of textures, and those in their TXI.
type textureCheck struct {
	src res.Source
	// isSurelyMissing reports whether the game cannot have a texture that src lacks.
	isSurelyMissing func(name string) bool
	// judged reports whether an image is to be opened, or taken on trust.
	judged func(image res.Entry) bool
	// texts holds TXI files to follow for images on trust.
	texts res.Chain
	// converts is set for a kit, whose PNG and DDS files a build converts.
	converts bool

	named map[string]bool
	todo  []textureUse
}

func (c *textureCheck) add(n textureUse) {
	if !c.named[n.name] {
		c.named[n.name], c.todo = true, append(c.todo, n)
	}
}

func (c *textureCheck) addModel(name string, textureRefs []mdl.TextureRef, r *room) {
	for _, ref := range textureRefs {
		if ref.Drawn && !c.named[ref.Name] {
			c.add(textureUse{ref.Name, fmt.Sprintf("%s of %s", ref.Node, name), ref.Role, r})
		}
	}
}

// A textureReport is what opening one texture has shown.
type textureReport struct {
	missing    bool
	findings   diag.List
	references []string
}

// run returns what is wrong with the textures added, and with those that they name.
func (c *textureCheck) run(ctx context.Context, subject string) (findings diag.List) {
	var leftToGame []string
	for len(c.todo) > 0 {
		needs := c.todo
		c.todo = nil
		verdicts, _ := parallel.Map(ctx, needs, func(n textureUse) (textureReport, error) { return c.judge(n), nil }) // only ctx can fail
		for i, v := range verdicts {
			n := needs[i]
			if v.missing && !c.isSurelyMissing(n.name) {
				leftToGame = append(leftToGame, n.name)
			} else if v.missing {
				v.findings.Add(missingTexture.New(n.name, "this %s was not found; %s needs it", noun(n.role), n.by))
			}
			for _, f := range v.findings {
				if n.room != nil {
					f = n.room.place(f)
				}
				findings.Add(f)
			}
			for _, name := range v.references {
				c.add(textureUse{name: name, by: "the TXI of " + n.name, room: n.room})
			}
		}
	}
	slices.Sort(leftToGame)
	if leftToGame != nil {
		findings.Add(unjudged.New(subject, "%s left to the game: %s", diag.Plural(len(leftToGame), "texture"), diag.Some(leftToGame)))
	}
	return findings
}

func (c *textureCheck) references(n textureUse) []string {
	entry, ok := c.texts.Find(n.name, res.TXI)
	if !ok || n.role == mdl.RoleLightmap {
		return nil
	}
	text, _ := entry.Bytes() // whoever is trusted has read it
	return txi.References(text)
}

func noun(role mdl.Role) string {
	if role == mdl.RoleLightmap {
		return "lightmap"
	}
	return "texture"
}

func (c *textureCheck) judge(n textureUse) (v textureReport) {
	name := n.name[:min(len(n.name), res.MaxNameLength)]
	if name != n.name {
		v.findings.Add(warning(longName.New(n.name, "the game takes only the first %d characters of this name, which %s uses", res.MaxNameLength, n.by)))
	}
	image, ok := c.src.Find(name, texture.Types...)
	if !ok {
		_, procedural := texture.Procedural(c.src, name)
		v.missing = !procedural
		return v
	}
	if !c.judged(image) {
		v.references = c.references(n)
		return v
	}
	t, _ := texture.Find(c.src, name)
	subject := t.Image.String()
	info, err := t.Info()
	if err != nil {
		v.findings.Add(unsoundTexture.Wrap(subject, err))
		return v
	}
	if info.Foreign && !c.converts {
		v.findings.Add(unsoundTexture.New(subject, "it is a PNG or a standard DDS, which the game cannot read"))
	} else if fault, _ := t.Misread(); fault != "" {
		v.findings.Add(unsoundTexture.New(subject, "%s", fault))
	} else if !info.StaysTPC && (info.Width&(info.Width-1) != 0 || info.Height&(info.Height-1) != 0) {
		v.findings.Add(unsoundTexture.New(subject, "it is %d by %d pixels, and the game needs powers of two", info.Width, info.Height))
	}
	v.references = info.References
	return v
}
