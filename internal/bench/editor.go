package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/session"
)

// askEditor starts the editor on the task's map, lets it come to rest, and
// measures the one request that the page would make.
func askEditor(ctx context.Context, t task) (sample, error) {
	options := session.Options{Home: filepath.Join(t.Out, "home"), Game: t.Game, Map: t.outMap(), Kits: []string{cmp.Or(t.Kits, t.outKits())}}
	if err := os.MkdirAll(options.Kits[0], 0o777); err != nil {
		return sample{}, err
	}
	if t.onMap() { // the editor builds beside the map
		if err := copyFile(t.Subject, options.Map, false); err != nil {
			return sample{}, err
		}
	}
	server, err := editor.Listen(ctx, 0, options)
	if err != nil {
		return sample{}, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() { _ = server.Serve(ctx) }() // if that fails, so does the request
	p := page(server.Address())
	news, err := p.await(ctx, "library", "problems")
	if err != nil {
		return sample{}, err
	}
	var at session.At
	if err := json.Unmarshal(news["problems"], &at); err != nil {
		return sample{}, err
	}
	if t.Again {
		if err := p.buildAndChange(ctx, t, at); err != nil {
			return sample{}, err
		}
	}
	return timed(func() error { return p.job(ctx, t.Verb, t.request(at)) })
}

func (t task) request(at session.At) any {
	switch t.Verb {
	case "build":
		return session.BuildRequest{Slim: true, Compress: t.Compress}
	case "export":
		return session.ExportRequest{SaveRequest: session.SaveRequest{Path: t.outExport()}, Slim: true, Compress: t.Compress}
	case "generate":
		return session.GenerateRequest{At: at, Kits: t.KitIDs, Rooms: t.Rooms, Loops: t.Loops, Seed: t.Seed}
	}
	return session.ModuleRequest{Module: t.Subject}
}

// A page is the editor's address, and asks there as its page does.
type page string

// await reads the news until each topic has come, and returns their values.
func (p page) await(ctx context.Context, topics ...string) (map[string]jsontext.Value, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, string(p)+"api/news", nil)
	if err != nil {
		return nil, err
	}
	return readUntil(request, topics...)
}

// buildAndChange builds the map, and then removes its last room.
func (p page) buildAndChange(ctx context.Context, t task, at session.At) error {
	m, err := indoor.Load(t.Subject)
	if err != nil {
		return err
	}
	if err := p.job(ctx, "build", t.request(at)); err != nil {
		return err
	}
	last := m.Rooms[len(m.Rooms)-1].Extra.ID
	_, err = p.post(ctx, "edit", session.EditRequest{At: at, Edit: edit.Request{Remove: &edit.Remove{Rooms: []int{last}}}}, "document")
	return err
}

// job waits for a job's result, and fails if that holds an error.
func (p page) job(ctx context.Context, name string, choices any) error {
	answer, err := p.post(ctx, name, choices, "result")
	if err == nil && bytes.Contains(answer["result"], []byte(`"severity":"error"`)) {
		return fmt.Errorf("the result has errors: %s", answer["result"])
	}
	return err
}

// post makes a request, and reads its answer up to a key.
func (p page) post(ctx context.Context, name string, value any, key string) (map[string]jsontext.Value, error) {
	body, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, string(p)+"api/"+name, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Origin", "http://"+request.Host)
	return readUntil(request, key)
}

// readUntil gathers the objects of an answer into one, until that has all keys.
func readUntil(request *http.Request, keys ...string) (map[string]jsontext.Value, error) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	lines, latest := jsontext.NewDecoder(response.Body), map[string]jsontext.Value{}
	for slices.ContainsFunc(keys, func(key string) bool { return latest[key] == nil }) {
		if err := json.UnmarshalDecode(lines, &latest); errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("the answer has ended: %s", latest["error"])
		} else if err != nil {
			return nil, err
		}
	}
	return latest, nil
}
