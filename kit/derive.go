package kit

import "sync"

// A Part is a [*Model], a [*Component] or a whole [*Kit].
type Part interface{ derivations() *sync.Map }

func (m *Model) derivations() *sync.Map     { return &m.derived }
func (k *Kit) derivations() *sync.Map       { return &k.derived }
func (c *Component) derivations() *sync.Map { return &c.derived }

// Derive returns a function that runs compute once for each part, however often
// and from however many goroutines it is called. The result is kept with the
// part, which never changes, so it cannot go stale. Callers share the result
// and must not change it.
//
//	var outlineOf = kit.Derive(func(c *kit.Component) (Outline, error) { ... })
func Derive[P Part, T any](compute func(P) (T, error)) func(P) (T, error) {
	key := new(byte)
	return func(part P) (T, error) {
		once, ok := part.derivations().Load(key)
		if !ok {
			once, _ = part.derivations().LoadOrStore(key, sync.OnceValues(func() (T, error) { return compute(part) }))
		}
		return once.(func() (T, error))()
	}
}
