package editor_test

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/editor"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/editor/session"
)

func options(t *testing.T) session.Options {
	t.Setenv("KOTORKIT_SEARCH", t.TempDir())
	return session.Options{Home: t.TempDir(), Kits: []string{t.TempDir()}}
}

func serve(t *testing.T) *url.URL {
	t.Helper()
	e, err := editor.Listen(t.Context(), 0, options(t))
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- e.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	address, err := url.Parse(e.Address())
	if err != nil {
		t.Fatal(err)
	}
	return address
}

// A probe is a request to the test's own server. With a body it is a POST.
type probe struct{ path, host, origin, body string }

func (p probe) send(t *testing.T, server *url.URL) (int, http.Header, string) {
	t.Helper()
	method := http.MethodGet
	if p.body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(t.Context(), method, "http://"+server.Host+p.path, strings.NewReader(p.body))
	if err != nil {
		t.Fatal(err)
	}
	if request.Host = p.host; p.origin != "" {
		request.Header.Set("Origin", p.origin)
	}
	response, err := http.DefaultTransport.RoundTrip(request) // follows no redirect
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(body)
}

func TestGuards(t *testing.T) {
	server := serve(t)
	base, own, local := server.Path, "http://"+server.Host, "localhost:"+server.Port()
	undo := base + "api/undo"
	for name, c := range map[string]struct {
		probe
		want int
	}{
		"the page":                 {probe{path: base}, 200},
		"under the name localhost": {probe{undo, local, "http://" + local, "{}"}, 200},
		"its own call":             {probe{undo, "", own, "{}"}, 200},
		"without the last slash":   {probe{path: strings.TrimSuffix(base, "/")}, 302},

		"no token":             {probe{path: "/"}, 403},
		"no token for a file":  {probe{path: "/main.js"}, 403},
		"no token for a call":  {probe{"/api/undo", "", own, "{}"}, 403},
		"half the token":       {probe{path: base[:14] + "/"}, 403},
		"more than the token":  {probe{path: strings.TrimSuffix(base, "/") + "A/"}, 403},
		"another host":         {probe{path: base, host: "kits.example:" + server.Port()}, 403},
		"another port as host": {probe{path: base, host: "127.0.0.1"}, 403},
		"another origin":       {probe{undo, "", "http://kits.example", "{}"}, 403},
		"another local origin": {probe{undo, "", own + "0", "{}"}, 403},
		"an opaque origin":     {probe{undo, "", "null", "{}"}, 403},
		"a call with none":     {probe{undo, "", "", "{}"}, 403},
		"news for a stranger":  {probe{path: base + "api/news", origin: "http://kits.example"}, 403},

		"a change by GET":     {probe{path: undo}, 404},
		"a way out of web/":   {probe{path: base + "%2e%2e/editor.go"}, 404},
		"a folder":            {probe{path: base + "core/"}, 404},
		"not JSON":            {probe{undo, "", own, "{"}, 400},
		"a request too large": {probe{undo, "", own, strings.Repeat(" ", rpc.MaxRequest) + "{}"}, 413},
		"an unknown room":     {probe{path: base + "api/thumbnail/room/x"}, 422},
	} {
		status, header, body := c.send(t, server)
		if status != c.want {
			t.Errorf("%s: got %d, want %d: %s", name, status, c.want, body)
		}
		if policy := header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: the policy is %q", name, policy)
		}
		if status == http.StatusForbidden && strings.Contains(body+header.Get("Location"), strings.Trim(base, "/")) {
			t.Errorf("%s: the refusal gives the token away", name)
		}
	}
}

func TestEachRunIsOnLoopbackWithATokenOfItsOwn(t *testing.T) {
	first, second := serve(t), serve(t)
	if first.Hostname() != "127.0.0.1" || first.Path == second.Path || len(first.Path) < 26 {
		t.Errorf("got %s and %s", first, second)
	}
}

func TestAPortInUse(t *testing.T) {
	port, _ := strconv.Atoi(serve(t).Port())
	if _, err := editor.Listen(t.Context(), port, options(t)); err == nil || diag.From(err).ID != "port-in-use" {
		t.Errorf("got %v", err)
	}
}

func TestAJobTellsItsProgressAndThenItsResult(t *testing.T) {
	server := serve(t)
	_, _, body := probe{server.Path + "api/demo", "", "http://" + server.Host, "{}"}.send(t, server)
	lines := strings.Split(strings.TrimSpace(body), "\n")
	if !strings.HasPrefix(lines[0], `{"progress":`) || !strings.HasPrefix(lines[len(lines)-1], `{"result":`) {
		t.Error(body)
	}
}

func TestAHugeNumberIsRefusedInPlainWords(t *testing.T) {
	server := serve(t)
	_, _, body := probe{server.Path + "api/generate", "", "http://" + server.Host, `{"loops": 1e21}`}.send(t, server)
	if !strings.Contains(body, "1e21 is too large") {
		t.Error(body)
	}
}
