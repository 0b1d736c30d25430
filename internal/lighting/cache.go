package lighting

import (
	"fmt"
	"maps"
	"sync"

	"github.com/kotorkit/kotorkit/internal/level"
)

// A Cache keeps the light of the last few levels. Its zero value is empty, and
// it is safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	entries map[key]*entry
	calls   int
}

// An entry is a row's lightmaps before they are stitched, or under another key after that, with their model.
type entry struct {
	lightmaps
	model *level.Model
	used  int // the call that last wanted it
}

// keptCalls lets an undo or two find their light again.
const keptCalls = 40

func (c *Cache) get(k key) entry {
	if c == nil {
		return entry{}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[k]
	if e == nil {
		return entry{}
	}
	e.used = c.calls
	return *e
}

func (c *Cache) put(k key, e entry) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[key]*entry{}
	}
	if old := c.entries[k]; old == nil || old.quality < e.quality {
		e.used, c.entries[k] = c.calls, &e
	}
}

// latest returns a row's model, or if it has none yet the last that it had.
func (c *Cache) latest(r *litRow) *level.Model {
	digest, _ := digestOf(r.row.Model) // the row's key has it
	k := key(fmt.Sprint(r.owner.ID, r.lightmapName, digest))
	if r.finished.model == nil {
		return c.get(k).model
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[k] = &entry{model: r.finished.model, used: c.calls}
	return r.finished.model
}

// endCall forgets what has long been unused.
func (c *Cache) endCall() {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls++
	maps.DeleteFunc(c.entries, func(_ key, e *entry) bool { return c.calls-e.used > keptCalls })
}
