package session

import (
	"context"
	"maps"
	"sync"
)

// A topic is one part of what the page shows. It is the key in the page's store.
type topic string

const (
	workspaceTopic topic = "workspace"
	documentTopic  topic = "document"
	libraryTopic   topic = "library"
	problemsTopic  topic = "problems"
	tabsTopic      topic = "tabs"
)

// A feed holds the latest value of each topic. A watcher that is slow skips
// values, and never holds up an edit.
type feed struct {
	mu       sync.Mutex
	latest   map[topic]*any
	news     chan struct{} // closed at the next change
	watchers int
}

func (f *feed) publish(t topic, value any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.put(t, value)
}

func (f *feed) put(t topic, value any) {
	if f.latest == nil {
		f.latest = map[topic]*any{}
	} else {
		close(f.news)
	}
	f.latest[t], f.news = &value, make(chan struct{})
}

// count changes the number of watchers, and returns it.
func (f *feed) count(change int) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.watchers += change
	if change != 0 {
		f.put(tabsTopic, f.watchers)
	}
	return f.watchers
}

// Watch calls send with the value of each topic, and again whenever it changes,
// until ctx or the session ends.
func (s *Session) Watch(ctx context.Context, send func(topic string, value any)) {
	f := &s.feed
	f.count(+1)
	defer f.count(-1)
	var seen map[topic]*any
	for {
		f.mu.Lock()
		latest, news := maps.Clone(f.latest), f.news
		f.mu.Unlock()
		for _, t := range []topic{workspaceTopic, documentTopic, libraryTopic, problemsTopic, tabsTopic} {
			if latest[t] != seen[t] {
				send(string(t), *latest[t])
			}
		}
		seen = latest
		select {
		case <-news:
		case <-ctx.Done():
			return
		case <-s.life.Done():
			return
		}
	}
}
