package extract

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// Maps name components by id, hooks and doors by index, and place a component by
// its origin. So a kit that is extracted again takes all of those from its previous
// edition, and only appends. What the game no longer yields stays as it was.

// isEditionOf reports whether a saved kit was made of this module, or of its rooms.
func (x *extraction) isEditionOf(saved *kit.Kit) bool {
	if x.options.combined {
		return true
	}
	if x.options.TexturesOnly && len(saved.Components) > 0 {
		return false // a kit without rooms was asked for
	}
	return saved.Extra.Module == x.kit.Extra.Module ||
		slices.ContainsFunc(x.level.Rooms, func(r *level.Room) bool { return x.componentOf(saved, r.Name) != nil })
}

// componentOf returns the component that was made of one of the module's models, or nil.
func (x *extraction) componentOf(k *kit.Kit, model string) *kit.Component {
	i := slices.IndexFunc(k.Components, func(c *kit.Component) bool {
		source := c.Extra.Source
		return model != "" && source.Model == model && (source.Module == "" || source.Module == res.Fold(x.module.Name))
	})
	if i < 0 {
		return nil
	}
	return k.Components[i]
}

// matchDoors gives each door its index and file names: those of the previous door
// with the same blueprint, or else with the same model, or else new ones.
func (x *extraction) matchDoors(doors []*door) {
	blueprint := func(utd gamefile.UTD) string { return string(utd.Clean(x.game(), "door").Encode()) }
	byBlueprint, byModel := map[string][]*kit.Door{}, map[string][]*kit.Door{}
	for _, old := range x.previous.Doors {
		content, _ := old.Blueprint(x.game()) // a damaged one still has its model
		if file, err := gff.Decode(content); err == nil {
			key := blueprint(gamefile.UTD{File: file})
			byBlueprint[key] = append(byBlueprint[key], old)
		}
		byModel[old.Extra.Model] = append(byModel[old.Extra.Model], old)
	}
	taken := map[*kit.Door]bool{}
	take := func(d *door, candidates []*kit.Door) {
		if i := slices.IndexFunc(candidates, func(old *kit.Door) bool { return !taken[old] }); i >= 0 && d.inKit == nil {
			d.inKit, taken[candidates[i]] = copyDoor(candidates[i]), true
		}
	}
	for _, d := range doors {
		if len(byBlueprint) > 0 {
			take(d, byBlueprint[blueprint(d.UTD)])
		}
	}
	index, number := len(x.previous.Doors), len(x.previous.Doors)
	for _, d := range doors {
		for take(d, byModel[d.model.name]); d.inKit == nil; number++ {
			name := fmt.Sprintf("door%d_", number)
			if !slices.ContainsFunc(x.previous.Doors, func(old *kit.Door) bool { return strings.HasPrefix(res.Fold(old.UTDK1), name) }) {
				d.inKit = &kit.Door{UTDK1: name + "k1", UTDK2: name + "k2", Index: index}
				index++
			}
		}
	}
}

// keepPrevious brings over from the previous kit all that a person may have
// changed or added, and puts components and doors in its order.
func (x *extraction) keepPrevious() {
	k, old := x.kit, x.previous
	k.Name = cmp.Or(strings.TrimSpace(x.options.Name), old.Name)
	k.Toolset, k.Version, k.Unknown, k.Extra.Unknown = old.Toolset, old.Version, old.Unknown, old.Extra.Unknown
	k.Extra.Game = cmp.Or(k.Extra.Game, old.Extra.Game)

	fresh, added := map[*kit.Component]*kit.Component{}, []*kit.Component(nil)
	for _, r := range x.rooms {
		if r.previous != nil {
			x.keepHooks(r)
			fresh[r.previous] = r.component
		}
	}
	for _, c := range k.Components {
		if x.componentOf(old, c.Extra.Source.Model) == nil {
			added = append(added, c)
		}
	}
	k.Components = nil
	for _, c := range old.Components {
		if successor := fresh[c]; successor != nil {
			successor.Native, successor.Unknown = c.Native, c.Unknown
			successor.Extra.FormerNames, successor.Extra.Unknown = c.Extra.FormerNames, c.Extra.Unknown
			k.Components = append(k.Components, successor)
		} else {
			k.AddComponent(copyComponent(c))
		}
	}
	k.Components = append(k.Components, added...)
}

// keepHooks gives a component its previous hooks. A doorway that has none among
// them is appended if the walkmesh has changed; otherwise a person removed it.
func (x *extraction) keepHooks(r *room) {
	const nearby = 0.75 // metres
	wok := r.component.ID + ".wok"
	before, had := x.previous.File(kit.Root, wok)
	now, _ := x.kit.File(kit.Root, wok)
	reshaped := had && !res.SameBytes(before, now)
	x.resized = x.resized || reshaped && r.centre() != geom.RoundVec(r.box.Center(), decimals)

	hooks := slices.Clone(r.previous.Hooks)
	for _, d := range r.doorways {
		found, least := r.component.Hooks[d.index], max(nearby, d.width/2)
		d.index = noHook
		for i, hook := range r.previous.Hooks {
			if distance := geom.Distance(hook.Position(), found.Position()); distance < least {
				d.index, least = i, distance
			}
		}
		switch {
		case d.index == noHook && reshaped:
			d.index, hooks = len(hooks), append(hooks, found)
		case d.index != noHook && hooks[d.index].Position() == found.Position():
			// These follow from the walkmesh and the neighbour, which may be new.
			hooks[d.index].Edge, hooks[d.index].Extra.Meets = found.Edge, found.Extra.Meets
		}
	}
	r.component.Hooks = hooks
}

// noHook is the index of a doorway whose hook was removed from the kit.
const noHook = -1

// addsNothing reports whether the previous kit is whole, and has all that this one has.
func (x *extraction) addsNothing() bool {
	return x.continues && !x.resized && len(x.previous.Missing()) == 0 && len(x.previous.Doors) == len(x.kit.Doors) &&
		slices.EqualFunc(x.previous.Components, x.kit.Components, func(a, b *kit.Component) bool {
			return a.Extra.Source == b.Extra.Source && (len(a.Hooks)+len(b.Hooks) == 0 || reflect.DeepEqual(a.Hooks, b.Hooks))
		})
}

func copyComponent(c *kit.Component) *kit.Component {
	return &kit.Component{Name: c.Name, ID: c.ID, Native: c.Native, Hooks: c.Hooks, Extra: c.Extra, Unknown: c.Unknown}
}

func copyDoor(d *kit.Door) *kit.Door {
	return &kit.Door{UTDK1: d.UTDK1, UTDK2: d.UTDK2, Width: d.Width, Height: d.Height, Extra: d.Extra, Unknown: d.Unknown, Index: d.Index}
}
