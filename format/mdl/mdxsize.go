package mdl

// MDXSize returns how long the model's MDX must be, so that one who has only
// inspected the MDL can tell a wrong MDX without reading it.
func (m *Model) MDXSize() int64 { return int64(block(m.mdl).int(8)) }
