// Package rpc turns Go functions into the endpoints that the editor's page
// calls. A request is one JSON object, and a failure is a [diag.Finding].
package rpc

import (
	"context"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
)

// MaxRequest is the size of the largest request, but for an [Upload].
const MaxRequest = 1 << 20

// maxUpload leaves room for a picture of 12 MB in base64.
const maxUpload = 16 << 20

// None is a request or an answer that holds nothing.
type None struct{}

// An Endpoint is a handler with the types that it takes and gives, from which
// the page's own types are generated.
type Endpoint struct {
	http.Handler
	In, Out reflect.Type
}

func endpoint[In, Out any](handler http.HandlerFunc) Endpoint {
	return Endpoint{handler, reflect.TypeFor[In](), reflect.TypeFor[Out]()}
}

// Call serves a function that answers at once.
func Call[In, Out any](call func(context.Context, In) (Out, error)) Endpoint {
	return limited(MaxRequest, call)
}

// Upload is [Call] for a request that carries a file.
func Upload[In, Out any](call func(context.Context, In) (Out, error)) Endpoint {
	return limited(maxUpload, call)
}

func limited[In, Out any](limit int64, call func(context.Context, In) (Out, error)) Endpoint {
	return endpoint[In, Out](func(w http.ResponseWriter, r *http.Request) {
		in, ok := decode[In](w, r, limit)
		if !ok {
			return
		}
		if out, err := call(r.Context(), in); err != nil {
			Fail(w, err)
		} else {
			answer(w, http.StatusOK, out)
		}
	})
}

// Progress is how far a [Job] has come.
type Progress struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// Job serves a function that takes a while. The answer is lines of JSON:
// progress, and then a result or an error. Hanging up cancels the job.
func Job[In, Out any](job func(context.Context, In, diag.Progress) (Out, error)) Endpoint {
	const pace = 40 * time.Millisecond
	return endpoint[In, Out](func(w http.ResponseWriter, r *http.Request) {
		in, ok := decode[In](w, r, MaxRequest)
		if !ok {
			return
		}
		var mu sync.Mutex
		var last time.Time
		lines := NewLines(w)
		out, err := job(r.Context(), in, func(stage string, done, total int) {
			mu.Lock()
			defer mu.Unlock()
			if done == 0 || time.Since(last) > pace {
				last = time.Now()
				lines.Send("progress", Progress{stage, done, total})
			}
		})
		if err != nil {
			lines.Send("error", diag.From(err))
		} else {
			lines.Send("result", out)
		}
	})
}

// Lines is an answer that comes piece by piece, as one JSON object a line.
type Lines struct{ w http.ResponseWriter }

// NewLines begins such an answer.
func NewLines(w http.ResponseWriter) Lines {
	w.Header().Set("Content-Type", "application/x-ndjson")
	return Lines{w}
}

// Send writes {key: value} at once. If the page has gone, the request's context
// says so.
func (l Lines) Send(key string, value any) {
	write(l.w, map[string]any{key: value})
	_ = http.NewResponseController(l.w).Flush()
}

// Fail answers with the finding that err is.
func Fail(w http.ResponseWriter, err error) { refuse(w, http.StatusUnprocessableEntity, err) }

func refuse(w http.ResponseWriter, status int, err error) {
	answer(w, status, map[string]any{"error": diag.From(err)})
}

func answer(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	write(w, value)
}

// write takes names as they come: those from files need not be UTF-8.
func write(w io.Writer, value any) {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		write(w, map[string]any{"error": diag.From(err)})
		return
	}
	_, _ = w.Write(append(data, '\n')) // there is nobody left to tell
}

func decode[In any](w http.ResponseWriter, r *http.Request, limit int64) (in In, ok bool) {
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		refuse(w, http.StatusRequestEntityTooLarge, BadRequest.New("", "the request is larger than %d MB", limit>>20))
		return in, false
	}
	if err == nil {
		err = json.Unmarshal(data, &in)
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, undecodable(err))
	}
	return in, err == nil
}

// undecodable tells a number that a person has typed from a fault of the page.
func undecodable(err error) diag.Finding {
	if bad, ok := errors.AsType[*json.SemanticError](err); ok && bad.JSONKind == '0' && (errors.Is(err, strconv.ErrRange) || errors.Is(err, strconv.ErrSyntax)) {
		return BadRequest.New("", "%s is too large a number here, or must be a whole one", bad.JSONValue).WithRemedy("Type another number.")
	}
	return BadRequest.Wrap("", err)
}

// BadRequest is the finding for a request that the page would never make.
var BadRequest = diag.Kind{
	ID: "bad-request", Severity: diag.Error,
	Meaning: "The editor's server got a request that is too large or that it does not understand.",
	Remedy:  "Load the editor's page again.",
}
