// Package memo keeps computed values with the thing that they were computed from.
package memo

import "sync"

// A Table holds the values of one thing that never changes, so they cannot go
// stale. The zero value is empty.
type Table struct{ values sync.Map }

// Func returns a function that runs compute once for each thing, however often
// and from however many goroutines it is called. tableOf gives a thing's table.
func Func[Thing, Value any](tableOf func(Thing) *Table, compute func(Thing) (Value, error)) func(Thing) (Value, error) {
	key := new(byte)
	return func(thing Thing) (Value, error) {
		values := &tableOf(thing).values
		once, ok := values.Load(key)
		if !ok {
			once, _ = values.LoadOrStore(key, sync.OnceValues(func() (Value, error) { return compute(thing) }))
		}
		return once.(func() (Value, error))()
	}
}
