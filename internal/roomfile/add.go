package roomfile

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Options say which kit [Add] adds to.
type Options struct {
	Kits *kit.Library
	ID   string // of one of Kits, or of a new kit
	Dir  string // the kits folder for a new kit
	// Force replaces components of the same ids.
	Force bool
}

// A Result says what was added.
type Result struct {
	Kit        string      `json:"kit"`
	Path       string      `json:"path"` // of its JSON file
	Components []Component `json:"components"`
	Backup     string      `json:"backup,omitzero"` // the folder with the files that were replaced
}

// A Component is one room that was added.
type Component struct {
	ID       string `json:"id"`
	Doorways int    `json:"doorways"`
}

// An addition collects what a kit is to gain.
type addition struct {
	*kit.Kit
	old      *kit.Kit // empty for a new kit
	findings diag.List
}

// Add puts rooms in a kit on disk, with their textures and doors that fit them.
func Add(ctx context.Context, rooms []*Room, options Options) (*Result, diag.List, error) {
	old, err := options.Kits.Kit(options.ID)
	if err != nil {
		old = kit.New(options.ID, options.ID)
	}
	a := &addition{Kit: kit.New(old.ID, old.Name), old: old}
	result := &Result{Kit: old.ID, Path: old.Path}
	for _, r := range rooms {
		if err := a.room(r, options.Kits); err != nil {
			return nil, a.findings, err
		}
		result.Components = append(result.Components, Component{r.ID, len(r.Hooks)})
	}
	if old.Path == "" {
		result.Path, err = a.Save(ctx, options.Dir, kit.SaveOptions{})
	} else {
		result.Backup, err = old.Extend(ctx, a.Kit, options.Force)
	}
	if err != nil {
		return nil, a.findings, err
	}
	return result, a.findings, nil
}

func (a *addition) room(r *Room, kits *kit.Library) error {
	if slices.ContainsFunc(a.Components, func(c *kit.Component) bool { return c.ID == r.ID }) {
		return kit.Exists.New(r.ID, "two of the rooms would have this id").WithRemedy("Rename one of the files.")
	}
	a.Extra.Game = cmp.Or(a.Extra.Game, r.Model.Game)
	if err := a.model(kit.Root, r.ID, r.Model, r); err != nil {
		return err
	}
	a.Put(kit.Root, r.ID+".wok", res.Memory(r.Walkmesh.Encode()))
	a.Put(kit.Root, r.ID+".png", res.Memory(minimap.Component(r.Walkmesh)))
	c := &kit.Component{ID: r.ID, Name: r.Name, Hooks: slices.Clone(r.Hooks)}
	doorKits := append([]*kit.Kit{a.old}, texturedFrom(r.Model, kits)...)
	for i := range c.Hooks {
		hook := &c.Hooks[i]
		door := kit.FittingDoor(hook.Extra.Width, doorKits...)
		hook.Door, hook.Extra.Doorless = a.door(door), door == nil
	}
	a.AddComponent(c)
	return nil
}

// texturedFrom returns the kits that have any of a model's textures, those with the most first.
func texturedFrom(model *mdl.Model, kits *kit.Library) []*kit.Kit {
	counts := map[*kit.Kit]int{}
	for _, k := range kits.Kits() {
		for _, ref := range model.Textures() {
			if _, ok := texture.Find(k, ref.Name); ok && ref.Drawn {
				counts[k]++
			}
		}
	}
	found := slices.DeleteFunc(slices.Clone(kits.Kits()), func(k *kit.Kit) bool { return counts[k] == 0 })
	slices.SortStableFunc(found, func(a, b *kit.Kit) int { return counts[b] - counts[a] })
	return found
}

// door returns the index that a door has in the kit, to which it copies another
// kit's. For nil it gives any, since a hook must name one.
func (a *addition) door(door *kit.Door) int {
	doors := slices.Concat(a.old.Doors, a.Doors)
	if door == nil && len(doors) > 0 {
		return 0
	}
	name, copied := "door_plain", &kit.Door{Width: 2, Height: 3}
	if door != nil {
		name, copied = fmt.Sprintf("door_%s_%d", res.Slug(door.Kit.ID), door.Index), &kit.Door{Width: door.Width, Height: door.Height, Extra: door.Extra}
	}
	if i := slices.IndexFunc(doors, func(d *kit.Door) bool { return d == door || d.UTDK1 == name+"_k1" }); i >= 0 {
		return i
	}
	copied.UTDK1, copied.UTDK2 = name+"_k1", name+"_k2"
	for game, row := range map[res.Game]int{res.K1: gamefile.SpaceshipDoorK1, res.K2: gamefile.SpaceshipDoorK2} {
		blueprint := gamefile.NewUTD(game, "door", row).Encode()
		if door != nil {
			if own, err := door.Blueprint(game); err == nil {
				blueprint = own
			}
		}
		a.Put(kit.Root, fmt.Sprintf("%s_%s.utd", name, game), res.Memory(blueprint))
	}
	return len(a.old.Doors) + a.AddDoor(copied)
}

// model adds a model of a room, with the textures and the models that it names.
func (a *addition) model(folder kit.Folder, name string, model *mdl.Model, r *Room) error {
	renamed := map[string]string{}
	for _, ref := range model.Textures() {
		if ref.Drawn {
			renamed[ref.Name] = a.texture(ref.Name, ref.Role == mdl.RoleLightmap, r)
		}
	}
	structure, vertices, err := model.Files(mdl.Changes{Textures: func(name string) string { return renamed[name] }})
	if err != nil {
		return unreadableRoom.Wrap(name, err)
	}
	a.Put(folder, name+".mdl", structure)
	a.Put(folder, name+".mdx", vertices)
	for _, other := range model.References() {
		if _, has := (res.Chain{a.Kit, a.old}).Find(other, res.MDL); has || !res.IsPlainName(other) {
			continue
		}
		if referenced, err := gamefile.ReadModel(r.Source, other); err != nil {
			a.findings.Add(missingResource.New(r.ID, "the model %s is left out: %s", other, diag.From(err).Message))
		} else if err := a.model(kit.Models, other, referenced, r); err != nil {
			return err
		}
	}
	return nil
}

// texture adds a texture and those that its TXI names, and returns its ResRef in
// the kit, which is another if the kit has a different texture of that name.
func (a *addition) texture(name string, lightmap bool, r *Room) string {
	t, ok := texture.Find(r.Source, name)
	if !ok {
		if _, procedural := texture.Procedural(r.Source, name); !procedural {
			a.findings.Add(missingResource.New(r.ID, "the texture %s was not found", name))
		}
		return name
	}
	files, err := t.KitFiles()
	if err != nil {
		a.findings.Add(missingResource.New(r.ID, "the texture %s is left out: %v", name, err))
		return name
	}
	stem, present := name, false
	if len(name) > res.MaxNameLength || filepath.Base(name) != name {
		stem = res.Slug(name)
	}
	name = freeName(stem, func(name string) bool {
		other, taken := texture.Find(res.Chain{a.Kit, a.old}, name)
		present = taken && res.SameBytes(other.Image, files[0])
		return !taken || present
	})
	if present {
		return name
	}
	info, _ := t.Info() // KitFiles has read it
	folder := kit.Textures
	if info.StaysTPC {
		folder = kit.Always
	} else if lightmap {
		folder = kit.Lightmaps
	}
	for _, file := range files {
		a.Put(folder, res.NewID(name, file.Type).String(), file.Data)
	}
	for _, other := range info.References {
		if _, has := texture.Find(res.Chain{a.Kit, a.old}, other); !has {
			a.texture(other, false, r)
		}
	}
	return name
}
