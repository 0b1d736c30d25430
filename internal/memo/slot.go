package memo

import (
	"context"
	"slices"
	"sync"
)

type tableKey struct{}

// WithTable returns a context whose jobs keep work in t for the next that gets
// it. That pays in a program which builds nearly the same map again and again.
func WithTable(ctx context.Context, t *Table) context.Context {
	return context.WithValue(ctx, tableKey{}, t)
}

// A Slot holds the latest value with all that it was computed from, so it cannot
// go stale. A nil one holds nothing.
type Slot[Value any] struct {
	mu     sync.Mutex
	inputs []any
	value  Value
}

// SlotOf returns the slot of this type and name in the context's table, or nil.
func SlotOf[Value any](ctx context.Context, name any) *Slot[Value] {
	t, ok := ctx.Value(tableKey{}).(*Table)
	if !ok {
		return nil
	}
	type key struct{ name any } // a type of its own for each Value
	slot, _ := t.values.LoadOrStore(key{name}, new(Slot[Value]))
	return slot.(*Slot[Value])
}

// Get returns the value that was put with equal inputs. A pointer among them must
// be to something that never changes.
func (s *Slot[Value]) Get(inputs []any) (value Value, ok bool) {
	if s == nil {
		return value, false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inputs == nil || !slices.Equal(s.inputs, inputs) {
		return value, false
	}
	return s.value, true
}

// Put replaces the slot's value.
func (s *Slot[Value]) Put(inputs []any, value Value) {
	if s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.inputs, s.value = inputs, value
	}
}
