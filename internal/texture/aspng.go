package texture

import "errors"

// AsPNG returns the texture for a paint program, with its alpha as it is stored, and its TXI.
func (t *Texture) AsPNG() (png, text []byte, err error) {
	info, err := t.Info()
	if err != nil {
		return nil, nil, err
	}
	if info.StaysTPC {
		return nil, nil, errors.New("it is an animation, a cube map or a bump map, which one PNG cannot hold")
	}
	m, err := t.decode()
	if err != nil {
		return nil, nil, err
	}
	return PNG(m.NRGBA()), info.TXI, nil
}
