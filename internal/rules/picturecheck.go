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

// A need is a picture and the first thing that names it.
type need struct {
	name, by string
	role     mdl.Role
	room     *room // nil outside a module's rooms
}

// A pictureCheck follows the names of pictures, and those in their TXI.
type pictureCheck struct {
	src res.Source
	// isSurelyMissing reports whether the game cannot have a picture that src lacks.
	isSurelyMissing func(name string) bool
	// judged reports whether an image is to be opened, or taken on trust.
	judged func(image res.Entry) bool
	// texts holds TXI files to follow for images on trust.
	texts res.Chain
	// converts is set for a kit, whose PNG and DDS files a build converts.
	converts bool

	named map[string]bool
	todo  []need
}

func (c *pictureCheck) add(n need) {
	if !c.named[n.name] {
		c.named[n.name], c.todo = true, append(c.todo, n)
	}
}

func (c *pictureCheck) addModel(name string, pictures []mdl.TextureRef, r *room) {
	for _, picture := range pictures {
		if picture.Drawn && !c.named[picture.Name] {
			c.add(need{picture.Name, fmt.Sprintf("%s of %s", picture.Node, name), picture.Role, r})
		}
	}
}

// A verdict is what opening one picture has shown.
type verdict struct {
	missing    bool
	findings   diag.List
	references []string
}

// run returns what is wrong with the pictures added, and with those that they name.
func (c *pictureCheck) run(ctx context.Context, subject string) (findings diag.List) {
	var leftToGame []string
	for len(c.todo) > 0 {
		needs := c.todo
		c.todo = nil
		verdicts, _ := parallel.Map(ctx, needs, func(n need) (verdict, error) { return c.judge(n), nil }) // only ctx can fail
		for i, v := range verdicts {
			n := needs[i]
			if v.missing && !c.isSurelyMissing(n.name) {
				leftToGame = append(leftToGame, n.name)
			} else if v.missing {
				v.findings.Add(missingPicture.New(n.name, "this %s was not found; %s needs it", noun(n.role), n.by))
			}
			for _, f := range v.findings {
				if n.room != nil {
					f = n.room.place(f)
				}
				findings.Add(f)
			}
			for _, name := range v.references {
				c.add(need{name: name, by: "the TXI of " + n.name, room: n.room})
			}
		}
	}
	slices.Sort(leftToGame)
	if leftToGame != nil {
		findings.Add(unjudged.New(subject, "%s left to the game: %s", diag.Plural(len(leftToGame), "picture"), diag.Some(leftToGame)))
	}
	return findings
}

func (c *pictureCheck) references(n need) []string {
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

func (c *pictureCheck) judge(n need) (v verdict) {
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
		v.findings.Add(unsoundPicture.Wrap(subject, err))
		return v
	}
	if info.Foreign && !c.converts {
		v.findings.Add(unsoundPicture.New(subject, "it is a PNG or a standard DDS, which the game cannot read"))
	} else if fault, _ := t.Misread(); fault != "" {
		v.findings.Add(unsoundPicture.New(subject, "%s", fault))
	} else if !info.StaysTPC && (info.Width&(info.Width-1) != 0 || info.Height&(info.Height-1) != 0) {
		v.findings.Add(unsoundPicture.New(subject, "it is %d by %d pixels, and the game needs powers of two", info.Width, info.Height))
	}
	v.references = info.References
	return v
}
