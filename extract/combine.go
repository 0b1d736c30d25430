package extract

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

var (
	twoGames = diag.Kind{
		ID: "modules-of-two-games", Severity: diag.Error,
		Meaning: "One kit was to be made of modules of both games, whose door tables differ.",
		Remedy:  "Make a kit for each game. A map can use both.",
	}
	fileDiffers = diag.Kind{
		ID: "modules-differ", Severity: diag.Warning,
		Meaning: "Two modules of one kit have different skies or other models of one name. The first is taken.",
		Remedy:  "If you need both, extract the second module as a kit of its own.",
	}
)

var folders = []kit.Folder{kit.Root, kit.Textures, kit.Lightmaps, kit.Always, kit.Skyboxes, kit.Doorways, kit.Models}

// saveCombined saves one kit of several modules. Each module continues the kit so
// far, as a second extraction does, so equal doors become one and ids stay apart.
func saveCombined(ctx context.Context, modules []*game.Module, dir string, options Options) (*Summary, diag.List, error) {
	id, err := kitID("", options)
	if err != nil {
		return nil, nil, err
	}
	c := combination{files: kit.New(id, "")}
	var last *extraction
	kept, err := kit.Update(ctx, dir, id, kit.SaveOptions{Force: options.Force, Progress: options.Progress}, func(saved *kit.Kit) (*kit.Kit, bool, error) {
		continues := saved != nil && slices.ContainsFunc(modules, func(m *game.Module) bool { return hasRoomsOf(saved, m) })
		if !continues {
			saved = kit.New(id, cmp.Or(strings.TrimSpace(options.Name), options.ID))
		}
		options.combined = true
		sofar := withFiles(saved, saved)
		for _, c := range sofar.Components {
			if source := &c.Extra.Source; source.Model != "" {
				source.Module = cmp.Or(source.Module, saved.Extra.Module)
			}
		}
		for ; len(modules) > 0; modules = modules[1:] {
			x, err := run(ctx, modules[0], sofar, options)
			if err != nil {
				return nil, false, err
			}
			if before := sofar.Extra.Game; last != nil && before != 0 && x.kit.Extra.Game != before {
				return nil, false, twoGames.New(x.module.Name, "it is for %s, and %s for %s", x.kit.Extra.Game.Title(), last.module.Name, before.Title())
			}
			c.add(x)
			last, sofar = x, withFiles(x.kit, saved, c.files)
		}
		last.kit = withFiles(last.kit, c.files)
		return last.kit, continues, nil
	})
	if err != nil {
		return nil, nil, err
	}
	summary := last.summary(dir)
	summary.Module = strings.Join(c.modules, ", ")
	return summary, append(c.findings, kept...), nil
}

func hasRoomsOf(k *kit.Kit, module *game.Module) bool {
	name := res.Fold(module.Name)
	return k.Extra.Module == name || slices.ContainsFunc(k.Components, func(c *kit.Component) bool { return c.Extra.Source.Module == name })
}

// withFiles returns a kit that is described as k is, and has the files of others. A later one's win.
func withFiles(k *kit.Kit, others ...*kit.Kit) *kit.Kit {
	made := kit.New(k.ID, k.Name)
	made.Toolset, made.Version, made.Extra, made.Unknown = k.Toolset, k.Version, k.Extra, k.Unknown
	made.Extra.Module = ""
	for _, c := range k.Components {
		made.AddComponent(copyComponent(c))
	}
	for _, d := range k.Doors {
		made.AddDoor(copyDoor(d))
	}
	for _, other := range others {
		for _, folder := range folders {
			for _, file := range other.Files(folder) {
				made.Put(folder, file.Name, file.Data)
			}
		}
	}
	return made
}

// A combination gathers the files of several extractions.
type combination struct {
	files    *kit.Kit
	rooms    []*room // that are in it
	modules  []string
	findings diag.List
}

// add takes an extraction's files. It drops from its kit the rooms that an earlier
// module has too, and renames the textures whose names different ones have.
func (c *combination) add(x *extraction) {
	c.modules = append(c.modules, x.module.Name)
	for _, f := range x.report.findings() {
		f.Subject = x.module.Name + ": " + f.Subject
		c.findings.Add(f)
	}
	unneeded := c.dropEqualRooms(x)
	newNames := c.renames(x)
	for _, folder := range folders {
		for _, file := range x.kit.Files(folder) {
			stem, ext := strings.TrimSuffix(file.Name, path.Ext(file.Name)), path.Ext(file.Name)
			if unneeded[folderStem{folder, stem}] {
				continue
			}
			data := file.Data
			if folder == kit.Textures || folder == kit.Lightmaps {
				stem = cmp.Or(newNames[stem], stem)
			} else if ext == ".mdl" && len(newNames) > 0 {
				data = retextured(x.kit, folder, stem, newNames)
			}
			if held, ok := c.files.File(folder, stem+ext); !ok {
				c.files.Put(folder, stem+ext, data)
			} else if ext == ".mdx" && !res.SameBytes(held, data) {
				c.findings.Add(fileDiffers.New(x.module.Name, "its model %s differs from an earlier module's", stem))
			}
		}
	}
}

// A folderStem names the files of a kit that differ only in their extensions.
type folderStem struct {
	folder kit.Folder
	stem   string
}

// dropEqualRooms returns the files that only the dropped rooms need.
func (c *combination) dropEqualRooms(x *extraction) map[folderStem]bool {
	unneeded := map[folderStem]bool{}
	var kept []*room
	for _, r := range x.rooms {
		if x.options.TexturesOnly || r.previous != nil || !slices.ContainsFunc(c.rooms, func(earlier *room) bool { return areEqual(earlier, r) }) {
			kept = append(kept, r)
			continue
		}
		x.kit.Components = slices.DeleteFunc(x.kit.Components, func(c *kit.Component) bool { return c == r.component })
		unneeded[folderStem{kit.Root, r.component.ID}] = true
		for _, texture := range r.Textures() {
			unneeded[folderStem{kit.Lightmaps, texture.Name}] = true
		}
	}
	for _, r := range kept {
		for _, texture := range r.Textures() {
			delete(unneeded, folderStem{kit.Lightmaps, texture.Name})
		}
	}
	c.rooms = append(c.rooms, kept...)
	return unneeded
}

// areEqual reports whether two rooms have one floor, the same vertices, and textures that look alike.
func areEqual(a, b *room) bool {
	if len(a.mesh.Faces) != len(b.mesh.Faces) || len(a.doorways) != len(b.doorways) || !res.SameBytes(a.vertices, b.vertices) {
		return false
	}
	return slices.EqualFunc(a.mesh.Vertices, b.mesh.Vertices, func(p, q geom.Vec3) bool { return geom.Distance(p.Sub(a.origin), q.Sub(b.origin)) < 0.001 }) &&
		slices.EqualFunc(a.Textures(), b.Textures(), func(p, q mdl.TextureRef) bool {
			return sameTexture(a.component.Kit, p.Name, b.component.Kit, q.Name)
		})
}

// sameTexture reports whether two kits have the same image and TXI under these names, or both lack them.
func sameTexture(a *kit.Kit, nameInA string, b *kit.Kit, nameInB string) bool {
	return !slices.ContainsFunc([][]res.Type{texture.Types, {res.TXI}}, func(types []res.Type) bool {
		inA, aHas := a.Find(nameInA, types...)
		inB, bHas := b.Find(nameInB, types...)
		return aHas != bHas || aHas && !res.SameBytes(inA, inB)
	})
}

// renames returns a new name for each texture of an extraction whose own a different one has.
func (c *combination) renames(x *extraction) map[string]string {
	newNames := map[string]string{}
	for _, file := range slices.Concat(x.kit.Files(kit.Textures), x.kit.Files(kit.Lightmaps)) {
		name := strings.TrimSuffix(file.Name, path.Ext(file.Name))
		if _, held := c.files.Find(name, texture.Types...); held && path.Ext(file.Name) != ".txi" && !sameTexture(c.files, name, x.kit, name) {
			const digits = 4 // and a model's slots hold 15 characters
			newNames[name] = name[:min(len(name), res.MaxNameLength-2-digits)] + "_" + text.Hash(res.Fold(x.module.Name)+"/"+name, digits)
		}
	}
	return newNames
}

// retextured returns the MDL of one of a kit's models with new names for textures.
func retextured(k *kit.Kit, folder kit.Folder, name string, newNames map[string]string) res.Data {
	return res.Computed(func() ([]byte, error) {
		file, _ := k.Model(folder, name)
		model, err := file.Load()
		if err != nil {
			return nil, err
		}
		return edited(model, mdl.Changes{Textures: func(old string) string { return newNames[old] }}).Bytes()
	})
}
