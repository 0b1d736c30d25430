package extract

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A textureUse is what the module wants one texture for.
type textureUse struct {
	texture, lightmap bool // which slots name it; neither for one that is only in the archives
	drawn             bool
	neededBy          []string
}

// requestTexture asks for a texture. by is a model's node, or the texture whose TXI names it.
func (x *extraction) requestTexture(name string, lightmap, drawn bool, by string) {
	use := x.textures[name]
	use.texture, use.lightmap = use.texture || !lightmap, use.lightmap || lightmap
	if drawn && !use.drawn {
		use.drawn, use.neededBy = true, nil
	}
	if drawn == use.drawn {
		use.neededBy = append(use.neededBy, by)
	}
	x.textures[name] = use
}

// A foundTexture is the outcome of looking a texture up.
type foundTexture struct {
	files []res.Entry // none if it is absent
	info  texture.Info
	err   error
}

// addTextures adds the textures that were asked for and those that lie loose in
// the archives, then those that their TXI names, and so on. Only headers are read.
func (x *extraction) addTextures(ctx context.Context) error {
	for _, entry := range x.own.Entries() {
		if _, wanted := x.textures[entry.Name]; !wanted && texture.IsImage(entry.Type) {
			x.textures[entry.Name] = textureUse{neededBy: []string{entry.Origin}}
		}
	}
	found := map[string]foundTexture{}
	for len(found) < len(x.textures) {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(x.textures)), func(name string) bool {
			_, done := found[name]
			return done
		})
		batch, err := parallel.Map(ctx, names, func(name string) (foundTexture, error) { return x.findTexture(name), nil })
		if err != nil {
			return err
		}
		for i, name := range names {
			found[name] = batch[i]
			for _, other := range batch[i].info.References {
				x.requestTexture(other, false, true, name+".txi")
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		x.putTexture(name, x.textures[name], found[name])
	}
	return nil
}

func (x *extraction) findTexture(name string) (found foundTexture) {
	if found.err = checkName(name); found.err != nil {
		return found
	}
	if t, ok := texture.Find(x.module, name); ok {
		found.info, _ = t.Info() // KitFiles gives the same error
		found.files, found.err = t.KitFiles()
	} else if entry, ok := texture.Procedural(x.module, name); ok {
		found.files = []res.Entry{entry}
		found.info.TXI, found.err = entry.Bytes()
		found.info.References = txi.References(found.info.TXI)
	}
	return found
}

func (x *extraction) putTexture(name string, use textureUse, found foundTexture) {
	switch {
	case found.err != nil:
		x.report.unreadable(name, found.err, use.neededBy...)
		return
	case len(found.files) == 0:
		kind, noun := absentTexture, "texture"
		if !use.drawn {
			kind = absentUnseenTexture
		}
		if use.lightmap {
			noun = "lightmap"
		}
		x.report.need(kind, name, "neither the module nor the game has this "+noun, use.neededBy...)
		return
	}
	if !use.texture && !use.lightmap {
		use.lightmap = txi.Number(found.info.TXI, "islightmap") != 0 || strings.HasSuffix(strings.TrimRight(name, "0123456789"), "_lm")
	}
	for _, file := range found.files {
		for _, folder := range use.folders(found.files[0].Type) {
			x.put(folder, name, file.Type, file.Data)
		}
	}
}

// folders returns where in a kit a texture with this use belongs.
func (use textureUse) folders(image res.Type) []kit.Folder {
	switch {
	case image == res.TPC: // builders read only TGA from textures and lightmaps
		return []kit.Folder{kit.Always}
	case use.texture && use.lightmap:
		return []kit.Folder{kit.Textures, kit.Lightmaps}
	case use.lightmap:
		return []kit.Folder{kit.Lightmaps}
	}
	return []kit.Folder{kit.Textures}
}
