package mdl

import "errors"

// WithLights returns the model with more light nodes. All else keeps its bytes.
func (m *Model) WithLights(lights []LightSpec) (*Model, error) {
	if m.mdx == nil {
		return nil, errors.New("lights cannot be added without the MDX")
	}
	parts := make([]*part, len(lights))
	for i, light := range lights {
		parts[i] = light.part()
	}
	return m.withNodes(parts...)
}
