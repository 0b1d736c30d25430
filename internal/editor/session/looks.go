package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/look"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// Moods returns the tints to offer.
func (*Session) Moods(context.Context, rpc.None) ([]look.Mood, error) { return look.Moods(), nil }

// A CopyTextureRequest names a texture of a room.
type CopyTextureRequest struct {
	Room    int    `json:"room"`
	Texture string `json:"texture"`
	// WholeMap has the copy take its place in all rooms.
	WholeMap bool `json:"wholeMap"`
}

// CopyTexture writes a texture into the project as a PNG, which then takes its place.
func (s *Session) CopyTexture(ctx context.Context, request CopyTextureRequest) (Edited, error) {
	state := s.State()
	room, err := edit.Room(state.Layout, request.Room)
	if err != nil {
		return Edited{}, err
	}
	inst, _ := s.Game() // without one, only the kits' textures can be copied
	sources := arrange.TextureSources(state.Layout, inst)
	file, err := sources.CopyOut(ctx, indoor.Components([]*indoor.Placed{room}), state.Layout.Map.LookOf(room.Index), request.Texture)
	if err != nil {
		return Edited{}, err
	}
	change := &edit.SetLook{Change: look.Edit{Textures: map[string]string{request.Texture: file}}}
	if !request.WholeMap {
		change.Rooms = []int{request.Room}
	}
	edited, err := s.Edit(ctx, EditRequest{At{state.Revision}, edit.Request{Look: change}})
	edited.Note = fmt.Sprintf("Paint %s. The 3D view follows each time that you save it.", filepath.Join(sources.ProjectDir, file))
	return edited, err
}

// lookFilesStamp changes when a file that a look names does. s.mu is held.
func (s *Session) lookFilesStamp() string {
	m := s.state.Layout.Map
	files := m.LookFiles()
	if len(files) == 0 {
		return ""
	}
	var stamp strings.Builder
	dir := m.ProjectDir()
	for _, file := range files {
		if info, err := os.Stat(look.PathOf(dir, file)); err == nil {
			fmt.Fprintln(&stamp, file, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// ProjectImages returns the images in the project folder, which can replace textures.
func (s *Session) ProjectImages(context.Context, rpc.None) (files []string, _ error) {
	entries, _ := os.ReadDir(s.State().Layout.Map.ProjectDir()) // it need not exist
	for _, entry := range entries {
		if id, _ := res.ParseID(entry.Name()); texture.IsImage(id.Type) {
			files = append(files, entry.Name())
		}
	}
	return files, nil
}
