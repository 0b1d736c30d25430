package kit

import "github.com/kotorkit/kotorkit/internal/memo"

// A Part is a [*Model], a [*Component], a [*Door] or a whole [*Kit].
type Part interface{ derivations() *memo.Table }

func (m *Model) derivations() *memo.Table     { return &m.derived }
func (k *Kit) derivations() *memo.Table       { return &k.derived }
func (c *Component) derivations() *memo.Table { return &c.derived }
func (d *Door) derivations() *memo.Table      { return &d.derived }

// Derive returns a function that runs compute once for each part. Callers share
// the result and must not change it.
func Derive[P Part, T any](compute func(P) (T, error)) func(P) (T, error) {
	return memo.Func(P.derivations, compute)
}
