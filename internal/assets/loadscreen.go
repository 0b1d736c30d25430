package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"path"
	"strings"

	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// maxLoadScreenSide is above any screenshot's.
const maxLoadScreenSide = 8192

// DecodeLoadScreen reads the content of an image file with this name.
func DecodeLoadScreen(file string, content []byte) (image.Image, error) {
	// The game's formats have no signature, so the extension tells them.
	if t, _ := res.TypeOf(strings.TrimPrefix(path.Ext(file), ".")); texture.IsImage(t) && t != res.PNG {
		look, err := texture.FromImage(res.Entry{ID: res.NewID("screen", t), Data: res.Memory(content)}).Look(0)
		if err != nil {
			return nil, err
		}
		return look.Image.NRGBA(), nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return nil, errors.New("it is not a PNG, JPEG, TGA, TPC or DDS image")
	}
	if max(config.Width, config.Height) > maxLoadScreenSide || min(config.Width, config.Height) < 1 {
		return nil, fmt.Errorf("it is %d by %d pixels, and the limit is %d", config.Width, config.Height, maxLoadScreenSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(content))
	return decoded, err
}
