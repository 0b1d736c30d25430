// Package editor is the map editor's local server and its page. The work is done
// by package session; this one only guards it and gives it addresses.
package editor

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/editor/session"
)

const loopback = "127.0.0.1"

// UsualPort is tried first, because a browser keeps a page's preferences by
// port, and a tab can follow a restarted editor only on the same one.
const UsualPort = 3956

// An Editor is a session that listens on this machine alone.
type Editor struct {
	session  *session.Session
	listener net.Listener
	token    string
}

// Listen starts a session and takes a port for it. Port 0 is any that is free,
// and so is [UsualPort] when that is taken.
func Listen(ctx context.Context, port int, options session.Options) (*Editor, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(port)))
	if err != nil && port == UsualPort {
		return Listen(ctx, 0, options)
	}
	if err != nil {
		return nil, noPort.Wrap("port "+strconv.Itoa(port), err)
	}
	s, err := session.Start(ctx, options)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return &Editor{s, listener, rand.Text()}, nil
}

// Address returns the page's address. Whoever has it can use the editor.
func (e *Editor) Address() string {
	return "http://" + e.listener.Addr().String() + "/" + e.token + "/"
}

// Serve answers until ctx ends, and then closes the session.
func (e *Editor) Serve(ctx context.Context) error {
	defer e.session.Close()
	_, port, err := net.SplitHostPort(e.listener.Addr().String())
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           guard(port, e.token, routes(e.session)),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(e.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Jobs have been cancelled with ctx. This gives them time to tidy up.
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer stop()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

var noPort = diag.Kind{
	ID: "port-in-use", Severity: diag.Error,
	Meaning: "The editor could not listen on the port that was named.",
	Remedy:  "Name another with --port, or leave that out.",
}
