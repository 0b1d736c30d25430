package session

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/kit"
)

// A MendRequest is a component as a person wants it.
type MendRequest struct {
	edit.ComponentRef
	// Shape is the component's when the work began. Another means that the kit
	// has changed since, and that hooks may have other numbers.
	Shape int    `json:"shape"`
	Name  string `json:"name"`
	// Hooks are all that it is to have. Without the key, they stay as they are.
	Hooks *[]WantedHook `json:"hooks"`
}

// A WantedHook is a hook that is kept, moved or new.
type WantedHook struct {
	From *int       `json:"from"` // the hook that it was
	At   *geom.Vec2 `json:"at"`   // where it was put, in plan
	Door int        `json:"door"`
}

// A HookView is where a wanted hook comes to lie.
type HookView struct {
	DoorwayView
	Door int `json:"door"`
	// Astray tells a hook that is not on the floor's rim.
	Astray bool `json:"astray"`
}

func (s *Session) mended(request MendRequest) (*kit.Component, []kit.Hook, error) {
	c, err := s.shapes.component(request.Shape)
	if err != nil || edit.RefTo(c) != request.ComponentRef {
		return nil, nil, outOfDate.New("", "the kits have changed in the meantime").WithRemedy("Close this window, and mend the room again.")
	}
	if request.Hooks == nil {
		return c, c.Hooks, nil
	}
	hooks := []kit.Hook{}
	for _, wanted := range *request.Hooks {
		var hook kit.Hook
		if from := wanted.From; from != nil && *from >= 0 && *from < len(c.Hooks) {
			hook = c.Hooks[*from]
		} else if wanted.At == nil {
			return nil, nil, rpc.BadRequest.New(c.String(), "a hook has no place")
		}
		if wanted.At != nil {
			moved, err := c.HookAt(wanted.At.Vec3(0), wanted.Door)
			if err != nil {
				return nil, nil, err
			}
			moved.Unknown, moved.Extra.Unknown = hook.Unknown, hook.Extra.Unknown
			hook = moved
		}
		if hook.Door != wanted.Door {
			hook.Door, hook.Extra.Doorless = wanted.Door, false
		}
		hooks = append(hooks, hook)
	}
	return c, hooks, checkOneHookEach(c, hooks, *request.Hooks)
}

// checkOneHookEach returns an error if a hook that was put somewhere shares its doorway.
// Published kits have such pairs, and those may stay.
func checkOneHookEach(c *kit.Component, hooks []kit.Hook, wanted []WantedHook) error {
	doorways, err := c.WithHooks(hooks).Doorways()
	for i, d := range doorways {
		if d.Hook != i && (wanted[i].At != nil || wanted[d.Hook].At != nil) {
			return sharedDoorway.New(c.String(), "hooks %d and %d would be on the same doorway", min(i, d.Hook), max(i, d.Hook))
		}
	}
	return err
}

var sharedDoorway = diag.Kind{
	ID: "doorway-has-hook", Severity: diag.Error,
	Meaning: "While a room was being mended, a hook was put on a doorway that has one.",
	Remedy:  "Choose another stretch of the floor's edge, or move the hook that is there.",
}

// TryMend returns the hooks that Mend would write.
func (s *Session) TryMend(_ context.Context, request MendRequest) ([]HookView, error) {
	c, hooks, err := s.mended(request)
	if err != nil {
		return nil, err
	}
	doorways, err := c.WithHooks(hooks).Doorways()
	views := make([]HookView, len(doorways))
	for i, d := range doorways {
		views[i] = HookView{doorwayView(i, hooks[i].Position(), d.Heading, d.Width()), hooks[i].Door, len(d.Edges) == 0}
	}
	return views, err
}

// Mend rewrites a component in its kit.
func (s *Session) Mend(ctx context.Context, request MendRequest) (Edited, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	c, hooks, err := s.mended(request)
	if err != nil {
		return Edited{}, err
	}
	if err := c.Mend(ctx, request.Name, hooks); err != nil {
		return Edited{}, err
	}
	var note string
	if request.Hooks != nil {
		// Undo does not take a mend back, so every earlier map has to follow it too.
		follow := hookRenumbering(ctx, s.library.kits, c, *request.Hooks)
		if lost := countSettings(s.doc.Map()) - countSettings(follow(s.doc.Map())); lost > 0 {
			note = "The settings of " + diag.Plural(lost, "doorway") + " went with the hooks that you removed."
		}
		err = errors.Join(s.doc.Rewrite(follow), s.doc.RewriteFile(ctx, follow))
		if stale := s.recentMapsChangedBy(follow); len(stale) > 0 {
			note = strings.TrimSpace(note + " Look over this room's doorways in " + diag.Some(stale) + ": their settings did not follow the hooks.")
		}
		if s.clipboard != nil {
			s.clipboard.Map = follow(s.clipboard.Map)
		}
	}
	s.reloadKits()
	return Edited{Document: s.sent, Note: note}, err
}

// recentMapsChangedBy returns the names of the other recent maps whose doorway
// settings a change would alter. s.mu is held.
func (s *Session) recentMapsChangedBy(change func(*indoor.Map) *indoor.Map) (names []string) {
	for _, path := range s.folders.Choices().Recent {
		if m, err := indoor.Load(path); err == nil && path != s.doc.Path() && !reflect.DeepEqual(m.Rooms, change(m).Rooms) {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

func countSettings(m *indoor.Map) (count int) {
	for _, room := range m.Rooms {
		count += len(room.Extra.Doorways)
	}
	return count
}

// hookRenumbering returns the function that moves a map's settings for the
// doorways of c to the numbers that their hooks now have.
func hookRenumbering(ctx context.Context, kits *kit.Library, c *kit.Component, hooks []WantedHook) func(*indoor.Map) *indoor.Map {
	// A room may name its component by id, by title or as a module's room.
	named := map[[3]string]bool{}
	isMended := func(m *indoor.Map, i int) bool {
		names := [3]string{m.Rooms[i].Kit, m.Rooms[i].Component, m.Rooms[i].ModuleRoot}
		if _, known := named[names]; !known {
			l, _, err := indoor.Resolve(context.WithoutCancel(ctx), m.Copy(i), kits)
			named[names] = err == nil && l.Rooms[0].Component != nil && edit.RefTo(l.Rooms[0].Component) == edit.RefTo(c)
		}
		return named[names]
	}
	return func(old *indoor.Map) *indoor.Map {
		m := old.Clone()
		for i, room := range old.Rooms {
			if len(room.Extra.Doorways) == 0 || !isMended(old, i) {
				continue
			}
			m.Rooms[i].Extra.Doorways = nil
			for _, setting := range room.Extra.Doorways {
				if setting.Hook >= len(c.Hooks) { // doorways that the map has cut come after the kit's
					setting.Hook += len(hooks) - len(c.Hooks)
				} else {
					setting.Hook = slices.IndexFunc(hooks, func(h WantedHook) bool { return h.From != nil && *h.From == setting.Hook })
				}
				if setting.Hook >= 0 {
					m.Rooms[i].SetDoorway(setting)
				}
			}
		}
		return m
	}
}
