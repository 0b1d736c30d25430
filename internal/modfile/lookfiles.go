package modfile

import (
	"bytes"
	"context"
	"path"
	"path/filepath"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/assets"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/look"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// recoverLookFiles gives a map's project the images that its looks name and it
// lacks, from the module. A build names any that cannot be had.
func recoverLookFiles(ctx context.Context, m *indoor.Map, module *game.Module) error {
	dir := m.ProjectDir()
	for _, file := range m.LookFiles() {
		found, ok := texture.Find(module.Own(), assets.LookFileName(res.Fold(m.ID), file))
		if !ok || !filepath.IsLocal(file) || disk.Exists(look.PathOf(dir, file)) {
			continue
		}
		var image res.Data = found.Image
		if extension := res.Fold(path.Ext(file)); extension == ".png" {
			png, _, err := found.AsPNG()
			if image = res.Memory(png); err != nil {
				continue
			}
		} else if extension != "."+found.Image.Type.String() {
			continue
		}
		if err := safefile.WriteData(ctx, look.PathOf(dir, file), image); err != nil {
			return err
		}
		txi := look.PathOf(dir, look.TXIOf(file))
		if info, _ := found.Info(); len(bytes.TrimSpace(info.TXI)) > 0 && !disk.Exists(txi) {
			if err := safefile.Update(ctx, txi, info.TXI); err != nil {
				return err
			}
		}
	}
	return nil
}
