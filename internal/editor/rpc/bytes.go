package rpc

import (
	"context"
	"net/http"
	"strconv"
)

// Bytes is [Call] for an answer that is not JSON, and is given in pieces.
func Bytes[In any](call func(context.Context, In) ([][]byte, error)) Endpoint {
	return endpoint[In, None](func(w http.ResponseWriter, r *http.Request) {
		in, ok := decode[In](w, r, MaxRequest)
		if !ok {
			return
		}
		pieces, err := call(r.Context(), in)
		if err != nil {
			Fail(w, err)
			return
		}
		size := 0
		for _, piece := range pieces {
			size += len(piece)
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Length", strconv.Itoa(size))
		for _, piece := range pieces {
			_, _ = w.Write(piece) // the page has gone
		}
	})
}
