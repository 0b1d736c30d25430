// Package extract makes a kit of any module, and the map that puts the kit's
// rooms back where the module had them.
//
// An extraction reads the area's layout, models and texture headers, and gives a
// kit in memory whose other files are still in the game's archives. They are
// converted or copied, on all cores, only when the kit is saved or built.
package extract

import (
	"cmp"
	"context"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Options are the choices for an extraction. The zero value works.
type Options struct {
	// ID names the kit's files. It is put in lower case, with an underscore for
	// anything but letters, digits and hyphens. The default is the module's name.
	ID string
	// Name is shown to people. The default is the area's title.
	Name string
	// TexturesOnly leaves out everything but textures and lightmaps.
	TexturesOnly bool
	// Force replaces a kit of the same id. A kit of the same module keeps its ids,
	// names, hooks and doors, and the files that a person added or changed. What is
	// replaced goes to a backup, which a finding names.
	Force bool
	// Mode says what [Import] takes of a module.
	Mode     Mode
	Progress diag.Progress

	combined bool // the module is one of several in the kit
}

// Kit makes a kit of a module, in memory. What is absent or damaged is a finding
// that names who needed it, and the rest still comes out.
func Kit(ctx context.Context, module *game.Module, options Options) (*kit.Kit, diag.List, error) {
	x, err := run(ctx, module, nil, options)
	if err != nil {
		return nil, nil, err
	}
	return x.kit, x.report.findings(), nil
}

// An extraction is one module on its way to being a kit. Its steps read on all
// cores, but only one goroutine changes it.
type extraction struct {
	module  *game.Module
	own     *res.Set
	level   *level.Level
	area    *gamefile.Area // the level's files
	options Options
	kit     *kit.Kit
	report  report

	// previous is the saved kit if this one continues it, and otherwise an empty one.
	previous  *kit.Kit
	continues bool
	resized   bool // a room has another extent than in previous

	rooms      []*room         // those with a floor, in the layout's order
	floor      *floor.Floor    // of those rooms, by layout row
	sky        *room           // the layout's, or nil
	stored     map[string]bool // models that have their place in the kit, or cannot be had
	references requesters      // models that the stored ones show
	textures   map[string]textureUse
}

// run extracts a module. saved is the kit that has the same id, or nil.
func run(ctx context.Context, module *game.Module, saved *kit.Kit, options Options) (*extraction, error) {
	id, err := kitID(module.Name, options)
	if err != nil {
		return nil, err
	}
	x := &extraction{
		module: module, own: module.Own(), options: options,
		stored: map[string]bool{}, references: requesters{}, textures: map[string]textureUse{},
	}
	if err := x.loadArea(ctx); err != nil {
		return nil, err
	}
	x.kit = kit.New(id, cmp.Or(strings.TrimSpace(options.Name), x.title()))
	x.kit.Extra.Module = res.Fold(module.Name)
	if module.Installation != nil {
		x.kit.Extra.Game = module.Installation.Game
	}
	if x.previous, x.continues = saved, saved != nil && x.isEditionOf(saved); !x.continues {
		x.previous = kit.New(id, x.kit.Name)
	}
	for _, step := range []func(context.Context) error{x.addRooms, x.addDoors, x.addPlaceables, x.addFurniture, x.addLooseModels, x.addTextures} {
		if err := step(ctx); err != nil {
			return nil, err
		}
		if x.report.damage != nil {
			return nil, x.report.damage
		}
	}
	switch {
	case len(x.rooms) > 0:
	case module.Installation == nil && len(x.textures) == 0:
		return nil, needsGame.New(module.Files[0], "it holds no rooms and no textures, and there is no game to take them from")
	case !options.TexturesOnly:
		x.report.add(noRooms.New(module.Name, "it has no room with a floor, so the kit has no components"))
	}
	x.keepPrevious()
	return x, nil
}

func kitID(module string, options Options) (string, error) {
	var parts []string
	for part := range strings.SplitSeq(cmp.Or(options.ID, module), "-") {
		if part = res.Slug(part); part != "" {
			parts = append(parts, part)
		}
	}
	switch id := strings.Join(parts, "-"); {
	case id == "":
		return "", badID.New(module, "%q cannot be a kit's id", cmp.Or(options.ID, module))
	case !safefile.IsPortable(id): // a Windows device
		return id + "_kit", nil
	default:
		return id, nil
	}
}

// title returns the area's name for the player, or else the module's.
func (x *extraction) title() string {
	return cmp.Or(x.module.Installation.Localized(x.area.ARE.Name()), x.module.Name)
}

// game returns the game that the module is for.
func (x *extraction) game() res.Game { return cmp.Or(x.kit.Extra.Game, x.area.ARE.Game()) }

// put adds a file to the kit, unless the options leave its kind out.
func (x *extraction) put(folder kit.Folder, name string, t res.Type, data res.Data) {
	if !x.options.TexturesOnly || t == res.TGA || t == res.TPC || t == res.TXI {
		x.kit.Put(folder, name+"."+t.String(), data)
	}
}
