package indoor

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/internal/cut"
	"github.com/kotorkit/kotorkit/internal/look"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// findComponents returns each room's component, or why it has none, and what its look could not do.
func findComponents(ctx context.Context, m *Map, kits *kit.Library) ([]*kit.Component, []error, []look.Unopened) {
	type names struct{ kit, component, module string }
	type answer struct {
		component *kit.Component
		err       error
	}
	answers := map[names]answer{}
	components, errs := make([]*kit.Component, len(m.Rooms)), make([]error, len(m.Rooms))
	unopened := make([]look.Unopened, len(m.Rooms))
	// Embedded components go last: they may use the textures of a module that
	// another room brings in.
	for _, embedded := range []bool{false, true} {
		for i := range m.Rooms {
			room := &m.Rooms[i]
			if (room.Kit == kit.EmbeddedID) != embedded {
				continue
			}
			key := names{room.Kit, room.Component, room.ModuleRoot}
			found, ok := answers[key]
			if !ok {
				found.component, found.err = m.component(ctx, room, kits)
				answers[key] = found
			}
			components[i], errs[i] = found.component, found.err
			if found.err == nil && len(room.Walkmesh) > 0 {
				components[i] = kits.WithWalkmesh(found.component, room.Walkmesh)
			}
			if found.err == nil && len(room.Extra.Hooks) > 0 {
				components[i] = withHooks(kits, components[i], room.Extra.Hooks)
			}
			if found.err == nil && len(room.Extra.Look.Hide)+len(m.Settings.Look.Hide) > 0 {
				components[i], unopened[i] = look.Component(kits, components[i], m.LookOf(i))
			}
			if found.err == nil && len(room.Extra.Cuts) > 0 {
				var err error
				if components[i], err = cut.Component(kits, components[i], room.Extra.Cuts); err != nil {
					errs[i] = staleCut.Wrap(found.component.String(), err)
				}
			}
		}
	}
	return components, errs, unopened
}

func (m *Map) component(ctx context.Context, room *Room, kits *kit.Library) (*kit.Component, error) {
	if room.Kit == kit.EmbeddedID {
		e := m.embedded(room.Component)
		if e == nil {
			return nil, kit.UnknownComponent.New(m.Path, "the map holds no embedded component %q", room.Component)
		}
		return e.Component(kits), nil
	}
	k, err := kits.Kit(room.Kit)
	if err == nil {
		c, err := k.Component(room.Component)
		// A kit that was extracted from a module can stand in for that module.
		if err != nil && k.Extra.Module != "" {
			if c, ok := moduleRoom(k, room.Component); ok {
				return c, nil
			}
		}
		if err == nil || room.ModuleRoot == "" {
			return c, err
		}
	}
	if !moduleRoomName.MatchString(room.Component) {
		return nil, cmp.Or(err, error(kit.UnknownComponent.New(room.Kit, "%q is not the name of a module's room", room.Component)))
	}
	return fromModule(ctx, room, kits, err)
}

// moduleRoomName is how the Toolset names a room of a module: the model, then
// its row in the layout.
var moduleRoomName = regexp.MustCompile(`^(.+)_(\d{1,5})$`)

// fromModule finds a room whose kit is a module of the game. noKit is the error
// to give if nothing shows that it is one.
func fromModule(ctx context.Context, room *Room, kits *kit.Library, noKit error) (*kit.Component, error) {
	// The 4.0 betas write "DANM13 - Dantooine - Jedi Enclave".
	module, _, titled := strings.Cut(room.Kit, " - ")
	k, err := kits.Module(ctx, res.Fold(cmp.Or(room.ModuleRoot, module)))
	if err != nil {
		if room.ModuleRoot == "" && !titled {
			return nil, noKit
		}
		return nil, err
	}
	if c, ok := moduleRoom(k, room.Component); ok {
		return c, nil
	}
	// An extracted kit has its module's name, and "hall_1" looks like a model and a row.
	if _, err := k.Component(room.Component); err == nil && noKit != nil {
		return nil, noKit
	}
	var known []string
	for _, c := range k.Components {
		known = append(known, fmt.Sprintf("%s_%d", c.Extra.Source.Model, c.Extra.Source.Row))
	}
	return nil, kit.UnknownComponent.New(room.Kit, "the module has no room %q", room.Component).Suggest(room.Component, known)
}

func moduleRoom(k *kit.Kit, name string) (*kit.Component, bool) {
	parts := moduleRoomName.FindStringSubmatch(name)
	if parts == nil {
		return nil, false
	}
	row, _ := strconv.Atoi(parts[2])
	var found *kit.Component
	for _, c := range k.Components {
		// Mods add and drop rows, so the row only decides between equal models.
		if source := c.Extra.Source; strings.EqualFold(source.Model, parts[1]) && (found == nil || source.Row == row) {
			found = c
		}
	}
	// The betas, which write upper case, place the middle of the walkmesh, as
	// kits do. Later versions place the model's origin.
	if found != nil && name == res.Fold(name) {
		found = found.Uncentred()
	}
	return found, found != nil
}

// Component returns the embedded component as a kit's.
func (e *Embedded) Component(kits *kit.Library) *kit.Component {
	hooks := make([]kit.Hook, len(e.Hooks))
	for i, hook := range e.Hooks {
		hooks[i] = kit.Hook{Rotation: hook.Rotation, Edge: hook.Edge}
		hooks[i].SetPosition(hook.Position)
	}
	return kits.Embed(kit.Parts{ID: e.ID, Name: e.Name, WOK: e.WOK, MDL: e.MDL, MDX: e.MDX, Hooks: hooks, Kits: e.Extra.Kits})
}
