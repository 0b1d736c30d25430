package session

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/kit"
)

// copyDependencies copies what the map needs to where it is about to be saved: its load
// screen, its project, and the kits that would not be found from there. It
// returns what to tell the person. s.mu is held.
func (s *Session) copyDependencies(ctx context.Context, path string, overwrite bool) (note string, err error) {
	if err := document.Vacant(path); err != nil && !overwrite {
		return "", err
	}
	copied, err := s.copyKits(ctx, path)
	if err != nil {
		return "", err
	}
	if len(copied) > 0 {
		note = "Copied into the kits folder beside the map, which needs them there: " + diag.Some(copied) + "."
	}
	if err := s.copyLoadScreen(ctx, filepath.Dir(path)); err != nil {
		return "", err
	}
	findings, err := modfile.Copy(ctx, s.mapOnDisk(), path)
	for _, f := range findings {
		note += " " + f.Error() + "."
	}
	return note, err
}

// copyKits returns the ids of the kits that it has copied. s.mu is held.
func (s *Session) copyKits(ctx context.Context, path string) (copied []string, err error) {
	if len(s.options.Kits) > 0 {
		return nil, nil // named folders hold wherever the map is
	}
	there, _ := kit.Open(ctx, s.kitFoldersFor(path)...) // a kit that cannot be read counts as absent
	for _, k := range neededKits(s.state.Layout) {
		if _, err := there.Kit(k.ID); err == nil || k.Path == "" {
			continue
		}
		if _, err := k.Save(ctx, filepath.Join(filepath.Dir(path), "kits"), kit.SaveOptions{}); err != nil {
			return nil, err
		}
		copied = append(copied, k.ID)
	}
	return copied, nil
}

// neededKits returns the kits of a map's rooms, doors and sky, and those that
// hold the textures of its looks and its embedded components.
func neededKits(l *indoor.Layout) []*kit.Kit {
	kits := l.UsedKits()
	names := kitsOfLook(l.Map.Settings.Look)
	for _, room := range l.Map.Rooms {
		names = append(names, kitsOfLook(room.Extra.Look)...)
		for _, setting := range room.Extra.Doorways {
			if setting.Door != nil {
				names = append(names, setting.Door.Kit)
			}
		}
	}
	for _, embedded := range l.Map.Embedded {
		names = append(names, embedded.Extra.Kits...)
	}
	if sky, ok := l.Kits.Skybox(l.Map.Skybox, kits...); ok {
		names = append(names, sky.Kit.ID)
	}
	for _, name := range names {
		if k, err := l.Kits.Kit(name); err == nil && !slices.Contains(kits, k) {
			kits = append(kits, k)
		}
	}
	return kits
}

// kitsOfLook returns the KIT of each replacement that is spelled KIT/TEXTURE.
func kitsOfLook(look indoor.Look) (names []string) {
	for _, replacement := range look.Textures {
		if name, _, ok := strings.Cut(replacement, "/"); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
